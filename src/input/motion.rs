//! A hand's velocity, from its latest samples. A tracker may be slower than the game, so that a
//! pose repeats and then arrives at an uneven moment. Its own clock is steady, so samples are
//! counted instead of timed.

use std::collections::VecDeque;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::base::step::STEP;

/// The time over which velocity and spin are fitted. Longer is smoother, but blunts a swing's peak.
const VELOCITY_S: f32 = 0.06;
/// The time over which the drift is fitted. Longer rejects more jitter, but lags more.
const DRIFT_S: f32 = 0.2;
/// How many palm poses are kept. Must be enough to cover [`DRIFT_S`].
const MOST_SAMPLES: usize = 16;
/// How many gaps between samples are averaged to estimate the tracker's period.
const GAPS: usize = 24;
/// A pose that repeats for this many tracker periods is a still hand, not a late sample.
const STILL_PERIODS: f32 = 2.3;
/// A sample this far from where the hand was heading is a tracking fault, and clears the history.
const LEAP_M: f32 = 0.3;
/// How many steps after a swing's peak the fingers can open and still throw at peak speed.
const LATE_RELEASE_STEPS: usize = 10;
/// A peak speed above this makes a hand's movement a swing.
const SWING_M_S: f32 = 1.2;
/// A release slower than this is tracking noise, and drops the item from rest.
const AT_REST_M_S: f32 = 0.2;
/// A spin slower than this is tracking noise, and counts as none.
const NOT_TURNING_RAD_S: f32 = 2.0;

/// How fast something moves and turns.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Twist {
    pub linear: Vec3,
    /// Along the axis, in radians a second.
    pub angular: Vec3,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Motion {
    /// Each of these has its newest last.
    samples: VecDeque<(Vec3, Quat)>,
    gaps: VecDeque<u8>,
    /// One for each step.
    velocities: VecDeque<Twist>,
    steps_since_sample: u8,
}

impl Motion {
    /// Call once a step.
    pub fn record(&mut self, palm: Transform) {
        let position = palm.translation;
        self.steps_since_sample = self.steps_since_sample.saturating_add(1);
        let is_overdue = f32::from(self.steps_since_sample) * STEP > STILL_PERIODS * self.period();
        match self.samples.back() {
            Some(&last) if last.0 == position => {
                if is_overdue {
                    self.samples = [last].into();
                }
            }
            last => {
                let expected = last.map(|(last, _)| last + self.velocity() * self.period());
                if expected.is_some_and(|expected| expected.distance(position) > LEAP_M) {
                    self.interrupt();
                } else if last.is_some() && !is_overdue {
                    push(&mut self.gaps, self.steps_since_sample, GAPS);
                }
                push(&mut self.samples, (position, palm.rotation), MOST_SAMPLES);
                self.steps_since_sample = 0;
            }
        }
        let velocity = Twist { linear: self.slope(VELOCITY_S), angular: self.spin() };
        push(&mut self.velocities, velocity, LATE_RELEASE_STEPS);
    }

    /// What comes next does not follow on from what went before.
    pub fn interrupt(&mut self) {
        self.samples.clear();
        self.velocities.clear();
    }

    pub fn velocity(&self) -> Vec3 {
        self.velocities.back().map_or(Vec3::ZERO, |latest| latest.linear)
    }

    /// A smoother velocity, which lags but rejects jitter.
    pub fn drift(&self) -> Vec3 {
        self.slope(DRIFT_S)
    }

    /// The peak of a swing that the hand has not yet braked.
    pub fn unfinished_swing(&self) -> Option<Twist> {
        self.swing().filter(|peak| self.velocity().length() > peak.linear.length() / 2.0)
    }

    /// The peak of a swing that has only just happened.
    fn swing(&self) -> Option<Twist> {
        let peak = self
            .velocities
            .iter()
            .max_by(|a, b| a.linear.length().total_cmp(&b.linear.length()))?;
        (peak.linear.length() > SWING_M_S).then_some(*peak)
    }

    /// How something that the hand lets go of now should leave.
    pub fn throw(&self) -> Twist {
        let gentle = self.velocities.back().filter(|latest| latest.linear.length() > AT_REST_M_S);
        self.swing().or(gentle.copied()).unwrap_or_default()
    }

    /// How many of the samples cover about the last `seconds`.
    fn samples_in(&self, seconds: f32) -> usize {
        ((seconds / self.period()).round() as usize + 1).max(3).min(self.samples.len())
    }

    fn spin(&self) -> Vec3 {
        let count = self.samples_in(VELOCITY_S);
        if count < 2 {
            return Vec3::ZERO;
        }
        let [first, last] = [count, 1].map(|back| self.samples[self.samples.len() - back].1);
        let turn = last * first.conjugate();
        // Of the two quaternions for a turn, this one goes the shorter way.
        let spin = (turn * turn.w.signum()).to_scaled_axis() / ((count - 1) as f32 * self.period());
        if spin.length() > NOT_TURNING_RAD_S { spin } else { Vec3::ZERO }
    }

    fn period(&self) -> f32 {
        let steps: f32 = self.gaps.iter().copied().map(f32::from).sum();
        STEP * (steps / self.gaps.len() as f32).max(1.0)
    }

    /// Of the least-squares line through the samples of about the last `seconds`.
    fn slope(&self, seconds: f32) -> Vec3 {
        let count = self.samples_in(seconds);
        let Some(&(last, _)) = self.samples.back().filter(|_| count > 1) else {
            return Vec3::ZERO;
        };
        let times = (0..count).map(|back| ((count - 1) as f32 / 2.0 - back as f32) * self.period());
        let moment: Vec3 = times
            .clone()
            .zip(self.samples.iter().rev())
            .map(|(time, (sample, _))| time * (sample - last))
            .sum();
        moment / times.map(|time| time * time).sum::<f32>()
    }
}

fn push<T>(queue: &mut VecDeque<T>, value: T, most: usize) {
    if queue.len() >= most {
        queue.pop_front();
    }
    queue.push_back(value);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn throw_after_swing(velocity: Vec3, spin: Vec3) -> Twist {
        let mut motion = Motion::default();
        for seconds in (0..20).map(|step| step as f32 * STEP) {
            let palm = Transform::from_translation(velocity * seconds);
            motion.record(palm.with_rotation(Quat::from_scaled_axis(spin * seconds)));
        }
        motion.throw()
    }

    #[test]
    fn a_throw_has_the_speed_and_the_spin_of_the_hand() {
        let (velocity, spin) = (vec3(0.0, 1.0, -3.0), vec3(2.0, 14.0, 0.0));
        let throw = throw_after_swing(velocity, spin);
        assert!(throw.linear.abs_diff_eq(velocity, 0.01) && throw.angular.abs_diff_eq(spin, 0.05));
    }

    #[test]
    fn a_wobble_gives_no_spin() {
        assert_eq!(throw_after_swing(Vec3::X * 3.0, Vec3::Y).angular, Vec3::ZERO);
    }
}
