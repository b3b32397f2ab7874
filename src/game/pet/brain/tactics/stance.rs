//! Finds where the dragon can be in order to take an item, or to be near a point.

use std::{cell::LazyCell, f32::consts::TAU};

use bevy::prelude::*;

use super::sightlines;
use crate::{
    base::geometry::{at_height, closest_on_segment, heading, off_storey},
    game::{
        items::Chest,
        pet::brain::senses::{Senses, Whereabouts},
    },
    world::{
        baked_home::{BakedHome, Destination, FloorSpot},
        nav::Island,
    },
};

/// The horizontal distance from the dragon's feet to an item that it can comfortably take.
pub const PICKUP_DISTANCE_M: f32 = 0.2;
/// To show something, it stands this far beyond that, and this far to one side.
const BESIDE_THING_M: Vec2 = vec2(0.1, 0.33);
/// The horizontal distance from the dragon's feet to an item that it must stretch for.
const STRETCH_M: f32 = 0.29;
/// How far below the dragon the search for a landing surface goes.
const LONGEST_FALL_M: f32 = 3.0;
/// The heights of an item above a hovering dragon's feet that are tried, most comfortable first.
const HOVER_HEIGHTS_M: [f32; 7] = [0.16, 0.08, 0.24, 0.0, 0.3, -0.07, -0.13];
/// The horizontal distances from an item at which hovering is tried, in order.
const HOVER_DISTANCES_M: [f32; 5] = [PICKUP_DISTANCE_M, STRETCH_M, 0.245, 0.15, 0.08];

/// The best distance along the floor from the player at which to be watched.
const WATCHED_FROM_M: f32 = 1.0;
/// The distances along the gaze at which the dragon hovers when no surface is in view, in order.
const HOVERING_IN_VIEW_M: [f32; 3] = [0.9, 0.7, 0.5];

/// An idle dragon stands at least this far from a toy.
const OFF_THE_TOYS_M: f32 = 0.24;
/// A friend stands at least this far from the nest.
const OFF_THE_NEST_M: f32 = 0.55;

/// The most candidates whose way into the air one search looks for.
const MOST_TRIED: usize = 64;
/// How many places in view are compared for whether a friend is in line with them.
const MOST_SEEN: usize = 24;
/// How many batches, and so steps, a whole search of the air takes.
pub const AIR_BATCHES: usize = 2 + HOVER_HEIGHTS_M.len() * HOVER_DISTANCES_M.len();

/// A place to stand on the dragon's own island, on its side of the item if possible.
pub fn on_foot(senses: &Senses, item: Vec3, avoid: &[Vec3]) -> Option<Destination> {
    on_floor(senses, item, senses.body.floor_island()?)
        .find(|&destination| suits(senses, destination, item, avoid))
}

/// A place to fly to, from one batch of candidates. Trying them all takes too long for one step.
/// The floor comes first, then perches, and then each ring of places to hover.
pub fn by_air(senses: &Senses, item: Vec3, avoid: &[Vec3], batch: usize) -> Option<Destination> {
    let (BakedHome { solid, nav, air, .. }, body) = (senses.baked_home, senses.body);
    let is_good = |&destination: &Destination| suits(senses, destination, item, avoid);
    match batch.checked_sub(2) {
        None if batch == 0 => first_reachable(
            senses,
            on_floor(senses, item, nav.nearest(item).island).filter(is_good),
        ),
        None => {
            let perches = [PICKUP_DISTANCE_M, STRETCH_M]
                .into_iter()
                .flat_map(|radius| ring(senses, item.xz(), body.stretch(radius), 12))
                .filter_map(|point| {
                    Destination::perch_below(
                        solid,
                        body.physique,
                        at_height(point, item.y + 0.12),
                        0.4,
                    )
                });
            first_reachable(senses, perches.filter(is_good))
        }
        Some(index) => {
            let radius = HOVER_DISTANCES_M[index / HOVER_HEIGHTS_M.len()];
            let height = item.y - body.scaled(HOVER_HEIGHTS_M[index % HOVER_HEIGHTS_M.len()]);
            let hovers = ring(senses, item.xz(), body.stretch(radius), 24)
                .map(|point| at_height(point, height))
                .filter(|&feet| {
                    air.may_fit(feet + body.physique.middle()) && is_good(&Destination::Hover(feet))
                })
                .filter_map(|feet| Destination::hover_at(solid, body.physique, feet));
            first_reachable(senses, hovers)
        }
    }
}

