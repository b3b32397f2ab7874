//! Writes a head and hands as a recording, for movements that no script step makes.

use base64::{Engine, engine::general_purpose::STANDARD};
use glam::{Affine3A, Quat};

use super::*;

/// The palm's rotation, and the 26 joints.
pub type Joints = (Quat, Vec<Vec3>);

/// One step. Each pair is left, then right.
#[derive(Clone, Default)]
pub struct Sample {
    pub head: (Quat, Vec3),
    pub hands: [Option<Joints>; 2],
    pub reserved: [bool; 2],
    pub pinching: [bool; 2],
}

impl Sample {
    pub fn moved_by(&self, shift: Affine3A) -> Self {
        let turn = Quat::from_affine3a(&shift);
        let hand = |(palm, joints): &Joints| {
            (turn * *palm, joints.iter().map(|&joint| shift.transform_point3(joint)).collect())
        };
        Self {
            head: (turn * self.head.0, shift.transform_point3(self.head.1)),
            hands: self.hands.each_ref().map(|joints| joints.as_ref().map(hand)),
            ..*self
        }
    }

    fn line(&self) -> String {
        let pack = |turn: Quat, rest: Vec<f32>| {
            let numbers = turn.normalize().to_array().into_iter().chain(rest);
            STANDARD.encode(numbers.flat_map(f32::to_le_bytes).collect::<Vec<_>>())
        };
        let hand = |(palm, joints): &Joints| {
            pack(*palm, joints.iter().flat_map(|joint| joint.extend(0.01).to_array()).collect())
        };
        let line = json!({
            "head": pack(self.head.0, self.head.1.to_array().into()),
            "hands": self.hands.each_ref().map(|joints| joints.as_ref().map(hand)),
            "reserved": self.reserved,
            "pinching": self.pinching,
        });
        format!("{line}\n")
    }
}

/// A room whose dragon stays where it starts, as a recording cannot see where it goes.
pub struct Stage {
    pub room: Room,
    /// What is played before the samples.
    pub opening: Trace,
    recorded: String,
}

impl Stage {
    pub fn new(room: Room, options: &[&str]) -> Self {
        let scratch = Scratch::new();
        let recording = scratch.path("opening.jsonl");
        let still =
            scratch.write("tuning.toml", "[idle]\nshortest_pause_s = 99\nlongest_pause_s = 99");
        let own = ["--record", recording.to_str().unwrap(), "--tuning", still.to_str().unwrap()];
        let opening = room.play_with(json!({"steps": []}), &[&own, options].concat());
        Self { room, opening, recorded: std::fs::read_to_string(recording).unwrap() }
    }

    /// The samples must break none of the game's standing rules.
    pub fn play(&self, samples: &[Sample]) -> Trace {
        let scratch = Scratch::new();
        let lines: String = samples.iter().map(Sample::line).collect();
        let recording = scratch.write("samples.jsonl", self.recorded.clone() + &lines);
        let mut replay = hearthling();
        replay.arg("replay").arg(recording).arg("--trace").arg(scratch.path("trace.jsonl"));
        let output = replay.output().unwrap();
        assert!(output.status.success(), "{}", stderr(&output));
        let trace = Trace::read(&scratch.path("trace.jsonl"));
        invariants::check(&self.room, &trace);
        trace
    }
}
