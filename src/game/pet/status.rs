//! All that the rest of the program may know of what a dragon is doing. The brain publishes it once
//! in each step.

use bevy::prelude::*;
use serde::Serialize;
use strum::VariantArray;

use super::look::Look;
use crate::game::{
    events::Agent,
    handiwork::Handiwork,
    household::Treasure,
    item_kinds::{Game, ItemId},
};

/// The states of a dragon's state machine. `brain/machine.rs` moves between them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, strum::IntoStaticStr)]
pub enum PetState {
    /// In a pause, a pastime or a reaction.
    #[default]
    Idle,
    /// Following a player who holds a toy or food.
    ReadyToPlay,
    /// Going after an item that has been let go.
    GoPickup,
    /// Bringing a toy back.
    ReturnPickup,
    /// Being stroked.
    OnPatting,
    Eating,
    /// Meeting another dragon, or visiting the player.
    AgentInteract,
    Carried,
    /// Doing a trick.
    Performing,
    /// In the game of a toy. Traces give the game's name.
    Playing(Game),
}

impl PetState {
    pub fn all() -> impl Iterator<Item = Self> {
        use PetState::*;
        let own = [
            Idle,
            ReadyToPlay,
            GoPickup,
            ReturnPickup,
            OnPatting,
            Eating,
            AgentInteract,
            Carried,
            Performing,
        ];
        own.into_iter().chain(Game::VARIANTS.iter().copied().map(Playing))
    }

    pub fn name(self) -> &'static str {
        if let Self::Playing(game) = self { game.into() } else { self.into() }
    }

    pub fn is_fetching(self) -> bool {
        matches!(self, Self::GoPickup | Self::ReturnPickup)
    }
}

#[derive(Component, Debug, Clone, Copy, Default)]
pub struct PetStatus {
    pub state: PetState,
    pub activity: ActivityName,
    /// The item that the dragon is busy with.
    pub item: Option<ItemId>,
    /// Whom it is spending time with.
    pub company: Option<Agent>,
    pub camera_priority: CameraPriority,
    /// Hints should keep out of the way.
    pub is_worth_watching: bool,
    /// It has something better to do than to receive another dragon.
    pub is_occupied: bool,
    /// No hand can pick it up.
    pub refuses_lifting: bool,
    /// It has a gift in its mouth, or has only just handed that over.
    pub is_bringing_a_gift: bool,
    /// It is tumbling or reeling, which amuses its friends.
    pub is_reeling: bool,
    pub is_asleep: bool,
    /// It stands on the floating nest that it hatched in. Its body is hovering.
    pub is_in_nest: bool,
    /// The player has yet to find it, so nothing may point to it.
    pub is_hidden: bool,
    /// It is pulling on `item`, which a hand holds.
    pub is_pulling: bool,
    /// It is on its way to the hand that made a sign, which should stay up.
    pub awaits_hand: bool,
    /// Food or petting would now be a reward for a trick.
    pub deserves_reward: bool,
    /// It has been given a name in this step.
    pub is_newly_named: bool,
    /// The treasure that it is holding out for the player to take.
    pub offers: Option<Treasure>,
    /// The handiwork that it is waiting for the player to pick up.
    pub points_out: Option<Handiwork>,
    /// What the pickup scan has found.
    pub scan: Option<ScanHit>,
    /// Where it is putting its mouth.
    pub mouth_to: Option<Vec3>,
    pub look: Look,
}

/// What a watcher would say that the dragon is doing, in `snake_case`. It is for traces and
/// captions, so it cannot be compared: to act on an activity, give [`PetStatus`] a field.
#[derive(Debug, Clone, Copy, Default, Serialize)]
pub struct ActivityName(pub(super) &'static str);

impl ActivityName {
    pub fn in_words(self) -> String {
        self.0.replace('_', " ")
    }
}

/// Which of several dragons a camera should follow, from the first choice to the last.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum CameraPriority {
    /// It has the toy or the player's hand, or is making an entrance.
    Focus,
    /// It has just done something, and is looking up for the player's answer.
    AwaitingPlayer,
    #[default]
    Background,
}

#[derive(Debug, Clone, Copy)]
pub struct ScanHit {
    pub item: ItemId,
    pub by: Probe,
    /// How long it has stayed found.
    pub seconds: f32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Probe {
    /// A sphere at the body, for an item underneath.
    Overlap,
    /// A sphere swept forward from the mouth.
    Cast,
}
