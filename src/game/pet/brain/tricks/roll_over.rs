//! Rolls over. A clumsy dragon gets stuck on its back, and rocks to and fro.

use std::f32::consts::TAU;

use super::routine::{Attempt, Routine, on_the_floor};
use crate::game::pet::brain::prelude::*;

/// How long a clean roll takes.
const ROLL_S: f32 = 1.3;
/// How long the clumsiest dragon is stuck on its back.
const STUCK_S: f32 = 2.4;

pub const ROUTINE: Routine = Routine { place: on_the_floor, act, dizzies: true };

fn act(&Attempt { seconds, clumsiness, .. }: &Attempt, _: &Senses, intent: &mut Intent) -> bool {
    let stuck_s = STUCK_S * clumsiness;
    let stuck_for = (seconds - ROLL_S / 2.0).clamp(0.0, stuck_s);
    let rocks = (2.0 * stuck_s).round() * stuck_for / stuck_s.max(STEP);
    let rocking = 0.07 * clumsiness * (TAU * rocks).sin();
    intent.look.expression = Expression::Rolling;
    intent.look.progress = Some((seconds - stuck_for) / ROLL_S + rocking);
    seconds > ROLL_S + stuck_s
}
