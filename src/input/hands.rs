//! What can be read from each hand alone: its grip, its motion and whether its palm is held out.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    grip::Grip,
    joints::HandJoints,
    motion::{Motion, Twist},
    side::{PerHand, Side},
    tracking::Tracking,
};
use crate::base::{
    step::STEP,
    tuning::{HandTuning, Tuning},
};

/// An offered palm faces at least this far up, where 1 is straight up.
pub const OFFER_UPTURN: f32 = 0.7;
/// An offered palm drifts no faster than this.
const OFFER_M_S: f32 = 0.15;
/// A palm that faces this far up is level enough to stand on.
const FLAT_UPTURN: f32 = 0.85;

/// Both hands' state, which only this module changes.
#[derive(Resource, Clone, Default, Deref, Serialize, Deserialize)]
pub struct Hands(PerHand<Hand>);

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Hand {
    /// `None` while the hand is not tracked.
    pub joints: Option<HandJoints>,
    pub grip: Grip,
    /// Whether the hand's pinch belongs to the headset, and must start nothing in the game.
    pub reserved: bool,
    /// Seconds since the hand was last tracked.
    pub lost_for: f32,

    /// Seconds that the hand has been palm up and still, and also open.
    upturned_for: f32,
    offered_for: f32,

    motion: Motion,
    /// The hand's swing when tracking was lost, kept until the step after tracking returns.
    lost_swing: Option<Twist>,
}

impl Hand {
    pub fn velocity(&self) -> Vec3 {
        self.motion.velocity()
    }

    pub fn drift(&self) -> Vec3 {
        self.motion.drift()
    }

    /// A hand that was lost in mid-swing and comes back open has thrown.
    pub fn throw(&self) -> Twist {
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
        self.motion.record(joints.palm());
        let was_pinching = self.grip.pinching;
        self.grip.update(joints, tuning);
        let pinches_at_system = is_at_system && self.grip.pinching;
        // Fingers that already held the food, when the palm turned up, are still the game's.
        self.reserved = pinches_at_system && (self.reserved || !was_pinching);
        // A hand that comes into view already closed is not grabbing either.
        if pinches_at_system || !was_tracked {
            self.grip.cancel_grab();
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

    /// The same, but the hand may be closed round something.
    pub fn presentation(&self, side: Side, tuning: &HandTuning) -> Option<Offer> {
        let joints = self[side].joints.filter(|_| self[side].upturned_for >= tuning.offer_s)?;
        Some(Offer { side, hollow: joints.hollow(), is_flat: joints.upturn() > FLAT_UPTURN })
    }
}

pub fn read(tracking: Res<Tracking>, tuning: Res<Tuning>, mut hands: ResMut<Hands>) {
    for side in Side::BOTH {
        hands.0[side].read(tracking.hands[side], tracking.reserved[side], &tuning.hands);
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use super::*;
    use crate::input::joints::{Finger, Joint};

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
                hands.0[Side::Right].read(Some(upturned_hand(is_pinching)), is_at_system, &tuning);
            }
            hands.presentation(Side::Right, &tuning).is_some()
        };
        assert!(hold_out(false, true));
        assert!(!hold_out(true, true));
        assert!(hold_out(true, false));
        assert!(hold_out(true, true), "this pinch began before the palm faced the headset");
    }
}
