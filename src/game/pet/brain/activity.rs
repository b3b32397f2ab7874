//! The things that an idle dragon does. `Idle` runs one at a time.

use std::fmt::Debug;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    requests::Requests,
    senses::Senses,
    state::{Mood, Outcome},
};
use crate::{base::step::GameRng, game::pet::body::Support, world::baked_home::BakedHome};

pub trait Activity: Debug + Send + Sync {
    /// For traces and captions: what a watcher would say the dragon is doing, in `snake_case`.
    fn name(&self) -> &'static str;

    fn commitment(&self) -> Commitment;

    /// Runs one step. Returns what follows, once the activity is over.
    fn act(&mut self, senses: &Senses, requests: &mut Requests, rng: &mut GameRng) -> Option<Next>;

    /// Called after a rebake. The activity goes on, but the places that it chose may be gone.
    fn adapt(&mut self, baked_home: &BakedHome);
}

/// What another dragon can interrupt. The player can interrupt all but the last.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Commitment {
    /// The dragon stops for a visitor.
    Casual,
    /// The dragon takes no visitors, but steps out of a busy dragon's way, and joins in a game.
    Yielding,
    /// The dragon does neither.
    Absorbed,
    /// The same, and it has something for the player to watch.
    Showing,
    /// The dragon is answering the player.
    WithPlayer,
    /// Not even the player can interrupt it, so it must be brief.
    Unstoppable,
}

/// What an idle dragon does next.
pub enum Next {
    Begin(Box<dyn Activity>),
    /// An ordinary pause, less the seconds for which the dragon has already stood still.
    Pause {
        still_for: f32,
    },
    /// This very pause.
    Settle(Pause),
    /// The dragon leaves `Idle`, or restarts that state.
    Leave(Outcome),
}

impl Next {
    /// The usual ending.
    pub const DONE: Self = Self::Leave(Outcome::Finished(Mood::Calm));

    /// A dragon that has hovered in front of the player comes straight down before anything else,
    /// or it might fly off past their face.
    pub fn after_showing(senses: &Senses, on_the_ground: Self) -> Self {
        match senses.body.support {
            Support::Air => Self::Leave(Outcome::Finished(Mood::Dropped)),
            _ => on_the_ground,
        }
    }

    pub fn begin(activity: impl Activity + 'static) -> Self {
        Self::Begin(Box::new(activity))
    }
}

/// Between two pastimes, the dragon stands and looks about.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Pause {
    pub seconds_left: f32,
    /// The point that the dragon is looking at.
    pub glance: Vec3,
    /// Where a toy lies that the dragon has just brought, and hopes to have thrown again.
    pub toy: Option<Vec3>,
}
