//! The player's head and hands, as a source supplies them.

use std::ops::Range;

use bevy::prelude::*;

use super::{joints::HandJoints, side::PerHand};
use crate::base::geometry::{Capsule, yaw_of};

/// The sine of the slope from ear to ear, over which a tilted head comes to count as on its side.
const ON_SIDE: Range<f32> = 0.45..0.72;

/// How far below their head the player is taken to reach. Too far, and they block the room below.
const TALLEST_M: f32 = 2.1;
/// Something this far above the player's head is clear of them.
const OVERHEAD_M: f32 = 0.3;

/// People turn their head to what they mean, but lower only their eyes to what is near. So an angle
/// below the gaze counts for this share of one to the side.
const BELOW_GAZE_SHARE: f32 = 0.3;

/// All that a source tells the game about the player, in the room's frame.
#[derive(Resource, Debug, Clone, Default)]
pub struct Tracking {
    /// Looks along its own -Z.
    pub head: Transform,
    /// `None` while a hand is not tracked.
    pub hands: PerHand<Option<HandJoints>>,
    /// Whether a pinch would open the headset's menu. A Quest reports this of any palm facing it.
    pub reserved: PerHand<bool>,
    /// Whether the runtime itself sees a pinch. False where it does not say.
    pub pinching: PerHand<bool>,
}

impl Tracking {
    /// Where the player stands.
    pub fn feet(&self) -> Vec2 {
        self.head.translation.xz()
    }

    /// Whether something at this height is beside the player: not over them, or a storey below.
    pub fn is_level_with(&self, height: f32) -> bool {
        (-TALLEST_M..OVERHEAD_M).contains(&(height - self.head.translation.y))
    }

    /// The angle from their gaze to a point.
    pub fn off_gaze(&self, point: Vec3) -> f32 {
        self.head.forward().angle_between(point - self.head.translation)
    }

    /// Like [`Self::off_gaze`], for choosing which of several things they mean.
    pub fn off_attention(&self, point: Vec3) -> f32 {
        let seen = self.head.rotation.inverse() * (point - self.head.translation);
        let (across, up) = (seen.x.atan2(-seen.z), seen.y.atan2(seen.xz().length()));
        across.hypot(up.max(up * BELOW_GAZE_SHARE))
    }

    /// The space that they stand in.
    pub fn column(&self, radius: f32) -> Capsule {
        let head = self.head.translation;
        Capsule { start: head, end: head - Vec3::Y * TALLEST_M, radius }
    }

    /// The way they face, even when they look straight down or lie on their side.
    pub fn yaw(&self) -> f32 {
        yaw_of((-self.head.right().xz().perp()).lerp(self.head.forward().xz(), self.on_side()))
    }

    /// From 0, with the ears level, to 1, with one above the other.
    pub(super) fn on_side(&self) -> f32 {
        f32::inverse_lerp(ON_SIDE.start, ON_SIDE.end, self.head.right().y.abs()).clamp(0.0, 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_near_and_straight_ahead_is_meant_before_what_is_far_and_aside() {
        let head = Transform::from_xyz(0.0, 0.64, 0.0).with_rotation(Quat::from_rotation_x(-0.3));
        let player = Tracking { head, ..default() };
        let (near, far) = (vec3(0.0, 0.15, -0.65), vec3(0.25, 0.15, -1.05));
        assert!(player.off_gaze(far) < player.off_gaze(near));
        assert!(player.off_attention(near) < player.off_attention(far));
    }
}
