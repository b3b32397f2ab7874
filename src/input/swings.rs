//! Counts how often a value goes to and fro, as in a pat, a scratch or a wave.

use serde::{Deserialize, Serialize};

use crate::base::step::STEP;

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Swings {
    /// Swings in a row. Out and back is two.
    pub count: u8,
    /// The farthest that the latest swing has gone.
    extreme: Option<f32>,
    is_rising: Option<bool>,
    seconds: f32,
}

impl Swings {
    /// Call once a step. A swing is at least `least` long, and a slower one starts the count again.
    pub fn update(&mut self, value: f32, least: f32, longest_s: f32) {
        self.seconds += STEP;
        if self.seconds > longest_s {
            *self = Self::default();
        }
        let travel = value - *self.extreme.get_or_insert(value);
        let is_rising = Some(travel > 0.0);
        if is_rising == self.is_rising {
            self.extreme = Some(value);
        } else if travel.abs() > least {
            let count = self.count.saturating_add(1);
            *self = Self { count, extreme: Some(value), is_rising, seconds: 0.0 };
        }
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::TAU;

    use super::*;

    #[test]
    fn only_swings_that_are_wide_and_quick_add_up() {
        let count = |amplitude: f32, cycles_per_s: f32| {
            let mut swings = Swings::default();
            for seconds in (0..144).map(|step| step as f32 * STEP) {
                swings.update(amplitude * (seconds * cycles_per_s * TAU).cos(), 1.0, 0.5);
            }
            swings.count
        };
        assert_eq!((count(1.0, 2.0), count(0.4, 2.0)), (8, 0));
        assert!(count(5.0, 0.4) <= 2);
    }
}
