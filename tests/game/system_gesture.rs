//! A Quest flags any palm that the player looks into as its own gesture. Only a pinch makes it so.

use crate::{recording::replay, support::*};

const FLAGGED: &str = r#""reserved":[true,true]"#;

/// Plays the steps, and returns their trace and their recording.
fn record(steps: &[Value], options: &[&str]) -> (Trace, String) {
    let scratch = Scratch::new();
    let path = scratch.path("run.jsonl");
    let options = [options, &["--record", path.to_str().unwrap()]].concat();
    let trace = Room::built_in().play_with(json!({ "steps": steps }), &options);
    (trace, std::fs::read_to_string(path).unwrap())
}

/// Plays the steps, and then the same movements with both hands flagged from the step `from` on.
fn with_and_without_the_flag(steps: &[Value], from: usize) -> [Trace; 2] {
    let (plain, recording) = record(steps, &[]);
    let first = plain.iter().position(|frame| frame.step >= from).unwrap();
    let lines = recording.lines().enumerate().map(|(index, line)| {
        let flag = if index > first { FLAGGED } else { r#""reserved":[false,false]"# };
        line.replace(r#""reserved":[false,false]"#, flag) + "\n"
    });
    let (scratch, flagged) = (Scratch::new(), lines.collect::<String>());
    assert!(flagged.contains(FLAGGED));
    [replay(&Room::built_in(), &scratch.write("flagged.jsonl", flagged), &scratch).0, plain]
}

#[test]
fn a_flagged_palm_still_calls_carries_scoops_and_feeds() {
    let plays = [
        (vec![call_onto_palm(), wait(1.0)], 0, "Carried"),
        (vec![json!({"do": "scoop"}), wait(1.0)], 0, "Carried"),
        (vec![grab("food"), wait(0.5), beckon(), wait(1.0)], 2, "Eating"),
    ];
    for (steps, from, state) in plays {
        let [flagged, plain] = with_and_without_the_flag(&steps, from);
        assert!(flagged.states().contains(&state), "{steps:?}: {:?}", flagged.states());
        assert_eq!(flagged.event_names(), plain.event_names());
    }
}

#[test]
fn a_flagged_pinch_takes_nothing() {
    let [flagged, plain] = with_and_without_the_flag(&[grab("ball"), wait(0.5)], 0);
    assert_eq!([flagged, plain].map(|trace| trace.all("grabbed").len()), [0, 1]);
}

#[test]
fn quest_hands_flag_an_offered_palm_and_not_a_throw() {
    let is_flagged =
        |steps: &[Value]| record(steps, QUEST).1.contains(r#""reserved":[false,true]"#);
    assert!(is_flagged(&[call_onto_palm(), look_at("pet"), wait(1.0)]));
    assert!(!is_flagged(&[grab("ball"), throw(vec3(0.0, 1.0, -2.0))]));
}
