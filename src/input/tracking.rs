//! The player's head and hands, as a source supplies them.

use bevy::prelude::*;

use super::{joints::HandJoints, side::PerHand};
use crate::base::geometry::yaw_of;

/// A head whose ear-to-ear line slopes this much is (only tilted, on its side), as sines.
const ON_SIDE: (f32, f32) = (0.45, 0.72);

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

    /// The way they face, even when they look straight down or lie on their side.
    pub fn yaw(&self) -> f32 {
        yaw_of((-self.head.right().xz().perp()).lerp(self.head.forward().xz(), self.on_side()))
    }

    /// From 0, with the ears level, to 1, with one above the other.
    pub(super) fn on_side(&self) -> f32 {
        f32::inverse_lerp(ON_SIDE.0, ON_SIDE.1, self.head.right().y.abs()).clamp(0.0, 1.0)
    }
}
