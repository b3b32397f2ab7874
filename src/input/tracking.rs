//! The player's head and hands, as a source supplies them.

use bevy::prelude::*;

use super::{
    joints::HandJoints,
    side::{PerHand, Side},
};
use crate::base::geometry::yaw_of;

/// From the eyes to the right shoulder, with +X right, +Y up and +Z behind.
pub const SHOULDER: Vec3 = vec3(0.16, -0.2, 0.04);

/// All that a source tells the game about the player, in the room's frame.
#[derive(Resource, Debug, Clone, Default)]
pub struct Tracking {
    /// Looks along its own -Z.
    pub head: Transform,
    /// `None` while a hand is not tracked.
    pub hands: PerHand<Option<HandJoints>>,
    /// Whether a pinch would open the headset's menu. A Quest reports this of any palm facing it.
    pub reserved: PerHand<bool>,
}

impl Tracking {
    /// Where the player stands.
    pub fn feet(&self) -> Vec2 {
        self.head.translation.xz()
    }

    /// A guess, from the head.
    pub fn shoulder(&self, side: Side) -> Vec3 {
        self.head.translation + Quat::from_rotation_y(self.yaw()) * side.mirror(SHOULDER)
    }

    /// The way they face, even when they look straight down.
    pub fn yaw(&self) -> f32 {
        yaw_of(-self.head.right().xz().perp())
    }
}
