//! Whether the dragon is getting nearer to its goal along its route. Moving is not enough: a
//! dragon that jitters at a wall, or paces between two routes, gets nowhere.

use bevy::prelude::*;

use crate::base::step::STEP;

/// The dragon has got nearer once this much less is left.
const NEARER_M: f32 = 0.1;
/// A goal that has moved this far is a new one.
const NEW_GOAL_M: f32 = 0.5;
/// With less than this left, the dragon is there, and may go on keeping up with a swaying goal.
const THERE_M: f32 = 0.5;
/// After this long with no route that brings it nearer than it has been, the dragon is stuck.
/// It must outlast a detour, such as the walk to a hop that leads away at first.
const STUCK_S: f32 = 8.0;

#[derive(Debug, Clone, Default)]
pub struct Headway {
    /// What was left of the route after the last step. A new route is no gain and no loss.
    left: f32,
    gained: f32,
    has_gained: bool,
    /// The goal, and the least that has been left of the whole way to it.
    best: Option<(Vec3, f32)>,
    fruitless_for: f32,
}

impl Headway {
    /// Call once a step, with what is left of the route and what lies beyond its end.
    pub fn follow(&mut self, goal: Vec3, left: f32, beyond: f32, is_trying: bool) {
        self.gained += std::mem::replace(&mut self.left, left) - left;
        self.has_gained = self.gained > NEARER_M;
        self.gained = if self.has_gained { 0.0 } else { self.gained.max(-NEARER_M) };

        let (known, best) = self.best.get_or_insert((goal, f32::INFINITY));
        if known.distance(goal) > NEW_GOAL_M || left + beyond < THERE_M {
            (self.best, self.fruitless_for) = (None, 0.0);
        } else if is_trying && left + beyond < *best - NEARER_M {
            (*best, self.fruitless_for) = (left + beyond, 0.0);
        } else if is_trying {
            self.fruitless_for += STEP;
        }
    }

    /// Call in place of [`Self::follow`] during an escape, or the way out of a nook.
    pub fn follow_escape(&mut self) {
        self.has_gained = true;
    }

    /// Whether the dragon has got nearer in this step.
    pub fn has_gained(&self) -> bool {
        self.has_gained
    }

    pub fn take_new_route(&mut self, left: f32) {
        self.left = left;
    }

    /// It stays so until the goal or the room changes.
    pub fn is_stuck(&self) -> bool {
        self.fruitless_for > STUCK_S
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns how many steps gained, and whether it ended stuck.
    fn travel(seconds: f32, left_at: impl Fn(f32) -> f32, replans_every: usize) -> (usize, bool) {
        let (mut headway, mut gains) = (Headway::default(), 0);
        for step in 0..(seconds / STEP) as usize {
            let left = left_at(step as f32 * STEP);
            if step % replans_every == 0 {
                headway.take_new_route(left);
            }
            headway.follow(Vec3::ZERO, left, 0.0, true);
            gains += usize::from(headway.has_gained);
        }
        (gains, headway.is_stuck())
    }

    #[test]
    fn a_slow_walk_gains_and_jitter_does_not() {
        let (gains, is_stuck) = travel(20.0, |seconds| 9.0 - 0.3 * seconds, 7);
        assert!(gains > 40 && !is_stuck);
        assert_eq!(
            travel(20.0, |seconds| 2.0 + 0.04 * (seconds * 9.0).sin(), usize::MAX),
            (0, true)
        );
    }

    #[test]
    fn keeping_up_with_a_swaying_palm_is_not_being_stuck() {
        assert!(!travel(30.0, |seconds| 0.2 + 0.05 * seconds.sin(), 7).1);
    }

    #[test]
    fn pacing_between_two_routes_ends_stuck_and_one_detour_does_not() {
        assert!(travel(12.0, |seconds| 3.0 - seconds.fract(), 72).1);
        assert!(
            !travel(12.0, |seconds| if seconds < 1.0 { 3.0 } else { 7.0 - seconds / 1.5 }, 72).1
        );
    }
}
