//! Food that the player brings to a dragon is held out on the palm, with no key.

use super::prelude::*;

/// The cursor need only come this near to a dragon, as it steps out from behind a hand.
const NEAR_M: f32 = 0.26;
/// With no click, the cursor must stay on the dragon for this long. One that only crosses it is aiming a throw.
const DWELL_S: f32 = 0.3;
/// The palm stays out until the cursor has gone this far, in window heights, as the dragon moves to eat.
const LEFT: f32 = 0.15;

/// Where the cursor last moved on a dragon, and how long ago.
#[derive(Default)]
pub struct Brought(Option<(Vec2, f32)>);

pub fn hold_out(
    (controls, cursor, head, time): (Controls, Res<Cursor>, Res<Head>, Res<Time>),
    sight: Sight,
    mut hand: ResMut<MouseHand>,
    mut brought: Local<Brought>,
) {
    let has_food =
        sight.held_in(hand.side()).is_some_and(|(it, _)| it.kind.spec().edible.is_some());
    let is_wanted = has_food && hand.is_full() && !controls.pressed(Control::Throw);
    let ray = head.ray(&cursor);
    let is_on_dragon = sight.pets().any(|(_, body, _)| {
        let passing = ray.get_point(body.middle().distance(ray.origin));
        passing.distance(body.middle()) < body.scaled(NEAR_M)
    });
    brought.0 = match brought.0 {
        _ if !is_wanted => None,
        _ if is_on_dragon && controls.just_pressed(Control::Grab) => {
            Some((cursor.position, 2.0 * DWELL_S))
        }
        Some((at, seconds)) if seconds > DWELL_S || cursor.travel == Vec2::ZERO => {
            (at.distance(cursor.position) < LEFT).then_some((at, seconds + time.delta_secs()))
        }
        // A dragon that walks under a resting cursor is not fed.
        _ => (is_on_dragon && cursor.travel != Vec2::ZERO).then_some((cursor.position, 0.0)),
    };
    hand.offer |= brought.0.is_some_and(|(_, seconds)| seconds > DWELL_S);
}
