//! Climbs into its nest, and treads the bedding down.

use std::ops::Range;

use super::{Pastime, liking::if_at_ease, outing::Outing};
use crate::game::pet::brain::prelude::*;

/// How long it lasts, at random.
const LASTS_S: Range<f32> = 6.0..10.0;

pub const PASTIME: Pastime = Pastime {
    name: "tending",
    weight: |senses| if_at_ease(senses, 0.7),
    again_after_s: 140.0,
    begin: |senses, rng| {
        let nest = in_the_nest(senses).filter(|nest| stance::is_unclaimed(senses, nest.xz()));
        let place = stance::first_reachable(senses, nest.into_iter())?;
        Some(Next::begin(Outing::to(
            "tending_its_nest",
            Expression::Kneading,
            rng.random_range(LASTS_S),
            place,
            None,
        )))
    },
};

pub fn in_the_nest(senses: &Senses) -> Option<Destination> {
    let (nest, BakedHome { solid, nav, .. }) = (senses.nest()?.position, senses.baked_home);
    let (floor, middle) = (nav.nearest(nest + Vec3::Y * 0.1), senses.body.physique.middle());
    if floor.point.distance(nest) < 0.1 {
        Some(Destination::Ground(floor))
    } else {
        Destination::perch_below(solid, senses.body.physique, nest + middle, 2.0 * middle.y)
    }
}

/// Runs one step of the way. Returns once that is over: whether there was a way in.
pub fn go_to_the_nest(
    walk: &mut Option<Walk>,
    senses: &Senses,
    intent: &mut Intent,
) -> Option<bool> {
    if walk.is_none() && senses.try_claim_search() {
        let Some(nest) = way_into_the_nest(senses) else {
            return Some(false);
        };
        *walk = Some(Walk::run_to(nest));
    }
    walk.as_mut()?.go(senses, intent).map(|_| true)
}

pub fn way_into_the_nest(senses: &Senses) -> Option<Destination> {
    stance::first_reachable(senses, in_the_nest(senses).into_iter())
}
