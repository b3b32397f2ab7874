//! What happens in the game, for the dragon, the view and traces to follow.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{items::ItemKind, player::Side};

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
    // Reserved by the script format: a script may list these, and nothing sends them.
    Attention,
    Talk,
    Goodbye,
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
}

impl GameEvent {
    pub fn new(name: EventName) -> Self {
        Self { name, pet: None, item: None, hand: None }
    }

    pub fn about(name: EventName, item: ItemKind) -> Self {
        Self { item: Some(item), ..Self::new(name) }
    }

    pub fn by_hand(self, side: Side) -> Self {
        Self { hand: Some(side), ..self }
    }

    pub fn by_pet(self, index: usize) -> Self {
        Self { pet: Some(index), ..self }
    }
}
