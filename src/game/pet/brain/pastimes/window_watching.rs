//! Sits up at a window, and watches the world go by. A picture or a screen will do as well.

use std::ops::Range;

use rand::seq::IteratorRandom;

use super::{
    Pastime,
    liking::{if_at_ease, roaming},
    outing::{self, Outing},
};
use crate::game::pet::brain::prelude::*;

/// How long it lasts, at random.
const LASTS_S: Range<f32> = 8.0..15.0;
/// The farthest from the window that it sits.
const BY_M: f32 = 1.2;

pub const PASTIME: Pastime = Pastime {
    name: "window_watching",
    weight: |senses| {
        roaming(senses)
            * if_at_ease(
                senses,
                senses.dragon.personality.clever.max(1.0 - senses.dragon.personality.lively),
            )
    },
    again_after_s: 110.0,
    begin,
};

fn begin(senses: &Senses, rng: &mut GameRng) -> Option<Next> {
    let (name, place, sight) = seat(senses, rng)?;
    Some(Next::begin(Outing::to(
        name,
        Expression::Gazing,
        rng.random_range(LASTS_S),
        place,
        Some(sight),
    )))
}

/// The pastime's name, where the dragon sits, and what it looks at.
pub fn seat(senses: &Senses, rng: &mut GameRng) -> Option<(&'static str, Destination, Vec3)> {
    let room = outing::players_room(senses);
    let mut flat = |label| {
        room.planes.iter().filter(|plane| plane.label == label).map(RoomSurface::middle).choose(rng)
    };
    let screen = || {
        room.volumes.iter().find(|volume| volume.label == Label::Screen).map(|screen| screen.centre)
    };
    let (name, sight) = match flat(Label::WindowFrame) {
        Some(window) => ("watching_at_the_window", window),
        None => ("staring_at_a_picture", flat(Label::WallArt).or_else(screen)?),
    };
    let perches = senses.spots_by_player().perches.iter().filter(|perch| {
        (0.3..BY_M).contains(&perch.xz().distance(sight.xz()))
            && stance::is_unclaimed(senses, perch.xz())
    });
    let sill =
        least_by(perches, |perch| perch.distance(sight)).map(|&perch| Destination::Perch(perch));
    let place = stance::first_reachable(senses, sill.into_iter())
        .or_else(|| outing::floor_by(senses, sight, BY_M))?;
    Some((name, place, sight))
}
