//! Where the dragon is when it arrives, when the room changes around it, and when it is cut off.

use bevy::prelude::*;

use super::{Behaviour, Body, Navigator, Pet, body::Support, flight::Flight};
use crate::{
    base::{
        geometry::{heading, least_by, yaw_of},
        step::STEP,
    },
    game::{
        events::{EventName, GameEvent},
        items::Item,
    },
    input::Tracking,
    world::playground::{FloorSpot, Playground, Station},
};

/// It appears about this far in front of the player.
const INTRODUCTION_M: f32 = 1.4;
/// It stays put in a new room if that has free floor this near its feet.
const SAME_PLACE_M: f32 = 0.02;
/// It makes its own way into the open if that is no farther than this.
const LONGEST_ESCAPE_M: f32 = 1.2;
/// It checks this often that it has a way to the player, and reappears after this many failures.
const CHECK_EVERY_S: f32 = 0.5;
const CUT_OFF_CHECKS: u8 = 6;

#[derive(Component, Default)]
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
    // The walls that it was behind are still there, although a plain floor does not have them.
    let is_plain = playground.room.plain.is_some();
    let mut taken = taken_places(&items, pets.iter().map(|pet| pet.1));
    let left_the_scan = !std::mem::replace(&mut *was_plain, is_plain) && is_plain;
    for (pet, mut body, mut navigator, mut behaviour) in &mut pets {
        *navigator = default();
        behaviour.forget_the_room();
        if !body.is_held()
            && (left_the_scan || !carry_on(&playground, &tracking, &mut body, &mut navigator))
        {
            *body = before_the_player(&playground, &tracking, &taken);
            taken.push(body.position());
            events.write(GameEvent::new(EventName::Relocated).by_pet(pet.index));
        }
    }
}

/// Finds its feet in a new room, or takes to the air. Returns whether it could.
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
        && (floor.y - feet.y).abs() < 0.2
    {
        return true;
    }
    if playground.air_near(tracking.feet()).is_none() || !playground.room.floor.contains(feet.xz())
    {
        return false;
    }
    if body.support == Support::Perch
        && solid
            .below(middle, body.physique.middle().y + 0.02)
            .is_some_and(|hit| hit.point.distance(feet) < 0.02)
    {
        return true;
    }
    body.take_off_from(feet);
    escape_if_enclosed(playground, tracking, body, navigator)
}

/// Makes for the open air if something has come to be round it. Returns whether all is well.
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
    for (pet, mut body, mut navigator, mut behaviour, mut cut_off) in &mut pets {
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
            behaviour.forget_the_room();
            events.write(GameEvent::new(EventName::Relocated).by_pet(pet.index));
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
        let crowded = point.distance(feet) < 0.6 || gap < 0.45;
        point.distance(wanted) - spot.openness.min(0.4)
            + 2.0 * f32::from(crowded)
            + 20.0 * (playground.physique.least_gap() - gap).max(0.0).sqrt()
            + f32::from(spot.covered)
    };
    let spots = playground.spots.floor.iter().filter(|spot| spot.place.island == island);
    let spot = least_by(spots, cost).expect("the island was found by one of its spots");
    Body::standing_at(playground.physique, spot.place, spot.point.y, yaw_of(feet - spot.point.xz()))
}
