//! Where the dragon is when it arrives, and when the room changes around it.

use super::{
    body::{Body, Support},
    brain::StateMachine,
    identity::Pet,
    motion::{Flight, Navigator},
    movement::Movement,
};
use crate::{
    game::{
        events::{GameEvent, PetEvent},
        items::{Chest, Item},
        prelude::*,
    },
    world::{baked_home::FloorSpot, physique::Physique},
};

/// The ideal distance in front of the player for a dragon to appear at.
const INTRODUCTION_M: f32 = 1.4;
/// The dragon stays put in a new room that has walkable floor this near its feet. More would be a jerk.
const SAME_PLACE_M: f32 = 0.004;
/// The farthest that an enclosed dragon flies through obstacles to reach open air.
const LONGEST_ESCAPE_M: f32 = 1.2;
/// A new room's floor within this height of the dragon's feet is the floor that it was on.
const SAME_FLOOR_M: f32 = 0.2;
/// A new room's surface within this distance of the dragon's feet is the perch that it was on.
const SAME_PERCH_M: f32 = 0.02;
/// Where a friend appears, from where it would stand: x is away from the player, and y is up. The
/// first that has room is taken.
const ENTRANCES_M: [Vec2; 4] = [vec2(0.9, 0.7), vec2(0.5, 0.7), vec2(0.0, 0.7), vec2(0.0, 0.35)];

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

pub fn move_to_new_room(
    baked_home: Res<BakedHome>,
    tracking: Res<Tracking>,
    (items, chest): (Query<&Transform, With<Item>>, Res<Chest>),
    mut pets: Query<(&Pet, &mut Body, &mut Navigator, &mut StateMachine)>,
    mut events: MessageWriter<GameEvent>,
    mut was_plain: Local<bool>,
) {
    // The scan's walls still exist although a plain floor lacks them, so the dragon must move.
    let is_plain = baked_home.home.plain().is_some();
    let mut taken = taken_places(items, &chest, pets.iter().map(|pet| pet.1));
    let left_the_scan = !std::mem::replace(&mut *was_plain, is_plain) && is_plain;
    for (pet, mut body, mut navigator, mut machine) in
        pets.iter_mut().sort_by_key::<&Pet, _>(|pet| pet.id)
    {
        *navigator = default();
        machine.adapt(&baked_home);
        if !body.is_held()
            && (left_the_scan
                || !carry_on(&baked_home, &tracking, &mut body, &mut navigator, &taken))
        {
            *body = before_the_player(&baked_home, body.physique, &tracking, &taken);
            taken.push(body.position());
            events.write(GameEvent::Pet(pet.id, PetEvent::Relocated));
        }
        taken.extend(navigator.flight.as_ref().map(|escape| escape.to.point()));
    }
}

/// Keeps the dragon on its feet in a new room, or has it take off. Returns whether either worked.
fn carry_on(
    baked_home: &BakedHome,
    tracking: &Tracking,
    body: &mut Body,
    navigator: &mut Navigator,
    taken: &[Vec3],
) -> bool {
    let BakedHome { home, nav, solid, .. } = baked_home;
    let (feet, middle, support) = (body.position(), body.middle(), body.support);
    let floor = nav.nearest(middle);
    let is_underfoot = floor.xz().distance(feet.xz()) < SAME_PLACE_M
        && (floor.footing(solid).y - feet.y).abs() < SAME_FLOOR_M;
    if support == Support::Floor && is_underfoot {
        body.place = floor;
        return true;
    }
    if baked_home.air_near(tracking.head.translation).is_none() || !home.contains(middle) {
        return false;
    }
    let is_perched = matches!(support, Support::Perch | Support::Furniture)
        && solid
            .below(middle, body.physique.middle().y + SAME_PERCH_M)
            .is_some_and(|hit| hit.point.distance(feet) < SAME_PERCH_M);
    if is_perched {
        body.alight(nav.on_furniture(feet).map_or(Destination::Perch(feet), Destination::Ground));
    } else if support != Support::Air {
        body.take_off_from(feet);
    }
    if !body.can_walk() {
        body.place = floor;
    }
    is_perched || escape_if_enclosed(baked_home, tracking, body, navigator, taken)
}

