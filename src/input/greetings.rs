//! A wave, a clap, and a palm that is raised for a high five.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Posture, hands::Hand, swings::Swings};
use crate::base::step::STEP;

/// Each finger of a waving hand is curled by less than this many degrees.
const OPEN_DEG: f32 = 100.0;
/// The least upward component of a waving hand's direction, where 1 is straight up.
const RAISED: f32 = 0.35;
/// How squarely a waving palm must face away from the player, as a cosine.
const FACING_AWAY: f32 = 0.2;
/// Where straight fingers end, in the palm's frame. The real tips also swing as they flex.
const FINGERTIPS: Vec3 = vec3(0.0, 0.0, -0.12);
/// The least that the fingertips move in one swing of a wave.
const SWING_M: f32 = 0.04;
/// A swing that takes longer than this is no part of a wave.
const SWING_S: f32 = 0.65;
/// This many swings make a wave. Raising the hand and lowering it can make two.
const SWINGS: u8 = 4;

/// The least upward component of the direction of a hand that asks for a high five.
const UPRIGHT: f32 = 0.75;
/// How long that hand must stay still. One that only flexes at the wrist pauses for up to 0.85 s.
const HELD_UP_S: f32 = 1.0;
/// A palm that drifts faster than this is still on its way up.
const RISING_M_S: f32 = 0.15;
/// Palms this near each other have met. Their joints lie inside the hands.
const MEETING_M: f32 = 0.06;
/// How far ahead a meeting is foreseen, as a tracker often loses hands that touch.
const FORESEEN_S: f32 = 0.06;
/// Clapping palms close in faster than this.
const CLOSING_M_S: f32 = 0.15;
/// How squarely each palm must face the other, as a cosine.
const FACING_EACH_OTHER: f32 = 0.3;
/// After a clap the palms part by this much...
const REBOUND_M: f32 = 0.025;
/// ...within this time. Hands that stay together are only folded.
const REBOUND_S: f32 = 0.6;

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
        let tip = hand.and_then(|hand| waving_tip(hand, posture));
        // A wide wave tilts out of the pose at its ends, so the last tip is kept for a while.
        if let Some(tip) = tip {
            self.sideways += (tip - self.tip.replace(tip).unwrap_or(tip)).dot(posture.right());
        } else if before == 0 {
            *self = default();
        }
        self.swings.update(self.sideways, SWING_M, SWING_S);
        before < SWINGS && self.swings.count == SWINGS
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct HighFiveDetector {
    /// Where the raised palm has stayed, and for how long.
    held: Option<(Vec3, f32)>,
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
        let tip = hand.filter(is_upright).and_then(|hand| waving_tip(hand, posture));
        let is_rising = hand.is_some_and(|hand| hand.drifts_faster_than(RISING_M_S));
        self.held = tip.map(|tip| {
            self.held
                .filter(|(at, _)| !is_rising && at.distance(tip) < SWING_M)
                .map_or((tip, 0.0), |(at, seconds)| (at, seconds + STEP))
        });
        let asks = !self.is_spent && self.held.is_some_and(|(_, seconds)| seconds > HELD_UP_S);
        self.is_spent = tip.is_some() && (self.is_spent || asks);
        asks
    }

    /// Whether the palm is up, before it has asked or after.
    pub fn is_offered(&self) -> bool {
        self.held.is_some()
    }
}

fn waving_tip(hand: &Hand, posture: &Posture) -> Option<Vec3> {
    let (joints, fingers) = (hand.joints?, hand.fingers?);
    let palm = joints.palm();
    let sight = (palm.translation - posture.head.translation).normalize_or_zero();
    let is_waving = hand.is_shown
        && fingers.curls.iter().all(|&curl| curl < OPEN_DEG)
        && posture.upwardness(*palm.forward()) > RAISED
        && palm.down().dot(sight) > FACING_AWAY;
    is_waving.then(|| palm * FINGERTIPS)
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ClapDetector(Option<Meeting>);

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Meeting {
    seconds: f32,
    least_gap: f32,
    /// Whether tracking was lost, which hands that touch often cause.
    was_lost: bool,
}

impl ClapDetector {
    /// Call once a step, with the hands if both are free. Returns true as they rebound.
    pub fn update(&mut self, hands: Option<[&Hand; 2]>) -> bool {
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
        let has_clapped = has_met && gap > meeting.least_gap + REBOUND_M;
        self.0.take_if(|_| has_clapped).is_some()
    }
}

fn about_to_meet(left: &Hand, right: &Hand) -> Option<Meeting> {
    let (from, to) = (left.joints?.palm(), right.joints?.palm());
    let (across, gap) = (to.translation - from.translation).normalize_and_length();
    let closing = (left.velocity() - right.velocity()).dot(across);
    let meets = (left.is_clear && right.is_clear)
        && from.down().dot(across).min(to.up().dot(across)) > FACING_EACH_OTHER
        && closing > CLOSING_M_S
        && gap - closing * FORESEEN_S < MEETING_M;
    meets.then_some(Meeting { seconds: 0.0, least_gap: gap, was_lost: false })
}
