//! The dragon walks on the furniture and under it, and keeps its horns, wings and tail out of it.

use crate::support::{classic_room::ClassicRoom, *};

/// What the dragon was on, in order, for each stretch in which it went at least `least` metres.
fn legs<'a>(frames: &[&'a Frame], least: f32) -> Vec<&'a str> {
    let stretches = frames.chunk_by(|a, b| a.pet().support == b.pet().support);
    let long =
        stretches.filter(|leg| leg[0].pet().pos.distance(leg[leg.len() - 1].pet().pos) > least);
    long.map(|leg| leg[0].pet().support.as_str()).collect()
}

#[test]
fn one_route_runs_hops_and_walks_along_a_bed() {
    let scratch = Scratch::new();
    let room = ClassicRoom::rectangle(8.0, 2.0).furniture(
        "BED",
        vec2(1.0, -1.0),
        vec3(3.0, 0.5, 2.0),
        0.0,
    );
    let steps = [
        grab("ball"),
        wait(2.0),
        drop_at(vec3(3.5, 0.6, 0.5)),
        walk(vec2(-3.0, 0.5)),
        until("delivered"),
    ];
    let room = room.open(&scratch);
    assert_within("the walkable bed", room.figure("walkable_furniture_m2"), 4.0..=4.8);
    let trace = room.play_with(json!({"start": [-3.0, 0.0], "steps": steps}), &[]);
    assert_eq!(legs(&trace.in_state("ReturnPickup"), 0.4), ["perch", "air", "floor"]);
}

#[test]
fn it_goes_under_a_table_when_that_is_shorter() {
    let shell = (vec3(3.0, 2.5, 2.0), vec3(-3.0, 0.0, -2.0));
    let top = (vec3(-0.4, 0.7, -1.2), vec3(0.4, 0.74, 1.2));
    let scratch = Scratch::new();
    let room = ClassicRoom::rectangle(6.0, 4.0)
        .furniture("TABLE", vec2(-0.4, -1.2), vec3(0.8, 0.74, 2.4), 0.0)
        .mesh_of_boxes(&[shell, top]);
    let steps =
        [grab("ball"), drop_at(vec3(2.0, 0.1, 0.0)), walk(vec2(-2.0, 0.0)), until("delivered")];
    let trace = room.open(&scratch).play_with(json!({"start": [-2.0, 0.0], "steps": steps}), &[]);
    let mut passing = trace
        .in_state("ReturnPickup")
        .into_iter()
        .filter(|frame| frame.pet().pos.x.abs() < 0.4)
        .peekable();
    assert!(
        passing.peek().is_some()
            && passing.all(|frame| frame.pet().support == "floor" && frame.pet().pos.z.abs() < 1.0)
    );
}

/// The dragon likes furniture that is near the player, and in their view.
fn strolls_on_the_couch(room: &Room, by_couch: Vec2) {
    let couch = &room.volumes("COUCH")[0];
    let trace = room.play_tuned(
        &[walk(by_couch), look_at(json!(couch.centre)), wait(300.0)],
        "[idle]\nperch_percent = 100\nat_ease_after_s = 9000",
    );
    let strolls = trace.chunk_by(|a, b| a.pet().activity == b.pet().activity).filter(|stroll| {
        stroll[0].pet().activity == "strolling"
            && stroll[0].pet().pos.distance(stroll[stroll.len() - 1].pet().pos) > 0.45
            && stroll.iter().all(|frame| {
                frame.pet().support == "perch" && couch.distance(frame.pet().pos) < 0.05
            })
    });
    assert!(strolls.count() > 0);
}

#[test]
fn it_strolls_along_the_built_in_couch() {
    strolls_on_the_couch(&Room::built_in(), vec2(0.3, -0.6));
}

fn it_strolls_along_a_real_couch(room: &Room) {
    strolls_on_the_couch(room, vec2(1.4, 0.7));
}

/// The tips of the horns, the wings and the tail.
fn tips(drawn: &Drawn) -> Vec<(&'static str, Vec3)> {
    let offsets = [
        ("head", vec3(-0.057, 0.149, 0.04)),
        ("head", vec3(0.057, 0.149, 0.04)),
        ("finger1.L", vec3(-0.133, -0.01, 0.028)),
        ("finger1.R", vec3(0.133, -0.01, 0.028)),
        ("tail4", Vec3::ZERO),
        ("tail6", Vec3::Z * 0.08),
    ];
    let tip = |(name, offset)| {
        (
            name,
            drawn.joint(name).pos + drawn.joint(name).facing * offset * drawn.joint(name).scale.x,
        )
    };
    offsets.map(tip).into()
}

#[test]
fn its_horns_wings_and_tail_stay_out_of_the_furniture() {
    // The only way across is a slot that is too narrow for its wings, under a low lid.
    let block = |room: ClassicRoom, z: f32| {
        room.furniture("OTHER", vec2(-0.4, z), vec3(0.8, 3.5, 0.8), 0.0)
    };
    let lid = ClassicRoom::default()
        .furniture("OTHER", vec2(-0.4, -1.0), vec3(0.8, 2.5, 2.0), 0.0)
        .moved(Vec3::Y * 0.98);
    let room =
        block(block(lid, -1.0), 0.2).furniture("OTHER", vec2(-0.4, -0.2), vec3(0.8, 0.6, 0.4), 0.0);
    let scratch = Scratch::new();
    let room = room.plane("FLOOR", Vec3::ZERO, vec2(4.0, 2.0)).open(&scratch);
    let side = room.start().x.signum();
    let steps =
        [grab("ball"), drop_at(vec3(-0.5 * side, 0.1, 0.6)), until("delivered"), wait(40.0)];
    let (film, boxes) = (room.film(&steps), room.all_volumes());
    assert!(film.trace.iter().any(|frame| frame.pet().pos.x.abs() < 0.1));
    let depths = film.drawn.iter().flat_map(tips).map(|(name, tip)| {
        (name, boxes.iter().map(|volume| -volume.distance(tip)).fold(f32::MIN, f32::max))
    });
    // A tip that meets an edge at speed takes a few frames to swing aside. Rigid ones give over 500.
    let deep: Vec<_> = depths.filter(|(_, depth)| *depth > 0.01).collect();
    assert!(deep.len() < 25, "{deep:?}");
}

in_rooms!(it_strolls_along_a_real_couch: living_room);
