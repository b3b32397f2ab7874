//! The pieces that a room is assembled from, and how anchors' local shapes become them.

use std::collections::BTreeMap;

use bevy::{math::Affine3A, prelude::*};

use super::{Label, Volume};
use crate::base::{
    files::Warnings,
    geometry::{area_vector, centroid, corners, fan},
};

/// Beyond this distance from the origin, `f32` is too coarse for physics.
const FARTHEST_M: f32 = 1000.0;

/// A room's pieces as a source found them, unchecked.
#[derive(Debug, Default)]
pub struct Pieces {
    pub surfaces: Vec<RoomSurface>,
    pub volumes: Vec<Volume>,
    pub scan: Vec<Triangle3d>,
    /// Where each anchor is, by its UUID. Furniture is left out, as it moves.
    pub anchors: BTreeMap<String, Vec3>,
    /// Coloured triangles that are only drawn.
    pub scenery: Vec<(Triangle3d, Srgba)>,
}

impl Pieces {
    pub(super) fn drop_unusable(&mut self, warnings: &mut Warnings) {
        let count =
            |pieces: &Self| pieces.surfaces.len() + pieces.volumes.len() + pieces.scan.len();
        let before = count(self);
        self.surfaces.retain(RoomSurface::is_usable);
        self.volumes.retain(|volume| volume.triangles().all(|triangle| is_in_range(&triangle)));
        self.scan.retain(is_in_range);
        self.anchors.retain(|uuid, point| !uuid.is_empty() && is_near_origin(point));
        let dropped = before - count(self);
        if dropped > 0 {
            warnings.push(format!("dropped {dropped} piece(s) with impossible coordinates"));
        }
    }
}

fn is_in_range(triangle: &Triangle3d) -> bool {
    triangle.vertices.iter().all(is_near_origin)
}

fn is_near_origin(point: &Vec3) -> bool {
    // NaN fails the comparison too.
    point.abs().cmplt(Vec3::splat(FARTHEST_M)).all()
}

/// A labelled flat piece. Its triangles face the room's air.
#[derive(Debug, Clone)]
pub struct RoomSurface {
    pub label: Label,
    pub triangles: Vec<Triangle3d>,
}

impl RoomSurface {
    /// A polygon in an anchor's XY plane, facing +Z. The first ring is its edge, and the others are
    /// holes. `to_world` may mirror.
    pub fn polygon(label: Label, to_world: Affine3A, rings: &[Vec<Vec2>]) -> Self {
        let points = rings.concat();
        let hole_starts: Vec<usize> =
            (1..rings.len()).map(|ring| rings[..ring].iter().map(Vec::len).sum()).collect();
        let coordinates: Vec<f64> =
            points.iter().flat_map(|point| point.as_dvec2().to_array()).collect();
        let indices = match points.iter().position(|point| !point.is_finite()) {
            // The broken corner is kept, so that the piece is dropped with a warning.
            Some(broken) => vec![broken; 3],
            None if points.len() < 3 => Vec::new(),
            None => earcutr::earcut(&coordinates, &hole_starts, 2).unwrap_or_default(),
        };
        let normal = to_world.transform_vector3(Vec3::Z);
        let triangles = indices.as_chunks::<3>().0.iter().map(|corners| {
            let vertices =
                corners.map(|index| to_world.transform_point3(points[index].extend(0.0)));
            let triangle = Triangle3d { vertices };
            if area_vector(&triangle).dot(normal) < 0.0 { triangle.reversed() } else { triangle }
        });
        Self { label, triangles: triangles.collect() }
    }

    pub fn is_usable(&self) -> bool {
        self.triangles.iter().all(is_in_range)
    }

    pub fn rectangle(label: Label, to_world: Affine3A, Rect { min, max }: Rect) -> Self {
        Self::polygon(label, to_world, &[vec![min, vec2(max.x, min.y), max, vec2(min.x, max.y)]])
    }

    /// An invisible wall on an edge of the floor, facing the floor.
    pub fn fence([from, to]: [Vec3; 2], height: f32) -> Self {
        let rise = Vec3::Y * height;
        let triangles = fan(&[to, from, from + rise, to + rise]);
        Self { label: Label::InvisibleWallFace, triangles }
    }

    pub fn middle(&self) -> Vec3 {
        centroid(&self.triangles)
    }

    /// Its normal times its area.
    pub fn area_vector(&self) -> Vec3 {
        self.triangles.iter().map(area_vector).sum()
    }

    pub fn corners(&self) -> impl Iterator<Item = Vec3> {
        corners(&self.triangles)
    }
}
