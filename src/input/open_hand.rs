//! An open hand that is held up with its palm away from the player, as for a wave.

use bevy::prelude::*;

use super::{hands::Hand, posture::Posture};
/// Each finger of an open hand is curled by less than this many degrees.
const OPEN_DEG: f32 = 100.0;
/// The pose in which a wave or a raised palm begins.
pub const RAISED: OpenHand = OpenHand { raised: 0.35, facing_away: 0.2 };
/// Where straight fingers end, in the palm's frame. The real tips also swing as they flex.
const FINGERTIPS: Vec3 = vec3(0.0, 0.0, -0.12);

#[derive(Clone, Copy)]
pub struct OpenHand {
    /// The least upward component of the hand's direction, where 1 is straight up.
    pub raised: f32,
    /// How squarely the palm must face away from the player, as a cosine.
    pub facing_away: f32,
}

/// Where the fingertips are, if the hand is held up at least like this.
pub fn raised_tip(hand: &Hand, least: OpenHand, posture: &Posture) -> Option<Vec3> {
    let (joints, fingers) = (hand.joints?, hand.fingers?);
    let palm = joints.palm();
    let sight = (palm.translation - posture.head.translation).normalize_or_zero();
    let is_raised = hand.is_shown
        && fingers.curls.iter().all(|&curl| curl < OPEN_DEG)
        && posture.upwardness(*palm.forward()) > least.raised
        && palm.down().dot(sight) > least.facing_away;
    is_raised.then(|| palm * FINGERTIPS)
}
