//! Measuring, searching and cutting triangles.

use bevy::prelude::*;

use super::{at_height, closest_on_segment, least_by};

/// The heights above a floor that are certainly on its storey.
const STOREY_M: std::ops::Range<f32> = -0.1..2.2;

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
