//! Breathes fire. The view makes that only smoke if the dragon is clumsy.

use super::routine::{Attempt, Routine, on_the_floor};
use crate::game::pet::{brain::prelude::*, look::FUMBLING_SKILL};

/// How long the dragon breathes fire.
const FIRE_S: f32 = 2.8;
/// Where the fire ends, from its feet with -Z ahead.
const TOP_M: Vec3 = vec3(-0.35, 0.65, -0.25);

pub const ROUTINE: Routine = Routine { place: on_the_floor, act, dizzies: true };

fn act(attempt: &Attempt, senses: &Senses, intent: &mut Intent) -> bool {
    intent.look.expression = Expression::BreathingFire;
    intent.look.spectacle = (1.0 - attempt.clumsiness >= FUMBLING_SKILL)
        .then(|| senses.body.transform() * senses.body.scaled(TOP_M));
    attempt.seconds > FIRE_S
}
