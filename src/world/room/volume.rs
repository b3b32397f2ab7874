//! A labelled box: a piece of furniture, or an opening to cut out of a room.

use std::ops::Range;

use bevy::{math::Affine3A, prelude::*};

use super::Label;
use crate::base::geometry::{
    area_vector, at_height, clip, corners, fan, footprint, least_by, overlap, yaw_of,
};

/// The most edges that are tried for the direction of a box round some triangles.
const MOST_DIRECTIONS: usize = 96;

/// A labelled box, with its own +Y up.
#[derive(Debug, Clone, Copy)]
pub struct Volume {
    pub label: Label,
    pub centre: Vec3,
    pub rotation: Quat,
    pub size: Vec3,
}

impl Volume {
    /// The box between two corners in an anchor's frame, where +Z is up. `to_world` may mirror.
    pub fn from_anchor(label: Label, to_world: Affine3A, corner: Vec3, opposite: Vec3) -> Self {
        let axes = Mat3::from(to_world.matrix3);
        let scale = vec3(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length());
        let (across, up) = (axes.x_axis / scale.x, axes.z_axis / scale.z);
        Self {
            label,
            centre: to_world.transform_point3(corner.midpoint(opposite)),
            rotation: Quat::from_mat3(&Mat3::from_cols(across, up, across.cross(up))),
            size: ((opposite - corner).abs() * scale).xzy(),
        }
    }

    /// The smallest upright box that covers some triangles from above, between two heights.
    pub fn around(label: Label, triangles: &[Triangle3d], heights: Range<f32>) -> Option<Self> {
        let edges = triangles
            .iter()
            .flat_map(|&Triangle3d { vertices: [a, b, c] }| [b - a, c - b, a - c])
            .take(MOST_DIRECTIONS);
        let boxes = edges.map(|edge| {
            let rotation = Quat::from_rotation_y(yaw_of(edge.xz()));
            let area = footprint(corners(triangles).map(|corner| rotation.inverse() * corner));
            Self {
                label,
                centre: rotation * at_height(area.center(), heights.start.midpoint(heights.end)),
                rotation,
                size: at_height(area.size(), heights.end - heights.start),
            }
        });
        least_by(boxes, |volume| volume.size.x * volume.size.z)
    }

    pub fn footprint(&self) -> Rect {
        footprint([self.section(-1.0), self.section(1.0)].concat())
    }

    pub fn top(&self) -> f32 {
        self.point(Vec3::Y).y
    }

    pub fn is_under_or_over(&self, point: Vec2, margin: f32) -> bool {
        self.contains(at_height(point, self.centre.y), margin)
    }

    /// Cuts the box out of the triangles that `may_cut` accepts. Returns how many it has cut.
    pub fn cut_out_of(
        &self,
        triangles: &mut Vec<Triangle3d>,
        may_cut: impl Fn(&Triangle3d) -> bool,
    ) -> usize {
        let (near, mut rests, before) = (self.footprint(), Vec::new(), triangles.len());
        triangles.retain(|triangle| {
            let is_near = overlap(near, footprint(triangle.vertices)) && may_cut(triangle);
            let rest = if is_near { self.rest_of(triangle) } else { None };
            rest.map(|rest| rests.extend(rest)).is_none()
        });
        let cut = before - triangles.len();
        triangles.extend(rests);
        cut
    }

    /// The parts of a triangle outside the box. `None` if the box does not cut it.
    fn rest_of(&self, triangle: &Triangle3d) -> Option<Vec<Triangle3d>> {
        let (mut inside, mut rest) = (triangle.vertices.to_vec(), Vec::new());
        for axis in [Vec3::Z, Vec3::NEG_Z, Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y] {
            let (face, normal) = (self.point(axis), self.rotation * axis);
            let beyond = |point: Vec3| (point - face).dot(normal);
            rest.extend(fan(&clip(&inside, beyond)));
            inside = clip(&inside, |point| -beyond(point));
            if inside.len() < 3 {
                return None;
            }
        }
        rest.retain(|triangle| area_vector(triangle) != Vec3::ZERO);
        Some(rest)
    }

    /// The point at `offset` from the centre, where each face is at 1 or -1.
    pub fn point(&self, offset: Vec3) -> Vec3 {
        self.centre + self.rotation * (offset * self.size / 2.0)
    }

    pub fn contains(&self, point: Vec3, margin: f32) -> bool {
        (self.rotation.inverse() * (point - self.centre))
            .abs()
            .cmple(self.size / 2.0 + margin)
            .all()
    }

    /// The corners of a level cut through the box, from -1 at its bottom to 1 at its top.
    pub fn section(&self, level: f32) -> [Vec3; 4] {
        [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)]
            .map(|(x, z)| self.point(vec3(x, level, z)))
    }

    /// Its six faces, facing out.
    pub fn triangles(&self) -> impl Iterator<Item = Triangle3d> + use<> {
        let ([a, b, c, d], [e, f, g, h]) = (self.section(-1.0), self.section(1.0));
        [[e, f, g, h], [d, c, b, a], [a, b, f, e], [b, c, g, f], [c, d, h, g], [d, a, e, h]]
            .into_iter()
            .flat_map(|face| fan(&face))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_takes_just_the_area_that_is_in_the_box() {
        let rotation = Quat::from_rotation_y(0.7);
        let hole =
            Volume { label: Label::Other, centre: Vec3::X, rotation, size: vec3(1.0, 1.0, 0.5) };
        let room = Volume {
            centre: Vec3::Y * 2.0,
            rotation: Quat::IDENTITY,
            size: Vec3::splat(4.0),
            ..hole
        };
        let mut triangles: Vec<Triangle3d> = room.triangles().collect();
        assert_eq!(hole.cut_out_of(&mut triangles, |_| true), 1);
        let area: f32 = triangles.iter().map(|triangle| area_vector(triangle).length()).sum();
        assert!((area - 95.5).abs() < 1e-3, "{area}");
    }
}
