//! The sign of a palm that is raised and held still.

use serde::{Deserialize, Serialize};

use super::{
    hands::Hand,
    open_hand::{RAISED, raised_tip},
    posture::Posture,
    stillness::{SIGN_M_S, Stillness},
};

/// The least upward component of the direction of the hand.
const UPRIGHT: f32 = 0.75;
/// How long that hand must stay still. One that only flexes at the wrist pauses for up to 0.85 s.
const HELD_UP_S: f32 = 1.0;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RaisedPalmDetector {
    /// Of the fingertips, while the palm is raised.
    raised: Option<Stillness>,
    /// The hand must come down before it asks again.
    is_spent: bool,
}

impl RaisedPalmDetector {
    /// Call once a step, with the hand if it is free. Returns true once for each raised palm.
    pub fn update(&mut self, hand: Option<&Hand>, posture: &Posture) -> bool {
        if hand.is_some_and(Hand::is_blinking) {
            return false;
        }
        let is_upright = |hand: &&Hand| {
            hand.joints.is_some_and(|joints| posture.upwardness(*joints.palm().forward()) > UPRIGHT)
                && hand.fingers.is_some_and(|fingers| !fingers.make_another_sign())
        };
        let tip = hand.filter(is_upright).and_then(|hand| raised_tip(hand, RAISED, posture));
        self.raised = tip.map(|tip| {
            let mut raised = self.raised.unwrap_or_default();
            raised.update(tip, SIGN_M_S);
            raised
        });
        let asks = !self.is_spent && self.raised.is_some_and(|raised| raised.seconds > HELD_UP_S);
        self.is_spent = tip.is_some() && (self.is_spent || asks);
        asks
    }

    /// Whether the palm is up, before it has asked or after.
    pub fn is_offered(&self) -> bool {
        self.raised.is_some()
    }
}
