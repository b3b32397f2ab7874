//! The places where the dragon can be: on the floor, on furniture, or hovering.

use bevy::prelude::*;

use crate::{
    base::geometry::at_height,
    world::{nav::NavPoint, physique::Physique, solid::Solid},
};

/// How far out from the dragon's centre a perch must have ground, at size 1.
const FOOTPRINT_M: f32 = 0.075;
/// How much higher or lower than its centre a perch's ground may be.
const UNEVEN_M: f32 = 0.035;

/// Where a dragon can go and stay. Each point is between its feet.
#[derive(Debug, Clone, Copy)]
pub enum Destination {
    /// On the navmesh, where the dragon can walk.
    Ground(NavPoint),
    /// Standing on something. Where the navmesh reaches it, the dragon can walk there too.
    Perch(Vec3),
    Hover(Vec3),
}

impl Destination {
    /// A perch on the first surface within `depth` under `point`, if the dragon fits there.
    pub fn perch_below(solid: &Solid, physique: Physique, point: Vec3, depth: f32) -> Option<Self> {
        let feet = solid.below(point, depth)?.point;
        let is_level = || {
            [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter().all(|side| {
                let edge = feet + at_height(side * physique.scaled(FOOTPRINT_M), UNEVEN_M);
                solid.below(edge, 2.0 * UNEVEN_M).is_some()
            })
        };
        let has_headroom =
            || solid.is_clear(feet + Vec3::Y * 0.01, feet + Vec3::Y * physique.height());
        (fits(solid, physique, feet) && is_level() && has_headroom()).then_some(Self::Perch(feet))
    }

    pub fn hover_at(solid: &Solid, physique: Physique, feet: Vec3) -> Option<Self> {
        (fits(solid, physique, feet) && solid.is_clear(feet + physique.middle(), feet))
            .then_some(Self::Hover(feet))
    }

    pub fn feet(self, solid: &Solid) -> Vec3 {
        match self {
            Self::Ground(place) => place.footing(solid),
            Self::Perch(feet) | Self::Hover(feet) => feet,
        }
    }

    /// Within a few centimetres of [`Self::feet`], and cheaper, as it casts no ray.
    pub fn point(self) -> Vec3 {
        match self {
            Self::Ground(place) => place.point,
            Self::Perch(feet) | Self::Hover(feet) => feet,
        }
    }

    pub fn xz(self) -> Vec2 {
        self.point().xz()
    }
}

fn fits(solid: &Solid, physique: Physique, feet: Vec3) -> bool {
    solid.clearance(feet + physique.middle(), physique.flight_radius()) >= physique.flight_radius()
}
