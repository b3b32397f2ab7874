//! Walks along the couch, the bed or the table that the dragon is on.

use rand::seq::IteratorRandom;

use super::{Pastime, liking::if_at_ease, wandering::Wandering};
use crate::game::pet::brain::prelude::*;

/// The weight of strolling among the pastimes, while the dragon is on furniture.
const WEIGHT: f64 = 2.5;
/// Keeps that weight in step with the other pastimes, once the dragon is at ease.
const AT_EASE_GAIN: f64 = 5.0;
/// The shortest stroll, and the least distance of its end from the player.
const SHORTEST_M: f32 = 0.5;

pub const PASTIME: Pastime = Pastime {
    name: "strolling",
    again_after_s: 0.0,
    weight: |senses| {
        if senses.body.support == Support::Furniture {
            WEIGHT * (1.0 + AT_EASE_GAIN * if_at_ease(senses, 1.0))
        } else {
            0.0
        }
    },
    begin,
};

fn begin(senses: &Senses, rng: &mut GameRng) -> Option<Next> {
    let BakedHome { nav, solid, .. } = senses.baked_home;
    let ends = nav.places_on(senses.body.place.island).filter(|place| {
        [senses.body.xz(), senses.player.feet()]
            .iter()
            .all(|other| other.distance(place.xz()) > SHORTEST_M)
            && stance::is_unclaimed(senses, place.xz())
            && (!senses.urges.is_newborn() || senses.is_in_field_of_view(place.point))
    });
    let end = ends.choose(rng)?.point + senses.body.physique.middle();
    let depth = 2.0 * senses.body.physique.middle().y;
    Destination::perch_below(solid, senses.body.physique, end, depth).map(|end| {
        Next::begin(Wandering {
            name: "strolling",
            priority: Priority::Leisure,
            walk: Walk::to(end),
        })
    })
}
