//! How far a pose has its wings folded. The layers that move or scale a wing allow for that.

use super::prelude::*;

/// The angle between a wing and its first finger, from spread to folded.
const WRIST_RAD: Range<f32> = 0.6..1.8;

/// From 0 to 1.
pub fn folded(rig: &Rig, pose: &Pose) -> f32 {
    rig.fingers.first().map_or(0.0, |&finger| {
        let wrist = pose.facing(rig.wings[0]).angle_between(pose.facing(finger));
        ease_over(WRIST_RAD, wrist)
    })
}
