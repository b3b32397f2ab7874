//! Breathes fire. The view makes that only smoke if the dragon is clumsy.

use std::ops::Range;

use super::routine::{Attempt, Routine, on_the_floor_within};
use crate::game::pet::{brain::prelude::*, look::FUMBLING_SKILL};

/// How long the dragon breathes fire.
const FIRE_S: f32 = 2.8;
/// From any nearer, the fire would go past the player's view. If it must move, it goes to the second.
const SEEN_FROM_M: Range<f32> = 0.95..1.4;
const STAGE_M: f32 = 1.1;
/// Where the fire ends, from its feet with -Z ahead.
const TOP_M: Vec3 = vec3(-0.35, 0.65, -0.25);

pub const ROUTINE: Routine = Routine {
    place: |senses, _| on_the_floor_within(SEEN_FROM_M, STAGE_M, senses),
    act,
    aftermath: Some((Expression::Sneezing, "has smoke up its nose")),
    captions: ["coughs up a spark", "breathes fire"],
};

fn act(attempt: &Attempt, senses: &Senses, intent: &mut Intent) -> bool {
    intent.look.expression = Expression::BreathingFire;
    intent.look.spectacle = (1.0 - attempt.clumsiness >= FUMBLING_SKILL)
        .then(|| senses.body.transform() * senses.body.scaled(TOP_M));
    attempt.seconds > FIRE_S
}
