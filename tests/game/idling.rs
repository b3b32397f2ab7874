//! Left alone, the dragon wanders.

use crate::support::*;

fn it_wanders_the_room_with_pauses_of_at_most_five_seconds(room: &Room) {
    let trace = room.play(&[wait(120.0)]);
    assert_eq!(trace.states(), ["Idle"]);
    assert!(trace.event_names().is_empty());
    // Another pastime may keep it on one spot for longer.
    let stays = trace.chunk_by(|a, b| {
        let is_roaming = ["wandering", "looking_about"].contains(&b.pet().activity.as_str());
        is_roaming && a.pet().pos.xz() == b.pet().pos.xz()
    });
    let pauses: Vec<f32> =
        stays.map(|stay| stay.len() as f32 * STEP).filter(|&seconds| seconds > 0.8).collect();
    assert!(pauses.len() >= 8 && pauses.iter().all(|&seconds| seconds <= 5.0), "{pauses:?}");
    let walked: f32 = trace.windows(2).map(|pair| pair[1].gap_to_pet(pair[0].pet().pos)).sum();
    assert_within("the distance walked", walked, 8.0..=50.0);
}

#[test]
fn it_does_not_wander_off_behind_a_player_who_is_watching() {
    let room = Room::built_in();
    for seed in ["0", "1", "2", "3"] {
        let steps = [look_at(room.near().to_array()), wait(45.0)];
        let trace = room.play_with(json!({"steps": steps}), &["--seed", seed]);
        let behind = trace.iter().filter(|frame| {
            frame.pet().activity == "wandering"
                && frame.gaze.xz().dot((frame.pet().pos - frame.head).xz()) < 0.0
        });
        assert_within("the time behind them", behind.count() as f32 * STEP, 0.0..=1.0);
    }
}

#[test]
fn the_seed_chooses_its_walk() {
    let room = Room::built_in();
    let end =
        |seed| room.play_with(json!({"steps": [wait(20.0)]}), &["--seed", seed]).end().pet().pos;
    assert_eq!(end("1"), end("1"));
    assert_ne!(end("1"), end("2"));
}

fn stroking_stops_it_until_the_hand_leaves(room: &Room) {
    for step in [stroke(2.0), left(stroke(2.0))] {
        let trace = room.play(&[wait(5.0), step, wait(1.0)]);
        assert_eq!(trace.states(), ["Idle", "OnPatting", "Idle"]);
        let patted = trace.in_state("OnPatting");
        assert_within("the time patted", patted.len() as f32 * STEP, 1.7..=2.8);
        assert!(patted.last().unwrap().gap_to_pet(patted[0].pet().pos) < 0.02);
    }
}

#[test]
fn it_steps_out_from_under_the_player() {
    let room = Room::built_in();
    let trace = room.play(&[grab("ball"), wait(2.0)]);
    let trace = room.play(&[grab("ball"), wait(2.0), walk(trace.end().pet().pos.xz()), wait(1.5)]);
    assert_within("the gap", trace.end().gap_to_player(trace.end().pet().pos), 0.5..=0.85);
}

in_every_room!(
    it_wanders_the_room_with_pauses_of_at_most_five_seconds,
    stroking_stops_it_until_the_hand_leaves,
);
