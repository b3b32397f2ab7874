//! What counts as a stroke, and how the dragon answers it.

use crate::support::*;

fn sweep(gap: f32, speed: f32) -> Value {
    json!({"do": "sweep", "gap": gap, "speed": speed})
}

#[test]
fn a_hand_that_passes_by_is_no_stroke() {
    let room = Room::built_in();
    for (gap, speed, strokes) in
        [(0.0, 0.25, true), (0.0, 1.6, false), (0.06, 0.25, false), (0.2, 0.7, false)]
    {
        let trace = room.play(&[sweep(gap, speed), wait(1.0)]);
        assert_eq!(!trace.in_state("OnPatting").is_empty(), strokes, "{gap} m off, at {speed} m/s");
    }
}

fn head_chin_and_back_each_get_their_own_answer_with_shut_eyes(room: &Room) {
    let answers = ["head", "chin", "back"].map(|part| {
        let film = room.film(&[stroke_on(part, 2.0)]);
        let frame = film.trace.after(film.trace.in_state("OnPatting")[0], 1.4);
        let drawn = film.at(frame);
        assert_eq!(drawn.pet().clip, format!("pet_{part}"));
        assert!(drawn.eyes_are_shut(), "{part}");
        assert!(!film.cues("purr").is_empty());
        let pitch = |joint| (drawn.joint(joint).facing * Vec3::NEG_Z).y.asin().to_degrees();
        (pitch("hips"), pitch("head"))
    });
    let [head, chin, back] = answers;
    assert!(head.0 > 20.0 && back.0 < 0.0, "it sits for one and arches for the other: {answers:?}");
    assert!(chin.1 > head.1 + 5.0, "it lifts its chin: {answers:?}");
}

/// From the drawn hand's joints to the spheres that fill the body.
fn gap_to_skin(drawn: &Drawn) -> f32 {
    let flesh = drawn.pet().joints.iter().filter(|(name, _)| name.starts_with("touch_"));
    let gaps = flesh.flat_map(|(_, sphere)| {
        drawn.hands["right"].iter().map(|joint| joint.distance(sphere.pos) - sphere.scale.x)
    });
    gaps.fold(f32::MAX, f32::min)
}

#[test]
fn it_leans_into_the_hand() {
    let room = Room::built_in();
    for part in ["head", "chin", "back"] {
        let film = room.film(&[stroke_on(part, 3.0)]);
        let stroked = &film.trace.in_state("OnPatting")[54..180];
        let mean = stroked.iter().map(|frame| gap_to_skin(film.at(frame))).sum::<f32>()
            / stroked.len() as f32;
        // The hand's joints are 8 to 20 mm under its own skin.
        assert_within(part, mean, 0.007..=0.025);
    }
}

#[test]
fn the_drawn_hand_stays_out_of_it_when_the_real_one_pushes_in() {
    let film = Room::built_in().film(&[sweep(-0.1, 0.2)]);
    let sunk = film.frames().map(|(frame, drawn)| {
        drawn.joint("touch_head").scale.x
            - frame.hands.right.unwrap().distance(drawn.joint("touch_head").pos)
    });
    assert!(sunk.fold(0.0, f32::max) > 0.005);
    assert!(film.drawn.iter().all(|drawn| gap_to_skin(drawn) > 0.006));
}

#[test]
fn it_gives_way_to_a_real_palm_that_would_sink_into_its_head() {
    let film = Room::built_in().film(&[sweep(-0.06, 0.2)]);
    for (frame, drawn) in film.frames() {
        let head = drawn.joint("touch_head");
        assert!(frame.hands.right.unwrap().distance(head.pos) > head.scale.x, "{frame:?}");
    }
}

#[test]
fn the_drawn_hand_carries_it_by_the_flank_and_never_by_a_horn() {
    let film = Room::built_in().film(&[grab("pet"), wait(1.0)]);
    let drawn = film.drawn.last().unwrap();
    assert!(drawn.hands["right"].iter().all(|joint| joint.y < drawn.joint("head").pos.y));
    assert_within("its gap from the skin", gap_to_skin(drawn), 0.005..=0.03);
}

in_every_room!(head_chin_and_back_each_get_their_own_answer_with_shut_eyes);

#[test]
fn long_petting_builds_from_leaning_in_to_melting_on_to_its_side() {
    let film = Room::built_in().film(&[stroke(9.0)]);
    let [leaning, purring, melted] = [2.0, 5.0, 8.5]
        .map(|seconds| film.at(film.trace.after(film.trace.in_state("OnPatting")[0], seconds)));
    let roll = |drawn: &Drawn| (drawn.joint("hips").facing * Vec3::X).y.abs().asin().to_degrees();
    assert!(leaning.pet().clip != purring.pet().clip && purring.pet().clip != melted.pet().clip);
    assert!(roll(purring) < 25.0 && roll(melted) > 45.0, "{} {}", roll(purring), roll(melted));
}

#[test]
fn petting_is_taught_by_a_dragon_that_waits_and_not_by_a_brush_on_landing() {
    let (room, home) = (Room::built_in(), Home::new());
    let is_learnt = || home.saved()["lessons_done"].as_array().unwrap().contains(&json!("stroke"));
    let steps = [
        call_onto_palm(),
        wait(1.0),
        left(grab("ball")),
        left(throw(vec3(1.0, 1.0, 0.0))),
        until("delivered"),
        wait(20.0),
    ];
    let trace = home.play(&room, &steps, &[]);
    assert!(!is_learnt());
    let waiting = trace.during(5);
    assert!(waiting.iter().all(|frame| frame.gap_to_player(frame.pet().pos) < 0.9));
    assert_eq!(trace.end().pet().activity, "waiting_to_be_petted");
    let trace = home.play(&room, &[stroke(1.5), wait(30.0)], &[]);
    assert!(
        is_learnt()
            && trace.during(1).iter().all(|frame| frame.pet().activity != "waiting_to_be_petted")
    );
}

#[test]
fn it_waits_for_its_reward_after_a_trick_that_it_is_learning() {
    let trace = Room::built_in().play(&[sign("sit"), until("trick"), wait(9.0)]);
    let end = trace.end();
    assert!(end.pet().activity == "waiting_to_be_petted" && end.pet_faces(end.head), "{end:?}");
}
