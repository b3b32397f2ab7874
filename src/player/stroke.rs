//! Tells a hand that strokes a body from one that approaches it, rests on it or passes by.

use bevy::prelude::*;

use super::Hand;
use crate::{
    game::STEP,
    geometry::{Capsule, least_by},
    tuning::StrokeTuning,
};

/// A hand that closes in more slowly than this is not coming for the body.
const APPROACH_M_S: f32 = 0.15;

/// What the player's free hands are doing to one body.
#[derive(Debug, Clone, Default)]
pub struct Touch {
    /// Where the body is being stroked.
    pub stroke: Option<Vec3>,
    stroked_for: f32,
    unstroked_for: f32,
    approach_time_left: f32,
}

impl Touch {
    pub fn update<'a>(
        &mut self,
        body: &[Capsule],
        free_hands: impl Iterator<Item = &'a Hand>,
        tuning: &StrokeTuning,
    ) {
        self.approach_time_left -= STEP;
        let mut stroking = None;
        for hand in free_hands.filter(|hand| !hand.reserved) {
            let pads = hand.joints.iter().flat_map(|joints| joints.pads());
            let pairs = pads.flat_map(|pad| body.iter().map(move |capsule| (pad, capsule)));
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
            let gentle = (tuning.slowest_m_s..=tuning.fastest_m_s).contains(&velocity.length());
            let sliding = velocity.dot(inwards).abs() < 0.8 * velocity.length();
            if gap < tuning.touch_m && gentle && sliding && !hand.grip.is_closed() {
                stroking = Some(pad);
            }
        }
        if stroking.is_some() {
            self.unstroked_for = 0.0;
            self.stroked_for += STEP;
            if self.stroked_for >= tuning.begin_s {
                self.stroke = stroking;
            }
        } else {
            self.unstroked_for += STEP;
            if self.unstroked_for >= tuning.end_s {
                (self.stroke, self.stroked_for) = (None, 0.0);
            }
        }
    }

    /// Whether a hand is on its way, or has only just arrived.
    pub fn is_approached(&self) -> bool {
        self.approach_time_left > 0.0
    }
}
