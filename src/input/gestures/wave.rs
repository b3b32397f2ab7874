//! A wave of one hand.

use std::f32::consts::TAU;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::GestureSpec;
use crate::input::{
    acting,
    hand_model::HandPose,
    hands::Hand,
    open_hand::{OpenHand, RAISED, raised_tip},
    posture::Posture,
    shape::HandShape,
    side::Side,
    signs::Sign,
    swings::Swings,
};

pub static SPEC: GestureSpec =
    GestureSpec { name: "Wave", event: "waved", needs_both_hands: false, pose };

/// The looser pose in which a wave goes on, as a wide one tilts.
const GOING_ON: OpenHand = OpenHand { raised: 0.1, facing_away: 0.0 };
/// The least that the fingertips move in one swing of a wave. Real ones move 9 to 25 cm, and a
/// tremor up to 4.
const SWING_M: f32 = 0.06;
/// A swing that takes longer than this is no part of a wave. Real ones take about 0.15 s.
const SWING_S: f32 = 0.42;
/// This many swings make a wave. Raising the hand and lowering it can make two.
const SWINGS: u8 = 4;
/// How far a modelled hand swings to each side.
const WAVE_M: f32 = 0.07;
/// How many times a second it swings.
const BEATS_PER_S: f32 = 2.0;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct WaveDetector {
    tip: Option<Vec3>,
    /// The sum of the tip's sideways moves. Its place beside the head would swing with the head.
    sideways: f32,
    swings: Swings,
}

impl WaveDetector {
    /// Call once a step, with the hand if it is free. Returns true once for each bout of waving.
    pub fn update(&mut self, hand: Option<&Hand>, posture: &Posture) -> bool {
        let before = self.swings.count;
        let pose = if before == 0 { RAISED } else { GOING_ON };
        let tip = hand.and_then(|hand| raised_tip(hand, pose, posture));
        let is_followed = hand.is_some_and(|hand| hand.joints.is_some() || hand.is_blinking());
        // A wide wave may leave the view at its ends, so the last tip is kept for a while.
        if let Some(tip) = tip {
            let last = self.tip.replace(tip).filter(|_| !hand.is_some_and(Hand::is_jumping));
            self.sideways += (tip - last.unwrap_or(tip)).dot(posture.right());
        } else if before == 0 || !is_followed {
            *self = default();
        }
        self.swings.update(self.sideways, SWING_M, SWING_S);
        before < SWINGS && self.swings.count == SWINGS
    }
}

fn pose(side: Side, head: Transform, seconds: f32) -> HandPose {
    let raised = acting::sign(Sign::Held(HandShape::TwoFingers), side, head, 0.0);
    let sway = head.right() * WAVE_M * (seconds * BEATS_PER_S * TAU).sin();
    HandPose { rotation: raised.rotation, ..HandPose::open(side, raised.fingertips + sway) }
}
