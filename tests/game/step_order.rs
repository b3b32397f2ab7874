//! Each step of a script works whatever came before it.

use crate::support::*;

/// Each begins and ends with empty hands.
fn doings(room: &Room) -> Vec<(&'static str, Vec<Value>)> {
    let home = walk(room.start().xz());
    // Away from the ball, as a hand by an item cannot scoop.
    let set_down = drop_at(room.near() + vec3(0.5, 0.0, -0.4));
    let fetch = |toy: &str| {
        let back = with(until_any(&["delivered", "respawned", "stowed"]), "item", toy);
        vec![grab(toy), home.clone(), throw(vec3(0.0, 1.0, -1.5)), back]
    };
    vec![
        ("one finger", vec![sign("spin")]),
        ("two fingers", vec![sign("fire")]),
        ("high five", vec![sign("high_five")]),
        ("wave", vec![json!({"do": "wave"})]),
        ("clap", vec![json!({"do": "clap"})]),
        ("open menu", vec![menu(&["louder"])]),
        ("closed menu", vec![menu(&["close"])]),
        ("tug", vec![play_for("tug", 1.0)]),
        ("bubbles", vec![play_for("blow_bubbles", 1.0)]),
        ("hide and seek", vec![hide_and_seek()]),
        ("stroke", vec![stroke(1.0)]),
        ("lift", vec![grab("pet"), set_down.clone()]),
        ("scoop", vec![json!({"do": "scoop"}), set_down]),
        ("ball", fetch("ball")),
        ("disc", fetch("disc")),
        ("meal", vec![with(grab("berry"), "grip", "fist"), drop_at(room.near()), until("ate")]),
    ]
}

fn assert_each_follows(is_first: impl Fn(&str) -> bool, is_second: impl Fn(&str) -> bool) {
    let (scratch, doings) = (Scratch::new(), doings(&Room::built_in()));
    let mut failures = Vec::new();
    for (first, before) in doings.iter().filter(|(name, _)| is_first(name)) {
        for (second, after) in doings.iter().filter(|(name, _)| is_second(name)) {
            let script = scratch.script(&[&before[..], after].concat());
            let output = hearthling().arg("replay").arg(script).args(UNLOCKED).output().unwrap();
            if !output.status.success() {
                failures.push(format!("{first}, then {second}: {}", stderr(&output)));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.concat());
}

#[test]
fn a_toy_can_be_taken_after_a_sign_or_the_menu() {
    assert_each_follows(
        |first| ["two fingers", "open menu"].contains(&first),
        |second| ["tug", "bubbles", "hide and seek"].contains(&second),
    );
}

#[test]
fn a_seated_player_can_scoop_up_a_dragon_that_is_bringing_a_toy() {
    let steps = [play_for("tug", 1.0), json!({"do": "scoop"})];
    let trace = Room::built_in().play_with(json!({"seated": true, "steps": steps}), UNLOCKED);
    assert_eq!(trace.end().pet().state, "Carried");
}

fn every_step_can_follow_every_other() {
    assert_each_follows(|_| true, |_| true);
}

long_sweeps!(every_step_can_follow_every_other);
