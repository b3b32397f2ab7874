//! A hand's velocity, from its latest samples. A tracker may be slower than the game, so that a
//! pose repeats and then arrives at an uneven moment. Its own clock is steady, so samples are
//! counted instead of timed.

use std::collections::VecDeque;

use bevy::prelude::*;

use crate::base::step::STEP;

/// A velocity is fitted over the first time, and a drift over the second. More smooths more, but
/// blunts the peak of a swing.
const VELOCITY_S: f32 = 0.06;
const DRIFT_S: f32 = 0.2;
const MOST_SAMPLES: usize = 16;
/// The tracker's period is the mean of this many gaps. A gap of this many periods is a still hand.
const GAPS: usize = 24;
const STILL_PERIODS: f32 = 2.3;
/// A sample this far from where the hand was heading is a fault of the tracker.
const LEAP_M: f32 = 0.3;
/// Fingers can open this long after the peak of a swing that was at least this fast.
const LATE_RELEASE_STEPS: usize = 10;
const SWING_M_S: f32 = 1.2;
/// Below this, a velocity is the tracker's noise.
const AT_REST_M_S: f32 = 0.2;

#[derive(Default)]
pub struct Motion {
    /// Each of these has its newest last.
    samples: VecDeque<Vec3>,
    gaps: VecDeque<u8>,
    /// One for each step.
    velocities: VecDeque<Vec3>,
    steps_since_sample: u8,
}

impl Motion {
    /// Call once a step.
    pub fn record(&mut self, position: Vec3) {
        self.steps_since_sample = self.steps_since_sample.saturating_add(1);
        let is_overdue = f32::from(self.steps_since_sample) * STEP > STILL_PERIODS * self.period();
        match self.samples.back() {
            Some(&last) if last == position => {
                if is_overdue {
                    self.samples = [last].into();
                }
            }
            last => {
                let expected = last.map(|last| last + self.velocity() * self.period());
                if expected.is_some_and(|expected| expected.distance(position) > LEAP_M) {
                    self.interrupt();
                } else if last.is_some() && !is_overdue {
                    push(&mut self.gaps, self.steps_since_sample, GAPS);
                }
                push(&mut self.samples, position, MOST_SAMPLES);
                self.steps_since_sample = 0;
            }
        }
        let velocity = self.slope(VELOCITY_S);
        push(&mut self.velocities, velocity, LATE_RELEASE_STEPS);
    }

    /// What comes next does not follow on from what went before.
    pub fn interrupt(&mut self) {
        self.samples.clear();
        self.velocities.clear();
    }

    pub fn velocity(&self) -> Vec3 {
        self.velocities.back().copied().unwrap_or_default()
    }

    /// A steadier and later velocity, which jitter does not reach.
    pub fn drift(&self) -> Vec3 {
        self.slope(DRIFT_S)
    }

    /// The peak of a swing that has only just happened.
    pub fn swing(&self) -> Option<Vec3> {
        let peak = self.velocities.iter().max_by(|a, b| a.length().total_cmp(&b.length()))?;
        (peak.length() > SWING_M_S).then_some(*peak)
    }

    /// How fast something that the hand lets go of now should leave.
    pub fn throw(&self) -> Vec3 {
        let gentle = Some(self.velocity()).filter(|velocity| velocity.length() > AT_REST_M_S);
        self.swing().or(gentle).unwrap_or_default()
    }

    fn period(&self) -> f32 {
        let steps: f32 = self.gaps.iter().copied().map(f32::from).sum();
        STEP * (steps / self.gaps.len() as f32).max(1.0)
    }

    /// Of the least-squares line through the samples of about the last `seconds`.
    fn slope(&self, seconds: f32) -> Vec3 {
        let count = ((seconds / self.period()).round() as usize + 1).max(3).min(self.samples.len());
        let Some(&last) = self.samples.back().filter(|_| count > 1) else {
            return Vec3::ZERO;
        };
        let times = (0..count).map(|back| ((count - 1) as f32 / 2.0 - back as f32) * self.period());
        let moment: Vec3 = times
            .clone()
            .zip(self.samples.iter().rev())
            .map(|(time, sample)| time * (sample - last))
            .sum();
        moment / times.map(|time| time * time).sum::<f32>()
    }
}

fn push<T>(queue: &mut VecDeque<T>, value: T, most: usize) {
    if queue.len() == most {
        queue.pop_front();
    }
    queue.push_back(value);
}
