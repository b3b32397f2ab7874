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
/// Poses that differ by less than this are one sample, which has been blended with itself.
const ROUNDING: f32 = 2e-6;
/// A real tracker's samples stray by up to 5 cm from a hand's path, and its jumps start at 10.
const STRAY_M: f32 = 0.055;
/// How fast an arm that is barely moving can speed up.
const ARM_M_S2: f32 = 40.0;
/// An arm that is already moving can also gain this share of its speed in one sample.
const GAIN: f32 = 0.3;
/// A turn of the hand is judged by how far it moves something this far from the palm.
const LEVER_M: f32 = 0.1;
/// A tracker that smooths its poses spreads a jump over up to this long...
const JUMP_S: f32 = 0.12;
/// ...but it is over once the hand is within this of its velocity from before.
const SETTLED_M_S: f32 = 1.5;
/// No arm is faster than this.
const FASTEST_M_S: f32 = 22.0;
/// A spin slower than this is tracking noise, and counts as none.
const NOT_TURNING_RAD_S: f32 = 2.0;

/// How fast something moves and turns.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Twist {
    pub linear: Vec3,
    /// Along the axis, in radians a second.
    pub angular: Vec3,
}

/// A palm's motion at one moment.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct PalmMotion {
    pub twist: Twist,
    pub rotation: Quat,
}

impl PalmMotion {
    /// The motion of something that is held at `offset`, in the palm's frame.
    pub fn at(&self, offset: Vec3) -> Twist {
        let Twist { linear, angular } = self.twist;
        Twist { linear: linear + angular.cross(self.rotation * offset), angular }
    }
}

