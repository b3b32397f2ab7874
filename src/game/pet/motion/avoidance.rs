//! How a dragon gets past the others, on foot, in the air and while it escapes.
//!
//! Routes ignore other dragons. In each step a dragon takes the free direction that is nearest to
//! the one it wants, and keeps right if both are as good. A walker that is still held up takes
//! to the air, where up is a direction too.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::crowd::Others;
use crate::{
    base::{geometry::Capsule, step::STEP},
    game::items::Chest,
    world::physique::Physique,
};

/// The free run that a swerve needs.
pub const SWERVE_M: f32 = 0.15;
/// How far ahead a dragon looks for what is in its way.
const LOOK_AHEAD_M: f32 = 0.8;
/// The space that a dragon leaves as it passes, beyond the least that it may.
const MARGIN_M: f32 = 0.05;
/// The angle between the directions that are tried.
const TURN_STEP_RAD: f32 = 0.15;
/// How many of those steps a dragon may turn away by. The last leads a little backwards.
const TURN_STEPS: u8 = 12;
/// The weight of keeping the present direction. Too low, and a dragon dithers between two sides.
const MOMENTUM: f32 = 0.4;
/// What passing on the left costs, as an angle. Two that meet head on then choose alike.
const LEFT_COST_RAD: f32 = 0.2;
/// What passing underneath costs, as an angle.
const UNDER_COST_RAD: f32 = 0.3;
/// A walker behind another dragon is held up while it makes less than this share of its speed.
const SLOWED_SHARE: f32 = 0.5;
/// How long a walker is held up before it flies over.
const PATIENCE_S: f32 = 0.8;

/// A sphere that a dragon's middle must stay out of, or an upright column.
#[derive(Clone, Copy)]
pub struct Obstacle {
    pub centre: Vec3,
    pub radius: f32,
    pub is_column: bool,
}

/// Where a dragon's middle is going.
pub struct Course {
    pub from: Vec3,
    pub wanted: Dir3,
    /// The way that it is moving now, if any.
    pub moving: Vec3,
    /// The end of its route, and the distance there.
    pub end: Vec3,
    pub left: f32,
    pub is_flying: bool,
}

impl Others<'_> {
    pub fn obstacles(self) -> impl Iterator<Item = Obstacle> {
        let dragons = self.members().map(|(centre, pair)| (centre, pair.least_gap()));
        let chest = self.chest().map(|centre| (centre, Chest::RADIUS_M + MARGIN_M));
        dragons.chain(chest).map(|(centre, radius)| Obstacle { centre, radius, is_column: false })
    }

    /// Whether any, or the chest, is close in front of a dragon that is going this way.
    pub fn press_on(self, middle: Vec3, way: Vec2) -> bool {
        let chest = self.chest().map(|centre| (centre, Physique::default()));
        self.members().chain(chest).any(|(other, pair)| {
            other.distance(middle) < pair.elbow_room() && (other - middle).xz().dot(way) > 0.0
        })
    }
}

impl Course {
    /// The direction to take. `is_passable` says whether the home leaves room for a swerve.
    pub fn steer(
        &self,
        obstacles: impl Iterator<Item = Obstacle>,
        is_passable: impl Fn(Vec3) -> bool,
    ) -> Vec3 {
        let reach = self.left.min(LOOK_AHEAD_M);
        let near: Vec<Obstacle> =
            obstacles.filter_map(|obstacle| self.berth(obstacle, reach)).collect();
        let is_free = |direction: Vec3| {
            near.iter().all(|obstacle| !obstacle.bars(self.from, direction, reach))
        };
        let ahead = *self.wanted;
        if is_free(ahead) {
            return ahead;
        }
        let right = ahead.cross(Vec3::Y).normalize_or(Vec3::X);
        let (up, sides) = (right.cross(ahead), if self.is_flying { 8_u8 } else { 2 });
        let moving = self.moving.try_normalize();
        let swerves = (0..sides).filter_map(|side| {
            let round = Vec2::from_angle(f32::from(side) * TAU / f32::from(sides));
            let mut turns = (1..=TURN_STEPS).map(|step| f32::from(step) * TURN_STEP_RAD);
            turns.find_map(|turn| {
                let direction = ahead * turn.cos() + (right * round.x + up * round.y) * turn.sin();
                let habit =
                    LEFT_COST_RAD * (1.0 - round.x) / 2.0 + UNDER_COST_RAD * (-round.y).max(0.0);
                let change = moving.map_or(0.0, |moving| moving.angle_between(direction));
                is_free(direction).then_some((turn + habit + MOMENTUM * change, direction))
            })
        });
        let mut swerves: Vec<(f32, Vec3)> = swerves.collect();
        swerves.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut directions = swerves.into_iter().map(|(_, direction)| direction);
        directions.find(|&direction| is_passable(direction)).unwrap_or(ahead)
    }

