//! Throws that once went unfetched in a soak of the real scans.

use crate::support::*;

/// Each round has where the player stands, and the throw's velocity.
fn assert_last_throw_is_fetched(room: &Room, seed: u32, rounds: &[([f32; 2], [f32; 3])]) {
    let round = |&(feet, velocity): &([f32; 2], [f32; 3])| {
        [
            grab("ball"),
            walk(feet.into()),
            throw(velocity.into()),
            until_any(&["delivered", "respawned"]),
        ]
    };
    let steps: Vec<Value> = rounds.iter().flat_map(round).collect();
    let trace = room.play_with(json!({"seed": seed, "steps": steps}), QUEST);
    let last_round = trace.during(steps.len() - 1);
    assert!(last_round.iter().any(|frame| frame.event("delivered").is_some()));
}

fn a_dragon_that_is_wedged_between_the_player_and_a_chair_flies_over(room: &Room) {
    assert_last_throw_is_fetched(
        room,
        2_718_481_934,
        &[([0.57175475, 0.7756228], [3.3508685, -0.51174307, 4.0842175])],
    );
}

fn a_hand_that_hangs_at_the_side_does_not_keep_a_hovering_dragon_from_its_fetch(room: &Room) {
    assert_last_throw_is_fetched(
        room,
        2_329_091_771,
        &[
            ([0.57175475, 0.92562276], [-3.9757366, 2.3892465, -2.227856]),
            ([0.57175475, 0.92562276], [-0.3908154, 1.4170265, 4.0006056]),
            ([0.42175475, 0.92562276], [3.1240518, 0.8764577, 5.996908]),
            ([0.57175475, 0.7756228], [-1.7064044, 0.6279378, -1.6768184]),
            ([0.7217547, 0.92562276], [6.8543053, -0.7811303, -1.1852852]),
            ([0.7217547, 0.47562277], [1.1657847, -0.7972083, -3.3731256]),
        ],
    );
}

in_rooms!(a_dragon_that_is_wedged_between_the_player_and_a_chair_flies_over: office_small);
in_rooms!(a_hand_that_hangs_at_the_side_does_not_keep_a_hovering_dragon_from_its_fetch: office_small);

fn a_toy_that_lies_lower_than_the_dragons_feet_is_found(room: &Room) {
    let ends = until_any(&["delivered", "respawned", "stowed"]);
    let steps = [grab("disc"), drop_at(vec3(-0.85, 0.16, 5.24)), walk(vec2(0.8, 2.7)), ends];
    let trace = room.play_with(json!({ "steps": steps }), UNLOCKED);
    assert!(trace.at("picked_up").pet().pos.y > 0.15, "the dragon stands on the raised floor");
    assert_eq!(trace.count("delivered"), 1);
}

in_rooms!(a_toy_that_lies_lower_than_the_dragons_feet_is_found: MultiFloor);
