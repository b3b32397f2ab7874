//! The home as one collision shape, and the game's ray and shape queries against it.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use bevy_rapier3d::{
    parry::{
        bounding_volume::{Aabb, BoundingVolume},
        math::Pose,
        partitioning::BvhNode,
        query::intersection_test,
        shape::{self, TriMesh},
    },
    prelude::{Collider, RayIntersection, TriMeshFlags},
};

use super::home::Home;
use crate::base::geometry::{Capsule, area_vector, at_height, height_at};

/// How much smaller than its clearance a swept sphere is, so as not to snag on a nearby surface.
const SKIN_M: f32 = 0.02;

/// Everything in the home that cannot be passed through, as one triangle mesh.
#[derive(Clone)]
pub struct Solid(Collider);

/// Where a line meets the room.
#[derive(Debug, Clone, Copy)]
pub struct Hit {
    pub point: Vec3,
    /// Points back towards the line's start.
    pub normal: Vec3,
}

impl Solid {
    pub fn new(home: &Home) -> Option<Self> {
        Self::of_triangles(home.rooms.iter().flat_map(|room| room.solid_triangles()))
    }

    pub fn of_triangles(triangles: impl Iterator<Item = Triangle3d>) -> Option<Self> {
        let vertices: Vec<Vec3> = triangles
            .filter(|triangle| area_vector(triangle).length() > 1e-8)
            .flat_map(|triangle| triangle.vertices)
            .collect();
        let indices =
            (0..vertices.len() as u32 / 3).map(|n| [3 * n, 3 * n + 1, 3 * n + 2]).collect();
        // Without this flag a rolling ball trips on the seams between triangles.
        Collider::trimesh_with_flags(vertices, indices, TriMeshFlags::FIX_INTERNAL_EDGES)
            .ok()
            .map(Self)
    }

    pub fn collider(&self) -> Collider {
        self.0.clone()
    }

