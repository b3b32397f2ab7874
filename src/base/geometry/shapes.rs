//! Discs, spheres and capsules.

use bevy::prelude::*;

use super::closest_on_segment;

/// A circle on the floor.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Disc {
    pub centre: Vec2,
    pub radius: f32,
}

impl Disc {
    pub fn contains(&self, point: Vec2) -> bool {
        self.centre.distance(point) < self.radius
    }
}

/// A solid sphere.
#[derive(Debug, Clone, Copy)]
pub struct Ball {
    pub centre: Vec3,
    pub radius: f32,
}

impl Ball {
    /// Whether this is in front of any part of another, as seen from `eyes`.
    pub fn covers(self, other: Self, eyes: Vec3) -> bool {
        self.centre.distance(eyes) < other.centre.distance(eyes) && self.overlap(other, eyes) > 0.0
    }

    /// As seen from `eyes`: 1 if the two are in line, 0 if their outlines touch, and less if they are apart.
    pub fn overlap(self, other: Self, eyes: Vec3) -> f32 {
        let [own, its] = [self, other].map(|ball| ball.centre - eyes);
        let reach = self.radius.atan2(own.length()) + other.radius.atan2(its.length());
        1.0 - own.angle_between(its) / reach
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Capsule {
    pub start: Vec3,
    pub end: Vec3,
    pub radius: f32,
}

impl Capsule {
    /// The nearest point of the capsule's axis.
    pub fn core_near(&self, point: Vec3) -> Vec3 {
        let along = self.end - self.start;
        let fraction =
            (point - self.start).dot(along) / along.length_squared().max(f32::MIN_POSITIVE);
        self.start + along * fraction.clamp(0.0, 1.0)
    }

    /// The distance to its surface, which is negative inside.
    pub fn distance(&self, point: Vec3) -> f32 {
        self.core_near(point).distance(point) - self.radius
    }

    /// The distance to the nearest point of a line. Exact beside an upright capsule.
    pub fn distance_to_line(&self, from: Vec3, to: Vec3) -> f32 {
        let closest = closest_on_segment(from.xz(), to.xz(), self.start.xz());
        let share =
            closest.distance(from.xz()) / to.xz().distance(from.xz()).max(f32::MIN_POSITIVE);
        let line = Self { start: from, end: to, radius: 0.0 };
        [from.lerp(to, share), line.core_near(self.start), line.core_near(self.end)]
            .into_iter()
            .fold(f32::MAX, |least, point| least.min(self.distance(point)))
    }
}