    /// The obstacle with its margin, if it matters. There is no way round one that is at the end.
    fn berth(&self, obstacle: Obstacle, reach: f32) -> Option<Obstacle> {
        let from_end = obstacle.offset(self.end).length();
        let radius = (obstacle.radius + MARGIN_M).min(from_end - 1e-3);
        let is_at_end = from_end <= obstacle.radius;
        (!is_at_end && obstacle.offset(self.from).length() < reach + radius)
            .then_some(Obstacle { radius, ..obstacle })
    }
}

impl Obstacle {
    fn flatten(&self, vector: Vec3) -> Vec3 {
        if self.is_column { vector.with_y(0.0) } else { vector }
    }

    fn offset(&self, point: Vec3) -> Vec3 {
        self.flatten(self.centre - point)
    }

    /// A dragon that is already too near may go any way that takes it no nearer.
    fn bars(&self, from: Vec3, direction: Vec3, reach: f32) -> bool {
        let (centre, run) = (self.offset(from), self.flatten(direction) * reach);
        run.dot(centre) > 0.0
            && Capsule { start: Vec3::ZERO, end: run, radius: self.radius }.distance(centre) < 0.0
    }
}

/// Notices a walker that cannot get past.
#[derive(Default)]
pub struct Patience {
    last: Vec2,
    held_up_for: f32,
}

impl Patience {
    /// Call once a step, with the velocity that the walker would have if it were alone.
    pub fn update(&mut self, position: Vec2, wanted: Vec2, is_pressed: bool) {
        let velocity = (position - std::mem::replace(&mut self.last, position)) / STEP;
        let is_slowed = is_pressed && velocity.dot(wanted) < SLOWED_SHARE * wanted.length_squared();
        self.held_up_for = (self.held_up_for + if is_slowed { STEP } else { -STEP }).max(0.0);
    }

    pub fn has_run_out(&self) -> bool {
        self.held_up_for >= PATIENCE_S
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steer(is_flying: bool, other: Vec3, is_passable: fn(Vec3) -> bool) -> Vec3 {
        let course = Course {
            from: Vec3::ZERO,
            wanted: Dir3::NEG_Z,
            moving: Vec3::ZERO,
            end: Vec3::NEG_Z * 2.0,
            left: 2.0,
            is_flying,
        };
        course.steer(
            [Obstacle { centre: other, radius: 0.33, is_column: false }].into_iter(),
            is_passable,
        )
    }

    #[test]
    fn it_keeps_right_unless_the_left_is_much_nearer_or_the_right_is_shut() {
        let ahead = Vec3::NEG_Z * 0.7;
        assert!(steer(false, ahead, |_| true).x > 0.5);
        assert!(steer(false, ahead.with_x(0.25), |_| true).x < -0.1);
        assert!(steer(false, ahead, |way| way.x < 0.0).x < -0.5);
        assert_eq!(steer(false, ahead.with_x(0.5), |_| true), Vec3::NEG_Z);
    }

    #[test]
    fn in_a_passage_only_a_flier_has_a_way_past() {
        let is_in_passage = |way: Vec3| way.x.abs() < 0.1;
        assert_eq!(steer(false, Vec3::NEG_Z * 0.7, is_in_passage), Vec3::NEG_Z);
        assert!(steer(true, Vec3::NEG_Z * 0.7, is_in_passage).y > 0.5);
    }
}