/// The surface under the dragon, or else the nearest floor.
pub fn landing(senses: &Senses) -> Option<Destination> {
    let BakedHome { solid, nav, .. } = senses.baked_home;
    let (here, middle) = (senses.body.xz(), senses.body.middle());
    let below = [0.0, 0.12, 0.25]
        .into_iter()
        .flat_map(|radius| ring(senses, here, radius, if radius == 0.0 { 1 } else { 8 }))
        .filter_map(|point| {
            let ground = solid.below(at_height(point, middle.y), LONGEST_FALL_M)?.point;
            let floor = nav.nearest(at_height(point, middle.y));
            if floor.point.distance(ground) < 0.1 {
                Some(Destination::Ground(floor))
            } else {
                Destination::perch_below(
                    solid,
                    senses.body.physique,
                    at_height(point, middle.y),
                    LONGEST_FALL_M,
                )
            }
        });
    first_reachable(senses, below.filter(|place| is_off_the_toys(senses, place.point())))
        .or_else(|| nearest_floor(senses, middle, f32::MAX, |spot| !spot.covered))
}

/// A place where the player would see the dragon: the floor, else furniture, else the air.
pub fn in_view(senses: &Senses) -> Option<Destination> {
    let (head, spots) = (senses.player.head, senses.spots_by_player());
    let floor =
        spots.floor.iter().filter(|spot| !spot.covered).map(|spot| Destination::Ground(spot.place));
    let mut places: Vec<Destination> =
        floor.chain(spots.perches.iter().copied().map(Destination::Perch)).collect();
    places.retain(|place| {
        senses.is_in_field_of_view(place.point()) && is_unclaimed(senses, place.xz())
    });
    places.retain(|place| is_off_the_toys(senses, place.point()));
    let best = senses.player.feet() + heading(senses.player.yaw()) * WATCHED_FROM_M;
    places.sort_by(|a, b| a.xz().distance_squared(best).total_cmp(&b.xz().distance_squared(best)));
    let (solid, physique) = (&senses.baked_home.solid, senses.body.physique);
    let hovers = HOVERING_IN_VIEW_M
        .into_iter()
        .map(|distance| head.translation + head.forward() * distance - physique.middle())
        .filter(|&feet| senses.is_in_field_of_view(feet))
        .filter_map(|feet| Destination::hover_at(solid, physique, feet));
    let places = places.into_iter().take(MOST_TRIED).chain(hovers);
    let seen = Vec::from_iter(
        places.filter(|place| senses.has_line_of_sight(place.point())).take(MOST_SEEN),
    );
    let (apart, in_line): (Vec<_>, Vec<_>) = seen.into_iter().partition(|place| {
        let face = senses.body.face_at(place.point(), senses.player.feet());
        !sightlines::is_behind_a_friend(senses, face) && !sightlines::hides_a_friend(senses, face)
    });
    first_reachable(senses, apart.into_iter().chain(in_line))
}

/// The nearest spot to `point` in its room that is `within` a distance, that `suits`, and that the
/// dragon can get to.
pub fn nearest_floor(
    senses: &Senses,
    point: Vec3,
    within: f32,
    suits: impl Fn(&FloorSpot) -> bool,
) -> Option<Destination> {
    let distance =
        |spot: &FloorSpot| spot.point.xz().distance(point.xz()) + off_storey(spot.point.y, point);
    let all = senses.baked_home.spots_near(point).floor.iter().map(|spot| (distance(spot), spot));
    let mut spots: Vec<_> = all.filter(|(distance, _)| *distance < within).collect();
    spots.sort_by(|a, b| a.0.total_cmp(&b.0));
    let suitable = spots.into_iter().filter(|(_, spot)| suits(spot));
    first_reachable(senses, suitable.map(|(_, spot)| Destination::Ground(spot.place)))
}

/// The first of these that nobody is standing in, and that the dragon can fly to.
pub fn first_reachable(
    senses: &Senses,
    destinations: impl Iterator<Item = Destination>,
) -> Option<Destination> {
    let (solid, air) = (&senses.baked_home.solid, &senses.baked_home.air);
    let region = LazyCell::new(|| air.region_at(solid, senses.body.middle()));
    let clear = destinations.filter(|&destination| {
        is_clear_of_player(senses, destination.point()) && is_vacant(senses, destination)
    });
    clear.take(MOST_TRIED).find(|destination| {
        region.is_some_and(|region| {
            air.reaches(solid, region, destination.feet(solid) + senses.body.physique.middle())
        })
    })
}

/// Points on a circle, from the dragon's side of it round to the far side.
pub fn ring(
    senses: &Senses,
    centre: Vec2,
    radius: f32,
    count: u8,
) -> impl Iterator<Item = Vec2> + use<> {
    let this_side = (senses.body.xz() - centre).normalize_or(-heading(senses.body.yaw));
    (1..=count).map(move |index| {
        let turn = f32::from(index / 2) * if index % 2 == 0 { 1.0 } else { -1.0 };
        centre + Vec2::from_angle(turn * TAU / f32::from(count)).rotate(this_side) * radius
    })
}

