//! A wave, a clap, and a palm that is raised for a high five.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Posture,
    hands::Hand,
    stillness::{SIGN_M_S, Stillness},
    swings::Swings,
};
use crate::base::step::STEP;

/// Each finger of a waving hand is curled by less than this many degrees.
const OPEN_DEG: f32 = 100.0;
/// The pose in which a wave begins, and the looser one in which it goes on. A wide wave tilts.
const BEGINNING: WavingPose = WavingPose { raised: 0.35, facing_away: 0.2 };
const GOING_ON: WavingPose = WavingPose { raised: 0.1, facing_away: 0.0 };
/// Where straight fingers end, in the palm's frame. The real tips also swing as they flex.
const FINGERTIPS: Vec3 = vec3(0.0, 0.0, -0.12);
/// The least that the fingertips move in one swing of a wave. Real ones move 9 to 25 cm, and a
/// tremor up to 4.
const SWING_M: f32 = 0.06;
/// A swing that takes longer than this is no part of a wave. Real ones take about 0.15 s.
const SWING_S: f32 = 0.42;
/// This many swings make a wave. Raising the hand and lowering it can make two.
const SWINGS: u8 = 4;

/// The least upward component of the direction of a hand that asks for a high five.
const UPRIGHT: f32 = 0.75;
/// How long that hand must stay still. One that only flexes at the wrist pauses for up to 0.85 s.
const HELD_UP_S: f32 = 1.0;
/// Palms this near each other have met. Their joints lie inside the hands.
const MEETING_M: f32 = 0.06;
/// How far ahead a meeting is foreseen, as a tracker often loses hands that touch.
const FORESEEN_S: f32 = 0.06;
/// Clapping palms close in faster than this.
const CLOSING_M_S: f32 = 0.25;
/// Hands that clap have been tracked for this long. A tracker that finds a hand makes it lurch.
const TRACKED_S: f32 = 0.2;
/// How squarely each palm must face the other, as a cosine.
const FACING_EACH_OTHER: f32 = 0.3;
/// After a clap the palms part by this much...
const REBOUND_M: f32 = 0.04;
/// ...and to this gap. Folded hands settle nearer...
const PARTED_M: f32 = 0.075;
/// ...or part later than this.
const REBOUND_S: f32 = 0.6;

#[derive(Clone, Copy)]
struct WavingPose {
    /// The least upward component of the hand's direction, where 1 is straight up.
    raised: f32,
    /// How squarely the palm must face away from the player, as a cosine.
    facing_away: f32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Greeting {
    Wave,
    Clap,
}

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
        let pose = if before == 0 { BEGINNING } else { GOING_ON };
        let tip = hand.and_then(|hand| waving_tip(hand, pose, posture));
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

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct HighFiveDetector {
    /// Of the fingertips, while the palm is raised.
    raised: Option<Stillness>,
    /// The hand must come down before it asks again.
    is_spent: bool,
}

impl HighFiveDetector {
    /// Call once a step, with the hand if it is free. Returns true once for each raised palm.
    pub fn update(&mut self, hand: Option<&Hand>, posture: &Posture) -> bool {
        if hand.is_some_and(Hand::is_blinking) {
            return false;
        }
        let is_upright = |hand: &&Hand| {
            hand.joints.is_some_and(|joints| posture.upwardness(*joints.palm().forward()) > UPRIGHT)
                && hand.fingers.is_some_and(|fingers| !fingers.make_another_sign())
        };
        let tip = hand.filter(is_upright).and_then(|hand| waving_tip(hand, BEGINNING, posture));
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

fn waving_tip(hand: &Hand, least: WavingPose, posture: &Posture) -> Option<Vec3> {
    let (joints, fingers) = (hand.joints?, hand.fingers?);
    let palm = joints.palm();
    let sight = (palm.translation - posture.head.translation).normalize_or_zero();
    let is_waving = hand.is_shown
        && fingers.curls.iter().all(|&curl| curl < OPEN_DEG)
        && posture.upwardness(*palm.forward()) > least.raised
        && palm.down().dot(sight) > least.facing_away;
    is_waving.then(|| palm * FINGERTIPS)
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ClapDetector(Option<Impact>);

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Impact {
    seconds: f32,
    least_gap: f32,
    /// Whether the tracker has blinked, which hands that touch often cause.
    was_lost: bool,
}

impl ClapDetector {
    /// Call once a step, with the hands if both are free. Returns true as they rebound.
    pub fn update(&mut self, hands: Option<[&Hand; 2]>) -> bool {
        let is_followed =
            |hand: &&Hand| hand.is_blinking() || (hand.joints.is_some() && !hand.is_jumping());
        let hands = hands.filter(|hands| hands.iter().all(is_followed));
        self.0.take_if(|meeting| hands.is_none() || meeting.seconds > REBOUND_S);
        let Some([left, right]) = hands else {
            return false;
        };
        let Some(meeting) = &mut self.0 else {
            self.0 = about_to_meet(left, right);
            return false;
        };
        meeting.seconds += STEP;
        let Some((left, right)) = left.joints.zip(right.joints) else {
            meeting.was_lost = true;
            return false;
        };
        let gap = left.palm().translation.distance(right.palm().translation);
        meeting.least_gap = meeting.least_gap.min(gap);
        let has_met = meeting.was_lost || meeting.least_gap < MEETING_M;
        let has_clapped = has_met && gap > PARTED_M.max(meeting.least_gap + REBOUND_M);
        self.0.take_if(|_| has_clapped).is_some()
    }
}

fn about_to_meet(left: &Hand, right: &Hand) -> Option<Impact> {
    let (from, to) = (left.joints?.palm(), right.joints?.palm());
    let (across, gap) = (to.translation - from.translation).normalize_and_length();
    let closing = (left.velocity() - right.velocity()).dot(across);
    let meets = [left, right].iter().all(|hand| hand.is_shown && hand.tracked_for > TRACKED_S)
        && from.down().dot(across).min(to.up().dot(across)) > FACING_EACH_OTHER
        && closing > CLOSING_M_S
        && gap - closing * FORESEEN_S < MEETING_M;
    meets.then_some(Impact { seconds: 0.0, least_gap: gap, was_lost: false })
}
