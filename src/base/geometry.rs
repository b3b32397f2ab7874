//! Small geometry shared across the game. A `Vec2` on the floor is `(x, z)`.

use std::f32::consts::{PI, TAU};

use bevy::{math, prelude::*};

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

/// A triangle's height at `point`, if it covers that when seen from above.
pub fn height_at(triangle: &Triangle3d, point: Vec2) -> Option<f32> {
    let [a, b, c] = triangle.vertices;
    let edges = [(b, c), (c, a), (a, b)];
    let weights = Vec3::from(edges.map(|(from, to)| (to - from).xz().perp_dot(point - from.xz())));
    let total = weights.element_sum();
    (total.abs() > 1e-9 && (weights / total).min_element() >= 0.0)
        .then(|| weights.dot(Vec3::new(a.y, b.y, c.y)) / total)
}

/// The point of a triangle that is nearest to `point` when both are seen from above.
pub fn closest_from_above(triangle: &Triangle3d, point: Vec2) -> Vec3 {
    if let Some(height) = height_at(triangle, point) {
        return at_height(point, height);
    }
    let [a, b, c] = triangle.vertices;
    let on_edges = [(b, c), (c, a), (a, b)].map(|(from, to)| {
        let closest = closest_on_segment(from.xz(), to.xz(), point);
        let length = from.xz().distance(to.xz()).max(f32::MIN_POSITIVE);
        at_height(closest, from.y.lerp(to.y, closest.distance(from.xz()) / length))
    });
    least_by(on_edges, |closest| closest.xz().distance_squared(point)).unwrap_or(a)
}

/// The same for the nearest of many triangles, with that one's tag.
pub fn closest_among<'a, Tag>(
    triangles: impl Iterator<Item = (Tag, &'a Triangle3d)>,
    point: Vec2,
) -> Option<(Tag, Vec3)> {
    let (mut nearest, mut least) = (None, f32::INFINITY);
    for (tag, triangle) in triangles {
        // Most are ruled out by their bounds, which are far cheaper.
        let [a, b, c] = triangle.vertices.map(Vec3::xz);
        let outside = (a.min(b).min(c) - point).max(point - a.max(b).max(c)).max(Vec2::ZERO);
        if outside.length_squared() > least {
            continue;
        }
        let closest = closest_from_above(triangle, point);
        let squared = closest.xz().distance_squared(point);
        if squared < least || nearest.is_none() {
            (nearest, least) = (Some((tag, closest)), squared);
        }
        if least == 0.0 {
            break;
        }
    }
    nearest
}

pub fn path_length<Point: math::NormedVectorSpace<Scalar = f32>>(path: &[Point]) -> f32 {
    path.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}

/// The point at `distance` along a path, or its end.
pub fn point_along<Point: math::NormedVectorSpace<Scalar = f32>>(
    path: &[Point],
    mut distance: f32,
) -> Option<Point> {
    for leg in path.windows(2) {
        let length = leg[0].distance(leg[1]);
        if distance < length {
            return Some(leg[0] + (leg[1] - leg[0]) / length * distance);
        }
        distance -= length;
    }
    path.last().copied()
}

/// Undoes a pose that has no scale.
pub fn inverse(pose: Transform) -> Transform {
    Transform::from_isometry(pose.to_isometry().inverse())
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
