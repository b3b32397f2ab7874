//! Live depth, from the imitation of a depth camera: furniture and people that the scan lacks.

use std::path::PathBuf;

use crate::support::{classic_room::ClassicRoom, *};

const CRATE: Vec3 = vec3(1.2, 0.6, 0.4);

fn add_chair(at: Vec2) -> Value {
    json!({"do": "add_furniture", "at": at})
}

fn add_crate(at: Vec2) -> Value {
    with(add_chair(at), "size", json!(CRATE))
}

fn remove(at: Vec2) -> Value {
    json!({"do": "remove_furniture", "at": at})
}

fn visitor(from: Vec2, to: Vec2) -> Value {
    json!({"do": "visitor", "from": from, "to": to})
}

fn look_around(seconds: f32) -> Value {
    json!({"do": "look_around", "seconds": seconds})
}

/// The player stands at +Z of the middle of the room, and looks at it.
fn watching(steps: &[Value]) -> Value {
    let steps = [&[look_at([0.0, 0.3, 0.0])], steps].concat();
    json!({"depth": true, "start": [0.0, 1.7], "steps": steps})
}

fn bakes(trace: &Trace) -> Vec<(f32, &Rebaked)> {
    trace.iter().filter_map(|frame| Some((frame.t, frame.rebaked.as_ref()?))).collect()
}

fn covers(blocks: &[[Vec3; 2]], point: Vec3) -> bool {
    blocks.iter().any(|[min, max]| point.clamp(*min, *max) == point)
}

fn bare_room(scratch: &Scratch) -> Room {
    ClassicRoom::rectangle(5.0, 5.0).open(scratch)
}

#[test]
fn a_new_crate_bounces_the_ball_and_is_gone_round_until_it_is_taken_away() {
    let scratch = Scratch::new();
    let roll = [
        grab("ball"),
        walk(vec2(0.0, 1.7)),
        wait(1.0),
        throw(vec3(0.0, -1.0, -3.5)),
        until("delivered"),
    ];
    let behind = [
        grab("ball"),
        drop_at(vec3(0.0, 0.1, -1.2)),
        walk(vec2(0.0, 1.7)),
        until("delivered"),
        look_at([0.0, 0.3, 0.0]),
    ];
    let steps = [
        &[add_crate(Vec2::ZERO), wait(6.0)][..],
        &roll,
        &behind,
        &[remove(Vec2::ZERO), wait(6.0)],
        &roll,
    ]
    .concat();
    let trace = bare_room(&scratch).play_changing(watching(&steps), &[]);
    let bakes = bakes(&trace);
    assert_within("the time to notice", bakes[0].0 - trace.during(1)[0].t, 2.0..=3.5);
    assert!(covers(&bakes[0].1.added, Vec3::Y * 0.3) && bakes.last().unwrap().1.added.is_empty());
    let farthest =
        |step| trace.during(step).iter().map(|frame| frame.ball().pos.z).fold(9.0, f32::min);
    assert_within("the bounce", farthest(7), 0.2..=0.45);
    assert!(farthest(19) < -0.5, "{}", farthest(19));
    let is_in_crate = |frame: &Frame| {
        (frame.pet().pos - Vec3::Y * 0.2).abs().cmplt(CRATE / 2.0 + vec3(0.06, 0.0, 0.06)).all()
    };
    assert!(!(3..=12).flat_map(|step| trace.during(step)).any(is_in_crate));
}

#[test]
fn scanned_furniture_stops_blocking_when_it_has_gone_and_blocks_where_it_went() {
    let scratch = Scratch::new();
    let boxes = ClassicRoom::rectangle(5.0, 5.0)
        .furniture("STORAGE", vec2(-1.2, -0.95), vec3(1.0, 0.42, 0.5), 0.0)
        .open(&scratch);
    for room in [Room::built_in(), boxes] {
        let (from, to) = (vec2(-0.7, -0.7), vec2(0.9, -0.2));
        let steps = [
            json!({"do": "move_furniture", "from": from, "to": to}),
            wait(8.0),
            grab("ball"),
            drop_at(vec3(from.x, 0.7, from.y)),
            walk(vec2(0.0, 1.7)),
            until("delivered"),
        ];
        let trace = room.play_changing(watching(&steps), &[]);
        let (_, known) = *bakes(&trace).last().unwrap();
        assert!(covers(&known.added, vec3(to.x, 0.35, to.y)), "{known:?}");
        assert_within("the ball's height", trace.at("picked_up").ball().pos.y, 0.0..=0.1);
    }
}

#[test]
fn a_passer_by_and_the_players_own_body_cause_no_bake() {
    let pass = |speed: f32| {
        [with(visitor(vec2(-2.0, 0.4), vec2(1.4, 0.3)), "speed", speed), wait(4.0 / speed)]
    };
    let own = [look_at([0.0, 0.0, 1.5]), wait(4.0), with(beckon(), "seconds", 4)];
    for seated in [false, true] {
        let steps = [&pass(1.2)[..], &pass(0.5), &pass(1.0), &own].concat();
        let trace = Room::built_in().play_with(with(watching(&steps), "seated", seated), &[]);
        assert!(bakes(&trace).is_empty(), "{:?}", bakes(&trace));
    }
}

