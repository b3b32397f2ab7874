//! Grabbing, passing and throwing, through the joints alone.

use crate::support::*;

#[test]
fn either_hand_throws_at_its_velocity_from_a_pinch_or_a_fist() {
    let room = Room::built_in();
    let velocities =
        [vec3(0.0, 2.0, -3.0), vec3(1.0, 0.5, 0.5), vec3(-6.0, 1.0, -2.0), vec3(0.0, -2.0, 2.0)];
    for (velocity, (hand, grip)) in velocities.into_iter().zip([
        ("right", "pinch"),
        ("left", "pinch"),
        ("right", "fist"),
        ("left", "fist"),
    ]) {
        let trace = room.play(&[
            json!({"do": "grab", "target": "ball", "hand": hand, "grip": grip}),
            walk(vec2(0.5, 0.3)),
            json!({"do": "throw", "velocity": velocity, "hand": hand}),
        ]);
        assert_eq!(trace.at("grabbed").ball().holder(), hand);
        let launch = trace.launch_velocity(trace.at("released"));
        assert!(launch.distance(velocity) < 0.08 * velocity.length(), "{hand} {grip}: {launch}");
    }
}

#[test]
fn an_item_passes_from_hand_to_hand_without_being_let_go() {
    let trace = Room::built_in().play(&[grab("ball"), left(grab("ball")), grab("ball"), wait(3.0)]);
    let holders: Vec<_> = trace.all("grabbed").iter().map(|frame| frame.ball().holder()).collect();
    assert_eq!(holders, ["right", "left", "right"]);
    assert!(trace.all("released").is_empty());
    assert_eq!(trace.states(), ["Idle", "ReadyToPlay"]);
    assert_within("its patience", trace.at("impatient").t - trace.at("grabbed").t, 4.98..=5.05);
}

fn a_dropped_item_leaves_the_hand_at_rest_where_it_was_put(room: &Room) {
    let at = room.far() + Vec3::Y * 0.5;
    let trace = room.play(&[grab("ball"), drop_at(at), wait(0.1)]);
    assert!(trace.at("released").ball().pos.distance(at) < 0.02);
    assert!(trace.launch_velocity(trace.at("released")).length() < 0.1);
}

#[test]
fn an_item_let_go_beyond_a_wall_starts_on_the_head_s_side() {
    let trace =
        Room::built_in().play(&[grab("ball"), drop_at(vec3(0.6, 1.0, 2.6)), until("delivered")]);
    let released = trace.at("released");
    assert!(trace.after(released, -STEP).ball().pos.z > 2.55);
    assert_within("its z", released.ball().pos.z, 2.3..=2.365);
}

in_every_room!(a_dropped_item_leaves_the_hand_at_rest_where_it_was_put);
