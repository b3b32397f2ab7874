//! Hands that were recorded on a Quest, played through the whole game. They mean nothing, and must
//! start nothing.

use glam::{Affine3A, Quat};

use crate::support::{
    samples::{Sample, Stage},
    *,
};

fn numbers(list: &[Value]) -> Vec<f32> {
    list.iter().map(|number| number.as_f64().unwrap() as f32).collect()
}

fn pose(numbers: &[f32]) -> (Quat, Vec3) {
    (Quat::from_slice(&numbers[3..]).normalize(), Vec3::from_slice(numbers))
}

/// At 72 a second, from when the hands first appear.
pub fn real_samples() -> Vec<Sample> {
    let recording: Value =
        serde_json::from_slice(&std::fs::read(data_file("hands", "iwer-quest-recording")).unwrap())
            .unwrap();
    let schema = recording["schema"].as_array().unwrap();
    let frames: Vec<&Vec<Value>> = recording["frames"]
        .as_array()
        .unwrap()
        .iter()
        .map(|frame| frame.as_array().unwrap())
        .collect();
    let sample = |frame: &Vec<Value>| Sample {
        head: pose(&numbers(&frame[1..8])),
        hands: ["left", "right"].map(|side| {
            let is_it = |input: &&Value| {
                schema.iter().any(|entry| {
                    entry[0] == input[0]
                        && entry[1]["hasHand"] == true
                        && entry[1]["handedness"] == side
                })
            };
            let input = frame[8..].iter().find(is_it)?.as_array().unwrap();
            let (turn, at) = pose(&numbers(&input[1..8]));
            let joints: Vec<_> =
                numbers(input[9].as_array().unwrap()).chunks(8).map(pose).collect();
            // WebXR has no palm. OpenXR's is half way along the middle finger's metacarpal.
            let palm = joints[10].1.midpoint(joints[11].1);
            Some((
                turn * joints[10].0,
                [palm]
                    .into_iter()
                    .chain(joints.iter().map(|joint| joint.1))
                    .map(|point| at + turn * point)
                    .collect(),
            ))
        }),
        ..Sample::default()
    };
    let millisecond = |frame: &Vec<Value>| frame[0].as_f64().unwrap();
    let times = (0..).map(|step| millisecond(frames[0]) + f64::from(step) * 1000.0 / 72.0);
    let due = times
        .map_while(|time| frames.get(frames.partition_point(|frame| millisecond(frame) < time)));
    due.map(|frame| sample(frame))
        .skip_while(|sample| sample.hands.iter().all(Option::is_none))
        .collect()
}

fn real_hands_among_the_ball_and_the_dragon_grab_nothing_and_sign_nothing() {
    let samples = real_samples();
    let stage = Stage::new(Room::built_in(), &[]);
    let first = &stage.opening;
    let (ball, dragon) = (first[0].ball().pos, first[0].pet().pos + Vec3::Y * 0.2);
    let mean = |sides: &[usize]| {
        let palms: Vec<Vec3> = samples
            .iter()
            .flat_map(|sample| {
                sides.iter().filter_map(|&side| Some(sample.hands[side].as_ref()?.1[0]))
            })
            .collect();
        palms.iter().sum::<Vec3>() / palms.len() as f32
    };
    let mut nearest = [f32::MAX; 2];
    for (sides, turn) in [&[0][..], &[1], &[0, 1]]
        .into_iter()
        .flat_map(|sides| [0.0, 1.6, 3.1].map(|turn| (sides, turn)))
    {
        for (subject, target) in [(0, ball), (1, dragon), (1, dragon + Vec3::Y * 0.1)] {
            let shift = Affine3A::from_rotation_translation(Quat::from_rotation_y(turn), target)
                * Affine3A::from_translation(-mean(sides));
            let moved: Vec<Sample> = samples.iter().map(|sample| sample.moved_by(shift)).collect();
            let trace = stage.play(&moved);
            assert!(
                trace.event_names().is_empty(),
                "{:?} for {sides:?} {turn} {target}",
                trace.event_names()
            );
            let gaps = trace.iter().flat_map(|frame| {
                [frame.hands.left, frame.hands.right].into_iter().flatten().map(move |palm| {
                    palm.distance([frame.ball().pos, frame.pet().pos + Vec3::Y * 0.2][subject])
                })
            });
            nearest[subject] = gaps.fold(nearest[subject], f32::min);
        }
    }
    assert!(nearest.iter().all(|&gap| gap < 0.06), "the hands never came near: {nearest:?}");
}

fn resting_hands_start_nothing(room: &Room) {
    for seated in [false, true] {
        let steps = [wait(30.0), look_at("pet"), walk(room.start().xz()), wait(30.0)];
        let trace = room.play_with(json!({"seated": seated, "steps": steps}), QUEST);
        assert!(trace.event_names().is_empty() && trace.states() == ["Idle"]);
    }
}

in_every_room!(resting_hands_start_nothing);

data_sweeps!(hand_recordings: real_hands_among_the_ball_and_the_dragon_grab_nothing_and_sign_nothing);
