//! The game without a window: its plugins, its clock and the order of one step.

use std::{sync::Arc, time::Duration};

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};
use bevy_rapier3d::prelude::*;
use rand::{SeedableRng, rngs::ChaCha8Rng};

use crate::{
    checkpoint,
    events::GameEvent,
    household::Household,
    items, lessons, menu, notices, pet, player,
    playground::{self, Playground},
    room::{CurrentRoom, Room},
    tuning::Tuning,
};

pub const STEPS_PER_SECOND: u32 = 72;
/// The length of a step, in seconds. Gameplay counts time with this and never reads a clock.
pub const STEP: f32 = 1.0 / STEPS_PER_SECOND as f32;
pub const GRAVITY: f32 = 9.81;
/// After a longer stall the game resumes instead of catching up.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(250);

/// The stages of one step, in order. None runs until there is a [`Playground`].
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum GameSystems {
    /// A source supplies the head and the hand joints.
    Track,
    /// Joints become grips and velocities.
    ReadHands,
    /// A fingertip works the wrist menu.
    Menu,
    /// Hands take, carry and release items.
    HandleItems,
    /// The dragon senses, decides and moves.
    Pet,
    /// Items answer the dragon, and are readied for physics.
    MoveItems,
    /// Rapier steps.
    Physics,
    /// The outcome of physics is checked.
    Settle,
    /// The step is complete, and may be read.
    Record,
}

/// Gameplay's only source of chance.
#[derive(Resource, Deref, DerefMut)]
pub struct GameRng(pub ChaCha8Rng);

/// All of gameplay. A source must keep [`player::Tracking`] filled in.
pub struct GamePlugin {
    /// Without one, the game waits for the source to insert a [`CurrentRoom`].
    pub room: Option<Room>,
    pub seed: u64,
    pub tuning: Tuning,
    pub household: Household,
}

impl GamePlugin {
    /// With one new dragon.
    pub fn new(room: Option<Room>, seed: u64, tuning: Tuning) -> Self {
        Self { room, seed, tuning, household: Household::new(seed) }
    }
}

impl Plugin for GamePlugin {
    fn build(&self, app: &mut App) {
        use GameSystems::*;

        if let Some(room) = &self.room {
            app.insert_resource(CurrentRoom(Arc::new(room.clone())));
        }
        app.insert_resource(GameRng(ChaCha8Rng::seed_from_u64(self.seed)))
            .insert_resource(self.tuning.clone())
            .insert_resource(self.household.clone())
            .insert_resource(Time::<Fixed>::from_hz(STEPS_PER_SECOND.into()))
            .insert_resource(Time::<Virtual>::from_max_delta(LONGEST_CATCH_UP))
            .insert_resource(TimestepMode::Fixed { dt: STEP, substeps: 1 })
            .add_message::<GameEvent>()
            .add_plugins((
                RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule(),
                playground::plugin,
                player::plugin,
                items::plugin,
                pet::plugin,
                menu::plugin,
                lessons::plugin,
                notices::plugin,
                checkpoint::plugin,
            ))
            .configure_sets(
                FixedUpdate,
                (
                    (Track, ReadHands, Menu, HandleItems, Pet, MoveItems, Physics, Settle, Record)
                        .chain()
                        .run_if(resource_exists::<Playground>),
                    (PhysicsSet::SyncBackend, PhysicsSet::StepSimulation, PhysicsSet::Writeback)
                        .in_set(Physics),
                ),
            )
            // One thread gives Rapier's unordered systems a fixed order too.
            .edit_schedule(FixedUpdate, |schedule| {
                schedule.set_executor(SingleThreadedExecutor::new());
            });
    }
}
