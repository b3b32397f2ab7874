//! The fixed step: its length, its stages and its random numbers.

use bevy::prelude::*;
use rand::rngs::ChaCha8Rng;

/// The rate of the fixed step, which is also the refresh rate that a headset is asked for.
pub const STEPS_PER_SECOND: u32 = 72;
/// The length of a step, in seconds. Gameplay counts time with this and never reads a clock.
pub const STEP: f32 = 1.0 / STEPS_PER_SECOND as f32;
/// Downward acceleration, in m/s².
pub const GRAVITY: f32 = 9.81;

/// The stages of one step, in order. None runs until there is a `Playground`.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum GameSystems {
    /// A source supplies the head and the hand joints.
    Track,
    /// Joints become grips and velocities.
    ReadHands,
    /// A fingertip operates the wrist menu.
    Menu,
    /// Hands take, carry and release items.
    HandleItems,
    /// The dragon senses, decides and moves.
    Pet,
    /// Items respond to the dragon, and are prepared for physics.
    MoveItems,
    /// Rapier steps.
    Physics,
    /// The outcome of physics is checked.
    Settle,
    /// The step is complete, and may be read.
    Record,
}

/// Gameplay's only source of random numbers.
#[derive(Resource, Deref, DerefMut)]
pub struct GameRng(pub ChaCha8Rng);
