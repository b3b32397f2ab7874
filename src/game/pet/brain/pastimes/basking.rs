//! Lies belly up under a lamp, or else in the light of a window or the open.

use std::ops::Range;

use rand::seq::IteratorRandom;

use super::{
    Pastime,
    liking::{if_calm, roaming},
    outing::{self, Outing},
};
use crate::game::pet::brain::prelude::*;

/// How long it lasts, at random.
const LASTS_S: Range<f32> = 10.0..18.0;
/// The farthest from the light that it lies.
const LIT_M: f32 = 1.3;
/// The room that it needs to lie on its back.
const OPEN_M: f32 = 0.28;

pub const PASTIME: Pastime = Pastime {
    name: "basking",
    weight: |senses| if_calm(senses) * roaming(senses),
    again_after_s: 120.0,
    begin,
};

fn begin(senses: &Senses, rng: &mut GameRng) -> Option<Next> {
    let room = outing::players_room(senses);
    let lamps =
        room.volumes.iter().filter(|volume| volume.label == Label::Lamp).map(|lamp| lamp.centre);
    let windows = room
        .planes
        .iter()
        .filter(|plane| plane.label == Label::WindowFrame)
        .map(RoomSurface::middle);
    let light = lamps.choose(rng).or_else(|| windows.choose(rng));
    let is_open = |spot: &FloorSpot| {
        spot.openness > senses.body.scaled(OPEN_M)
            && spot.point.distance(senses.body.position()) > outing::A_WAY_OFF_M
            && stance::is_unclaimed(senses, spot.point.xz())
    };
    let near = |point: Vec3| {
        stance::nearest_floor(
            senses,
            senses.spots_by_player().nearest(point).point + senses.body.physique.middle(),
            LIT_M,
            is_open,
        )
    };
    let place = light.and_then(near).or_else(|| near(senses.body.middle()))?;
    Some(Next::begin(Outing::to(
        "basking",
        Expression::Basking,
        rng.random_range(LASTS_S),
        place,
        None,
    )))
}
