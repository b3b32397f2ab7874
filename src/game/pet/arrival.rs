//! Where the dragon is when it arrives, when the room changes around it, and when it is cut off.

use bevy::prelude::*;

use super::{
    body::{Body, Support},
    brain::Behaviour,
    identity::Pet,
    motion::{Flight, Navigator},
};
use crate::{
    base::{
        geometry::{heading, least_by, yaw_of},
        step::STEP,
    },
    game::{
        events::{GameEvent, PetEvent},
        items::Item,
    },
    input::Tracking,
    world::playground::{FloorSpot, Playground, Station},
};

/// The ideal distance in front of the player for a dragon to appear at.
const INTRODUCTION_M: f32 = 1.4;
/// The dragon stays put in a new room that has walkable floor this near its feet.
const SAME_PLACE_M: f32 = 0.02;
/// The farthest that an enclosed dragon flies through obstacles to reach open air.
const LONGEST_ESCAPE_M: f32 = 1.2;
/// The time between checks that the dragon has a route to the player.
const CHECK_EVERY_S: f32 = 0.5;
/// After this many failed checks in a row, the dragon reappears by the player.
const CUT_OFF_CHECKS: u8 = 6;
/// A new room's floor within this height of the dragon's feet is the floor that it was on.
const SAME_FLOOR_M: f32 = 0.2;
/// A new room's surface within this distance of the dragon's feet is the perch that it was on.
const SAME_PERCH_M: f32 = 0.02;

// A spot to appear at costs its distance from the ideal one, in metres, adjusted by these.
/// A spot's openness is taken off its cost, up to this much.
const OPENNESS_WORTH_M: f32 = 0.4;
/// The cost of a spot under furniture.
const COVERED_COST_M: f32 = 1.0;
/// The cost of a spot within [`BY_PLAYER_M`] of the player or [`BY_OTHERS_M`] of anything else.
const CROWDED_COST_M: f32 = 2.0;
/// A spot this near the player is crowded.
const BY_PLAYER_M: f32 = 0.6;
/// A spot this near a dragon or an item is crowded.
const BY_OTHERS_M: f32 = 0.45;
/// Multiplies the square root of an overlap with a dragon or an item, so a slight one costs much.
const OVERLAP_COST: f32 = 20.0;

/// Counts how long a dragon has had no way to the player.
#[derive(Component, Clone, Default, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct CutOff {
    check_in: f32,
    checks: u8,
}

pub fn move_to_new_room(
    playground: Res<Playground>,
    tracking: Res<Tracking>,
    items: Query<&Transform, With<Item>>,
    mut pets: Query<(&Pet, &mut Body, &mut Navigator, &mut Behaviour)>,
    mut events: MessageWriter<GameEvent>,
    mut was_plain: Local<bool>,
) {
    // The scan's walls still exist although a plain floor lacks them, so the dragon must move.
    let is_plain = playground.room.plain.is_some();
    let mut taken = taken_places(&items, pets.iter().map(|pet| pet.1));
    let left_the_scan = !std::mem::replace(&mut *was_plain, is_plain) && is_plain;
    for (pet, mut body, mut navigator, mut behaviour) in
        pets.iter_mut().sort_by_key::<&Pet, _>(|pet| pet.index)
    {
        *navigator = default();
        behaviour.adapt(&playground);
        if !body.is_held()
            && (left_the_scan || !carry_on(&playground, &tracking, &mut body, &mut navigator))
        {
            *body = before_the_player(&playground, &tracking, &taken);
            taken.push(body.position());
            events.write(GameEvent::Pet(pet.index, PetEvent::Relocated));
        }
    }
}

/// Keeps the dragon on its feet in a new room, or has it take off. Returns whether either worked.
fn carry_on(
    playground: &Playground,
    tracking: &Tracking,
    body: &mut Body,
    navigator: &mut Navigator,
) -> bool {
    let (solid, feet, middle) = (&playground.solid, body.position(), body.middle());
    body.place = playground.nav.nearest(body.xz());
    let floor = Station::Floor(body.place).feet(solid);
    if body.support == Support::Floor
        && floor.xz().distance(feet.xz()) < SAME_PLACE_M
        && (floor.y - feet.y).abs() < SAME_FLOOR_M
    {
        return true;
    }
    if playground.air_near(tracking.feet()).is_none() || !playground.room.floor.contains(feet.xz())
    {
        return false;
    }
    if body.support == Support::Perch
        && solid
            .below(middle, body.physique.middle().y + SAME_PERCH_M)
            .is_some_and(|hit| hit.point.distance(feet) < SAME_PERCH_M)
    {
        return true;
    }
    body.take_off_from(feet);
    escape_if_enclosed(playground, tracking, body, navigator)
}

