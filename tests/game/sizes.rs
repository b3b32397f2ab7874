//! Dragons that are smaller and larger than the model.

use crate::support::{classic_room::ClassicRoom, *};

const SIZES: [f32; 2] = [0.75, 1.2];

fn sized(size: f32) -> String {
    format!("[dragon]\nsize = {size}")
}

fn at_each_size_it_fetches_is_petted_and_eats(room: &Room) {
    let steps = [
        grab("ball"),
        drop_at(room.far()),
        walk(room.start().xz()),
        until("delivered"),
        grab("ball"),
        throw(vec3(1.0, 1.0, -1.0)),
        until("delivered"),
        stroke(1.5),
        grab("food"),
        drop_at(room.near()),
        until("ate"),
    ];
    for size in SIZES {
        let trace = room.play_tuned(&steps, &sized(size));
        let first = trace[0].pet();
        assert_eq!(first.size, size);
        assert_within("its mouth's height", (first.mouth.y - first.pos.y) / size, 0.22..=0.23);
        assert!(trace.in_state("OnPatting").len() > 60 && trace.all("gave_up").is_empty());
    }
}

#[test]
fn the_drawn_dragon_has_the_size_that_is_played() {
    let room = Room::built_in();
    let steps = [grab("ball"), drop_at(room.far()), until("delivered"), stroke(2.0)];
    for size in SIZES {
        let film = room.film_tuned(&steps, &sized(size));
        let pickup = film.trace.at("picked_up");
        assert!(film.at(pickup).joint("bite").pos.distance(pickup.ball().pos) < 0.04, "{size}");
        let stroked = film.trace.after(film.trace.in_state("OnPatting")[0], 1.4);
        assert_eq!(film.at(stroked).pet().clip, "pet_head");
        // A foot that is down stays put, so the stride suits the legs.
        for foot in FEET {
            let floor = film.at(&film.trace[0]).joint(foot).pos.y;
            let path: Vec<Vec3> = film.frames().map(|(_, drawn)| drawn.joint(foot).pos).collect();
            let planted =
                path.windows(2).filter(|pair| pair.iter().all(|at| (at.y - floor).abs() < 2e-4));
            let slides: Vec<f32> = planted.map(|pair| pair[0].distance(pair[1])).collect();
            let mean = slides.iter().sum::<f32>() / slides.len() as f32;
            assert!(slides.len() > 100 && mean < 2e-4, "{foot} slides {mean} m a step at {size}");
        }
    }
}

#[test]
fn a_small_dragon_walks_through_a_gap_that_a_large_one_flies_over() {
    let scratch = Scratch::new();
    let half = vec3(2.31, 0.5, 0.3);
    let room = ClassicRoom::rectangle(5.0, 5.0)
        .furniture("OTHER", vec2(-2.5, -1.0), half, 0.0)
        .furniture("OTHER", vec2(0.19, -1.0), half, 0.0)
        .open(&scratch);
    let steps = [grab("ball"), wait(2.0), throw(vec3(0.0, 2.0, -2.5)), until("picked_up")];
    let flew = SIZES.map(|size| {
        let tuning = scratch.write("tuning.toml", sized(size) + "\n[fetch]\ncatch_percent = 0");
        let script = json!({"start": [0.0, 0.6], "steps": steps});
        let trace = room.play_with(script, &["--tuning", tuning.to_str().unwrap()]);
        assert!(trace.end().ball().pos.z < -1.0);
        trace.during(3).iter().any(|frame| frame.pet().support == "air")
    });
    assert_eq!(flew, [false, true]);
}

fn it_keeps_to_one_way_round_a_long_table(room: &Room) {
    let throws = [
        (vec2(-0.8069426, -3.422163), vec3(0.9320838, 1.4137211, -5.2588816)),
        (vec2(-1.4069426, -1.172163), vec3(-1.619896, 0.22022438, -0.4844606)),
    ];
    let steps = throws
        .map(|(from, velocity)| [grab("ball"), walk(from), throw(velocity), until("delivered")]);
    let script = json!({"stage": "hatchling", "hands": "quest", "seed": 4069136629_u32, "steps": steps.concat()});
    let trace = room.play_with(script, &[]);
    assert!(trace.all("gave_up").is_empty());
}

in_rooms!(it_keeps_to_one_way_round_a_long_table: meeting_room);
in_every_room!(at_each_size_it_fetches_is_petted_and_eats);
