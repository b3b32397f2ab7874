//! A dragon that cannot get to the player, as behind a shut door, reappears by them. One that
//! is only deep in a nook backs out of that.

use super::{
    arrival::{before_the_player, taken_places},
    body::{Body, Support},
    brain::StateMachine,
    identity::Pet,
    motion::{Flight, Navigator, Trail},
    movement::Movement,
};
use crate::game::{
    events::{GameEvent, PetEvent},
    items::{Chest, Item},
    prelude::*,
};

/// The time between checks that the dragon has a way to the player.
const CHECK_EVERY_S: f32 = 0.5;
/// After this many checks with no way, the dragon reappears by the player.
const CUT_OFF_CHECKS: u8 = 6;
/// The same with a way that brings it no nearer. It must outlast a queue at a doorway.
const FRUITLESS_CHECKS: u8 = 20;
/// A friend in the mouth of a nook may push the dragon back in. It tries this many times.
const MOST_BACK_OUTS: u8 = 8;

/// Counts how long a dragon has had no way to the player.
#[derive(Component, Clone, Default, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct CutOff {
    check_in: f32,
    checks: u8,
    /// Since the last check.
    has_got_nearer: bool,
    /// In the last step.
    was_backing_out: bool,
    /// Since it was last on the floor.
    back_outs: u8,
}

pub fn rejoin_the_player(
    (baked_home, tracking): (Res<BakedHome>, Res<Tracking>),
    (items, chest): (Query<&Transform, With<Item>>, Res<Chest>),
    mut pets: Query<(
        &Pet,
        &mut Body,
        &mut Navigator,
        &mut StateMachine,
        &mut CutOff,
        (&Movement, &Trail),
    )>,
    mut events: MessageWriter<GameEvent>,
) {
    let mut taken = taken_places(items, &chest, pets.iter().map(|pet| pet.1));
    for (pet, mut body, mut navigator, mut machine, mut cut_off, (movement, trail)) in
        pets.iter_mut().sort_by_key::<&Pet, _>(|pet| pet.id)
    {
        let is_backing_out = navigator.is_backing_out();
        if std::mem::replace(&mut cut_off.was_backing_out, is_backing_out) && !is_backing_out {
            // Every search that it made from the nook has failed.
            *navigator = default();
            machine.adapt(&baked_home);
        }
        cut_off.check_in -= STEP;
        cut_off.has_got_nearer |= navigator.has_got_nearer();
        if cut_off.check_in > 0.0 {
            continue;
        }
        let (home, head) = (&baked_home.home, tracking.head.translation);
        let is_apart = home.room_index(body.middle()) != home.room_index(head)
            && !baked_home.solid.is_clear(head, body.middle());
        let is_on_its_way = cut_off.has_got_nearer && home.are_joined(body.middle(), head);
        let is_coming =
            movement.go.is_some_and(|go| home.room_index(go.to) == home.room_index(head));
        let by_player = baked_home.spot_near(head);
        let has_air = |point| {
            (by_player.air(&baked_home))
                .is_none_or(|region| baked_home.air.reaches(&baked_home.solid, region, point))
        };
        let has_way = is_backing_out
            || body.floor_island() == Some(by_player.place.island)
            || has_air(body.middle());
        if body.is_on_floor() {
            cut_off.back_outs = 0;
        } else if !has_way
            && body.support == Support::Air
            && navigator.flight.is_none()
            && cut_off.back_outs < MOST_BACK_OUTS
        {
            cut_off.back_outs += 1;
            navigator.flight = trail.back_to(has_air).map(|way| Flight::back_out(&body, way));
        }
        let checks = match has_way {
            _ if is_backing_out => cut_off.checks.saturating_add(1),
            _ if body.is_held() || is_on_its_way => 0,
            true if !is_apart => 0,
            // A route exists, so count a failure only while the dragon heads for the player's room.
            true if !is_coming => cut_off.checks,
            _ => cut_off.checks.saturating_add(1),
        };
        *cut_off = CutOff { check_in: CHECK_EVERY_S, checks, has_got_nearer: false, ..*cut_off };
        if checks >= if has_way { FRUITLESS_CHECKS } else { CUT_OFF_CHECKS } {
            *body = before_the_player(&baked_home, body.physique, &tracking, &taken);
            (*navigator, *cut_off) = default();
            taken.push(body.position());
            machine.adapt(&baked_home);
            events.write(GameEvent::Pet(pet.id, PetEvent::Relocated));
        }
    }
}
