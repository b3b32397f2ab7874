//! Real people's throws, waves, claps, grabs and idle hands, played through the whole game.
//! docs/gestures.md credits the recordings, and gives the figures that these tests print.

use std::process::Command;

use serde::Deserialize;

use crate::support::*;

/// The tracker jumps in these, so their labelled peaks are no swing.
const JUMPS: [&str; 2] = ["cafe/throw-192", "cafe/throw-401"];
/// It is filed with the strays.
const TRUE_WAVE: &str = "cafe/stray-waved-27-8143";

#[derive(Deserialize)]
struct Clip {
    file: String,
    #[serde(default)]
    hand_peak: Vec3,
    /// The start, the end and the name of each gesture.
    #[serde(default)]
    labels: Vec<(f32, f32, String)>,
}

impl Clip {
    fn is_any_of(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.file.starts_with(name))
    }
}

/// Plays each one whose name starts like one of these.
fn play(names: &[&str]) -> Vec<(Clip, Trace)> {
    let index = data_file("wrists", "index");
    let clips: Vec<Clip> = serde_json::from_slice(&std::fs::read(&index).unwrap()).unwrap();
    let play = |clip: Clip| {
        let scratch = Scratch::new();
        let unpacked = Command::new("xz").arg("-dc").arg(index.with_file_name(&clip.file)).output();
        let recording = scratch.write("clip.jsonl", unpacked.expect("xz is installed").stdout);
        let trace = scratch.path("trace.jsonl");
        let output = hearthling().arg("replay").arg(recording).arg("--trace").arg(&trace).output();
        let output = output.unwrap();
        assert!(output.status.success(), "{}: {}", clip.file, stderr(&output));
        (clip, Trace::read(&trace))
    };
    let played: Vec<_> = clips.into_iter().filter(|clip| clip.is_any_of(names)).map(play).collect();
    assert!(!played.is_empty(), "there is no {names:?}");
    played
}

fn nine_real_swings_in_ten_leave_true_and_a_jump_is_no_throw() {
    let (mut swings, mut flew_true) = (0, 0);
    for (clip, trace) in play(&["cafe/throw-"]) {
        let launch = trace.launch_velocity(trace.at("released"));
        let off = launch.angle_between(clip.hand_peak).to_degrees();
        let share = launch.length() / clip.hand_peak.length();
        println!("{}: {off:.0} degrees off, at {share:.2} of the hand's speed", clip.file);
        if clip.is_any_of(&JUMPS) {
            assert!(launch.length() < 3.5, "{}: {launch}", clip.file);
        } else {
            swings += 1;
            // The ball is 12 cm beyond the palm, so a turning wrist adds much to its speed.
            flew_true += u32::from(off <= 30.0 && (0.7..=2.0).contains(&share));
        }
    }
    assert!(flew_true * 10 >= swings * 9, "{flew_true} of {swings}");
}

fn every_real_wave_and_clap_counts() {
    for (clip, trace) in play(&["cafe/wave-", TRUE_WAVE]) {
        assert_eq!(trace.all("waved").len(), 1, "{}", clip.file);
    }
    for (clip, trace) in play(&["cafe/claps-"]) {
        assert!(trace.all("clapped").len() >= 3, "{}: {:?}", clip.file, trace.event_names());
    }
}

fn idle_hands_never_clap_and_hardly_wave() {
    let mut waves = 0;
    for (clip, trace) in play(&["cafe/stray-", "hololens/session-"]) {
        println!("{}: {:?}", clip.file, trace.event_names());
        assert!(trace.all("clapped").is_empty(), "{}", clip.file);
        waves += if clip.is_any_of(&[TRUE_WAVE]) { 0 } else { trace.all("waved").len() };
    }
    assert!(waves <= 1, "{waves} stray waves");
}

fn each_real_upturned_palm_calls() {
    let mut palms = 0;
    for (clip, trace) in play(&["hololens/session-"]) {
        for (start, end, _) in clip.labels.iter().filter(|(.., name)| name == "palm up") {
            let is_it = |frame: &&Frame| (*start..end + 0.3).contains(&frame.t);
            assert!(trace.all("beckoned").iter().any(is_it), "{} at {start} s", clip.file);
            palms += 1;
        }
    }
    assert!(palms > 0, "no palm is labelled");
}

fn each_real_grab_takes_the_ball_once() {
    for (clip, trace) in play(&["hololens/grab-"]) {
        let counts = ["grabbed", "released"].map(|event| trace.all(event).len());
        assert_eq!(counts, [1, 1], "{}", clip.file);
    }
}

data_sweeps!(
    wrist_recordings:
    nine_real_swings_in_ten_leave_true_and_a_jump_is_no_throw,
    every_real_wave_and_clap_counts,
    idle_hands_never_clap_and_hardly_wave,
    each_real_upturned_palm_calls,
    each_real_grab_takes_the_ball_once,
);
