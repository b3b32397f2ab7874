//! Gameplay, which needs no window. [`GamePlugin`] adds all of it.

pub mod checkpoint;
pub mod events;
pub mod household;
pub mod items;
mod lessons;
pub mod menu;
pub mod notices;
pub mod pet;
pub mod room_adaptation;

use std::{sync::Arc, time::Duration};

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};
use bevy_rapier3d::prelude::*;
use rand::{SeedableRng, rngs::ChaCha8Rng};

use self::{events::GameEvent, household::Household};
use crate::{
    base::{
        step::{GameRng, GameSystems, STEP, STEPS_PER_SECOND},
        tuning::Tuning,
    },
    input,
    world::{
        physique::Physique,
        playground::{self, Playground},
        room::{CurrentRoom, Room},
    },
};

/// After a longer stall the game resumes instead of catching up.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(250);

/// All of gameplay. A source must keep [`input::Tracking`] filled in.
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
            .insert_resource(Physique { size: self.tuning.dragon.size })
            .insert_resource(self.household.clone())
            .insert_resource(Time::<Fixed>::from_hz(STEPS_PER_SECOND.into()))
            .insert_resource(Time::<Virtual>::from_max_delta(LONGEST_CATCH_UP))
            .insert_resource(TimestepMode::Fixed { dt: STEP, substeps: 1 })
            .add_message::<GameEvent>()
            .add_plugins((
                RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule(),
                playground::plugin,
                room_adaptation::plugin,
                input::plugin,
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
