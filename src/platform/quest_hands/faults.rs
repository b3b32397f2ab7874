//! What a Quest's tracker does after a throw. docs/gestures.md has the data.

use std::ops::Range;

use bevy::prelude::*;
use rand::{RngExt, rngs::ChaCha8Rng};

use super::SAMPLE_S;
use crate::input::{Finger, HandJoints};

/// A hand that moves faster than this is swinging.
const SWING_M_S: f32 = 1.5;
/// A swing is a throw if it loses this share of its peak speed in one sample. A reach slows gently.
const BRAKED: f32 = 0.3;
/// A hand is closed if its thumb is this near its index finger...
const PINCHED_M: f32 = 0.03;
/// ...or if that finger is curled this far.
const CURLED_DEG: f32 = 135.0;
/// How long after a throw a fault comes.
const AFTER_S: Range<f32> = 0.0..0.2;
/// The probability that the hand is lost after a throw.
const DROPOUT_ODDS: f64 = 0.35;
const DROPOUT_S: Range<f32> = 0.05..0.5;
/// The probability that the hand jumps after a throw.
const JUMP_ODDS: f64 = 0.06;
const JUMP_M: Range<f32> = 0.1..0.3;
/// A hand that has jumped jumps back after this long.
const ASTRAY_S: Range<f32> = 0.1..0.3;

#[derive(Default)]
pub struct SwingFaults {
    /// The palm's place in the last sample.
    last: Option<Vec3>,
    /// The top speed of the swing that is under way.
    peak: Option<f32>,
    speed: f32,
    fault: Option<TrackingFault>,
}

struct TrackingFault {
    /// When it begins and ends, in seconds from now.
    time: Range<f32>,
    /// How far the reported hand is from the true one, or `None` if the hand is lost.
    jump: Option<Vec3>,
}

impl SwingFaults {
    /// Call for each sample. Returns what the tracker reports.
    pub fn apply(&mut self, hand: Option<HandJoints>, rng: &mut ChaCha8Rng) -> Option<HandJoints> {
        let palm = hand.map(|hand| hand.palm().translation);
        let moved = std::mem::replace(&mut self.last, palm).zip(palm);
        let speed = moved.map_or(0.0, |(from, to)| from.distance(to) / SAMPLE_S);
        let lost = std::mem::replace(&mut self.speed, speed) - speed;
        if self.peak.take_if(|peak| lost > BRAKED * *peak).is_some() {
            let by_chance = || TrackingFault::by_chance(rng).filter(|_| palm.is_some());
            self.fault = self.fault.take().or_else(by_chance);
        } else if speed < SWING_M_S / 2.0 {
            self.peak = None;
        } else if lost < 0.0 && speed > SWING_M_S && hand.as_ref().is_some_and(is_closed) {
            self.peak = Some(self.peak.unwrap_or(0.0).max(speed));
        }
        self.fault.take_if(|fault| {
            fault.time = fault.time.start - SAMPLE_S..fault.time.end - SAMPLE_S;
            fault.time.end < 0.0
        });
        match &self.fault {
            Some(TrackingFault { time, jump }) if time.start < 0.0 => {
                Some(hand?.moved_by(Transform::from_translation((*jump)?)))
            }
            _ => hand,
        }
    }
}

impl TrackingFault {
    fn by_chance(rng: &mut ChaCha8Rng) -> Option<Self> {
        let (chance, start) = (rng.random::<f64>(), rng.random_range(AFTER_S));
        let (seconds, jump) = if chance < DROPOUT_ODDS {
            (DROPOUT_S, None)
        } else if chance < DROPOUT_ODDS + JUMP_ODDS {
            (ASTRAY_S, Some(super::any_direction(rng) * rng.random_range(JUMP_M)))
        } else {
            return None;
        };
        Some(Self { time: start..start + rng.random_range(seconds), jump })
    }
}

fn is_closed(hand: &HandJoints) -> bool {
    hand.pinch_gap() < PINCHED_M || hand.curl(Finger::Index) > CURLED_DEG
}
