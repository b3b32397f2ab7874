//! A value that follows its goal as a mass on a spring does.

use bevy::{math::VectorSpace, prelude::*};

use crate::base::step::STEP;

#[derive(Debug, Clone, Copy, Default, Deref)]
pub struct Spring<T> {
    #[deref]
    value: T,
    velocity: T,
}

impl<T: VectorSpace<Scalar = f32>> Spring<T> {
    /// Arrives in about `4 / rate` seconds, without overshooting.
    pub fn settle(&mut self, goal: T, rate: f32) -> T {
        self.swing(goal, rate, 1.0)
    }

    /// With a damping below 1, it overshoots and swings back.
    pub fn swing(&mut self, goal: T, rate: f32, damping: f32) -> T {
        let pull = (goal - self.value) * (rate * rate * STEP);
        self.velocity = (self.velocity + pull) / (1.0 + 2.0 * damping * rate * STEP);
        self.value = self.value + self.velocity * STEP;
        self.value
    }
}
