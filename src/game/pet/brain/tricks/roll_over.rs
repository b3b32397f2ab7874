//! Rolls over. A clumsy dragon gets stuck on its back, and rocks to and fro.

use std::f32::consts::TAU;

use super::routine::{Attempt, Routine, on_the_floor};
use crate::game::pet::brain::prelude::*;

/// How long a clean roll takes.
const ROLL_S: f32 = 1.3;
/// How long the clumsiest dragon is stuck on its back.
const STUCK_S: f32 = 2.4;

/// It turns this far from the player, who would otherwise see only a head going round.
const ASLANT_RAD: f32 = 0.75;

pub const ROUTINE: Routine = Routine {
    place: on_the_floor,
    act,
    aftermath: Some((Expression::Shaking, "shakes off the dust")),
    captions: ["is stuck on its back", "rolls over"],
};

fn act(
    &Attempt { seconds, clumsiness, .. }: &Attempt,
    senses: &Senses,
    intent: &mut Intent,
) -> bool {
    let stuck_s = STUCK_S * clumsiness;
    let stuck_for = (seconds - ROLL_S / 2.0).clamp(0.0, stuck_s);
    let rocks = (2.0 * stuck_s).round() * stuck_for / stuck_s.max(STEP);
    let rocking = 0.07 * clumsiness * (TAU * rocks).sin();
    let to_player = senses.player.feet() - senses.body.xz();
    intent.movement.face = Some(senses.body.xz() + Vec2::from_angle(ASLANT_RAD).rotate(to_player));
    intent.look.expression = Expression::Rolling;
    intent.look.progress = Some((seconds - stuck_for) / ROLL_S + rocking);
    seconds > ROLL_S + stuck_s
}
