//! Small geometry shared across the game. A `Vec2` on the floor is `(x, z)`.

mod shapes;
mod triangles;

use std::f32::consts::{PI, TAU};

use bevy::{math, prelude::*};
pub use shapes::*;
pub use triangles::*;

pub fn at_height(point: Vec2, y: f32) -> Vec3 {
    Vec3::new(point.x, y, point.y)
}

/// The way that something faces after turning by `yaw` about +Y from -Z.
pub fn heading(yaw: f32) -> Vec2 {
    -Vec2::new(yaw.sin(), yaw.cos())
}

/// Points that are evenly spaced round a circle, from the one straight ahead.
pub fn ring(radius: f32, count: u8) -> impl Iterator<Item = Vec2> {
    let turn = TAU / f32::from(count);
    (0..count).map(move |point| heading(f32::from(point) * turn) * radius)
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

/// The bounding rectangle of some points, seen from above.
pub fn footprint(points: impl IntoIterator<Item = Vec3>) -> Rect {
    points.into_iter().fold(Rect::EMPTY, |bounds, point| bounds.union_point(point.xz()))
}

pub fn overlap(one: Rect, other: Rect) -> bool {
    one.min.cmple(other.max).all() && other.min.cmple(one.max).all()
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

/// An upright pose, turned by `yaw` about +Y.
pub fn pose_at(position: Vec3, yaw: f32) -> Transform {
    Transform::from_translation(position).with_rotation(Quat::from_rotation_y(yaw))
}

/// Undoes a pose that has no scale.
pub fn inverse(pose: Transform) -> Transform {
    Transform::from_isometry(pose.to_isometry().inverse())
}

/// The first of the candidates with the lowest cost.
pub fn least_by<T>(
    candidates: impl IntoIterator<Item = T>,
    mut cost: impl FnMut(&T) -> f32,
) -> Option<T> {
    let costed = candidates.into_iter().map(|candidate| (cost(&candidate), candidate));
    costed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, candidate)| candidate)
}

/// The points of a square grid that is centred in `area`.
pub fn grid(area: Rect, spacing: f32) -> impl Iterator<Item = Vec2> {
    let half = (area.half_size() / spacing).as_ivec2();
    (-half.y..=half.y).flat_map(move |row| {
        (-half.x..=half.x).map(move |column| area.center() + ivec2(column, row).as_vec2() * spacing)
    })
}
