//! Tells a hand that strokes a body from one that approaches it, rests on it or passes by.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::hands::Hand;
use crate::base::{
    geometry::{Capsule, least_by},
    step::STEP,
    tuning::StrokeTuning,
};

/// A hand that closes in more slowly than this is not coming for the body.
const APPROACH_M_S: f32 = 0.15;

/// A hand must stay on a new part for this long before the stroke counts as having moved there.
const NEW_PART_S: f32 = 0.3;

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

/// What the player's free hands are doing to one body.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Touch {
    /// Where the body is being stroked.
    pub stroke: Option<BodyPart>,
    strayed_for: f32,
    stroked_for: f32,
    unstroked_for: f32,
    approach_time_left: f32,
}

impl Touch {
    /// Hands that clasp the body are about to lift it, and do not stroke it.
    pub fn update<'a>(
        &mut self,
        body: &TouchShape,
        free_hands: impl Iterator<Item = &'a Hand>,
        clasped: bool,
        tuning: &StrokeTuning,
    ) {
        self.approach_time_left -= STEP;
        let mut stroking = None;
        for hand in free_hands {
            let pads = hand.joints.iter().flat_map(|joints| joints.pads());
            let pairs = pads.flat_map(|pad| body.capsules().map(move |capsule| (pad, capsule)));
            let Some((pad, capsule)) = least_by(pairs, |(pad, capsule)| capsule.distance(*pad))
            else {
                continue;
            };
            let (gap, velocity) = (capsule.distance(pad), hand.velocity());
            let inwards = (capsule.core_near(pad) - pad).normalize_or_zero();
            if gap < tuning.notice_m
                && velocity.dot(inwards) > APPROACH_M_S.max(velocity.length() / 2.0)
            {
                self.approach_time_left = tuning.wait_s;
            }
            let gentle = hand.drift().length() >= tuning.slowest_m_s
                && velocity.length() <= tuning.fastest_m_s;
            let sliding = velocity.dot(inwards).abs() < 0.8 * velocity.length();
            // Hysteresis: a stroke needs a closer touch to begin than to go on.
            let near = tuning.touch_m * if self.stroked_for > 0.0 { 1.0 } else { 0.8 };
            if clasped {
                self.approach_time_left = tuning.wait_s;
            } else if gap < near && gentle && sliding && !hand.grip.is_closed() {
                stroking = Some(body.part_at(pad));
            }
        }
        if stroking.is_some() {
            self.unstroked_for = 0.0;
            self.stroked_for += STEP;
            self.strayed_for = if stroking == self.stroke { 0.0 } else { self.strayed_for + STEP };
            if self.stroked_for >= tuning.begin_s
                && (self.stroke.is_none() || self.strayed_for > NEW_PART_S)
            {
                self.stroke = stroking;
            }
        } else {
            self.unstroked_for += STEP;
            if self.unstroked_for >= tuning.end_s {
                (self.stroke, self.stroked_for) = (None, 0.0);
            }
        }
    }

    /// The dragon waits for a hand that approaches it, and stays for one that strokes it.
    pub fn holds_it_still(&self) -> bool {
        self.is_approached() || self.stroke.is_some()
    }

    /// Whether a hand is sliding over the body at this very moment.
    pub fn is_being_rubbed(&self) -> bool {
        self.stroke.is_some() && self.unstroked_for < 0.1
    }

    /// Whether a hand is on its way, or has only just arrived.
    pub fn is_approached(&self) -> bool {
        self.approach_time_left > 0.0
    }
}
