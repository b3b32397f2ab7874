//! Picks where two meet: anywhere on the way from one to the other.

use super::{TALK_M, TALKING_RANGE_M};
use crate::{
    game::pet::brain::{prelude::*, tactics::pairing},
    world::nav::{NavPoint, Route},
};

/// How many random pairs of spots are tried before the host goes all the way instead.
const TRIES: usize = 8;
/// Where a pair tries to stand side on, from the place that it wants: x is away from the player.
const SHIFTS_M: [Vec2; 4] = [Vec2::ZERO, vec2(0.1, 0.25), vec2(0.1, -0.25), vec2(0.3, 0.0)];
/// The least share of the way that the dragon comes to the player.
const LEAST_SHARE: f32 = 0.35;
/// The greatest share.
const MOST_SHARE: f32 = 0.65;
/// What a full bond adds to the share.
const BOND_SHARE: f32 = 0.3;

/// The host's spot and the guest's.
pub fn between(senses: &Senses, guest: DragonId, rng: &mut GameRng) -> Option<[Destination; 2]> {
    let route = route_to(senses, senses.peer(guest)?.body.middle())?;
    // A newcomer has landed in front of the player, and is welcomed there.
    let is_new = !senses.dragon.acquaintances.contains(&guest);
    if let Some(here) = is_new.then(|| side_on(senses, guest, senses.body.position())).flatten() {
        return Some(here);
    }
    let Some(slack) = Some(route.length() - TALK_M).filter(|slack| *slack > 0.0) else {
        return on_the_spot(senses, guest);
    };
    (0..TRIES).find_map(|_| {
        let along = rng.random_range(0.0..slack);
        let [own, other] =
            [place_on(senses, &route, along)?, place_on(senses, &route, along + TALK_M)?];
        side_on(senses, guest, own.point.midpoint(other.point))
            .or_else(|| if_they_suit(senses, guest, [own, other]))
    })
}

/// The same for two who are together already, and need only turn side on to the player.
pub fn on_the_spot(senses: &Senses, guest: DragonId) -> Option<[Destination; 2]> {
    side_on(senses, guest, senses.body.position().midpoint(senses.peer(guest)?.body.position()))
}

fn side_on(senses: &Senses, guest: DragonId, middle: Vec3) -> Option<[Destination; 2]> {
    let away = (middle.xz() - senses.player.feet()).normalize_or_zero();
    SHIFTS_M.into_iter().find_map(|shift| {
        let middle = middle + at_height(away.rotate(shift), 0.0);
        let mut places = pairing::either_side(senses, middle, TALK_M / 2.0);
        if_they_suit(senses, guest, [places.next()?, places.next()?])
    })
}

fn if_they_suit(
    senses: &Senses,
    guest: DragonId,
    places: [NavPoint; 2],
) -> Option<[Destination; 2]> {
    let physique = senses.body.physique;
    let is_free = |place: NavPoint| {
        let bystanders = senses.peers().filter(|peer| peer.id != guest).map(|peer| peer.body.xz());
        bystanders
            .chain([senses.player.feet()])
            .all(|point| point.distance(place.xz()) > physique.elbow_room())
    };
    let [own, other] = places.map(|place| place.point + physique.middle());
    let suits = own.xz().distance(other.xz()) > TALKING_RANGE_M.start + 0.05
        && places.into_iter().all(is_free)
        && senses.baked_home.solid.is_clear(own, other);
    suits.then_some(places.map(Destination::Ground))
}

pub fn towards_player(senses: &Senses, rng: &mut GameRng) -> Option<Destination> {
    let route = route_to(senses, senses.player.head.translation)?;
    let share = rng.random_range(LEAST_SHARE..MOST_SHARE) + BOND_SHARE * senses.dragon.bond;
    place_on(senses, &route, share * (route.length() - TALK_M).max(0.0)).map(Destination::Ground)
}

fn route_to(senses: &Senses, point: Vec3) -> Option<Route> {
    let (nav, here) = (&senses.baked_home.nav, senses.body.place);
    Some(
        nav.widen(
            &nav.route(here, nav.nearest_on(senses.body.floor_island()?, point), None)?,
            here,
        ),
    )
}

fn place_on(senses: &Senses, route: &Route, distance: f32) -> Option<NavPoint> {
    Some(senses.baked_home.nav.nearest_from(senses.body.place, route.point_at(distance)?))
}
