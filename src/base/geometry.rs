//! Small geometry shared across the game. A `Vec2` on the floor is `(x, z)`.

use std::f32::consts::{PI, TAU};

use bevy::{math, prelude::*};

/// The heights above a floor that are certainly on its storey.
const STOREY_M: std::ops::Range<f32> = -0.1..2.2;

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

/// Like [`closest_from_above`], for the nearest of many triangles. Also returns that one's tag.
pub fn closest_among<'a, Tag>(
    triangles: impl Iterator<Item = (Tag, &'a Triangle3d)>,
    point: Vec2,
) -> Option<(Tag, Vec3)> {
    let (mut nearest, mut least) = (None, f32::INFINITY);
    for (tag, triangle) in triangles {
        if squared_to_bounds(triangle, point) > least {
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

/// How unlikely a floor at this height is to be the one under `point`, as a distance. It is zero
/// throughout the floor's own storey.
pub fn off_storey(floor: f32, point: Vec3) -> f32 {
    let height = point.y - floor;
    (4.0 * (STOREY_M.start - height)).max((height - STOREY_M.end) / 2.0).max(0.0)
}

/// Like [`closest_among`], for triangles that may lie over each other: the nearest on the
/// point's own storey, and of several under it the highest.
pub fn closest_below<'a, Tag>(
    triangles: impl Iterator<Item = (Tag, &'a Triangle3d)> + Clone,
    point: Vec3,
) -> Option<(Tag, Vec3)> {
    let search = |point: Vec3| {
        let (mut nearest, mut least) = (None::<(Tag, Vec3)>, f32::INFINITY);
        for (tag, triangle) in triangles.clone() {
            if squared_to_bounds(triangle, point.xz()) > least {
                continue;
            }
            let closest = closest_from_above(triangle, point.xz());
            let cost =
                closest.xz().distance_squared(point.xz()) + off_storey(closest.y, point).powi(2);
            if nearest.as_ref().is_none_or(|(_, best)| (cost, best.y) < (least, closest.y)) {
                (nearest, least) = (Some((tag, closest)), cost);
            }
        }
        nearest
    };
    let (tag, closest) = search(point)?;
    // From outside the storey, a bump in the floor would outweigh a small distance along it.
    if off_storey(closest.y, point) > 0.0 && closest.xz() != point.xz() {
        return search(point.with_y(closest.y + 0.5));
    }
    Some((tag, closest))
}

/// The squared distance to a triangle's bounding box, which cheaply rules most triangles out.
fn squared_to_bounds(triangle: &Triangle3d, point: Vec2) -> f32 {
    let [a, b, c] = triangle.vertices.map(Vec3::xz);
    (a.min(b).min(c) - point).max(point - a.max(b).max(c)).max(Vec2::ZERO).length_squared()
}

/// The bounding rectangle of some points, seen from above.
pub fn footprint(points: impl IntoIterator<Item = Vec3>) -> Rect {
    points.into_iter().fold(Rect::EMPTY, |bounds, point| bounds.union_point(point.xz()))
}

pub fn overlap(one: Rect, other: Rect) -> bool {
    one.min.cmple(other.max).all() && other.min.cmple(one.max).all()
}

/// The triangles of a convex polygon.
pub fn fan(corners: &[Vec3]) -> Vec<Triangle3d> {
    corners.windows(2).skip(1).map(|edge| Triangle3d::new(corners[0], edge[0], edge[1])).collect()
}

/// Each corner of some triangles, however often it is shared.
pub fn corners(triangles: &[Triangle3d]) -> impl Iterator<Item = Vec3> {
    triangles.iter().flat_map(|triangle| triangle.vertices)
}

pub fn shifted(triangle: &Triangle3d, by: Vec3) -> Triangle3d {
    Triangle3d { vertices: triangle.vertices.map(|corner| corner + by) }
}

/// The part of a convex polygon where `depth` is not negative.
pub fn clip(corners: &[Vec3], depth: impl Fn(Vec3) -> f32) -> Vec<Vec3> {
    let mut kept = Vec::new();
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        if depth(from) >= 0.0 {
            kept.push(from);
        }
        if depth(from) * depth(to) < 0.0 {
            // In a fixed order, so that two triangles cut their shared edge at the very same point.
            let (a, b) = if from.to_array() < to.to_array() { (from, to) } else { (to, from) };
            kept.push(a + (b - a) * (depth(a) / (depth(a) - depth(b))));
        }
    }
    kept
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

/// The middle of some triangles' area.
pub fn centroid(triangles: &[Triangle3d]) -> Vec3 {
    let weighed = triangles
        .iter()
        .map(|triangle| triangle.centroid().extend(1.0) * area_vector(triangle).length());
    let total: Vec4 = weighed.sum();
    total.truncate() / total.w.max(f32::MIN_POSITIVE)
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

/// A solid sphere.
#[derive(Debug, Clone, Copy)]
pub struct Ball {
    pub centre: Vec3,
    pub radius: f32,
}

impl Ball {
    /// Whether this is in front of any part of another, as seen from `eyes`.
    pub fn covers(self, other: Self, eyes: Vec3) -> bool {
        let [near, far] = [self, other].map(|ball| ball.centre - eyes);
        let reach = self.radius.atan2(near.length()) + other.radius.atan2(far.length());
        near.length() < far.length() && near.angle_between(far) < reach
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

/// Halves every edge that is too long. Neighbours split a shared edge alike, so no cracks open.
pub fn split(triangle: Triangle3d, longest: f32, emit: &mut impl FnMut(Triangle3d)) {
    let [a, b, c] = triangle.vertices;
    let turns = [[a, b, c], [b, c, a], [c, a, b]];
    let [a, b, c] = turns
        .into_iter()
        .max_by(|x, y| x[0].distance(x[1]).total_cmp(&y[0].distance(y[1])))
        .unwrap_or([a, b, c]);
    // A stray triangle that is far larger than the room would split without end.
    if !(1.4 * longest..150.0 * longest).contains(&a.distance(b)) {
        return emit(triangle);
    }
    split(Triangle3d::new(a, a.midpoint(b), c), longest, emit);
    split(Triangle3d::new(a.midpoint(b), b, c), longest, emit);
}
