//! The grip detectors, against hands recorded on a Quest.

use std::path::PathBuf;

use bevy::prelude::*;
use serde_json::Value;

use super::{Finger, HandJoints, fingers::Fingers, grip::Grip};
use crate::base::tuning::Tuning;

fn recording(name: &str) -> Value {
    let data = std::env::var_os("HEARTHLING_TEST_DATA").map(PathBuf::from);
    let file = data.unwrap_or("../shared/data".into()).join("hands").join(name);
    let text = std::fs::read_to_string(&file)
        .unwrap_or_else(|error| panic!("{}: {error}", file.display()));
    serde_json::from_str(&text).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn point(numbers: &[Value]) -> Vec3 {
    Vec3::from_array(std::array::from_fn(|axis| numbers[axis].as_f64().unwrap() as f32))
}

/// WebXR's joints are OpenXR's without the palm, which the detectors do not need.
fn from_webxr(positions: impl Iterator<Item = Vec3>) -> HandJoints {
    let mut hand = HandJoints::default();
    hand.0[1..].iter_mut().zip(positions).for_each(|(joint, position)| joint.position = position);
    hand
}

fn grip_after(poses: &[HandJoints]) -> Grip {
    let (mut grip, tuning) = (Grip::default(), Tuning::default());
    poses.iter().for_each(|pose| grip.update(pose, &Fingers::new(pose), default(), &tuning.hands));
    grip
}

/// Calls `check` once for each hand, with a look-up of its named poses.
fn for_each_named_hand(check: impl Fn(&dyn Fn(&str) -> HandJoints)) {
    for poses in ["handy-poses-left.json", "handy-poses-right.json"].map(recording) {
        check(&|name| {
            let pose = list(&poses)
                .iter()
                .find(|pose| list(&pose["names"]).contains(&name.into()))
                .unwrap();
            from_webxr(
                list(&pose["jointPositions"])
                    .iter()
                    .map(|millimetres| point(list(millimetres)) / 1000.0),
            )
        });
    }
}

#[test]
fn a_gap_that_trembles_round_the_threshold_grabs_once() {
    let with_gap = |gap: f32| {
        let mut hand = from_webxr((0..25).map(|joint| Vec3::NEG_Z * 0.01 * joint as f32));
        hand.0[Finger::Thumb.joints().end - 1].position = hand.tip(Finger::Index) + Vec3::X * gap;
        hand
    };
    let trembling = [0.05, 0.017, 0.015, 0.019, 0.014, 0.028, 0.015, 0.031].map(with_gap);
    let closed: Vec<bool> =
        (1..=trembling.len()).map(|seen| grip_after(&trembling[..seen]).is_closed()).collect();
    assert_eq!(closed, [false, false, true, true, true, true, true, false]);
}

// `scripts/test-data.sh` knows the data that a test needs by the names of these two modules.
mod hand_recordings {
    use super::*;

    #[test]
    #[ignore = "needs the real hands: scripts/test-sweeps"]
    fn real_pinches_and_fists_close_the_hand() {
        for_each_named_hand(|pose| {
            for name in ["pinch", "grab", "asl f", "asl o", "asl 9"] {
                assert!(grip_after(&[pose(name)]).pinching, "{name}");
            }
            for name in ["fist", "asl a", "asl t", "thumb up"] {
                assert!(grip_after(&[pose(name)]).fist, "{name}");
            }
        });
    }

    #[test]
    #[ignore = "needs the real hands: scripts/test-sweeps"]
    fn real_open_poses_neither_grab_nor_keep_hold() {
        let open = [
            "rest",
            "flat",
            "flare",
            "point",
            "peace",
            "vulcan",
            "love",
            "devil",
            "fire point",
            "asl b",
            "asl c",
            "asl l",
            "asl w",
            "asl y",
            "crook only index",
            "crook only thumb",
        ];
        for_each_named_hand(|pose| {
            for name in open {
                assert!(!grip_after(&[pose(name)]).is_closed(), "{name} grabs");
            }
            for name in ["rest", "flat", "flare"] {
                assert!(
                    !grip_after(&[pose("pinch"), pose(name)]).is_closed(),
                    "{name} keeps a pinch"
                );
                assert!(
                    !grip_after(&[pose("fist"), pose(name)]).is_closed(),
                    "{name} keeps a fist"
                );
            }
        });
    }

    #[test]
    #[ignore = "needs the real hands: scripts/test-sweeps"]
    fn a_recording_of_flexing_hands_never_grabs() {
        let recording = recording("iwer-quest-recording.json");
        let is_hand = |input: &&Value| {
            list(&recording["schema"])
                .iter()
                .any(|entry| entry[0] == input[0] && entry[1]["hasHand"] == true)
        };
        let inputs = list(&recording["frames"]).iter().flat_map(|frame| &list(frame)[8..]);
        let hands: Vec<HandJoints> = inputs
            .filter(is_hand)
            .map(|input| from_webxr(list(&input[9]).chunks(8).map(point)))
            .collect();
        assert!(hands.len() > 1000);
        assert_eq!(hands.iter().filter(|&&hand| grip_after(&[hand]).is_closed()).count(), 0);
    }
}

mod iwer_poses {
    use super::*;

    #[test]
    #[ignore = "needs the real hands: scripts/test-sweeps"]
    fn the_emulator_poses_read_as_named() {
        const FINGERS: [&str; 4] = ["index", "middle", "ring", "pinky"];
        const BONES: [&str; 5] =
            ["metacarpal", "phalanx-proximal", "phalanx-intermediate", "phalanx-distal", "tip"];
        let thumb = BONES
            .iter()
            .filter(|bone| !bone.ends_with("intermediate"))
            .map(|bone| format!("thumb-{bone}"));
        let fingers =
            FINGERS.iter().flat_map(|finger| BONES.map(|bone| format!("{finger}-finger-{bone}")));
        let names: Vec<String> = ["wrist".into()].into_iter().chain(thumb).chain(fingers).collect();
        for (name, closed) in [("pinch", true), ("point", false), ("relaxed", false)] {
            let pose = recording(&format!("iwer-pose-{name}.json"));
            let hand =
                from_webxr(names.iter().map(|joint| {
                    point(&list(&pose["jointTransforms"][joint]["offsetMatrix"])[12..])
                }));
            assert_eq!(grip_after(&[hand]).is_closed(), closed, "{name}");
        }
    }
}
