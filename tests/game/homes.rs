//! Homes of several rooms: doorways, storeys and stairs.

use std::path::Path;

use crate::support::{classic_room::ClassicRoom, *};

/// The middle of the second room, whose wall is 0.25 m beyond the first's.
const NEXT_DOOR: Vec3 = vec3(4.25, 0.01, 0.0);

fn square() -> ClassicRoom {
    ClassicRoom::rectangle(4.0, 4.0).plane("CEILING", Vec3::Y * 2.5, Vec2::splat(4.0))
}

fn with_door(room: ClassicRoom, x: f32) -> ClassicRoom {
    room.door(vec2(x, -0.4), vec2(x, 0.4))
}

fn open(rooms: &[ClassicRoom], scratch: &Scratch) -> Room {
    Room::open(ClassicRoom::write_home(rooms, scratch))
}

fn two_rooms() -> [ClassicRoom; 2] {
    [with_door(square(), 2.0), with_door(square(), -2.0).moved(NEXT_DOOR)]
}

fn count(home: &Room, what: &str) -> usize {
    home.summary["home"][what].as_array().unwrap().len()
}

/// The file's own mesh shuts the doors, so the rules about it are left out.
fn play(home: &Room, steps: &[Value], options: &[&str]) -> Trace {
    let trace = home.play_changing(json!({"start": [0, 0], "steps": steps}), options);
    assert!(trace.all("relocated").is_empty() && trace.all("respawned").is_empty());
    trace
}

#[track_caller]
fn assert_fetches_through_the_doorway(home: &Room, options: &[&str]) {
    let steps = [
        grab("ball"),
        walk(Vec2::ZERO),
        walk(vec2(3.5, 0.0)),
        wait(4.0),
        throw(vec3(-4.0, 0.0, 0.0)),
        until("delivered"),
    ];
    let trace = play(home, &steps, options);
    assert!(trace.during(3).last().unwrap().pet().pos.x > 2.25);
    assert!(trace.at("picked_up").ball().pos.x < 2.0 && trace.end().ball().pos.x > 2.25);
    let mut in_the_wall =
        trace.iter().flat_map(|frame| &frame.pets).filter(|pet| (2.0..2.25).contains(&pet.pos.x));
    assert!(in_the_wall.clone().any(|pet| pet.support == "floor"));
    assert!(in_the_wall.all(|pet| pet.pos.z.abs() < 0.31 && pet.pos.y > -0.01));
}

#[test]
fn one_dragon_or_four_follow_through_a_doorway_and_fetch_through_it() {
    let scratch = Scratch::new();
    let home = open(&two_rooms(), &scratch);
    assert_eq!((count(&home, "rooms"), count(&home, "doorways")), (2, 1));
    assert_eq!((home.figure("floor_area_m2"), home.figure("home/floor_area_m2")), (16.0, 32.0));
    assert_fetches_through_the_doorway(&home, &[]);
    assert_fetches_through_the_doorway(&home, &["--pets=4"]);
}

#[test]
fn meshes_that_shut_the_door_or_run_on_through_it_are_opened() {
    let [first, second] = [with_door(square(), 2.0), with_door(square(), -2.0)];
    let (low, high) = (vec3(-2.0, 0.0, -2.0), vec3(2.0, 2.5, 2.0));
    let beyond = (vec3(2.9, 2.0, 0.4), vec3(2.3, 0.0, -0.4));
    let rooms = [
        first.mesh_of_boxes(&[(high, low), beyond]),
        second.mesh_of_boxes(&[(high, low)]).moved(NEXT_DOOR),
    ];
    let scratch = Scratch::new();
    let home = Room::open_warned(ClassicRoom::write_home(&rooms, &scratch), &["shut a doorway"]);
    assert_fetches_through_the_doorway(&home, &[]);
}

#[test]
fn rooms_of_an_open_plan_are_joined() {
    let floor = || ClassicRoom::default().plane("FLOOR", Vec3::ZERO, Vec2::splat(4.0));
    let scratch = Scratch::new();
    let home = open(&[floor(), floor().moved(Vec3::X * 4.0)], &scratch);
    assert_within("the opening", home.figure("home/doorways/0/width"), 3.9..=4.0);
    let steps =
        [grab("ball"), drop_at(vec3(5.0, 0.1, 1.5)), walk(vec2(0.0, 1.5)), until("delivered")];
    assert!(play(&home, &steps, &[]).iter().all(|frame| frame.pet().support == "floor"));
}

#[test]
fn left_alone_it_follows_the_player_into_the_next_room_and_stays_there() {
    let scratch = Scratch::new();
    let trace =
        play(&open(&two_rooms(), &scratch), &[walk(vec2(5.0, 0.0)), wait(5.0), wait(60.0)], &[]);
    assert!(trace.iter().any(|frame| frame.pet().activity == "following"));
    assert!(trace.during(2).iter().all(|frame| frame.pet().pos.x > 2.1));
}

#[test]
fn a_door_to_nowhere_stays_shut_and_the_dragon_reappears_beyond_it_if_no_doorway_can_be_made() {
    let scratch = Scratch::new();
    let home = open(&[with_door(square(), 2.0), square().moved(NEXT_DOOR)], &scratch);
    let steps = [grab("ball"), walk(Vec2::ZERO), throw(vec3(5.0, 0.5, 0.0)), until("delivered")];
    assert!(play(&home, &steps, &[]).iter().all(|frame| frame.ball().pos.x < 2.0));

    let home = open(&[with_door(square(), 2.0), square().moved(Vec3::X * 6.0)], &scratch);
    let steps = [walk(vec2(6.0, 0.0)), wait(8.0)];
    let trace = home.play_relocating(json!({"start": [0, 0], "steps": steps}), &[]);
    assert!(
        [trace.end().pet().pos, trace.end().ball().pos, trace.end().food().pos]
            .iter()
            .all(|at| at.x > 4.0)
    );
}