/// Flies an enclosed dragon out to open air. Returns false if there is no way out.
pub fn escape_if_enclosed(
    playground: &Playground,
    tracking: &Tracking,
    body: &Body,
    navigator: &mut Navigator,
) -> bool {
    let (solid, air, middle) = (&playground.solid, &playground.air, body.middle());
    let radius = body.physique.flight_radius();
    let Some(region) = playground.air_near(tracking.feet()) else {
        return false;
    };
    if solid.clearance(middle, radius) < radius || !air.reaches(solid, region, middle) {
        let open = air.nearest_in(region, middle, LONGEST_ESCAPE_M);
        navigator.flight = open.map(|open| Flight::escape(body, open));
        return open.is_some();
    }
    true
}

pub fn rejoin_the_player(
    playground: Res<Playground>,
    tracking: Res<Tracking>,
    items: Query<&Transform, With<Item>>,
    mut pets: Query<(&Pet, &mut Body, &mut Navigator, &mut Behaviour, &mut CutOff)>,
    mut events: MessageWriter<GameEvent>,
) {
    let mut taken = taken_places(&items, pets.iter().map(|pet| pet.1));
    for (pet, mut body, mut navigator, mut behaviour, mut cut_off) in
        pets.iter_mut().sort_by_key::<&Pet, _>(|pet| pet.index)
    {
        cut_off.check_in -= STEP;
        if cut_off.check_in > 0.0 {
            continue;
        }
        let has_way = body.island() == Some(playground.spots.island_near(tracking.feet()))
            || playground.air_near(tracking.feet()).is_none_or(|region| {
                playground.air.reaches(&playground.solid, region, body.middle())
            })
            || body.speed != 0.0
            || body.is_held();
        *cut_off = CutOff {
            check_in: CHECK_EVERY_S,
            checks: if has_way { 0 } else { cut_off.checks + 1 },
        };
        if cut_off.checks >= CUT_OFF_CHECKS {
            (*body, *navigator, *cut_off) =
                (before_the_player(&playground, &tracking, &taken), default(), default());
            taken.push(body.position());
            behaviour.adapt(&playground);
            events.write(GameEvent::Pet(pet.index, PetEvent::Relocated));
        }
    }
}

fn taken_places<'a>(
    items: &Query<&Transform, With<Item>>,
    bodies: impl Iterator<Item = &'a Body>,
) -> Vec<Vec3> {
    items.iter().map(|item| item.translation).chain(bodies.map(Body::position)).collect()
}

pub fn before_the_player(playground: &Playground, tracking: &Tracking, taken: &[Vec3]) -> Body {
    let feet = tracking.feet();
    let wanted = feet + heading(tracking.yaw()) * INTRODUCTION_M;
    let island = playground.spots.island_near(feet);
    let cost = |spot: &&FloorSpot| {
        let point = spot.point.xz();
        let gap = taken.iter().map(|other| other.xz().distance(point)).fold(f32::MAX, f32::min);
        let crowded = point.distance(feet) < BY_PLAYER_M || gap < BY_OTHERS_M;
        point.distance(wanted) - spot.openness.min(OPENNESS_WORTH_M)
            + CROWDED_COST_M * f32::from(crowded)
            + OVERLAP_COST * (playground.physique.least_gap() - gap).max(0.0).sqrt()
            + COVERED_COST_M * f32::from(spot.covered)
    };
    let spots = playground.spots.floor.iter().filter(|spot| spot.place.island == island);
    let spot = least_by(spots, cost).expect("the island was found by one of its spots");
    Body::standing_at(playground.physique, spot.place, spot.point.y, yaw_of(feet - spot.point.xz()))
}
