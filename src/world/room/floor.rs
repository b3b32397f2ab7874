//! The floor inside the walls: any shape, with holes for pillars, on one level or several.

use bevy::prelude::*;

use crate::base::geometry::{
    area_vector, closest_among, closest_below, corners, footprint, height_at,
};

#[derive(Debug, Clone)]
pub struct Floor {
    /// Never empty, and all facing up.
    triangles: Vec<Triangle3d>,
}

impl Floor {
    pub fn new(mut triangles: Vec<Triangle3d>) -> Option<Self> {
        for triangle in &mut triangles {
            if area_vector(triangle).y < 0.0 {
                triangle.reverse();
            }
        }
        (!triangles.is_empty()).then_some(Self { triangles })
    }

    pub fn is_level(triangle: &Triangle3d) -> bool {
        area_vector(triangle).normalize_or_zero().y.abs() > 0.8
    }

    pub fn triangles(&self) -> &[Triangle3d] {
        &self.triangles
    }

    pub fn area(&self) -> f32 {
        self.triangles.iter().map(|triangle| area_vector(triangle).y).sum()
    }

    pub fn bounds(&self) -> Rect {
        footprint(corners(&self.triangles))
    }

    pub fn lowest(&self) -> f32 {
        corners(&self.triangles).map(|vertex| vertex.y).fold(f32::INFINITY, f32::min)
    }

    pub fn highest(&self) -> f32 {
        corners(&self.triangles).map(|vertex| vertex.y).fold(f32::NEG_INFINITY, f32::max)
    }

    /// The point of the floor under `point`, or else on the nearest edge.
    pub fn nearest(&self, point: Vec2) -> Vec3 {
        closest_among(self.triangles.iter().enumerate(), point).unwrap_or_default().1
    }

    /// Like [`Floor::nearest`], but of levels that lie over each other it picks the point's own.
    pub fn below(&self, point: Vec3) -> Vec3 {
        closest_below(self.triangles.iter().enumerate(), point).unwrap_or_default().1
    }

    /// The height of the lowest level that covers `point`.
    pub fn lowest_at(&self, point: Vec2) -> Option<f32> {
        self.triangles.iter().filter_map(|triangle| height_at(triangle, point)).reduce(f32::min)
    }

    pub fn distance(&self, point: Vec2) -> f32 {
        self.nearest(point).xz().distance(point)
    }

    pub fn contains(&self, point: Vec2) -> bool {
        self.distance(point) < 1e-3
    }

    pub fn height_above(&self, point: Vec3) -> f32 {
        point.y - self.below(point).y
    }

    /// The edges of each level and each hole.
    pub fn outline(&self) -> Vec<[Vec3; 2]> {
        let edges_of = |&Triangle3d { vertices: [a, b, c] }: &Triangle3d| [[a, b], [b, c], [c, a]];
        let edges: Vec<[Vec3; 2]> = self.triangles.iter().flat_map(edges_of).collect();
        edges.iter().copied().filter(|&[from, to]| !edges.contains(&[to, from])).collect()
    }

    /// Those edges of the outline that have no floor beyond them.
    pub fn outer_edges(&self) -> Vec<[Vec3; 2]> {
        let is_outer = |[from, to]: &[Vec3; 2]| {
            let (middle, across) =
                (from.midpoint(*to).xz(), (to - from).xz().perp().normalize_or_zero() * 0.05);
            !(self.contains(middle + across) && self.contains(middle - across))
        };
        self.outline().into_iter().filter(is_outer).collect()
    }
}
