//! The rhythm of the legs, from the body's speed: a trot that becomes a bound.

use super::prelude::*;
use crate::game::pet::Body;

/// The feet's distance from the turning axis, which converts a turn rate into a pace.
const TURNING_RADIUS_M: f32 = 0.07;
/// The most ground that passes under a planted foot.
const STANCE_M: f32 = 0.085;
/// Strides a second at a standstill.
const SLOWEST_CADENCE_HZ: f32 = 2.4;
/// The strides a second that each m/s of pace adds.
const CADENCE_PER_M_S: f32 = 0.95;
/// The speeds over which a trot becomes a bound.
const BREAK_M_S: Range<f32> = 0.6..1.1;
/// When each foot lifts in a trot, as a share of the stride: front left, front right, hind left,
/// hind right. The clips keep the same time.
const TROT: [f32; 4] = [0.0, 0.5, 0.5, 0.0];
/// When each foot lifts in a bound, as a share of the stride, in the order of [`TROT`].
const BOUND: [f32; 4] = [0.0, 0.1, 0.5, -0.4];

#[derive(Default)]
pub struct Gait {
    /// The share of the stride that has passed.
    pub phase: f32,
    /// How fast the ground moves under the feet, turning included, as it would at size 1.
    pub pace: f32,
    running: Spring<f32>,
}

impl Gait {
    pub fn advance(&mut self, body: &Body) {
        let speed = body.speed / body.physique.size;
        self.pace = speed.hypot(body.turn_rate * TURNING_RADIUS_M);
        self.running.settle(ease_over(BREAK_M_S, speed), 22.0);
        self.phase = (self.phase + self.cadence() * STEP).fract();
    }

    /// From 0 in a trot to 1 in a bound.
    pub fn running(&self) -> f32 {
        *self.running
    }

    pub fn cadence(&self) -> f32 {
        SLOWEST_CADENCE_HZ + CADENCE_PER_M_S * self.pace
    }

    /// The share of a stride that a foot spends on the ground.
    pub fn duty(&self) -> f32 {
        (STANCE_M * self.cadence() / self.pace).min(0.5)
    }

    /// The share of a stride since this leg was due to lift.
    pub fn since_lift(&self, leg: usize) -> f32 {
        (self.phase - TROT[leg].lerp(BOUND[leg], self.running())).rem_euclid(1.0)
    }
}
