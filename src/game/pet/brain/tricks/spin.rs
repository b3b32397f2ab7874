//! Turns round once. A clumsy dragon is slow.

use std::f32::consts::TAU;

use super::routine::{Attempt, Routine, on_the_floor};
use crate::game::pet::brain::prelude::*;

/// How far ahead of its nose a deft dragon turns, which sets its speed.
const DEFT_LEAD_RAD: f32 = 1.5;
/// The same for the clumsiest dragon.
const CLUMSY_LEAD_RAD: f32 = 0.2;
/// An unfinished spin ends after this long, as a hand in the way can stop the dragon turning.
const LONGEST_SPIN_S: f32 = 4.0;

pub const ROUTINE: Routine = Routine {
    place: on_the_floor,
    act,
    aftermath: Some((Expression::Dizzy, "is dizzy")),
    captions: ["gets in a slow spin", "spins round"],
};

fn act(attempt: &Attempt, senses: &Senses, intent: &mut Intent) -> bool {
    let lead = DEFT_LEAD_RAD * (CLUMSY_LEAD_RAD / DEFT_LEAD_RAD).powf(attempt.clumsiness);
    let left = TAU - attempt.turned_rad;
    intent.movement.face = Some(senses.body.xz() + heading(senses.body.yaw + left.min(lead)));
    intent.look.gaze = None;
    intent.look.expression = Expression::Eager;
    left < 0.1 || attempt.seconds > LONGEST_SPIN_S
}
