//! Small geometry shared across the game. A `Vec2` on the floor is `(x, z)`.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

pub fn at_height(point: Vec2, y: f32) -> Vec3 {
    Vec3::new(point.x, y, point.y)
}

/// The way that something faces after turning by `yaw` about +Y from -Z.
pub fn heading(yaw: f32) -> Vec2 {
    -Vec2::new(yaw.sin(), yaw.cos())
}

/// The inverse of [`heading`].
pub fn yaw_of(direction: Vec2) -> f32 {
    (-direction.x).atan2(-direction.y)
}

/// The shorter turn from one angle to another.
pub fn turn_between(from: f32, to: f32) -> f32 {
    (to - from + PI).rem_euclid(TAU) - PI
}

/// `value`, changed by at most `limit` towards `target`.
pub fn approach(value: f32, target: f32, limit: f32) -> f32 {
    value + (target - value).clamp(-limit, limit)
}

/// The pose at this share of the way from one to another that is near it.
pub fn blend(from: Transform, to: Transform, share: f32) -> Transform {
    Transform {
        translation: from.translation.lerp(to.translation, share),
        rotation: from.rotation.lerp(to.rotation, share),
        scale: from.scale.lerp(to.scale, share),
    }
}

pub fn closest_on_segment(start: Vec2, end: Vec2, point: Vec2) -> Vec2 {
    let along = end - start;
    let fraction = (point - start).dot(along) / along.length_squared().max(f32::MIN_POSITIVE);
    start + along * fraction.clamp(0.0, 1.0)
}

/// The point of a triangle that is nearest to `point` when both are seen from above.
pub fn closest_from_above(triangle: &Triangle3d, point: Vec2) -> Vec3 {
    let [a, b, c] = triangle.vertices;
    let edges = [(b, c), (c, a), (a, b)];
    let weights = Vec3::from(edges.map(|(from, to)| (to - from).xz().perp_dot(point - from.xz())));
    let total = weights.element_sum();
    if total.abs() > 1e-9 && (weights / total).min_element() >= 0.0 {
        return at_height(point, weights.dot(Vec3::new(a.y, b.y, c.y)) / total);
    }
    let on_edges = edges.map(|(from, to)| {
        let closest = closest_on_segment(from.xz(), to.xz(), point);
        let length = from.xz().distance(to.xz()).max(f32::MIN_POSITIVE);
        at_height(closest, from.y.lerp(to.y, closest.distance(from.xz()) / length))
    });
    least_by(on_edges, |closest| closest.xz().distance_squared(point)).unwrap_or(a)
}

/// A triangle's normal times its area, which stays finite for slivers.
pub fn area_vector(triangle: &Triangle3d) -> Vec3 {
    let [a, b, c] = triangle.vertices;
    (b - a).cross(c - a) / 2.0
}

/// The first of the candidates with the lowest cost.
pub fn least_by<T>(
    candidates: impl IntoIterator<Item = T>,
    mut cost: impl FnMut(&T) -> f32,
) -> Option<T> {
    candidates
        .into_iter()
        .map(|candidate| (cost(&candidate), candidate))
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

/// The points of a square grid that is centred in `area`.
pub fn grid(area: Rect, spacing: f32) -> impl Iterator<Item = Vec2> {
    let half = (area.half_size() / spacing).as_ivec2();
    (-half.y..=half.y).flat_map(move |row| {
        (-half.x..=half.x).map(move |column| area.center() + ivec2(column, row).as_vec2() * spacing)
    })
}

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

    /// Negative inside.
    pub fn distance(&self, point: Vec3) -> f32 {
        self.core_near(point).distance(point) - self.radius
    }
}
