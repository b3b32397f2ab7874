//! Pinch and whole-hand grab. Each closes at one threshold and opens at a wider one, so that a
//! trembling hand grabs once.

use bevy::prelude::*;

use super::{Finger, HandJoints};
use crate::base::{step::STEP, tuning::HandTuning};

/// How long after closing a hand can still grab, so that closing just before arrival works.
const GRAB_WINDOW_S: f32 = 0.2;

#[derive(Debug, Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Grip {
    pub pinching: bool,
    pub fist: bool,
    grab_time_left: f32,
}

impl Grip {
    pub fn update(&mut self, joints: &HandJoints, tuning: &HandTuning) {
        let was_closed = self.is_closed();
        let gap = if self.pinching { tuning.pinch_open_m } else { tuning.pinch_close_m };
        let curl = if self.fist { tuning.fist_open_deg } else { tuning.fist_close_deg };
        self.pinching = joints.pinch_gap() < gap;
        self.fist = Finger::WITHOUT_THUMB.into_iter().all(|finger| joints.curl(finger) > curl);
        self.grab_time_left = match (was_closed, self.is_closed()) {
            (false, true) => GRAB_WINDOW_S,
            (true, true) => self.grab_time_left - STEP,
            (_, false) => 0.0,
        };
    }

    pub fn is_closed(&self) -> bool {
        self.pinching || self.fist
    }

    /// Whether the hand has just closed.
    pub fn is_grabbing(&self) -> bool {
        self.grab_time_left > 0.0
    }

    /// The hand must open before it grabs again.
    pub(super) fn cancel_grab(&mut self) {
        self.grab_time_left = 0.0;
    }

    /// Where this grip holds a sphere, in the palm's frame.
    pub fn seat(&self, joints: &HandJoints, radius: f32) -> Vec3 {
        if self.fist || !self.pinching {
            return vec3(0.0, -0.015 - radius, -0.025);
        }
        let palm = joints.palm();
        let pinch = palm.rotation.inverse() * (joints.pinch_point() - palm.translation);
        pinch + pinch.normalize_or_zero() * radius * 0.7
    }
}
