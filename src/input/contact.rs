//! What one hand is doing to a body at this moment: passing, resting, rubbing or poking.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Finger, OFFER_UPTURN, hands::Hand, shape::HandShape, swings::Swings};
use crate::base::{
    geometry::{Capsule, least_by},
    step::STEP,
    tuning::StrokeTuning,
};

/// A hand that closes in more slowly than this is not coming for the body.
const APPROACH_M_S: f32 = 0.15;
/// A movement slides if less than this share of it is towards the body or away from it.
const SLIDING: f32 = 0.8;
/// The least that a patting hand rises and falls.
const PAT_M: f32 = 0.015;
/// A hand this far off is still at the body, between two pats.
const BETWEEN_PATS_M: f32 = 0.12;
/// A rise or a fall that takes longer than this is no part of a pat.
const PAT_S: f32 = 0.8;
/// To, fro and to again makes a pat or a scratch. A hand that takes hold goes only one way.
const RHYTHM: u8 = 3;
/// A fingertip has poked when it comes this near.
const POKE_M: f32 = 0.02;
/// A poke leaves within this time. A finger that stays is petting.
const POKE_S: f32 = 0.6;
/// No pad is farther than this from the middle of the palm.
const HAND_M: f32 = 0.2;
/// An upturned hand lies on the body if the body is at least this far below it, as a sine.
const ON_TOP: f32 = 0.5;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BodyPart {
    #[default]
    Head,
    Chin,
    Back,
}

/// What there is of a body to touch.
pub struct TouchShape {
    pub head: Capsule,
    pub muzzle: Capsule,
    pub back: Capsule,
    pub is_airborne: bool,
}

impl TouchShape {
    pub fn capsules(&self) -> [Capsule; 3] {
        [self.head, self.muzzle, self.back]
    }

    /// The chin is all that lies under the jaw, down to the chest.
    fn part_at(&self, point: Vec3) -> BodyPart {
        let ahead = (self.muzzle.start - self.head.start).xz();
        if point.y < self.muzzle.start.y - 0.01 && (point - self.head.start).xz().dot(ahead) > 0.0 {
            BodyPart::Chin
        } else if self.back.distance(point) < self.head.distance(point) {
            BodyPart::Back
        } else {
            BodyPart::Head
        }
    }
}

/// One hand's part in a [`Touch`](super::Touch).
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Contact {
    /// The way to the body as the pats began, and the sum of the hand's moves that way. The gap
    /// would also swing as the body bobs, or as a hand sinks through it.
    inwards: Vec3,
    inward_travel: f32,
    pats: Swings,
    was_touching: bool,
    /// Seconds since a fingertip jabbed the body.
    poked_for: Option<f32>,
}

/// What a body feels of one hand in one step.
#[derive(Default, Clone, Copy)]
pub struct Feeling {
    pub is_approaching: bool,
    pub is_near: bool,
    /// Where the hand lies gently on the body.
    pub part: Option<BodyPart>,
    /// Whether it is also stroking, patting or scratching.
    pub is_rubbing: bool,
    pub is_scratching: bool,
    /// Whether it is an upturned palm that the body could stand or feed on.
    pub is_held_out: bool,
    /// Whether a poke has just ended.
    pub has_poked: bool,
}

impl Contact {
    /// Call once a step. The hand touches the body from within `reach`.
    pub fn update(
        &mut self,
        body: &TouchShape,
        hand: &Hand,
        reach: f32,
        tuning: &StrokeTuning,
    ) -> Option<Feeling> {
        let (joints, fingers) = (hand.joints?, hand.fingers?);
        // Most of the time a hand is nowhere near, and its pads need not be measured.
        let far = tuning.notice_m.max(reach).max(BETWEEN_PATS_M) + HAND_M;
        if body.capsules().iter().all(|capsule| capsule.distance(joints.palm().translation) > far) {
            self.pats.update(self.inward_travel, PAT_M, PAT_S);
            (self.was_touching, self.poked_for) = (false, None);
            return Some(Feeling::default());
        }
        let pairs = joints.pads().flat_map(|pad| body.capsules().map(|capsule| (pad, capsule)));
        let (pad, capsule) = least_by(pairs, |(pad, capsule)| capsule.distance(*pad))?;
        let (gap, velocity) = (capsule.distance(pad), hand.velocity());
        let inwards = (capsule.core_near(pad) - pad).normalize_or_zero();
        let (speed, closing) = (velocity.length(), velocity.dot(inwards));
        // A tremor is fast, but goes nowhere.
        let is_approaching =
            !hand.is_still() && gap < tuning.notice_m && closing > APPROACH_M_S.max(speed / 2.0);
        if self.pats.count == 0 {
            self.inwards = inwards;
        }
        if gap < BETWEEN_PATS_M {
            self.inward_travel += velocity.dot(self.inwards) * STEP;
        }
        self.pats.update(self.inward_travel, PAT_M, PAT_S);

        let was_touching = std::mem::replace(&mut self.was_touching, gap < POKE_M);
        let jabs = self.was_touching
            && !was_touching
            && closing > APPROACH_M_S.max(SLIDING * speed)
            && HandShape::of(&fingers) == Some(HandShape::OneFinger)
            && pad == joints.tip(Finger::Index);
        self.poked_for = self.poked_for.map(|seconds| seconds + STEP).or(jabs.then_some(0.0));
        self.poked_for.take_if(|seconds| *seconds > POKE_S);
        let has_poked = self.poked_for.take_if(|_| gap > POKE_M + PAT_M).is_some();

        // A hand that comes straight down is arriving, and a palm that rises is scooping.
        let (drift, is_upturned) = (hand.drift(), joints.upturn() > OFFER_UPTURN);
        let vertical = if is_upturned { drift.y.abs() } else { -drift.y };
        let slides = drift.length() >= tuning.slowest_m_s
            && closing.abs() < SLIDING * speed
            && vertical < SLIDING * drift.length();
        let is_scratching = fingers.flexes.count >= RHYTHM;
        let is_held_out = is_upturned && (body.is_airborne || -inwards.y < ON_TOP);
        let is_rubbing = slides || is_scratching || self.pats.count >= RHYTHM;
        let touches = gap < reach && speed <= tuning.fastest_m_s && self.poked_for.is_none();
        Some(Feeling {
            is_approaching,
            is_near: gap < BETWEEN_PATS_M,
            part: touches.then(|| body.part_at(pad)),
            is_rubbing: touches && is_rubbing,
            is_scratching: touches && is_scratching,
            is_held_out,
            has_poked,
        })
    }
}
