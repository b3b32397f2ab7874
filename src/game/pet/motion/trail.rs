//! Where the dragon has lately been. No route starts deep in a nook, so it leaves by the way it came.

use std::collections::VecDeque;

use bevy::prelude::*;

use crate::game::pet::body::Body;

/// Any farther apart, and the line between two points might cut through a chair's leg.
const SPACING_M: f32 = 0.04;
/// Enough for the deepest nook.
const MOST_POINTS: usize = 32;
/// A dragon that is this far from the last point did not get there by itself.
const JUMP_M: f32 = 0.25;

/// Places of the dragon's middle, newest first.
#[derive(Component, Default)]
pub struct Trail(VecDeque<Vec3>);

impl Trail {
    /// The way back to the latest point that `is_open`.
    pub fn back_to(&self, is_open: impl Fn(Vec3) -> bool) -> Option<Vec<Vec3>> {
        let last = self.0.iter().position(|&point| is_open(point))?;
        Some(self.0.range(..=last).copied().collect())
    }
}

pub fn leave_trail(mut pets: Query<(&Body, &mut Trail)>) {
    for (body, mut trail) in &mut pets {
        let gap = trail.0.front().map_or(f32::MAX, |last| last.distance(body.middle()));
        if gap > JUMP_M {
            trail.0.clear();
        }
        if gap > SPACING_M {
            trail.0.push_front(body.middle());
            trail.0.truncate(MOST_POINTS);
        }
    }
}
