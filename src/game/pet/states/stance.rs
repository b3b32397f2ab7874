//! Finds where the dragon can be in order to take an item, or to be near a point.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::{
    base::geometry::{at_height, heading},
    game::pet::mind::Mind,
    world::{
        nav::Island,
        playground::{FloorSpot, Playground, Station},
    },
};

/// From its feet to an item that it can comfortably take, and to one that it must stretch for.
pub const PICKUP_DISTANCE_M: f32 = 0.2;
const STRETCH_M: f32 = 0.29;
const LONGEST_FALL_M: f32 = 3.0;
/// How far above its feet a hovering dragon may have an item, from the most comfortable.
const HOVER_HEIGHTS_M: [f32; 7] = [0.16, 0.08, 0.24, 0.0, 0.3, -0.07, -0.13];
const HOVER_DISTANCES_M: [f32; 5] = [PICKUP_DISTANCE_M, STRETCH_M, 0.245, 0.15, 0.08];
const RINGS_PER_BATCH: usize = 2;
pub const AIR_BATCHES: usize =
    (HOVER_HEIGHTS_M.len() * HOVER_DISTANCES_M.len()).div_ceil(RINGS_PER_BATCH);

/// A place to stand on its own stretch of floor, on its own side of the item if possible.
pub fn on_foot(mind: &Mind, item: Vec3, avoid: &[Vec3]) -> Option<Station> {
    on_floor(mind, item, mind.body.island()?).find(|&station| suits(mind, station, item, avoid))
}

/// A place to fly to, from one batch of candidates. Trying them all takes too long for one step.
/// The first batch has the places to stand, which it would rather do than hover.
pub fn by_air(mind: &Mind, item: Vec3, avoid: &[Vec3], batch: usize) -> Option<Station> {
    let solid = &mind.playground.solid;
    let standing = (batch == 0).then(|| {
        let perches = [PICKUP_DISTANCE_M, STRETCH_M]
            .into_iter()
            .flat_map(|radius| ring(mind, item.xz(), mind.body.scaled(radius), 12))
            .filter_map(|point| {
                Station::perch_below(
                    solid,
                    mind.body.physique,
                    at_height(point, item.y + 0.12),
                    0.4,
                )
            });
        on_floor(mind, item, mind.playground.nav.nearest(item.xz()).island).chain(perches)
    });
    let hovers = HOVER_DISTANCES_M
        .into_iter()
        .flat_map(|radius| {
            HOVER_HEIGHTS_M.map(|height| (mind.body.scaled(radius), mind.body.scaled(height)))
        })
        .skip(batch * RINGS_PER_BATCH)
        .take(RINGS_PER_BATCH)
        .flat_map(|(radius, height)| {
            ring(mind, item.xz(), radius, 24).map(move |point| at_height(point, item.y - height))
        })
        .filter(|&feet| mind.body.could_reach(mind.playground, feet, item, 0.0))
        .filter_map(|feet| Station::hover_at(solid, mind.body.physique, feet));
    first_in_range(
        mind,
        standing
            .into_iter()
            .flatten()
            .chain(hovers)
            .filter(|&station| suits(mind, station, item, avoid)),
    )
}

/// The surface under it, or else the nearest floor.
pub fn landing(mind: &Mind) -> Option<Station> {
    let Playground { solid, nav, spots, .. } = mind.playground;
    let (here, middle) = (mind.body.xz(), mind.body.middle());
    let below = [0.0, 0.12, 0.25]
        .into_iter()
        .flat_map(|radius| ring(mind, here, radius, if radius == 0.0 { 1 } else { 8 }))
        .filter_map(|point| {
            let ground = solid.below(at_height(point, middle.y), LONGEST_FALL_M)?.point;
            let floor = nav.nearest(point);
            if floor.point.distance(ground) < 0.1 {
                Some(Station::Floor(floor))
            } else {
                Station::perch_below(
                    solid,
                    mind.body.physique,
                    at_height(point, middle.y),
                    LONGEST_FALL_M,
                )
            }
        });
    first_in_range(mind, below)
        .or_else(|| nearest_floor(mind, spots.floor.iter().filter(|spot| !spot.covered), here))
}

/// Of these spots, the nearest to `point` that it can get to.
pub fn nearest_floor<'a>(
    mind: &Mind,
    spots: impl Iterator<Item = &'a FloorSpot>,
    point: Vec2,
) -> Option<Station> {
    let mut spots: Vec<_> = spots.collect();
    spots.sort_by_key(|spot| (spot.point.xz().distance(point) * 1000.0) as u32);
    first_in_range(mind, spots.into_iter().map(|spot| Station::Floor(spot.place)))
}

/// The first of these that is clear of everyone and that it can fly to.
pub fn first_in_range(mind: &Mind, stations: impl Iterator<Item = Station>) -> Option<Station> {
    let (solid, air) = (&mind.playground.solid, &mind.playground.air);
    let region = air.region_at(solid, mind.body.middle())?;
    let mut clear = stations
        .filter(|&station| is_clear_of_player(mind, station.xz()) && is_vacant(mind, station));
    clear.find(|station| {
        air.reaches(solid, region, station.feet(solid) + mind.body.physique.middle())
    })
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

/// Whether no other dragon is there.
pub fn is_vacant(mind: &Mind, station: Station) -> bool {
    let feet = match station {
        Station::Floor(place) => place.point,
        Station::Perch(feet) | Station::Hover(feet) => feet,
    };
    mind.peers()
        .all(|peer| peer.body.position().distance(feet) > mind.beside(peer).least_gap() + 0.02)
}

/// Whether no other dragon is at all near there, or on its way.
pub fn is_unclaimed(mind: &Mind, point: Vec2) -> bool {
    mind.peers().all(|peer| {
        let mut claims = [Some(peer.body.xz()), peer.goal].into_iter().flatten();
        claims.all(|claim| claim.distance(point) > mind.beside(peer).elbow_room())
    })
}

fn on_floor<'a>(mind: &'a Mind, item: Vec3, island: Island) -> impl Iterator<Item = Station> + 'a {
    let nav = &mind.playground.nav;
    let nearest = nav.nearest_on(island, item.xz());
    // Most of a chase is spent with the item plainly out of reach.
    let in_range = nearest.xz().distance(item.xz()) <= mind.body.scaled(0.4)
        && item.y - nearest.point.y <= mind.body.scaled(0.5);
    let round = [PICKUP_DISTANCE_M, STRETCH_M]
        .into_iter()
        .flat_map(move |radius| ring(mind, item.xz(), mind.body.scaled(radius), 12));
    let places = round.map(move |point| nav.nearest_on(island, point)).chain([nearest]);
    places.take(if in_range { usize::MAX } else { 0 }).map(Station::Floor)
}

fn suits(mind: &Mind, station: Station, item: Vec3, avoid: &[Vec3]) -> bool {
    let feet = station.feet(&mind.playground.solid);
    // Reaching for the item's centre leaves a margin for stopping a little off the stance.
    is_clear_of_player(mind, feet.xz())
        && is_vacant(mind, station)
        && avoid.iter().all(|failed| failed.distance(feet) > 0.12)
        && mind.body.could_reach(mind.playground, feet, item, 0.0)
}
