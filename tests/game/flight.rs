//! The dragon flies where it cannot reasonably walk.

use crate::support::{classic_room::ClassicRoom, *};

fn flew(frames: &[&Frame]) -> bool {
    frames.iter().any(|frame| frame.pet().support == "air")
}

fn fetch_from(room: &Room, at: Vec3) -> Trace {
    room.play(&[grab("ball"), drop_at(at), walk(room.start().xz()), until("delivered"), wait(1.0)])
}

fn it_flies_up_to_food_on_a_table_and_eats_it(room: &Room) {
    let table = room.play(&[]).end().food().pos;
    assert!(table.y > room.start().y + 0.3, "the food is not on a table");
    let trace = room.play(&[
        grab("food"),
        drop_at(table + Vec3::Y * 0.01),
        walk(room.start().xz()),
        until("ate"),
    ]);
    assert!(trace.at("picked_up").food().pos.distance(table) < 0.06);
    assert!(trace.at("picked_up").pet().pos.y > table.y - 0.35);
    assert!(!trace.at("ate").pet().airborne);
}

#[test]
fn it_lands_on_a_couch_a_table_and_a_bookcase_and_comes_back_down() {
    let room = Room::built_in();
    for at in [vec3(-0.7, 0.48, -1.75), vec3(2.25, 0.79, 0.2), vec3(1.9, 1.75, -2.2)] {
        let trace = fetch_from(&room, at);
        let picked_up = trace.at("picked_up").pet();
        assert_eq!(picked_up.support, "perch", "{at}");
        assert_within("its height", at.y - picked_up.pos.y, 0.02..=0.08);
        assert_eq!(trace.end().pet().support, "floor");
    }
}

#[test]
fn it_snatches_a_ball_from_a_ledge_too_small_to_land_on() {
    let scratch = Scratch::new();
    let room = ClassicRoom::rectangle(4.0, 4.0)
        .furniture("OTHER", vec2(-1.0, -1.0), vec3(0.1, 1.2, 0.1), 0.0)
        .open(&scratch);
    let trace = fetch_from(&room, vec3(-0.95, 1.245, -0.95));
    let picked_up = trace.at("picked_up");
    assert!(picked_up.pet().airborne && picked_up.ball().pos.y > 1.2, "{picked_up:?}");
}

#[test]
fn it_crosses_clutter_that_cuts_the_floor_in_two_and_a_step_in_the_floor() {
    let divided = ClassicRoom::rectangle(6.0, 3.0).furniture(
        "BED",
        vec2(0.0, -1.5),
        vec3(1.0, 0.6, 3.0),
        0.0,
    );
    let stepped = ClassicRoom::rectangle(6.0, 3.0).platform(vec2(0.5, -1.5), vec2(2.5, 3.0), 0.3);
    for (room, height) in [(divided, 0.0), (stepped, 0.3)] {
        let scratch = Scratch::new();
        let steps = [grab("ball"), wait(1.0), throw(vec3(3.0, 2.0, 0.0)), until("delivered")];
        let trace =
            room.open(&scratch).play_with(json!({"start": [-1.5, 0.0], "steps": steps}), &[]);
        let picked_up = trace.at("picked_up").pet();
        assert!(picked_up.pos.x > 1.0 && (picked_up.pos.y - height).abs() < 0.02, "{picked_up:?}");
        assert!(flew(&trace.in_state("GoPickup")) && flew(&trace.in_state("ReturnPickup")));
        assert!(trace.end().pet().pos.x < 0.0 && trace.end().pet().pos.y.abs() < 0.02);
    }
}

#[test]
fn it_walks_when_that_is_reasonable_and_flies_when_the_way_round_is_long() {
    for (length, flies) in [(1.0, false), (7.0, true)] {
        let scratch = Scratch::new();
        let room = ClassicRoom::rectangle(4.0, 9.0).furniture(
            "OTHER",
            vec2(-0.1, -length / 2.0),
            vec3(0.2, 0.5, length),
            0.0,
        );
        let steps = [grab("ball"), wait(2.0), throw(vec3(1.6, 0.0, 0.0)), until("delivered")];
        let tuning = scratch.write("tuning.toml", "[fetch]\ncatch_percent = 0");
        let trace = room.open(&scratch).play_with(
            json!({"start": [-0.9, 0.0], "steps": steps}),
            &["--tuning", tuning.to_str().unwrap()],
        );
        assert!(trace.at("picked_up").ball().pos.x > 0.1);
        assert_eq!(flew(&trace.in_state("GoPickup")), flies, "round {length} m");
    }
}

