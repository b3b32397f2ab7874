//! What the files that perform steps all need.

pub use std::f32::consts::TAU;

pub use bevy::prelude::*;

pub(super) use super::{
    context::{CHASE_S, GRAB_TRIES, SQUEEZE_S, STEADY_FRAMES, StepContext, StepPhase, StepResult},
    puppet::HandGoal,
};
pub use crate::{base::step::STEP, game::pet::PetState, input::Side};
