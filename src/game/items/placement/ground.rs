//! Finds real ground at a remembered place, as no two scans of a room agree.

use crate::{base::geometry::ring, game::prelude::*, world::solid::Solid};

/// The radii of the rings on which ground is looked for.
const RINGS_M: [f32; 4] = [0.06, 0.12, 0.18, 0.24];
/// How many points of each ring are tried.
const RING_POINTS: u8 = 8;
/// Ground within this of the remembered height is the same ground.
const LEVEL_M: f32 = 0.06;
/// A new scan may have it this much higher or lower.
const DRIFT_M: f32 = 0.26;
/// How far round a point the ground must go on, and nothing stand.
const FOOTING_M: f32 = 0.02;

/// The nearest ground that a thing can lie on, if any is near enough to be the same place.
pub fn ground_near(baked_home: &BakedHome, wanted: Vec3) -> Option<Vec3> {
    let at = |offset: Vec2| {
        // From two heights, as there may be a shelf above.
        let grounds = [LEVEL_M, DRIFT_M].into_iter().filter_map(move |above| {
            baked_home.solid.below(wanted + at_height(offset, above), above + DRIFT_M)
        });
        grounds.map(|hit| hit.point).find(|&ground| is_usable(baked_home, ground, wanted.y))
    };
    let exact = at(Vec2::ZERO);
    exact.filter(|ground| (ground.y - wanted.y).abs() < LEVEL_M).or_else(|| {
        least_by(exact.into_iter().chain(rings().filter_map(at)), |ground| ground.distance(wanted))
    })
}

/// The nearest ground, on the same surface, where a thing of this radius does not jut over an edge.
pub fn in_from_the_edge(solid: &Solid, ground: Vec3, radius: f32) -> Option<Vec3> {
    let above = ground + Vec3::Y * LEVEL_M;
    let is_a_drop =
        |from: Vec3, to: Vec3| solid.is_clear(from, to) && solid.below(to, 3.0 * LEVEL_M).is_none();
    let offsets = [Vec2::ZERO].into_iter().chain(rings());
    let middle = offsets.map(|offset| above + at_height(offset, 0.0)).find(|&middle| {
        solid.is_clear(above, middle)
            && solid.below(middle, 2.0 * LEVEL_M).is_some()
            && !ring(radius, RING_POINTS).any(|rim| is_a_drop(middle, middle + at_height(rim, 0.0)))
    })?;
    solid.below(middle, 2.0 * LEVEL_M).map(|hit| hit.point)
}

fn rings() -> impl Iterator<Item = Vec2> {
    RINGS_M.into_iter().flat_map(|radius| ring(radius, RING_POINTS))
}

/// Whether a dragon can get at `point` from the room that it is in.
pub fn is_open(baked_home: &BakedHome, point: Vec3) -> bool {
    let BakedHome { home, air, solid, .. } = baked_home;
    home.contains(point)
        && baked_home.air_near(point).is_some_and(|region| air.reaches(solid, region, point))
}

fn is_usable(baked_home: &BakedHome, ground: Vec3, height: f32) -> bool {
    let (BakedHome { home, solid, .. }, above) = (baked_home, ground + Vec3::Y * LEVEL_M);
    let is_on_a_newcomer = ground.y > height + LEVEL_M
        && home.room_at(above).obstacles.iter().any(|block| block.contains(ground, FOOTING_M));
    let has_footing = || {
        [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].into_iter().all(|side| {
            let beside = above + side * FOOTING_M;
            solid.is_clear(above, beside) && solid.below(beside, 2.0 * LEVEL_M).is_some()
        })
    };
    let is_buried = || {
        solid.cast_from_inside(above, above.with_y(home.room_at(above).top)).is_some()
            && !is_open(baked_home, above)
    };
    home.contains(above) && !is_on_a_newcomer && has_footing() && !is_buried()
}
