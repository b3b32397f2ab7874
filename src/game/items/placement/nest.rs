//! Finds the nest's place in each new scan, and remembers where the player puts it. Only their
//! hand changes that choice. Where it cannot be used for now, the nest makes do.

use bevy_rapier3d::prelude::Velocity;

use super::{
    ground::{ground_near, in_from_the_edge, is_open},
    space::{NEST_M, NestPlace, Surroundings},
};
use crate::{
    game::{
        events::GameEvent,
        household::{Household, OWN_DRAGON, Placed},
        item_kinds::ItemKind,
        items::{Chest, Holder, Item},
        prelude::*,
    },
    input::PlayerCommand,
};

/// A nest that lies within this of its place in a new scan stays as it is.
const IN_PLACE_M: f32 = 0.05;
/// A nest slower than this has come to rest.
const STILL_M_S: f32 = 0.01;
/// A nest that is let go slower than this falls straight down.
const DROPPED_M_S: f32 = 0.3;
/// The farthest that it is expected to fall.
const FALL_M: f32 = 2.5;
/// The radius of the nest's base, all of which should lie on something.
const BASE_M: f32 = 0.11;
/// How fast a nest that juts over an edge slides in.
const SLIDING_M_S: f32 = 0.4;

/// The ground of a plain floor on which the player has left the nest. The game cannot find such a
/// place again, but a headset can.
#[derive(Message)]
pub struct NestChosenUnscanned(pub Vec3);

pub fn restore_place(
    mut commands: MessageReader<PlayerCommand>,
    (mut place, baked_home): (ResMut<NestPlace>, Res<BakedHome>),
    mut items: Query<(&mut Item, &Transform)>,
) {
    for command in commands.read() {
        if let PlayerCommand::RestoreNest(point) = *command
            && baked_home.home.plain().is_some()
            && let Some(ground) = ground_near(&baked_home, point).filter(|_| !place.is_being_chosen)
        {
            move_place(&mut place, ground, &mut items);
        }
    }
}

pub fn find_place(
    (mut place, mut household): (ResMut<NestPlace>, ResMut<Household>),
    (around, chest): (Surroundings, Res<Chest>),
    mut items: Query<(&mut Item, &Transform)>,
) {
    let baked_home = &around.baked_home;
    if !household.life.has_item(ItemKind::Nest)
        || (place.ground.is_some() && !baked_home.is_changed())
    {
        return;
    }
    let (home, usable) = (&baked_home.given, |point| ground_near(baked_home, point));
    let here = place.ground.and_then(usable);
    if home.plain().is_none() && std::mem::take(&mut place.is_chosen_unscanned) {
        here.into_iter().for_each(|ground| household.places.choose(Placed::Nest, home, ground));
    }
    let chosen =
        household.places.chosen(Placed::Nest, home).or_else(|| migrate(&mut household, baked_home));
    let is_up_to_the_dragon = chosen.is_none()
        && home.plain().is_none()
        && household.life.has_earned_item(ItemKind::Nest);
    let known = (chosen.and_then(usable))
        .or(here.filter(|_| !is_up_to_the_dragon))
        .or_else(|| dragons_choice(&household, baked_home));
    let ground = known.unwrap_or_else(|| {
        let others = items.iter().filter(|(item, _)| !item.spec().is_nest());
        let space = around.space(*chest, None, others.map(|(_, pose)| pose.translation).collect());
        space.for_nest(household.dragons[OWN_DRAGON].personality.sleeps_on)
    });
    if is_up_to_the_dragon && known.is_none() && suits_the_dragon(baked_home, ground).is_some() {
        household.places.add(Placed::DragonsNest, home, ground);
    }
    move_place(&mut place, ground, &mut items);
}

fn move_place(place: &mut NestPlace, ground: Vec3, items: &mut Query<(&mut Item, &Transform)>) {
    (place.ground, place.is_new) = (Some(ground), true);
    for (mut nest, pose) in items.iter_mut().filter(|(item, _)| item.spec().is_nest()) {
        let is_astray = pose.translation.distance(ground + Vec3::Y * nest.radius()) > IN_PLACE_M;
        if is_astray && nest.holder == Holder::Nobody && !place.is_being_chosen {
            nest.back_in = Some(0.0);
        }
    }
}

