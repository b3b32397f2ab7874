//! The fingers' shape without the tracker's jitter, and how it has lately changed.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Finger, HandJoints, JOINT_COUNT, swings::Swings};
use crate::base::step::STEP;

/// The exponential rate at which the shape follows the joints. Lower lags; higher jitters.
const SMOOTHING_PER_S: f32 = 25.0;
/// The exponential rate at which it is forgotten how open the hand was.
const FORGETTING_PER_S: f32 = 1.0;
/// Fingers whose curl stays within this many degrees are holding their shape.
const STEADY_DEG: f32 = 6.0;
/// Fingers that curl or straighten by this many degrees have flexed. Tracking jitter alone
/// moves them by up to 10.
const FLEX_DEG: f32 = 15.0;
/// Flexes that are farther apart than this do not add up.
const FLEX_S: f32 = 0.6;
/// The index finger or the ring finger leads when it curls this many degrees more than the other.
const LEAD_DEG: f32 = 22.0;
/// Fingers are drumming if each of the two has led within this time.
const DRUMMING_S: f32 = 1.2;
/// A thumb whose tip is this far in from the index knuckle lies across the palm.
const THUMB_ACROSS_M: f32 = 0.03;
/// Fingers are parted in the middle if that gap is this many times the one beside it. In real open
/// hands it is up to 1.2 times, and in parted ones over 3.
const PARTED: f32 = 2.0;

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Fingers {
    /// Between the tips of the thumb and the index finger.
    pub gap: f32,
    /// In degrees, from the index finger to the little one.
    pub curls: [f32; 4],
    pub flexes: Swings,
    /// Seconds for which the curl has stayed near `steady_curl`.
    pub steady_for: f32,
    /// In the palm's frame. Jitter only ever adds to a bend, so it is smoothed away first.
    joints: [Vec3; JOINT_COUNT],
    lead_time_left: [f32; 2],
    steady_curl: f32,
    widest_gap: f32,
    least_curl: f32,
}

impl Fingers {
    pub fn new(joints: &HandJoints) -> Self {
        let curls = Finger::WITHOUT_THUMB.map(|finger| joints.curl(finger));
        let fingers = Self { gap: joints.pinch_gap(), curls, joints: in_palm(joints), ..default() };
        Self { widest_gap: fingers.gap, least_curl: fingers.curl(), ..fingers }
    }

    /// Call once a step.
    pub fn update(&mut self, joints: &HandJoints) {
        let mut smooth = *joints;
        for ((own, seen), joint) in self.joints.iter_mut().zip(in_palm(joints)).zip(&mut smooth.0) {
            own.smooth_nudge(&seen, SMOOTHING_PER_S, STEP);
            joint.position = *own;
        }
        self.gap = smooth.pinch_gap();
        self.curls = Finger::WITHOUT_THUMB.map(|finger| smooth.curl(finger));
        let curl = self.curl();
        (self.widest_gap, self.least_curl) =
            (self.widest_gap.max(self.gap), self.least_curl.min(curl));
        self.widest_gap.smooth_nudge(&self.gap, FORGETTING_PER_S, STEP);
        self.least_curl.smooth_nudge(&curl, FORGETTING_PER_S, STEP);
        self.flexes.update(curl, FLEX_DEG, FLEX_S);
        let lead = self.curls[0] - self.curls[2];
        for (left, lead) in self.lead_time_left.iter_mut().zip([lead, -lead]) {
            *left = if lead > LEAD_DEG { DRUMMING_S } else { (*left - STEP).max(0.0) };
        }
        self.steady_for += STEP;
        if (curl - self.steady_curl).abs() > STEADY_DEG {
            (self.steady_curl, self.steady_for) = (curl, 0.0);
        }
    }

    /// The mean, without the little finger, which goes its own way.
    pub fn curl(&self) -> f32 {
        self.curls[..3].iter().sum::<f32>() / 3.0
    }

    /// Whether straight fingers make a sign of their own: a thumb across the palm, or a parting.
    pub fn make_another_sign(&self) -> bool {
        let [thumb, index, middle, ring, _] =
            Finger::ALL.map(|it| self.joints[it.joints().end - 1]);
        let [first, last] =
            [Finger::Index, Finger::Little].map(|it| self.joints[it.joints().start + 1]);
        (thumb - first).dot((last - first).normalize_or_zero()) > THUMB_ACROSS_M
            || middle.distance(ring) > PARTED * middle.distance(index)
    }

    /// Fingers that drum go one after another. Ones that grasp go together.
    pub fn are_drumming(&self) -> bool {
        self.lead_time_left.iter().all(|&left| left > 0.0)
    }

    /// How far the gap has closed in about the last second.
    pub fn narrowed_by(&self) -> f32 {
        self.widest_gap - self.gap
    }

    /// How far the fingers have curled in about the last second.
    pub fn curled_by(&self) -> f32 {
        self.curl() - self.least_curl
    }
}

fn in_palm(joints: &HandJoints) -> [Vec3; JOINT_COUNT] {
    let palm = joints.palm();
    joints.0.map(|joint| palm.rotation.inverse() * (joint.position - palm.translation))
}
