//! Infers a scan's missing floor, walls or furniture boxes from its other pieces.

use bevy::prelude::*;

use super::{Floor, Label, RoomSurface, Volume};
use crate::base::geometry::{area_vector, at_height, closest_on_segment, fan};

/// The least area of an inferred floor. Too small, and stray triangles below would be chosen.
const LEAST_FLOOR_M2: f32 = 1.0;
/// Flat triangles within this height of the inferred floor count as part of it.
const LEVEL_M: f32 = 0.08;
/// An edge of the floor is open if no wall comes this near its middle.
const OPEN_M: f32 = 0.3;
/// The height of the invisible walls that close the floor's open edges.
const WALL_M: f32 = 3.0;

/// A mesh shows a piece of furniture if it has this share of its top.
const SHOWN_SHARE: f32 = 0.2;

/// The convex outline of the mesh's lowest broad level, or else of the walls' feet.
pub fn floor(walls: &[RoomSurface], scan: &[Triangle3d]) -> Option<Floor> {
    let feet: Vec<Vec3> = walls.iter().flat_map(RoomSurface::corners).collect();
    let lowest_foot = feet.iter().map(|corner| corner.y).fold(f32::INFINITY, f32::min);
    let (height, corners) = lowest_level(scan).unwrap_or((lowest_foot, feet));
    let outline: Vec<Vec3> = convex_hull(corners.into_iter().map(Vec3::xz).collect())
        .map(|point| at_height(point, height))
        .collect();
    Floor::new(fan(&outline)).filter(|floor| floor.area() >= LEAST_FLOOR_M2)
}

/// Invisible walls along the open edges of the floor, so that the ball does not roll off the world.
pub fn missing_walls(floor: &Floor, walls: &[RoomSurface]) -> Vec<RoomSurface> {
    let is_walled = |point: Vec2| {
        let triangles = walls.iter().flat_map(|wall| &wall.triangles);
        let mut edges =
            triangles.flat_map(|&Triangle3d { vertices: [a, b, c] }| [(a, b), (b, c), (c, a)]);
        edges.any(|(from, to)| {
            closest_on_segment(from.xz(), to.xz(), point).distance(point) < OPEN_M
        })
    };
    let open =
        floor.outer_edges().into_iter().filter(|[from, to]| !is_walled(from.midpoint(*to).xz()));
    open.map(|edge| RoomSurface::fence(edge, WALL_M)).collect()
}

/// A box down to the floor, for a table, couch or bed that has only the plane of its top.
pub fn missing_box(plane: &RoomSurface, floor: &Floor, boxes: &[Volume]) -> Option<Volume> {
    let is_top = matches!(plane.label, Label::Table | Label::Couch | Label::Bed)
        && plane.triangles.iter().any(Floor::is_level);
    let first = plane.triangles.first().filter(|_| is_top)?.centroid();
    let bottom = floor.below(first).y;
    let own = Volume::around(plane.label, &plane.triangles, bottom..first.y)?;
    let is_its_box = |other: &Volume| {
        (other.label == plane.label && other.is_under_or_over(own.centre.xz(), LEVEL_M))
            || other.contains(own.point(Vec3::Y) - Vec3::Y * LEVEL_M, 0.0)
    };
    (own.size.min_element() > LEVEL_M && !boxes.iter().any(is_its_box)).then_some(own)
}

/// Whether the mesh shows the top of a piece of furniture. It misses a glass table.
pub fn is_shown(volume: &Volume, scan: &[Triangle3d]) -> bool {
    let top = Volume { centre: volume.point(Vec3::Y), size: volume.size.with_y(0.0), ..*volume };
    let on_top = scan.iter().filter(|triangle| top.contains(triangle.centroid(), 2.0 * LEVEL_M));
    on_top.map(|triangle| area_vector(triangle).y.abs()).sum::<f32>()
        > SHOWN_SHARE * volume.size.x * volume.size.z
}

fn convex_hull(mut points: Vec<Vec2>) -> impl Iterator<Item = Vec2> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let half = |points: &mut dyn Iterator<Item = &Vec2>| {
        let mut chain: Vec<Vec2> = Vec::new();
        for &point in points {
            while chain.last_chunk().is_some_and(|&[a, b]| (b - a).perp_dot(point - a) <= 1e-6) {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        chain
    };
    half(&mut points.iter()).into_iter().chain(half(&mut points.iter().rev()))
}

fn lowest_level(scan: &[Triangle3d]) -> Option<(f32, Vec<Vec3>)> {
    let mut flat: Vec<&Triangle3d> =
        scan.iter().filter(|triangle| Floor::is_level(triangle)).collect();
    flat.sort_by(|a, b| a.centroid().y.total_cmp(&b.centroid().y));
    let mut area = 0.0;
    let enough = flat.iter().find(|triangle| {
        area += area_vector(triangle).y.abs();
        area >= LEAST_FLOOR_M2
    });
    let height = enough?.centroid().y;
    let level = flat.iter().filter(|triangle| (triangle.centroid().y - height).abs() < LEVEL_M);
    Some((height, level.flat_map(|triangle| triangle.vertices).collect()))
}
