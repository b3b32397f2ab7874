//! Sniffs at a plant, a piece of furniture or the foot of a wall.

use std::ops::Range;

use rand::seq::IteratorRandom;

use super::{
    Pastime,
    liking::{if_at_ease, roaming},
    outing::{self, Outing},
};
use crate::game::pet::brain::prelude::*;

/// How long it lasts, at random.
const LASTS_S: Range<f32> = 3.2..6.4;
/// The odds that it goes to a plant, in a room that has one.
const PLANT_ODDS: f64 = 0.6;
/// The farthest from the middle of a thing that it stands.
const BY_M: f32 = 1.0;
/// The height of its nose.
const NOSE_M: f32 = 0.15;

pub const PASTIME: Pastime = Pastime {
    name: "sniffing",
    weight: |senses| {
        roaming(senses) * if_at_ease(senses, 0.3 + 0.7 * senses.dragon.personality.greedy)
    },
    again_after_s: 70.0,
    begin,
};

fn begin(senses: &Senses, rng: &mut GameRng) -> Option<Next> {
    let room = outing::players_room(senses);
    let plant = room.volumes.iter().filter(|volume| volume.label == Label::Plant).choose(rng);
    let (name, thing) = match plant.filter(|_| rng.random_bool(PLANT_ODDS)) {
        Some(plant) => ("sniffing_a_plant", plant.centre),
        None => (
            "sniffing",
            room.volumes
                .iter()
                .map(|volume| volume.centre)
                .chain(room.walls.iter().map(RoomSurface::middle))
                .choose(rng)?,
        ),
    };
    let place = outing::floor_by(senses, thing, BY_M)?;
    let subject = thing.with_y(place.point().y + NOSE_M);
    Some(Next::begin(Outing::to(
        name,
        Expression::Sniffing,
        rng.random_range(LASTS_S),
        place,
        Some(subject),
    )))
}