pub fn is_clear_of_player(senses: &Senses, feet: Vec3) -> bool {
    feet.xz().distance(senses.player.feet()) > senses.tuning.movement.avoid_player_m + 0.005
        || !senses.player.is_level_with(feet.y)
}

/// Whether no other dragon is there.
pub fn is_vacant(senses: &Senses, destination: Destination) -> bool {
    let feet = destination.point();
    senses.peers().all(|peer| {
        peer.body.position().distance(feet) > senses.mean_physique_with(peer).least_gap() + 0.02
    })
}

pub fn is_clear_of_chest(senses: &Senses, point: Vec2) -> bool {
    let room = Chest::RADIUS_M + senses.body.physique.walking_radius();
    senses.chest.pose().is_none_or(|chest| chest.translation.xz().distance(point) > room)
}

/// Whether neither the chest nor another dragon is at all near there, or on its way.
pub fn is_unclaimed(senses: &Senses, point: Vec2) -> bool {
    is_clear_of_chest(senses, point)
        && senses.peers().all(|peer| {
            let mut claims = [Some(peer.body.xz()), peer.goal].into_iter().flatten();
            claims.all(|claim| claim.distance(point) > senses.mean_physique_with(peer).elbow_room())
        })
}

/// Whether a dragon on the floor stands in the straight way there.
pub fn is_behind_a_friend(senses: &Senses, point: Vec2) -> bool {
    let here = senses.body.xz();
    senses.peers().filter(|peer| peer.body.is_on_floor()).any(|peer| {
        let nearest = closest_on_segment(here, point, peer.body.xz());
        (point - here).dot(peer.body.xz() - here) > 0.0
            && nearest.distance(peer.body.xz()) < senses.mean_physique_with(peer).least_gap()
    })
}

/// Whether a dragon that stood there would leave the toys and the food free to be seen and taken.
pub fn is_off_the_toys(senses: &Senses, feet: Vec3) -> bool {
    senses.items.iter().all(|item| {
        item.whereabouts != Whereabouts::Loose
            || item.id.kind.spec().is_nest()
            || item.position.distance(feet) > senses.body.stretch(OFF_THE_TOYS_M)
    })
}

/// Whether a friend that stood there would leave the nest free for the dragon that owns it.
pub fn is_off_the_nest(senses: &Senses, point: Vec2) -> bool {
    senses.nest().is_none_or(|nest| nest.position.xz().distance(point) > OFF_THE_NEST_M)
}

fn on_floor<'a>(
    senses: &'a Senses,
    item: Vec3,
    island: Island,
) -> impl Iterator<Item = Destination> + 'a {
    let nav = &senses.baked_home.nav;
    let nearest = nav.nearest_on(island, item);
    // Most of a chase is spent with the item plainly out of reach.
    let in_range = nearest.xz().distance(item.xz()) <= senses.body.stretch(0.4)
        && (item.y - nearest.point.y).abs() <= senses.body.scaled(0.5);
    let round = [senses.body.scaled(PICKUP_DISTANCE_M), senses.body.stretch(STRETCH_M)]
        .into_iter()
        .flat_map(move |radius| ring(senses, item.xz(), radius, 12));
    let places =
        round.map(move |point| nav.nearest_on(island, at_height(point, item.y))).chain([nearest]);
    places.take(if in_range { usize::MAX } else { 0 }).map(Destination::Ground)
}

pub fn suits(senses: &Senses, destination: Destination, item: Vec3, avoid: &[Vec3]) -> bool {
    let feet = destination.feet(&senses.baked_home.solid);
    // Reaching for the item's centre leaves a margin for stopping a little off the stance.
    is_clear_of_player(senses, feet)
        && is_vacant(senses, destination)
        && avoid.iter().all(|failed| failed.distance(feet) > 0.12)
        && senses.body.could_reach(senses.baked_home, feet, item, 0.0)
}

/// The floor next to something that the dragon wants the player to see.
pub fn beside(senses: &Senses, thing: Vec3) -> Option<Destination> {
    let away = (thing.xz() - senses.player.feet()).normalize_or_zero();
    let wanted = thing + at_height(away.rotate(BESIDE_THING_M), senses.body.physique.middle().y);
    nearest_floor(senses, wanted, 2.0 * BESIDE_THING_M.y, |spot| {
        spot.point.distance(thing) > 0.8 * BESIDE_THING_M.y && is_unclaimed(senses, spot.point.xz())
    })
}

/// A point to face that is less than half way round from the player to this, so that they still see its face.
pub fn half_turn_to(senses: &Senses, point: Vec2) -> Vec2 {
    let here = senses.body.xz();
    let [to_player, to_point] =
        [senses.player.feet(), point].map(|at| (at - here).normalize_or_zero());
    here + 1.3 * to_player + to_point
}