    /// The first surface between two points.
    pub fn cast(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        let (direction, length) = Dir3::new_and_length(to - from).ok()?;
        let hit = self.ray(from, *direction, length)?;
        Some(Hit { point: hit.point, normal: -hit.normal * hit.normal.dot(*direction).signum() })
    }

    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.cast(from, to).is_none()
    }

    /// Whether a sphere can be swept from one point to another. The radius is `wanted`, or what
    /// there is room for at the ends, but never less than `least`.
    pub fn fits_sphere(&self, from: Vec3, to: Vec3, wanted: f32, least: f32) -> bool {
        self.is_clear(from, to) && {
            let room =
                self.clearance(from, wanted + SKIN_M).min(self.clearance(to, wanted + SKIN_M));
            self.sweeps_clear(from, to, (room - SKIN_M).max(least).max(SKIN_M))
        }
    }

    /// Whether a sphere of just this radius can be swept from one point to another.
    pub fn sweeps_clear(&self, from: Vec3, to: Vec3, radius: f32) -> bool {
        let (mesh, line) = (self.mesh(), Capsule { start: from, end: to, radius });
        let (swept, bounds) = (
            shape::Capsule::new(from, to, radius),
            Aabb::new(from.min(to) - radius, from.max(to) + radius),
        );
        // Testing the boxes as spheres is far cheaper than Rapier's own shape cast on a fine mesh.
        let is_near = |node: &BvhNode| {
            let aabb = node.aabb();
            aabb.intersects(&bounds) && line.distance(aabb.center()) < aabb.half_extents().length()
        };
        // A ray is cheaper still, and finds most of the failures.
        self.is_clear(from, to)
            && !mesh.bvh().leaves(is_near).any(|index| {
                let found = mesh.triangle(index);
                let centre = found.center();
                let size = found
                    .vertices()
                    .map(|corner| corner.distance_squared(centre))
                    .into_iter()
                    .fold(0.0, f32::max);
                line.distance(centre) < size.sqrt()
                    && intersection_test(&Pose::IDENTITY, &swept, &Pose::IDENTITY, &found)
                        .unwrap_or(true)
            })
    }

    /// Where a line first meets a surface, if it meets it from behind, as from inside a solid.
    pub fn cast_from_inside(&self, from: Vec3, to: Vec3) -> Option<Vec3> {
        let hit = self.ray(from, to - from, 1.0)?;
        self.mesh().is_backface(hit.feature).then_some(hit.point)
    }

    /// The first surface within `depth` under `point`.
    pub fn below(&self, point: Vec3, depth: f32) -> Option<Hit> {
        self.cast(point, point - Vec3::Y * depth)
    }

    /// The highest surface in `span` at each of some points that are near each other. One search
    /// serves them all, which is cheaper than a line down from each.
    pub fn heights(&self, points: &[Vec2], span: RangeInclusive<f32>) -> Vec<Option<f32>> {
        let mesh = self.mesh();
        let area = points.iter().fold(Rect::EMPTY, |area, &point| area.union_point(point));
        let slab = Aabb::new(at_height(area.min, *span.start()), at_height(area.max, *span.end()));
        let mut heights = vec![None; points.len()];
        for found in mesh.bvh().intersect_aabb(&slab).map(|index| mesh.triangle(index)) {
            let triangle = Triangle3d::new(found.a, found.b, found.c);
            let bounds = Rect::from_corners(found.a.xz(), found.b.xz()).union_point(found.c.xz());
            let near =
                points.iter().zip(&mut heights).filter(|(point, _)| bounds.contains(**point));
            for (&point, highest) in near {
                let height = height_at(&triangle, point).filter(|height| span.contains(height));
                if height > *highest {
                    *highest = height;
                }
            }
        }
        heights
    }

    /// False if no surface is within the box between two corners.
    pub fn may_touch(&self, min: Vec3, max: Vec3) -> bool {
        let mesh = self.mesh();
        mesh.bvh().intersect_aabb(&Aabb::new(min, max)).next().is_some()
    }

    /// The free height over `point`, up to `limit`.
    pub fn headroom(&self, point: Vec3, limit: f32) -> f32 {
        self.cast(point, point + Vec3::Y * limit).map_or(limit, |hit| hit.point.y - point.y)
    }

    /// The distance from `point` to the nearest surface, up to `limit`.
    pub fn clearance(&self, point: Vec3, limit: f32) -> f32 {
        self.nearest(point, limit).map_or(limit, |nearest| nearest.distance(point))
    }

    /// Where a sphere that is let go at `centre` starts: on `viewer`'s side of every surface, and
    /// not sunk into any.
    pub fn free_position(&self, viewer: Vec3, centre: Vec3, radius: f32) -> Vec3 {
        let mut centre =
            self.cast(viewer, centre).map_or(centre, |hit| hit.point.move_towards(viewer, 0.005));
        // A corner takes one push for each of its faces.
        for _ in 0..4 {
            let Some(nearest) = self.nearest(centre, radius) else {
                break;
            };
            let away = (centre - nearest).normalize_or((viewer - nearest).normalize_or(Vec3::Y));
            let pushed = nearest + away * (radius + 1e-4);
            if !self.is_clear(centre + away * 1e-4, pushed) {
                break;
            }
            centre = pushed;
        }
        centre
    }

    fn ray(&self, from: Vec3, along: Vec3, most: f32) -> Option<RayIntersection> {
        self.0.cast_ray_and_get_normal(Vec3::ZERO, Quat::IDENTITY, from, along, most, false)
    }

    fn mesh(&self) -> &TriMesh {
        self.0.raw.as_trimesh().expect("it was made of triangles")
    }

    /// The nearest point of any surface, if that is within `limit`.
    pub fn nearest(&self, point: Vec3, limit: f32) -> Option<Vec3> {
        self.0
            .project_point_with_max_dist(Vec3::ZERO, Quat::IDENTITY, point, false, limit)
            .map(|projection| projection.point)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::geometry::grid;

    #[test]
    fn heights_agree_with_a_line_down_from_each_point() {
        let home = Home::built_in();
        let solid = Solid::new(&home).unwrap();
        let points: Vec<Vec2> = grid(home.first().floor.bounds(), 0.137).collect();
        for (bottom, top) in [(-0.05, 0.05), (0.21, 0.93), (-0.05, 1.5)] {
            let heights = solid.heights(&points, bottom..=top);
            assert!(heights.iter().flatten().count() > 20);
            for (&point, height) in points.iter().zip(heights) {
                let hit = solid.below(at_height(point, top), top - bottom);
                assert_eq!(height.is_some(), hit.is_some(), "{point}");
                assert!(height.zip(hit).is_none_or(|(y, hit)| (y - hit.point.y).abs() < 1e-4));
            }
        }
    }
}
