//! A hand's velocity, from its latest positions.

use std::collections::VecDeque;

use bevy::prelude::*;

use crate::game::STEP;

/// More samples smooth more, but lag the peak of a swing.
const SAMPLES: usize = 4;

#[derive(Default)]
pub struct Motion {
    /// One for each step, oldest first.
    positions: VecDeque<Vec3>,
}

impl Motion {
    pub fn record(&mut self, position: Vec3) {
        if self.positions.len() == SAMPLES {
            self.positions.pop_front();
        }
        self.positions.push_back(position);
    }

    /// The slope of the least-squares line through the samples.
    pub fn velocity(&self) -> Vec3 {
        let Some(&first) = self.positions.front().filter(|_| self.positions.len() > 1) else {
            return Vec3::ZERO;
        };
        let middle = (self.positions.len() - 1) as f32 / 2.0;
        let times = (0..self.positions.len()).map(|sample| (sample as f32 - middle) * STEP);
        let moment: Vec3 = times
            .clone()
            .zip(&self.positions)
            .map(|(time, position)| time * (position - first))
            .sum();
        moment / times.map(|time| time * time).sum::<f32>()
    }
}
