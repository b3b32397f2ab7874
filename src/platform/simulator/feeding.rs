//! Food that the player brings to a dragon is held out on the palm, with no key.

use super::{addressing::Addressing, prelude::*};
use crate::{base::geometry::least_by, game::household::DragonId};

/// The cursor need only come this near to a dragon, as it steps out from behind a hand.
const NEAR_M: f32 = 0.26;
/// With no click, the cursor must stay on the dragon for this long. One that only crosses it is aiming a throw.
const DWELL_S: f32 = 0.3;
/// The palm stays out until the cursor has gone this far, in window heights, as the dragon moves to eat.
const LEFT: f32 = 0.15;

/// Where the cursor last moved on a dragon.
#[derive(Clone, Copy)]
pub struct Brought {
    to: DragonId,
    at: Vec2,
    seconds: f32,
}

pub fn hold_out(
    (controls, cursor, time): (Controls, Res<Cursor>, Res<Time>),
    (sight, head): (Sight, Res<Head>),
    (mut hand, mut addressing): (ResMut<MouseHand>, ResMut<Addressing>),
    mut brought: Local<Option<Brought>>,
) {
    let has_food =
        sight.held_in(hand.side()).is_some_and(|(it, _)| it.kind.spec().edible.is_some());
    let is_wanted = has_food && hand.is_full() && !controls.pressed(Control::Throw);
    let ray = head.ray(&cursor);
    let misses = sight.pets().map(|(pet, body, _)| {
        let passing = ray.get_point(body.middle().distance(ray.origin));
        (pet.id, passing.distance(body.middle()) / body.scaled(NEAR_M))
    });
    let pointed_at = least_by(misses, |(_, miss)| *miss).filter(|(_, miss)| *miss < 1.0);
    let after = |seconds| pointed_at.map(|(to, _)| Brought { to, at: cursor.position, seconds });
    *brought = match *brought {
        _ if !is_wanted => None,
        Some(old) if old.seconds > DWELL_S || cursor.travel == Vec2::ZERO => {
            let least = if controls.just_pressed(Control::Grab) { DWELL_S } else { 0.0 };
            let seconds = old.seconds.max(least) + time.delta_secs();
            (old.at.distance(cursor.position) < LEFT).then_some(Brought { seconds, ..old })
        }
        _ if controls.just_pressed(Control::Grab) => after(DWELL_S + time.delta_secs()),
        // A dragon that walks under a resting cursor is not fed.
        _ => after(0.0).filter(|_| cursor.travel != Vec2::ZERO),
    };
    let chosen = brought.filter(|brought| brought.seconds > DWELL_S);
    hand.offer |= chosen.is_some();
    addressing.fed = chosen.map(|brought| brought.to);
}
