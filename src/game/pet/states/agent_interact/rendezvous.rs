//! Picks where two meet: anywhere on the way from one to the other.

use bevy::prelude::*;
use rand::RngExt;

use super::{TALK_M, TALKING_RANGE_M};
use crate::{
    game::pet::mind::Mind,
    world::{
        nav::{Place, Route},
        playground::Station,
    },
};

const TRIES: usize = 8;
/// The share of the way that it comes to a player, with no bond. A full one adds the last.
const PART_OF_THE_WAY: (f32, f32, f32) = (0.35, 0.65, 0.3);

/// The host's spot and the guest's.
pub fn between(mind: &mut Mind, guest: usize) -> Option<[Station; 2]> {
    let route = route_to(mind, mind.peer(guest)?.body.xz())?;
    let slack = Some(route.length() - TALK_M).filter(|slack| *slack > 0.0)?;
    (0..TRIES).find_map(|_| {
        let along = mind.rng.random_range(0.0..slack);
        let [own, other] =
            [place_on(mind, &route, along)?, place_on(mind, &route, along + TALK_M)?];
        let is_free = |place: Place| {
            let bystanders =
                mind.peers().filter(|peer| peer.index != guest).map(|peer| peer.body.xz());
            bystanders
                .chain([mind.player.feet()])
                .all(|point| point.distance(place.xz()) > mind.body.physique.elbow_room())
        };
        let in_sight = mind.playground.solid.is_clear(
            own.point + mind.body.physique.middle(),
            other.point + mind.body.physique.middle(),
        );
        let suits = own.xz().distance(other.xz()) > TALKING_RANGE_M.start + 0.05
            && is_free(own)
            && is_free(other)
            && in_sight;
        suits.then_some([own, other].map(Station::Floor))
    })
}

pub fn towards_player(mind: &mut Mind) -> Option<Station> {
    let route = route_to(mind, mind.player.feet())?;
    let share = mind.rng.random_range(PART_OF_THE_WAY.0..PART_OF_THE_WAY.1)
        + PART_OF_THE_WAY.2 * mind.dragon.bond;
    place_on(mind, &route, share * (route.length() - TALK_M).max(0.0)).map(Station::Floor)
}

fn route_to(mind: &Mind, point: Vec2) -> Option<Route> {
    let (nav, here) = (&mind.playground.nav, mind.body.place);
    Some(nav.widen(&nav.route(here, nav.nearest_on(mind.body.island()?, point), None)?, here))
}

fn place_on(mind: &Mind, route: &Route, distance: f32) -> Option<Place> {
    Some(mind.playground.nav.nearest_on(mind.body.island()?, route.point_at(distance)?))
}
