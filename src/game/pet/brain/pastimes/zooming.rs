//! Races about the room, and then flops down to pant.

use std::ops::Range;

use super::{
    Pastime,
    liking::{if_frisky, roaming},
};
use crate::game::pet::brain::prelude::*;

/// How many dashes it makes, at random.
const DASHES: Range<u8> = 3..7;
/// The shortest dash.
const SHORTEST_M: f32 = 0.7;
/// How many random spots are drawn for each dash.
const PICKS: usize = 12;
/// How long it pants.
const PANTING_S: f32 = 3.6;

pub const PASTIME: Pastime = Pastime {
    name: "zooming",
    weight: |senses| if_frisky(senses) * roaming(senses),
    again_after_s: 100.0,
    begin: |_, rng| {
        Some(Next::begin(Zooming {
            walk: None,
            dashes_left: rng.random_range(DASHES),
            panted_for: 0.0,
        }))
    },
};

#[derive(Debug)]
struct Zooming {
    walk: Option<Walk>,
    dashes_left: u8,
    panted_for: f32,
}

/// Open floor on the dragon's island, in the player's room, and some way off.
pub fn somewhere_open(senses: &Senses, rng: &mut GameRng) -> Option<Destination> {
    let floor = &senses.spots_by_player().floor;
    let mut picks = (0..PICKS).map(|_| &floor[rng.random_range(0..floor.len())]);
    let suits = |spot: &&FloorSpot| {
        let is_apart = [senses.body.xz(), senses.player.feet()]
            .iter()
            .all(|other| other.distance(spot.point.xz()) > SHORTEST_M);
        is_apart
            && !spot.covered
            && Some(spot.place.island) == senses.body.floor_island()
            && stance::is_unclaimed(senses, spot.point.xz())
    };
    picks.find(suits).map(|spot| Destination::Ground(spot.place))
}

impl Activity for Zooming {
    fn name(&self) -> &'static str {
        "racing_about"
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Pastime)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, rng: &mut GameRng) -> Option<Next> {
        Walk::keep_going(&mut self.walk, senses, &mut requests.intent);
        if self.walk.is_none() && self.dashes_left > 0 {
            (self.walk, self.dashes_left) =
                (somewhere_open(senses, rng).map(Walk::run_to), self.dashes_left - 1);
        } else if self.walk.is_none() {
            requests.face_player(senses.player);
            requests.intent.look.expression = Expression::Panting;
            self.panted_for += STEP;
        }
        (self.panted_for > PANTING_S).then_some(Next::Pause { still_for: 1.0 })
    }

    fn adapt(&mut self, baked_home: &BakedHome) {
        self.walk.iter_mut().for_each(|walk| walk.adapt(baked_home));
    }
}