/// Whether no hand at this velocity could have made this move in this time. It may stop dead.
pub fn is_jump(moved: Vec3, velocity: Vec3, seconds: f32) -> bool {
    let (way, reach) = (velocity * seconds).normalize_and_length();
    let expected = way * moved.dot(way).clamp(0.0, reach);
    moved.distance(expected) > STRAY_M + ARM_M_S2 * seconds * seconds + GAIN * reach
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Motion {
    /// Each of these has its newest last.
    samples: VecDeque<(Vec3, Quat)>,
    gaps: VecDeque<u8>,
    steps_since_sample: u8,
    /// Seconds for which the latest jump may yet go on.
    jump_time_left: f32,
    now: Option<PalmMotion>,
}

impl Motion {
    /// Call once a step.
    pub fn record(&mut self, palm: Transform) {
        self.steps_since_sample = self.steps_since_sample.saturating_add(1);
        self.jump_time_left -= STEP;
        let is_overdue = f32::from(self.steps_since_sample) * STEP > STILL_PERIODS * self.period();
        match self.samples.back().copied() {
            Some(last) if is_same(last, palm) => {
                if is_overdue {
                    self.samples = [last; 2].into();
                }
            }
            last => {
                if let Some(last) = last {
                    self.leave_out_jump(last, palm);
                    if !is_overdue {
                        push(&mut self.gaps, self.steps_since_sample, GAPS);
                    }
                }
                push(&mut self.samples, (palm.translation, palm.rotation), MOST_SAMPLES);
                self.steps_since_sample = 0;
            }
        }
        self.now = self.fit();
    }

    /// What comes next does not follow on from what went before.
    pub fn interrupt(&mut self) {
        self.samples.clear();
        (self.now, self.jump_time_left) = (None, 0.0);
    }

    /// There is none until the hand has been seen twice running.
    pub fn now(&self) -> Option<PalmMotion> {
        self.now
    }

    pub fn velocity(&self) -> Vec3 {
        self.now.map_or(Vec3::ZERO, |now| now.twist.linear)
    }

    /// A smoother velocity, which lags but rejects jitter.
    pub fn drift(&self) -> Vec3 {
        self.slope(DRIFT_S)
    }

    /// Whether the tracker, and not the hand, has just moved.
    pub fn is_jumping(&self) -> bool {
        self.jump_time_left > 0.0
    }

    /// Moves the earlier samples along with a jump, as if the hand had carried on.
    fn leave_out_jump(&mut self, (from, turned): (Vec3, Quat), palm: Transform) {
        let period = self.period();
        let (moved, turn) = (palm.translation - from, turn_from(turned, palm.rotation));
        let Some(Twist { linear, angular }) = self.now.map(|now| now.twist) else {
            // A hand may come into view at any speed that an arm has.
            if moved.length() > FASTEST_M_S * period {
                self.samples.clear();
            }
            return;
        };
        if is_jump(moved, linear, period) || is_jump(turn * LEVER_M, angular * LEVER_M, period) {
            // A hand that has really changed its course is believed in the end.
            if !self.is_jumping() {
                self.jump_time_left = JUMP_S;
            }
        } else if linear.distance(moved / period) < SETTLED_M_S {
            self.jump_time_left = 0.0;
        }
        if self.jump_time_left > period {
            let shift = moved - linear * period;
            let twist = Quat::from_scaled_axis(turn) * Quat::from_scaled_axis(-angular * period);
            for (position, rotation) in &mut self.samples {
                (*position, *rotation) = (*position + shift, (twist * *rotation).normalize());
            }
        } else if self.is_jumping() {
            self.interrupt();
        }
    }

    /// How many of the samples cover about the last `seconds`.
    fn samples_in(&self, seconds: f32) -> usize {
        ((seconds / self.period()).round() as usize + 1).max(3).min(self.samples.len())
    }

    fn fit(&self) -> Option<PalmMotion> {
        let count = Some(self.samples_in(VELOCITY_S)).filter(|&count| count > 1)?;
        let [first, last] = [count, 1].map(|back| self.samples[self.samples.len() - back].1);
        let spin = turn_from(first, last) / ((count - 1) as f32 * self.period());
        let angular = if spin.length() > NOT_TURNING_RAD_S { spin } else { Vec3::ZERO };
        let twist = Twist { linear: self.slope(VELOCITY_S), angular };
        Some(PalmMotion { twist, rotation: first.slerp(last, 0.5) })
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
        let timed = times.clone().zip(self.samples.iter().rev());
        let moment: Vec3 = timed.map(|(time, (sample, _))| time * (sample - last)).sum();
        moment / times.map(|time| time * time).sum::<f32>()
    }
}

fn is_same((position, rotation): (Vec3, Quat), palm: Transform) -> bool {
    position.abs_diff_eq(palm.translation, ROUNDING)
        && rotation.abs_diff_eq(palm.rotation, ROUNDING)
}

/// The shorter way, as an axis whose length is the angle.
fn turn_from(first: Quat, last: Quat) -> Vec3 {
    let turn = last * first.conjugate();
    (turn * turn.w.signum()).to_scaled_axis()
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

    /// In each of 40 steps.
    fn motions(pose: impl Fn(f32) -> Transform) -> Vec<PalmMotion> {
        let mut motion = Motion::default();
        let record = |step| {
            motion.record(pose(step as f32 * STEP));
            motion.now()
        };
        (0..40).filter_map(record).collect()
    }

    fn steady(velocity: Vec3, spin: Vec3, seconds: f32) -> Transform {
        Transform::from_translation(velocity * seconds)
            .with_rotation(Quat::from_scaled_axis(spin * seconds))
    }

    #[test]
    fn it_has_the_speed_and_the_spin_of_the_hand() {
        let (velocity, spin) = (vec3(0.0, 1.0, -3.0), vec3(2.0, 14.0, 0.0));
        let Twist { linear, angular } = motions(|time| steady(velocity, spin, time))[20].twist;
        assert!(linear.abs_diff_eq(velocity, 0.01) && angular.abs_diff_eq(spin, 0.05));
    }

    #[test]
    fn a_wobble_gives_no_spin() {
        assert_eq!(motions(|time| steady(Vec3::X, Vec3::Y, time))[20].twist.angular, Vec3::ZERO);
    }

    #[test]
    fn a_jump_or_a_flip_is_no_movement_even_if_the_tracker_smooths_it() {
        let jumps =
            [(Vec3::Y * 0.1, 0.0, 1e3), (Vec3::Z * 0.45, 0.0, 25.0), (Vec3::ZERO, 1.5, 1e3)];
        for (jump, flip, per_s) in jumps {
            let motions = motions(|time| {
                let share = 1.0 - (-per_s * (time - 14.0 * STEP).max(0.0)).exp();
                Transform::from_translation(Vec3::X * time + jump * share)
                    .with_rotation(Quat::from_rotation_x(flip * share))
            });
            let errors = motions.iter().map(|it| it.at(Vec3::Y * 0.1).linear.distance(Vec3::X));
            let worst = errors.fold(0.0, f32::max);
            // An error of 1.2 m/s would pass for a swing.
            assert!(worst < 1.2, "{jump} {flip}: {worst}");
        }
    }
}