#[test]
fn the_storey_is_chosen_by_height_and_a_second_scan_of_a_room_is_left_out() {
    let small = ClassicRoom::rectangle(3.0, 3.0);
    let rooms = [
        small.clone().moved(Vec3::Y * -2.8),
        small.clone().moved(Vec3::Y * 2.8),
        square(),
        small,
        ClassicRoom::default(),
    ];
    let scratch = Scratch::new();
    let home = Room::open_warned(
        ClassicRoom::write_home(&rooms, &scratch),
        &["overlaps another scan", "room 5: the room has no floor"],
    );
    assert_eq!((home.figure("floor_area_m2"), count(&home, "rooms")), (16.0, 3));
    let trace = play(
        &home,
        &[grab("ball"), throw(vec3(2.0, 1.0, 0.0)), until("delivered"), wait(20.0)],
        &[],
    );
    assert!(
        trace.iter().all(|frame| (-0.01..2.0).contains(&frame.pet().pos.y) && frame.head.y < 2.0)
    );
}

#[test]
fn it_takes_stairs_that_only_the_mesh_shows_through_a_labelled_ceiling() {
    let size = vec2(6.0, 4.0);
    let storey = || ClassicRoom::rectangle(size.x, size.y).plane("CEILING", Vec3::Y * 2.5, size);
    let floor = (vec3(-3.0, -0.5, -2.0), vec3(3.0, 0.0, 2.0));
    let steps = (0..14).map(|step| {
        let (x, top) = (-2.0 + 0.26 * step as f32, 0.1867 * (step + 1) as f32);
        (vec3(x, 0.0, 1.0), vec3(x + 0.26, top, 2.0))
    });
    let rooms = [
        storey().mesh_of_boxes(&[floor].into_iter().chain(steps).collect::<Vec<_>>()),
        storey().moved(Vec3::Y * 2.8),
    ];
    let scratch = Scratch::new();
    let home = open(&rooms, &scratch);
    assert_eq!(count(&home, "stairwells"), 1);
    let steps = [
        grab("ball"),
        walk(vec2(-2.5, 0.0)),
        walk(vec2(-2.5, 1.5)),
        walk(vec2(2.4, 1.5)),
        walk(vec2(2.2, -0.5)),
        wait(3.0),
        walk(vec2(2.3, 1.5)),
        throw(vec3(-2.0, -0.5, 0.0)),
        until("delivered"),
    ];
    let trace = play(&home, &steps, &[]);
    assert_within("its height upstairs", trace.during(5).last().unwrap().pet().pos.y, 2.79..=2.81);
    assert!(trace.at("picked_up").ball().pos.y < 2.0 && trace.end().ball().pos.y > 2.6);
}

#[test]
fn it_goes_round_a_partition_to_the_ceiling() {
    let scratch = Scratch::new();
    let room = ClassicRoom::rectangle(8.0, 8.0).upright(
        "WALL_FACE",
        vec2(0.0, 4.0),
        vec2(0.0, -3.1),
        0.0..3.2,
    );
    let steps = [
        grab("ball"),
        walk(vec2(1.0, 3.2)),
        wait(12.0),
        drop_at(vec3(1.5, 0.3, 3.2)),
        walk(vec2(-1.0, 3.2)),
        until("delivered"),
    ];
    let trace =
        room.open(&scratch).play_with(json!({"start": [-1, 3.2], "steps": steps}), &["--pets=4"]);
    assert!(trace.at("delivered").ball().pos.x < 0.0);
}

#[test]
fn a_recording_in_a_home_replays_exactly() {
    let scratch = Scratch::new();
    let (home, recording) =
        (ClassicRoom::write_home(&two_rooms(), &scratch), scratch.path("recording.jsonl"));
    let script = scratch.script(&[
        grab("ball"),
        walk(Vec2::ZERO),
        throw(vec3(5.0, 0.0, 0.0)),
        until("delivered"),
    ]);
    let traced = |file: &Path, options: &[&Path]| {
        let trace = scratch.path("trace.jsonl");
        assert!(
            hearthling()
                .arg("replay")
                .arg(file)
                .arg("--trace")
                .arg(&trace)
                .args(options)
                .status()
                .unwrap()
                .success()
        );
        Trace::read(&trace)
            .iter()
            .map(|frame| (frame.pet().pos, frame.ball().pos))
            .collect::<Vec<_>>()
    };
    let live = traced(&script, &["--room".as_ref(), &home, "--record".as_ref(), &recording]);
    assert!(live.iter().any(|(pet, _)| pet.x > 2.25) && live == traced(&recording, &[]));
}

fn a_long_thin_home_costs_its_rooms_and_not_its_square() {
    let rooms: Vec<ClassicRoom> = (0..20)
        .map(|index| with_door(with_door(square(), 2.0), -2.0).moved(Vec3::X * 4.25 * index as f32))
        .collect();
    let scratch = Scratch::new();
    let file = ClassicRoom::write_home(&rooms, &scratch);
    assert_eq!(count(&Room::open(file.clone()), "doorways"), 19);
    // One tile of 85 m would take several times this memory.
    #[cfg(target_os = "linux")]
    assert!(capped(hearthling().arg("room").arg(file), 128, 20).status.success());
}

long_sweeps!(a_long_thin_home_costs_its_rooms_and_not_its_square);