#[test]
fn it_delivers_to_a_player_in_the_middle_of_a_bed() {
    let scratch = Scratch::new();
    let room = ClassicRoom::rectangle(6.0, 3.0)
        .furniture("BED", vec2(0.5, -1.5), vec3(2.5, 0.5, 3.0), 0.0)
        .open(&scratch);
    let steps =
        [grab("ball"), drop_at(vec3(-2.5, 0.05, 0.0)), walk(vec2(2.0, 0.0)), until("delivered")];
    let trace = room.play_with(json!({"start": [-1.0, 0.0], "steps": steps}), &[]);
    assert_eq!(trace.end().pet().support, "perch");
}

#[test]
fn it_sometimes_catches_a_lob_in_the_air() {
    let room = Room::built_in();
    let waiting = room.play(&[grab("ball"), wait(2.0)]);
    let ahead = (waiting.end().pet().pos - waiting.end().head).with_y(0.0).normalize();
    let script = json!({"steps": [grab("ball"), wait(2.0), throw(ahead * 0.7 + Vec3::Y * 3.0), until("delivered")]});
    let catches = (0..30).filter(|seed| {
        let trace = room.play_with(script.clone(), &["--seed", &seed.to_string()]);
        let caught = trace.at("picked_up");
        caught.t - trace.at("released").t < 1.0
            && caught.pet().airborne
            && caught.ball().pos.y > 0.5
    });
    assert_within("catches in thirty", catches.count() as f32, 8.0..=25.0);
}

fn idle_it_perches_on_furniture_now_and_then(room: &Room) {
    let trace = room.play(&[wait(300.0)]);
    let perched = trace.iter().filter(|frame| frame.pet().support == "perch").count();
    assert_within("its share of time perched", perched as f32 / trace.len() as f32, 0.005..=0.3);
}

fn it_lays_the_ball_in_an_offered_palm(room: &Room) {
    // A long meal keeps the dragon busy until the palm is out.
    let scratch = Scratch::new();
    let tuning = scratch.write("tuning.toml", "[eating]\nmeal_s = 9");
    for (hand, tracking) in [("right", "quest"), ("left", "ideal")] {
        let steps = [
            grab("ball"),
            drop_at(room.far()),
            walk(room.start().xz()),
            with(beckon(), "hand", hand),
            wait(1.0),
        ];
        let steps =
            [&[grab("food"), drop_at(room.far()), until_state("Eating")], &steps[..]].concat();
        let trace = room.play_with(
            json!({ "steps": steps }),
            &["--hands", tracking, "--tuning", tuning.to_str().unwrap()],
        );
        assert!(trace.at("delivered").pet().airborne);
        assert_eq!(
            (trace.at("delivered").ball().holder(), trace.end().ball().holder()),
            (hand, hand)
        );
        assert_eq!(trace.end().pet().state, "ReadyToPlay");
    }
}

in_every_room!(it_lays_the_ball_in_an_offered_palm);
// MultiFloor has no furniture.
in_rooms!(
    it_flies_up_to_food_on_a_table_and_eats_it:
    built_in, living_room, meeting_room, office_small, InnerWalls
);
in_rooms!(
    idle_it_perches_on_furniture_now_and_then:
    built_in, living_room, meeting_room, office_small, InnerWalls
);

/// The nearest air to that corner is a pocket that leads nowhere, and a leap there would wedge it.
fn it_flies_out_of_a_nook_that_it_has_flown_into(room: &Room) {
    let dropped = [grab("ball"), drop_at(vec3(2.63, 0.06, -0.96)), walk(vec2(0.35, 0.28))];
    for meanwhile in [wait(0.0), walk(vec2(0.35, -0.6))] {
        room.play(&[&dropped[..], &[until("picked_up"), meanwhile, until("delivered")]].concat());
    }
}

in_rooms!(it_flies_out_of_a_nook_that_it_has_flown_into: living_room);
