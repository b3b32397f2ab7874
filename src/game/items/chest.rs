//! The toy chest: its shape, and where each thing stands in it.

use std::{
    f32::consts::{FRAC_PI_2, PI},
    ops::Range,
};

use bevy::{
    math::bounding::{Aabb3d, IntersectsVolume, RayCast3d},
    prelude::*,
};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::{
    base::geometry::{at_height, inverse, pose_at},
    game::item_kinds::{ItemKind, ItemSpec, Site},
    world::solid::Solid,
};

/// Half of the chest's width and depth.
const HALF_M: Vec2 = vec2(0.25, 0.1);
/// From the least corner of the trunk to the greatest.
const TRUNK_M: Range<Vec3> = vec3(-HALF_M.x, 0.0, -HALF_M.y)..vec3(HALF_M.x, 0.11, HALF_M.y);
/// The same for the open lid.
const LID_M: Range<Vec3> = vec3(-HALF_M.x, 0.11, -0.12)..vec3(HALF_M.x, 0.26, -0.09);
/// The toys lean on the lid, so what lands on them rolls off at the front.
const TOP_NORMAL: Vec3 = vec3(0.0, 0.96, 0.28);
/// How far outside it an item is stopped, so that rounding does not let it in.
const CLEAR_M: f32 = 0.0005;
/// The height of the things in the chest.
const SLOT_HEIGHT_M: f32 = 0.115;
/// The distance from each of them to the next, unless there are too many for that.
const SLOT_SPACING_M: f32 = 0.078;
/// The room that a hat takes on the lid. Where there is less, the hats are shown smaller.
const PEG_M: f32 = 0.095;
/// How far a flat toy leans back on the lid.
const LEAN_RAD: f32 = 1.3;
/// The same for a rope.
const ROPE_LEAN_RAD: f32 = 1.8;
/// How uneven the ground under it may be.
const UNEVEN_M: f32 = 0.025;

/// There is no chest until it has something to hold. It opens towards its own +Z.
#[derive(Resource, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Chest(Option<(Vec3, f32)>);

impl Chest {
    /// The radius of a circle that holds it.
    pub const RADIUS_M: f32 = 0.26;

    pub(super) fn at(ground: Vec3, yaw: f32) -> Self {
        Self(Some((ground, yaw)))
    }

    pub fn pose(&self) -> Option<Transform> {
        let (ground, yaw) = self.0?;
        Some(pose_at(ground, yaw))
    }

    /// The middle of the things in it.
    pub(super) fn top(&self) -> Option<Vec3> {
        self.0.map(|(ground, _)| ground + Vec3::Y * SLOT_HEIGHT_M)
    }

    pub fn slot(&self, kind: ItemKind) -> Option<Transform> {
        let stored = || ItemKind::VARIANTS.iter().filter(|kind| kind.spec().site == Site::Chest);
        let place =
            stored().position(|&own| own == kind)? as f32 - (stored().count() - 1) as f32 / 2.0;
        // Each leans on the lid, and shows its face.
        let rotation = match kind.spec() {
            ItemSpec { edible: Some(_), .. } => Quat::from_rotation_z(FRAC_PI_2),
            spec if spec.tug_length().is_some() => Quat::from_rotation_x(ROPE_LEAN_RAD),
            _ => Quat::from_rotation_x(LEAN_RAD),
        };
        let spacing = SLOT_SPACING_M.min(2.0 * HALF_M.x / stored().count() as f32);
        let slot = Transform::from_xyz(place * spacing, SLOT_HEIGHT_M, 0.02);
        Some(self.pose()? * slot.with_rotation(rotation))
    }

    /// Where one of `count` hats stands, along the top of the lid.
    pub fn peg(&self, number: usize, count: usize) -> Option<Transform> {
        let spacing = PEG_M.min(2.0 * Self::RADIUS_M / count as f32);
        let across = (number as f32 - (count - 1) as f32 / 2.0) * spacing;
        let place = vec3(across, LID_M.end.y + 0.008, LID_M.start.z.midpoint(LID_M.end.z));
        // A hat's front is its -Z.
        Some(self.pose()? * pose_at(place, PI).with_scale(Vec3::splat(spacing / PEG_M)))
    }

    /// Whether something that is let go here falls in.
    pub fn is_under(&self, point: Vec3) -> bool {
        self.pose().map(|pose| inverse(pose) * point).is_some_and(|offset| {
            offset.xz().abs().cmplt(HALF_M).all() && (0.0..SLOT_HEIGHT_M).contains(&offset.y)
        })
    }

    /// Whether it is on the line of sight from the eyes to a point.
    pub fn hides(&self, eyes: Vec3, point: Vec3) -> bool {
        let Some(into_chest) = self.pose().map(inverse) else { return false };
        let Ok((way, length)) = Dir3::new_and_length(into_chest * point - into_chest * eyes) else {
            return false;
        };
        let ray = RayCast3d::new(into_chest * eyes, way, length);
        [TRUNK_M, LID_M]
            .iter()
            .any(|part| ray.intersects(&Aabb3d::from_min_max(part.start, part.end)))
    }

    /// Where the chest stops an item's step, and the normal there. What belongs in it can fall in.
    pub(super) fn stop(&self, spec: &ItemSpec, from: Vec3, to: Vec3) -> Option<(Vec3, Vec3)> {
        let pose = self.pose()?;
        let into_chest = inverse(pose);
        let (from, to) = (into_chest * from, into_chest * to);
        let step = Segment3d::new(from, to);
        let ray = RayCast3d::new(from, step.try_direction().ok()?, step.length());
        [TRUNK_M, LID_M].into_iter().find_map(|part| {
            let (least, most) = (part.start - spec.radius, part.end + spec.radius);
            let bounds = Aabb3d::from_min_max(least, most);
            // One that was let go inside may leave.
            let entered = ray.aabb_intersection_at(&bounds).filter(|&after| after > 0.0)?;
            let entry = from + *step.direction() * entered;
            let axis = (entry - least).min(most - entry).min_position();
            let outwards = Vec3::AXES[axis] * (from - to)[axis].signum();
            let stopped = to + outwards * ((entry - to).dot(outwards) + CLEAR_M);
            let is_top = outwards == Vec3::Y;
            let normal = if is_top { TOP_NORMAL } else { outwards };
            (!is_top || spec.site != Site::Chest).then(|| (pose * stopped, pose.rotation * normal))
        })
    }

    /// Whether it stands on even ground, and meets nothing.
    pub(super) fn fits(&self, solid: &Solid) -> bool {
        let Some((pose, middle)) = self.pose().zip(self.top()) else {
            return false;
        };
        let corners = [vec2(-1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(1.0, 1.0)];
        corners.into_iter().all(|corner| {
            let above = pose * at_height(corner * HALF_M, SLOT_HEIGHT_M);
            solid.is_clear(middle, above)
                && solid
                    .below(above, SLOT_HEIGHT_M + UNEVEN_M)
                    .is_some_and(|hit| hit.point.y < pose.translation.y + UNEVEN_M)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_hides_what_is_behind_it_but_not_what_is_over_or_before_it() {
        let (chest, eyes) = (Chest::at(Vec3::ZERO, 0.0), vec3(0.0, 0.2, 1.0));
        let points = [vec3(0.0, 0.2, -0.5), vec3(0.0, 0.5, -0.5), vec3(0.0, 0.1, 0.4)];
        assert_eq!(points.map(|point| chest.hides(eyes, point)), [true, false, false]);
    }
}
