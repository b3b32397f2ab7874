//! Sits. A clumsy dragon topples over, and rights itself.

use std::{f32::consts::PI, ops::Range};

use super::routine::{Attempt, Routine, on_the_floor};
use crate::game::pet::brain::prelude::*;

/// How long the dragon holds a sit.
const SIT_S: f32 = 3.0;
/// It turns this far from the player, as from straight ahead its head would hide the sit.
const ASIDE_RAD: f32 = 0.75;
/// When a clumsy sit begins to topple, and when it is upright again.
const TOPPLING_S: Range<f32> = 1.1..2.9;

pub const ROUTINE: Routine = Routine {
    place: on_the_floor,
    act,
    aftermath: None,
    captions: ["tries not to topple over", "sits nicely"],
};

fn act(
    &Attempt { seconds, clumsiness, .. }: &Attempt,
    senses: &Senses,
    intent: &mut Intent,
) -> bool {
    let (here, to_player) = (senses.body.xz(), senses.player.feet() - senses.body.xz());
    intent.movement.face = Some(here + Vec2::from_angle(ASIDE_RAD).rotate(to_player));
    intent.look.expression = Expression::Sitting;
    if clumsiness > 0.0 && TOPPLING_S.contains(&seconds) {
        let share = f32::inverse_lerp(TOPPLING_S.start, TOPPLING_S.end, seconds);
        intent.look.expression = Expression::Toppling;
        intent.look.progress = Some(clumsiness * (1.3 * (PI * share).sin().powi(2)).min(1.0));
    }
    seconds > SIT_S
}