#[test]
fn someone_who_stands_still_is_an_obstacle_and_leaves_nothing_behind() {
    let stays = with(visitor(vec2(1.5, -1.2), vec2(1.0, -0.3)), "seconds", 5);
    let trace = Room::built_in().play_changing(watching(&[stays, wait(13.0)]), &[]);
    let bakes = bakes(&trace);
    assert!(bakes[0].1.added.iter().any(|[_, max]| max.y > 1.3));
    assert!(bakes.last().unwrap().1.added.is_empty(), "{bakes:?}");
}

#[test]
fn with_no_scan_the_seen_floor_and_furniture_replace_the_plain_circle() {
    let steps = [
        look_around(14.0),
        walk(vec2(0.3, 0.3)),
        look_around(14.0),
        look_at([-0.7, 0.3, -0.7]),
        wait(4.0),
        grab("ball"),
        drop_at(vec3(-0.7, 0.6, -0.7)),
        until("delivered"),
    ];
    let trace = Room::built_in().play_changing(json!({"unscanned": true, "steps": steps}), &[]);
    assert_within("the floor's area", bakes(&trace).last().unwrap().1.floor_m2, 21.0..=28.0);
    assert_within("the coffee table's height", trace.at("picked_up").ball().pos.y, 0.42..=0.56);
}

#[test]
fn the_menu_turns_depth_off_and_sets_the_light_for_good() {
    let (room, home) = (Room::built_in(), Home::new());
    let seen = [look_at([0.4, 0.3, -0.2]), add_chair(vec2(0.4, -0.2)), wait(5.0)];
    let off = menu(&["light", "brighter", "brighter", "cooler", "depth", "back", "close"]);
    let folder = home.scratch.path("save");
    let save = ["--save", folder.to_str().unwrap()];
    let trace = room.play_changing(watching(&[&seen[..], &[off, wait(1.0)]].concat()), &save);
    assert!(
        !bakes(&trace)[0].1.added.is_empty() && bakes(&trace).last().unwrap().1.added.is_empty()
    );
    let settings = &home.saved()["settings"];
    assert_eq!(
        [&settings["brightness"], &settings["warmth"], &settings["depth_is_off"]],
        [&json!(2), &json!(-1), &json!(true)]
    );
    assert!(bakes(&room.play_with(watching(&seen), &save)).is_empty());
}

#[test]
fn a_recording_has_the_changes_but_no_depth_and_replays_exactly() {
    let scratch = Scratch::new();
    let steps = [
        add_chair(Vec2::ZERO),
        remove(vec2(1.5, -1.2)),
        wait(6.0),
        grab("ball"),
        walk(vec2(0.0, 1.5)),
        throw(vec3(0.0, 0.0, -3.0)),
        wait(8.0),
    ];
    let (script, room) =
        (scratch.write("script.json", watching(&steps).to_string()), study::write(&scratch));
    let [recording, live, again] = ["recording", "live", "again"].map(|name| scratch.path(name));
    let replay = |file: &PathBuf, trace: &PathBuf| {
        let mut command = hearthling();
        command.arg("replay").arg(file).arg("--trace").arg(trace);
        command
    };
    assert!(
        replay(&script, &live)
            .arg("--room")
            .arg(room)
            .arg("--record")
            .arg(&recording)
            .status()
            .unwrap()
            .success()
    );
    assert!(replay(&recording, &again).status().unwrap().success());
    let [live, again] = [live, again].map(|file| Trace::read(&file));
    let story = |trace: &Trace| -> Vec<String> {
        trace
            .iter()
            .map(|frame| format!("{:?}", (&frame.pets, &frame.items, &frame.rebaked)))
            .collect()
    };
    assert!(!bakes(&live).is_empty() && story(&live) == story(&again));
    let text = std::fs::read_to_string(&recording).unwrap();
    assert!(text.lines().skip(1).all(|line| line.len() < 6000 && !line.contains("scanned")));

    let damaged = scratch.write("damaged", text.replace(r#""spokes":[]"#, r#""spokes":[1e9]"#));
    let output = hearthling().arg("replay").arg(damaged).output().unwrap();
    assert!(output.status.code() == Some(2) && stderr(&output).contains("damaged changes"));
}

#[test]
fn a_step_that_finds_no_furniture_says_so() {
    let scratch = Scratch::new();
    let script = scratch.write("script.json", watching(&[remove(vec2(0.5, 0.5))]).to_string());
    let output = hearthling().arg("replay").arg(script).output().unwrap();
    assert!(
        output.status.code() == Some(1) && stderr(&output).contains("there is no furniture at")
    );
}

/// The player plays, turns and stares, for about this many times half a minute.
fn assert_no_rebake(room: &Room, rounds: usize) {
    let round = [
        look_around(10.0),
        grab("ball"),
        drop_at(room.far()),
        look_around(8.0),
        walk(room.start().xz()),
        wait(12.0),
    ];
    let trace = room.play_with(json!({"depth": true, "steps": vec![round; rounds].concat()}), &[]);
    assert!(trace.end().t >= 30.0 * rounds as f32);
    assert!(bakes(&trace).is_empty(), "{:?}", bakes(&trace));
}

fn noisy_depth_of_a_still_room_causes_no_rebake(room: &Room) {
    assert_no_rebake(room, 2);
}

fn nor_does_it_in_ten_minutes(room: &Room) {
    assert_no_rebake(room, 20);
}

in_every_room!(noisy_depth_of_a_still_room_causes_no_rebake);
in_rooms!(nor_does_it_in_ten_minutes: living_room);
