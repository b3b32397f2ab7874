//! The fixed step: its length and its stages.

use std::time::Duration;

use bevy::{prelude::*, transform::systems::sync_simple_transforms};
use bevy_rapier3d::{plugin::systems as rapier, prelude::*};

/// The rate of the fixed step, which is also the refresh rate that a headset is asked for.
pub const STEPS_PER_SECOND: u32 = 72;
/// The length of a step, in seconds. Gameplay counts time with this and never reads a clock.
pub const STEP: f32 = 1.0 / STEPS_PER_SECOND as f32;
/// Downward acceleration, in m/s².
pub const GRAVITY: f32 = 9.81;
/// After a longer stall the game resumes instead of catching up.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(250);

/// Sets the clock, and puts Rapier in its place among the stages.
pub fn plugin(app: &mut App) {
    use GameSystems::*;

    let stages = (
        Track, ReadHands, PlaceItems, UseHands, Menu, Obey, Hear, Pet, MoveItems, Physics, Settle,
        Record,
    );
    let physics = RapierPhysicsPlugin::<NoUserData>::default();
    // Rapier's own list is twice as long. The rest is for joints, child colliders, character
    // controllers and reading back masses or contacts, and would cost time in every step.
    let simulate = (
        sync_simple_transforms,
        rapier::sync_removals,
        rapier::init_rigid_bodies,
        rapier::init_colliders,
        rapier::apply_scale,
        rapier::apply_collider_user_changes,
        rapier::apply_rigid_body_user_changes,
        rapier::step_simulation::<NoUserData>,
        rapier::writeback_rigid_bodies,
    );

    app.insert_resource(Time::<Fixed>::from_hz(STEPS_PER_SECOND.into()))
        .insert_resource(Time::<Virtual>::from_max_delta(LONGEST_CATCH_UP))
        .insert_resource(TimestepMode::Fixed { dt: STEP, substeps: 1 })
        .add_plugins(physics.in_fixed_schedule().with_default_system_setup(false))
        .configure_sets(FixedUpdate, stages.chain().in_set(StepSystems))
        .add_systems(FixedUpdate, simulate.chain().in_set(Physics));
}

/// All of the [`GameSystems`]. The game runs them only once it has a room.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct StepSystems;

/// The stages of one step, in order.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum GameSystems {
    /// A source supplies the head and the hand joints.
    Track,
    /// Joints become grips and velocities.
    ReadHands,
    /// Items appear, or find their place in a new room.
    PlaceItems,
    /// Each hand is given one use, and takes, carries or releases items.
    UseHands,
    /// A fingertip operates the wrist menu.
    Menu,
    /// The player's commands are carried out.
    Obey,
    /// Words and whistles are given their meaning.
    Hear,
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
