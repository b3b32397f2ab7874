//! How far a pose has its wings folded. The layers that move or scale a wing allow for that.

use bevy::prelude::*;

use super::ease;
use crate::view::model::{Pose, Rig};

/// The angles between a wing and its first finger at which the wing is (spread, folded).
const WRIST_RAD: (f32, f32) = (0.6, 1.8);

/// From 0 to 1.
pub fn folded(rig: &Rig, pose: &Pose) -> f32 {
    rig.fingers.first().map_or(0.0, |&finger| {
        let wrist = pose.facing(rig.wings[0]).angle_between(pose.facing(finger));
        ease(f32::inverse_lerp(WRIST_RAD.0, WRIST_RAD.1, wrist))
    })
}
