//! The player as gameplay sees them: a head and hand joints in; grips, throws and strokes out.

mod grip;
mod joints;
mod motion;
#[cfg(test)]
mod real_hands_test;
mod stroke;

use std::ops::{Index, IndexMut};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub use grip::Grip;
pub use joints::{Finger, HandJoints, JOINT_COUNT, Joint};
pub use stroke::{BodyPart, Touch, TouchShape};

use crate::{
    game::{GameSystems, STEP},
    geometry::yaw_of,
    tuning::Tuning,
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Tracking>()
        .init_resource::<Hands>()
        .add_systems(FixedUpdate, read_hands.in_set(GameSystems::ReadHands));
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Left,
    #[default]
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn other(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// Mirrors a right-hand offset onto this side.
    pub fn mirror(self, offset: Vec3) -> Vec3 {
        match self {
            Self::Left => offset.with_x(-offset.x),
            Self::Right => offset,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
        }
    }
}

/// One `T` for each hand.
#[derive(Debug, Clone, Default)]
pub struct PerHand<T>([T; 2]);

impl<T> PerHand<T> {
    pub fn new(for_side: impl FnMut(Side) -> T) -> Self {
        Self(Side::BOTH.map(for_side))
    }
}

impl<T> From<[T; 2]> for PerHand<T> {
    fn from(left_and_right: [T; 2]) -> Self {
        Self(left_and_right)
    }
}

impl<T> Index<Side> for PerHand<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for PerHand<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}

/// All that a source tells the game about the player, in the room's frame.
#[derive(Resource, Debug, Clone, Default)]
pub struct Tracking {
    /// Looks along its own -Z.
    pub head: Transform,
    /// `None` while a hand is not tracked.
    pub hands: PerHand<Option<HandJoints>>,
    /// Whether a hand is making the headset's own gesture, which must start nothing in the game.
    pub reserved: PerHand<bool>,
}

impl Tracking {
    /// Where the player stands.
    pub fn feet(&self) -> Vec2 {
        self.head.translation.xz()
    }

    /// The way they face, even when they look straight down.
    pub fn yaw(&self) -> f32 {
        yaw_of(-self.head.right().xz().perp())
    }
}

/// What each hand is doing.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Hands(PerHand<Hand>);

#[derive(Default)]
pub struct Hand {
    /// `None` while it is not tracked.
    pub joints: Option<HandJoints>,
    pub grip: Grip,
    pub reserved: bool,
    /// Seconds since it was last tracked.
    pub lost_for: f32,
    motion: motion::Motion,
}

impl Hand {
    pub fn velocity(&self) -> Vec3 {
        self.motion.velocity()
    }
}

fn read_hands(tracking: Res<Tracking>, tuning: Res<Tuning>, mut hands: ResMut<Hands>) {
    for side in Side::BOTH {
        let hand = &mut hands[side];
        let was_tracked = hand.joints.is_some();
        (hand.joints, hand.reserved) = (tracking.hands[side], tracking.reserved[side]);
        if let Some(joints) = &hand.joints {
            hand.lost_for = 0.0;
            hand.motion.record(joints.palm().translation);
            hand.grip.update(joints, &tuning.hands);
            // A hand that comes into view already closed is not grabbing either.
            if hand.reserved || !was_tracked {
                hand.grip.spend();
            }
        } else {
            hand.lost_for += STEP;
            hand.motion = default();
        }
    }
}
