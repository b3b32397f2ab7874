//! The player as gameplay sees them: a head and hand joints in; grips, throws, strokes and signs out.

mod grip;
mod joints;
mod motion;
mod poke;
#[cfg(test)]
mod real_hands_test;
mod signs;
mod stroke;

use std::ops::{Index, IndexMut};

use bevy::prelude::*;
pub use grip::Grip;
pub use joints::{Finger, HandJoints, JOINT_COUNT, Joint};
pub use poke::Poke;
use serde::{Deserialize, Serialize};
pub use signs::Trick;
pub use stroke::{BodyPart, Touch, TouchShape};

use crate::{
    base::{
        geometry::yaw_of,
        step::{GameSystems, STEP},
        tuning::{HandTuning, Tuning},
    },
    game::events::{EventName, GameEvent},
};

/// The right one, from the eyes.
pub const SHOULDER: Vec3 = vec3(0.16, -0.2, 0.04);
/// An offered palm faces at least this far up, and drifts no faster than this.
pub const OFFER_UPTURN: f32 = 0.7;
const OFFER_M_S: f32 = 0.15;
const FLAT_UPTURN: f32 = 0.85;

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
    /// Whether a pinch would open the headset's own menu. A Quest says so of any palm that faces it.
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

/// What each hand is doing.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Hands(PerHand<Hand>);

#[derive(Default)]
pub struct Hand {
    /// `None` while it is not tracked.
    pub joints: Option<HandJoints>,
    pub grip: Grip,
    /// Whether it is in a pinch that belongs to the headset, and must start nothing in the game.
    pub reserved: bool,
    /// Seconds since it was last tracked.
    pub lost_for: f32,
    /// Whether it is at a panel, where a pointing finger is no sign.
    pub at_menu: bool,
    /// Seconds that it has been palm up and still, and also open.
    upturned_for: f32,
    offered_for: f32,
    signing: signs::Signing,
    motion: motion::Motion,
    /// The swing that it was in when tracking was lost, until the step after it is found.
    lost_swing: Option<Vec3>,
}

impl Hand {
    pub fn velocity(&self) -> Vec3 {
        self.motion.velocity()
    }

    pub fn drift(&self) -> Vec3 {
        self.motion.drift()
    }

    /// A hand that was lost in mid-swing and comes back open has thrown.
    pub fn throw(&self) -> Vec3 {
        self.lost_swing.unwrap_or_else(|| self.motion.throw())
    }

    fn read(&mut self, joints: Option<HandJoints>, is_at_system: bool, tuning: &HandTuning) {
        let was_tracked = std::mem::replace(&mut self.joints, joints).is_some();
        if was_tracked {
            self.lost_swing = self.motion.swing().filter(|_| joints.is_none());
        }
        let Some(joints) = &joints else {
            (self.lost_for, self.upturned_for, self.offered_for) = (self.lost_for + STEP, 0.0, 0.0);
            return self.motion.interrupt();
        };
        self.lost_for = 0.0;
        self.motion.record(joints.palm().translation);
        let was_pinching = self.grip.pinching;
        self.grip.update(joints, tuning);
        let pinches_at_system = is_at_system && self.grip.pinching;
        // Fingers that already held the food, when the palm turned up, are still the game's.
        self.reserved = pinches_at_system && (self.reserved || !was_pinching);
        // A hand that comes into view already closed is not grabbing either.
        if pinches_at_system || !was_tracked {
            self.grip.spend();
        }
        let upturned =
            joints.upturn() > OFFER_UPTURN && !self.reserved && self.drift().length() < OFFER_M_S;
        self.upturned_for = if upturned { self.upturned_for + STEP } else { 0.0 };
        self.offered_for =
            if upturned && !self.grip.is_closed() { self.offered_for + STEP } else { 0.0 };
    }
}

/// A palm that is held out.
#[derive(Debug, Clone, Copy)]
pub struct Offer {
    pub side: Side,
    pub hollow: Vec3,
    /// Level enough to stand on.
    pub is_flat: bool,
}

impl Hands {
    /// An open palm that has been up and still for long enough.
    pub fn offer(&self, side: Side, tuning: &HandTuning) -> Option<Offer> {
        self.presentation(side, tuning).filter(|_| self[side].offered_for >= tuning.offer_s)
    }

    /// The same, but it may be closed round something.
    pub fn presentation(&self, side: Side, tuning: &HandTuning) -> Option<Offer> {
        let joints = self[side].joints.filter(|_| self[side].upturned_for >= tuning.offer_s)?;
        Some(Offer { side, hollow: joints.hollow(), is_flat: joints.upturn() > FLAT_UPTURN })
    }
}

fn read_hands(
    tracking: Res<Tracking>,
    tuning: Res<Tuning>,
    mut hands: ResMut<Hands>,
    mut events: MessageWriter<GameEvent>,
) {
    for side in Side::BOTH {
        let hand = &mut hands[side];
        hand.read(tracking.hands[side], tracking.reserved[side], &tuning.hands);
        let is_free = !hand.reserved && !hand.at_menu && !hand.grip.is_closed();
        if let Some(trick) =
            hand.signing.update(hand.joints.as_ref().filter(|_| is_free), tracking.head)
        {
            events.write(GameEvent::of_trick(EventName::Signalled, trick).by_hand(side));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use super::*;

    /// Its joints lie along one line, but for the tip of a pinching thumb.
    fn upturned_hand(is_pinching: bool) -> HandJoints {
        let mut hand = HandJoints(std::array::from_fn(|index| Joint {
            position: Vec3::NEG_Z * 0.02 * index as f32,
            rotation: Quat::from_rotation_z(PI),
            radius: 0.01,
        }));
        if is_pinching {
            hand.0[Finger::Thumb.joints().end - 1].position = hand.tip(Finger::Index);
        }
        hand
    }

    #[test]
    fn only_a_pinch_under_the_system_gesture_ends_an_offer() {
        let tuning = Tuning::default().hands;
        let mut hands = Hands::default();
        let mut hold_out = |is_pinching: bool, is_at_system: bool| {
            for _ in 0..144 {
                hands[Side::Right].read(Some(upturned_hand(is_pinching)), is_at_system, &tuning);
            }
            hands.presentation(Side::Right, &tuning).is_some()
        };
        assert!(hold_out(false, true));
        assert!(!hold_out(true, true));
        assert!(hold_out(true, false));
        assert!(hold_out(true, true), "this pinch began before the palm faced the headset");
    }
}
