//! Finds where the dragon can be in order to take an item, or to be near a point.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::{
    geometry::{at_height, heading},
    nav::{FLIGHT_MIDDLE, Island},
    pet::{Body, mind::Mind},
    playground::Station,
};

/// From its feet to an item that it can comfortably take, and to one that it must stretch for.
pub const PICKUP_DISTANCE_M: f32 = 0.2;
const STRETCH_M: f32 = 0.29;
/// How far above its feet a hovering dragon may have an item, from the most comfortable.
const HOVER_HEIGHTS_M: [f32; 7] = [0.16, 0.08, 0.24, 0.0, 0.3, -0.07, -0.13];

/// A place to stand on its own stretch of floor, on its own side of the item if possible.
pub fn on_foot(mind: &Mind, item: Vec3, avoid: &[Vec3]) -> Option<Station> {
    on_floor(mind, item, mind.body.island()?).find(|&station| suits(mind, station, item, avoid))
}

/// A place to fly to. It would rather stand than hover.
pub fn by_air(mind: &Mind, item: Vec3, avoid: &[Vec3]) -> Option<Station> {
    let solid = &mind.playground.solid;
    let floor = on_floor(mind, item, mind.playground.nav.nearest(item.xz()).island);
    let perches = [PICKUP_DISTANCE_M, STRETCH_M]
        .into_iter()
        .flat_map(|radius| ring(mind, item.xz(), radius, 12))
        .filter_map(|point| Station::perch_below(solid, at_height(point, item.y + 0.12), 0.4));
    let hovers = [PICKUP_DISTANCE_M, STRETCH_M, 0.245, 0.15, 0.08]
        .into_iter()
        .flat_map(|radius| HOVER_HEIGHTS_M.map(|height| (radius, height)))
        .flat_map(|(radius, height)| {
            ring(mind, item.xz(), radius, 24).map(move |point| at_height(point, item.y - height))
        })
        .filter(|&feet| Body::could_reach(mind.playground, feet, item, 0.0))
        .filter_map(|feet| Station::hover_at(solid, feet));
    first_in_range(
        mind,
        floor.chain(perches).chain(hovers).filter(|&station| suits(mind, station, item, avoid)),
    )
}

/// The first of these that is clear of the player and that it can fly to.
pub fn first_in_range(mind: &Mind, stations: impl Iterator<Item = Station>) -> Option<Station> {
    let (solid, air) = (&mind.playground.solid, &mind.playground.air);
    let region = air.region_at(solid, mind.body.middle())?;
    let mut clear = stations.filter(|station| is_clear_of_player(mind, station.xz()));
    clear.find(|station| air.reaches(solid, region, station.feet(solid) + FLIGHT_MIDDLE))
}

/// Points on a circle, from the dragon's side of it round to the far side.
pub fn ring(
    mind: &Mind,
    centre: Vec2,
    radius: f32,
    count: u8,
) -> impl Iterator<Item = Vec2> + use<> {
    let this_side = (mind.body.xz() - centre).normalize_or(-heading(mind.body.yaw));
    (1..=count).map(move |index| {
        let turn = f32::from(index / 2) * if index % 2 == 0 { 1.0 } else { -1.0 };
        centre + Vec2::from_angle(turn * TAU / f32::from(count)).rotate(this_side) * radius
    })
}

pub fn is_clear_of_player(mind: &Mind, point: Vec2) -> bool {
    point.distance(mind.player.feet()) > mind.tuning.movement.avoid_player_m + 0.005
}

fn on_floor<'a>(mind: &'a Mind, item: Vec3, island: Island) -> impl Iterator<Item = Station> + 'a {
    let nav = &mind.playground.nav;
    let nearest = nav.nearest_on(island, item.xz());
    // Most of a chase is spent with the item plainly out of reach.
    let in_range = nearest.xz().distance(item.xz()) <= 0.4 && item.y - nearest.point.y <= 0.5;
    let round = [PICKUP_DISTANCE_M, STRETCH_M]
        .into_iter()
        .flat_map(move |radius| ring(mind, item.xz(), radius, 12));
    let places = round.map(move |point| nav.nearest_on(island, point)).chain([nearest]);
    places.take(if in_range { usize::MAX } else { 0 }).map(Station::Floor)
}

fn suits(mind: &Mind, station: Station, item: Vec3, avoid: &[Vec3]) -> bool {
    let feet = station.feet(&mind.playground.solid);
    // Reaching for the item's centre leaves a margin for stopping a little off the stance.
    is_clear_of_player(mind, feet.xz())
        && avoid.iter().all(|failed| failed.distance(feet) > 0.12)
        && Body::could_reach(mind.playground, feet, item, 0.0)
}
