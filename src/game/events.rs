//! What happens in the game, for the dragon, the view and traces to follow.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    game::items::ItemKind,
    input::{Side, Trick},
};

/// An event's name in scripts and traces.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EventName {
    Grabbed,
    Released,
    Impatient,
    Spotted,
    PickedUp,
    Delivered,
    Ate,
    /// New food has appeared.
    Served,
    GaveUp,
    Respawned,
    /// A new room left the dragon no way to the player, and it has reappeared by them.
    Relocated,
    /// The stages of a meeting.
    Attention,
    Talk,
    Goodbye,
    /// A palm has been held out for long enough to call.
    Beckoned,
    /// A hand has made the sign for a trick.
    Signalled,
    /// A dragon does the trick, fails to understand, or is rewarded for it.
    Trick,
    Puzzled,
    Rewarded,
    /// A friend comes, or goes home.
    Joined,
    Left,
    MenuOpened,
    /// A button of the menu.
    Pressed,
    /// The player asks the source for a new scan.
    Rescan,
}

/// One side of a meeting.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Agent {
    Player,
    /// With this index.
    #[serde(untagged)]
    Pet(usize),
}

/// How a meeting begins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Opening {
    /// The other faces away, and is walked up to.
    Tap,
    /// The other faces it.
    Greet,
    /// An acquaintance faces away, and is hailed.
    Call,
}

#[derive(Message, Debug, Clone, Copy, Serialize)]
pub struct GameEvent {
    pub name: EventName,
    /// The index of the pet that it concerns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pet: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub item: Option<ItemKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hand: Option<Side>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub with: Option<Agent>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opening: Option<Opening>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trick: Option<Trick>,
}

impl GameEvent {
    pub fn new(name: EventName) -> Self {
        Self { name, pet: None, item: None, hand: None, with: None, opening: None, trick: None }
    }

    pub fn about(name: EventName, item: ItemKind) -> Self {
        Self { item: Some(item), ..Self::new(name) }
    }

    pub fn of_trick(name: EventName, trick: Trick) -> Self {
        Self { trick: Some(trick), ..Self::new(name) }
    }

    pub fn by_hand(self, side: Side) -> Self {
        Self { hand: Some(side), ..self }
    }

    pub fn by_pet(self, index: usize) -> Self {
        Self { pet: Some(index), ..self }
    }
}
