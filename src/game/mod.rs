//! Gameplay, which needs no window. [`GamePlugin`] adds all of it.

pub mod bubbles;
pub mod calendar;
pub mod cards;
pub mod checkpoint;
mod commands;
mod days;
pub mod events;
pub mod furnishings;
pub mod hand_use;
pub mod handiwork;
pub mod hearing;
pub mod hoard;
pub mod household;
pub mod icon;
pub mod item_kinds;
pub mod items;
mod leaving_out;
mod lessons;
pub mod menu;
pub mod notices;
pub mod passer_by;
pub mod pet;
mod player_location;
mod prelude;
pub mod room_adaptation;
pub mod tricks;
pub mod trinkets;
mod upbringing;
mod walked_doorways;
pub mod words;

use std::sync::Arc;

use bevy::prelude::*;

use self::{events::GameEvent, household::Household};
use crate::{
    base::{
        random::RandomStreams,
        step::{self, StepSystems},
        tuning::Tuning,
    },
    input,
    world::{
        baked_home::{self, BakedHome},
        home::{CurrentHome, Home},
    },
};

/// All of gameplay. A source must keep [`input::Tracking`] filled in.
pub struct GamePlugin {
    /// Without one, the game waits for the source to insert a [`CurrentHome`].
    pub home: Option<Home>,
    pub seed: u64,
    pub tuning: Tuning,
    pub household: Household,
}

impl GamePlugin {
    /// With one new dragon.
    pub fn new(home: Option<Home>, seed: u64, tuning: Tuning) -> Self {
        Self { home, seed, tuning, household: Household::new(seed) }
    }
}

impl Plugin for GamePlugin {
    fn build(&self, app: &mut App) {
        if let Some(home) = &self.home {
            app.insert_resource(CurrentHome(Arc::new(home.clone())));
        }
        app.insert_resource(RandomStreams::new(self.seed))
            .insert_resource(self.tuning.clone())
            .insert_resource(self.household.largest_physique(&self.tuning))
            .insert_resource(self.household.clone())
            .init_resource::<cards::Cards>()
            .add_message::<GameEvent>()
            .configure_sets(FixedUpdate, StepSystems.run_if(resource_exists::<BakedHome>))
            .add_plugins((
                step::plugin,
                baked_home::plugin,
                room_adaptation::plugin,
                input::plugin,
                items::plugin,
                (hand_use::plugin, trinkets::plugin, passer_by::plugin),
                (leaving_out::plugin, furnishings::plugin),
                (commands::plugin, hearing::plugin, calendar::plugin, bubbles::plugin),
                pet::plugin,
                menu::plugin,
                (lessons::plugin, upbringing::plugin, days::plugin),
                notices::plugin,
                checkpoint::plugin,
            ));
    }
}