/// The first place that the dragon has taken in this home, and that it still can.
fn dragons_choice(household: &Household, baked_home: &BakedHome) -> Option<Vec3> {
    let mut taken = household.places.added(Placed::DragonsNest, &baked_home.given);
    taken.find_map(|point| suits_the_dragon(baked_home, point))
}

/// The ground there. Only the player may leave the nest in a doorway.
fn suits_the_dragon(baked_home: &BakedHome, point: Vec3) -> Option<Vec3> {
    ground_near(baked_home, point)
        .filter(|&ground| !baked_home.spots_near(ground).is_in_a_doorway(ground, NEST_M))
}

/// A place from a save of format 2 is kept until it has been found for certain.
fn migrate(household: &mut Household, baked_home: &BakedHome) -> Option<Vec3> {
    let (old, home) = (Some(household.old_nest).filter(|old| old.is_set())?, &baked_home.given);
    let (ground, is_exact) = old.find_in(&baked_home.home).into_iter().find_map(|candidate| {
        let point = candidate.point - Vec3::Y * ItemKind::Nest.radius();
        Some((ground_near(baked_home, point)?, candidate.is_exact))
    })?;
    if is_exact {
        household.places.choose(Placed::Nest, home, ground);
        household.old_nest = default();
    } else if household.places.added(Placed::DragonsNest, home).next().is_none() {
        household.places.add(Placed::DragonsNest, home, ground);
    }
    Some(ground)
}

pub fn remember_choice(
    (mut place, mut household): (ResMut<NestPlace>, ResMut<Household>),
    around: Surroundings,
    mut items: Query<(&mut Item, &mut Transform, &Velocity)>,
    mut events: MessageReader<GameEvent>,
    mut unscanned: MessageWriter<NestChosenUnscanned>,
    mut sliding_to: Local<Option<Vec3>>,
) {
    let is_nest = |kind: ItemKind| kind.spec().is_nest();
    let releases = events
        .read()
        .filter(|event| matches!(event, GameEvent::Released { item, .. } if is_nest(item.kind)));
    let is_released = releases.count() > 0;
    let Some((mut nest, mut pose, velocity)) =
        items.iter_mut().find(|item| is_nest(item.0.id.kind))
    else {
        return;
    };
    place.is_being_chosen =
        (place.is_being_chosen || nest.hand().is_some()) && nest.back_in.is_none();
    if !place.is_being_chosen || nest.hand().is_some() {
        *sliding_to = None;
        return;
    }
    let (baked_home, at, speed) = (&around.baked_home, pose.translation, velocity.linear.length());
    let is_at_rest =
        speed < STILL_M_S && baked_home.solid.nearest(at, 2.0 * nest.radius()).is_some();
    // The game may end before the nest has landed.
    let ground = match is_released && speed < DROPPED_M_S {
        true => baked_home.solid.below(at, FALL_M).map(|hit| hit.point),
        false if is_at_rest => Some(at - Vec3::Y * nest.radius()),
        false => return,
    };
    let is_within_reach = |ground: &Vec3| {
        let (above, eyes) = (ground + Vec3::Y * nest.radius(), around.player.head.translation);
        is_open(baked_home, above)
            || (baked_home.home.contains(above) && baked_home.solid.is_clear(eyes, above))
    };
    let ground = ground.filter(is_within_reach);
    let safe = ground.and_then(|ground| in_from_the_edge(&baked_home.solid, ground, BASE_M));
    if is_at_rest && !is_released {
        // The goal is kept, as each new search might find another way in.
        *sliding_to = sliding_to.or(safe);
        let to_go = sliding_to.map_or(Vec2::ZERO, |goal| goal.xz() - at.xz());
        if to_go.length() > SLIDING_M_S * STEP {
            pose.translation += at_height(to_go.clamp_length_max(SLIDING_M_S * STEP), 0.0);
            return;
        }
    }
    let ground = if is_released { safe.or(ground) } else { ground };
    if let Some(ground) = ground {
        household.places.choose(Placed::Nest, &baked_home.given, ground);
        (place.ground, place.is_new) = (Some(ground), true);
        place.is_chosen_unscanned = baked_home.home.plain().is_some();
        let is_final = place.is_chosen_unscanned && !is_released;
        unscanned.write_batch(is_final.then_some(NestChosenUnscanned(ground)));
    }
    if is_at_rest && !is_released {
        place.is_being_chosen = false;
        // Behind a wardrobe, nobody could get at it again.
        nest.back_in = ground.is_none().then_some(around.tuning.items.respawn_s);
    }
}
