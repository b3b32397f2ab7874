//! While the player holds an item, the dragon follows and grows impatient.

use crate::support::*;

fn it_hurries_over_and_follows_facing_the_player(room: &Room) {
    for item in ["ball", "food"] {
        let steps = [
            wait(8.0),
            grab(item),
            walk(room.start().xz()),
            wait(4.0),
            walk(room.far().xz()),
            wait(4.0),
        ];
        let trace = room.play(&steps);
        assert_eq!(trace.states(), ["Idle", "ReadyToPlay"]);
        assert_eq!(trace.at("grabbed").pet().state, "ReadyToPlay");
        for frame in [3, 5].map(|step| trace.during(step).last().unwrap()) {
            // Furniture may stop it from backing off all the way.
            assert_within("the gap", frame.gap_to_player(frame.pet().pos), 0.25..=0.81);
            assert!(frame.pet_faces(frame.head), "{frame:?}");
        }
    }
}

#[test]
fn on_open_floor_it_follows_at_seventy_centimetres() {
    let trace = Room::built_in().play(&[grab("ball"), walk(vec2(1.0, -1.0)), wait(2.0)]);
    assert_within("the gap", trace.end().gap_to_player(trace.end().pet().pos), 0.65..=0.75);
}

fn after_five_seconds_it_roars_and_jumps_and_again_every_few(room: &Room) {
    let trace = room.play(&[grab("ball"), walk(room.start().xz()), wait(14.0)]);
    let (grabbed, bouts) = (trace.at("grabbed"), trace.all("impatient"));
    assert_within("its patience", bouts[0].t - grabbed.t, 4.98..=5.05);
    assert!(bouts.len() >= 3);
    for pair in bouts.windows(2) {
        assert_within("the interval", pair[1].t - pair[0].t, 2.0..=5.0);
        let bout = trace.iter().filter(|frame| (pair[0].t..pair[1].t).contains(&frame.t));
        let highest = bout
            .filter(|frame| frame.pet().airborne)
            .map(|frame| frame.pet().pos.y)
            .fold(f32::MIN, f32::max);
        assert_within("the jump", highest - pair[0].pet().pos.y, 0.1..=0.2);
    }
    assert!(trace.iter().all(|frame| frame.t > bouts[0].t || !frame.pet().airborne));
}

#[test]
fn each_new_grab_gets_its_full_patience() {
    let room = Room::built_in();
    let round = [grab("ball"), wait(2.5), drop_at(room.near()), until("delivered")];
    assert!(room.play(&[round.clone(), round].concat()).all("impatient").is_empty());
}

#[test]
fn it_comes_round_to_where_the_player_can_see_it() {
    let room = Room::built_in();
    for seconds in [0.0, 6.0, 12.0, 18.0] {
        let trace = room.play(&[
            wait(seconds),
            grab("ball"),
            wait(3.5),
            throw(vec3(1.0, 0.0, -1.0)),
            until("delivered"),
        ]);
        for frame in [trace.during(2).last().unwrap(), trace.end()] {
            assert!(
                frame.gaze.xz().angle_to((frame.pet().pos - frame.head).xz()).abs() < 0.7,
                "{frame:?}"
            );
        }
    }
}

in_every_room!(
    it_hurries_over_and_follows_facing_the_player,
    after_five_seconds_it_roars_and_jumps_and_again_every_few,
);

#[test]
fn impatience_builds_through_three_bouts_to_a_sulk_that_a_throw_ends() {
    let steps =
        [grab("ball"), until("sulked"), wait(10.0), throw(vec3(1.0, 1.0, 0.0)), until("delivered")];
    let film = Room::built_in().film(&steps);
    let (bouts, sulked) = (film.trace.all("impatient"), film.trace.at("sulked"));
    let clip = |frame, seconds| film.at(film.trace.after(frame, seconds)).pet().clip.as_str();
    let shown: std::collections::BTreeSet<&str> =
        bouts.iter().chain([&sulked]).map(|frame| clip(frame, 1.5)).collect();
    assert!(bouts.len() == 3 && shown.len() == 4, "{shown:?}");
    let late = film.trace.during(2).last().unwrap();
    assert!(!late.pet().airborne && (0.5..0.85).contains(&late.pet().facing(late.head)));
    assert_eq!(film.trace.after(film.trace.at("released"), STEP).pet().state, "GoPickup");
}

#[test]
fn it_looks_from_a_toy_that_is_held_low_up_to_the_player() {
    let room = Room::built_in();
    let low = room.start() + vec3(0.3, 0.2, -0.2);
    let hold = json!({"do": "hold", "at": low, "seconds": 9.0});
    let steps = [grab("ball"), walk(room.start().xz()), hold];
    let film = room.film_tuned(&steps, "[play]\npatience_s = 1000");
    let late: Vec<&Frame> = film.trace.iter().rev().take(6 * 72).collect();
    let share_on = |target: fn(&Frame) -> Vec3| {
        let on = late.iter().filter(|frame| film.at(frame).miss("eye.L", target(frame)) < 20.0);
        on.count() as f32 / late.len() as f32
    };
    assert_within("its share on the player", share_on(|frame| frame.head), 0.4..=0.8);
    assert_within("its share on the ball", share_on(|frame| frame.ball().pos), 0.1..=0.5);
}