/// Flies an enclosed dragon out to open air that is not `taken`. Returns false if there is no way.
pub fn escape_if_enclosed(
    baked_home: &BakedHome,
    tracking: &Tracking,
    body: &Body,
    navigator: &mut Navigator,
    taken: &[Vec3],
) -> bool {
    let (solid, air, middle) = (&baked_home.solid, &baked_home.air, body.middle());
    let radius = body.physique.flight_radius();
    let Some(region) = baked_home.air_near(tracking.head.translation) else {
        return false;
    };
    if solid.clearance(middle, radius) < radius || !air.reaches(solid, region, middle) {
        let is_free = |open: Vec3| {
            let mut others = taken.iter().filter(|&&other| other != body.position());
            others.all(|other| {
                other.distance(open - body.physique.middle()) > body.physique.least_gap()
            })
        };
        let open = air.nearest_in(region, middle, LONGEST_ESCAPE_M, is_free);
        navigator.flight = open.map(|open| Flight::escape(body, open));
        return open.is_some();
    }
    true
}

pub fn appear(baked_home: Res<BakedHome>, mut pets: Query<(&mut Body, &Movement)>) {
    for (mut body, movement) in &mut pets {
        if let Some(place) = movement.appear_at {
            body.appear_at(place, &baked_home.solid);
            body.yaw = movement.face.map_or(body.yaw, |point| yaw_of(point - place.xz()));
        }
    }
}

pub fn taken_places<'a>(
    items: impl IntoIterator<Item = &'a Transform>,
    chest: &Chest,
    bodies: impl Iterator<Item = &'a Body>,
) -> Vec<Vec3> {
    let things = items.into_iter().copied().chain(chest.pose());
    things.map(|thing| thing.translation).chain(bodies.map(Body::position)).collect()
}

pub fn before_the_player(
    baked_home: &BakedHome,
    physique: Physique,
    tracking: &Tracking,
    taken: &[Vec3],
) -> Body {
    let feet = tracking.feet();
    let wanted = feet + heading(tracking.yaw()) * INTRODUCTION_M;
    let spots = baked_home.spots_near(tracking.head.translation);
    let island = spots.nearest(tracking.head.translation).place.island;
    let cost = |spot: &&FloorSpot| {
        let point = spot.point.xz();
        let gap = taken.iter().map(|other| other.xz().distance(point)).fold(f32::MAX, f32::min);
        let crowded = point.distance(feet) < BY_PLAYER_M || gap < BY_OTHERS_M;
        point.distance(wanted) - spot.openness.min(OPENNESS_WORTH_M)
            + CROWDED_COST_M * f32::from(crowded)
            + OVERLAP_COST * (baked_home.physique.least_gap() - gap).max(0.0).sqrt()
            + COVERED_COST_M * f32::from(spot.covered)
    };
    let spots = spots.floor.iter().filter(|spot| spot.place.island == island);
    let spot = least_by(spots, cost).expect("the island was found by one of its spots");
    Body::standing_at(physique, spot.place, spot.point.y, yaw_of(feet - spot.point.xz()))
}

/// The same dragon, hovering at `feet` and facing the player.
pub fn in_the_air(mut body: Body, feet: Vec3, tracking: &Tracking) -> Body {
    body.yaw = yaw_of(tracking.feet() - feet.xz());
    body.take_off_from(feet);
    body
}

/// Moves a standing dragon up and away, so that the player can watch it fly in.
pub fn flying_in(body: Body, baked_home: &BakedHome, tracking: &Tracking, taken: &[Vec3]) -> Body {
    let (BakedHome { solid, air, physique, .. }, eyes) = (baked_home, tracking.head.translation);
    let starts =
        ENTRANCES_M.map(|offset| body.position() - body.forward() * offset.x + Vec3::Y * offset.y);
    let start = starts.into_iter().find(|&feet| {
        let middle = feet + physique.middle();
        Destination::hover_at(solid, *physique, feet).is_some()
            && taken.iter().all(|other| other.distance(feet) > physique.elbow_room())
            && solid.is_clear(eyes, middle)
            && baked_home.air_near(eyes).is_some_and(|region| air.reaches(solid, region, middle))
    });
    match start {
        Some(feet) => in_the_air(body, feet, tracking),
        None => body,
    }
}
