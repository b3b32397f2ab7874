//! What has happened in the game, for the dragon, the view and traces to follow. What the player
//! asks for is a [`PlayerCommand`](crate::input::PlayerCommand) instead.

use bevy::prelude::*;

use super::{
    household::{Gift, Stage},
    item_kinds::{ItemId, ItemKind},
};
use crate::input::{Side, Trick};

/// One message for all of them, so that a reader gets a step's events in their order.
#[derive(Message, Debug, Clone, Copy, PartialEq)]
pub enum GameEvent {
    /// A hand has taken an item, or been given it.
    Grabbed {
        item: ItemId,
        hand: Side,
    },
    Released {
        item: ItemId,
        hand: Side,
    },
    /// New food has appeared.
    Served(ItemId),
    /// A lost item has come back near the player.
    Respawned(ItemId),
    /// An item has gone back to its place in the chest.
    Stowed(ItemId),
    /// A palm has been held out for long enough to call.
    Beckoned(Side),
    /// A hand has made the sign for a trick.
    Signalled {
        trick: Trick,
        hand: Side,
    },
    Waved(Side),
    Clapped,
    MenuOpened(Side),
    /// A button of the menu.
    Pressed(Side),
    /// The player wants a new scan, which only the source can supply.
    RescanAsked,
    /// A hand has come to the egg.
    EggTouched(Side),
    /// A visit has been counted.
    NewDay,
    /// About the dragon with this index.
    Pet(usize, PetEvent),
}

impl GameEvent {
    /// The event, if it is about this dragon.
    pub fn about(self, dragon: usize) -> Option<PetEvent> {
        if let Self::Pet(own, event) = self
            && own == dragon
        {
            Some(event)
        } else {
            None
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum PetEvent {
    /// The dragon is now in this hand, or in both if `None`.
    Lifted(Option<Side>),
    LetGo(Option<Side>),
    Poked,
    Impatient(ItemId),
    /// The dragon has given up asking for this to be thrown.
    Sulked(ItemId),
    Spotted(ItemId),
    PickedUp(ItemId),
    Delivered(ItemId),
    Ate(ItemId),
    /// The food that it has just eaten is its favourite, which the player did not know.
    ShowedFavourite(ItemId),
    GaveUp(ItemId),
    /// The dragon had no route to the player, and has reappeared by them.
    Relocated,
    /// The dragon has got the other's attention.
    Attention(Meeting),
    Talk(Meeting),
    Goodbye(Meeting),
    Performed(Trick),
    /// The sign was for a trick that the dragon has not found yet.
    Puzzled(Trick),
    Rewarded(Trick),
    /// The dragon has brought a toy unasked.
    Offered(ItemId),
    Gift(Gift),
    Grew(Stage),
    /// The dragon has come to a player who was away.
    Greeted,
    /// For this item, or else to be petted.
    Wished(Option<ItemKind>),
    WishGranted,
    /// The dragon has bitten on the rope's free end.
    Tugged(ItemId),
    /// The tug of war is over, and the dragon goes over backwards.
    Tumbled,
    /// The dragon has the rope, as the player has let go or has not pulled.
    WonTug(ItemId),
    /// The player has pulled the rope from its teeth.
    LostTug(ItemId),
    /// The player has put this hat on the dragon, or else has taken its hat off.
    Dressed(Option<Gift>),
    /// The dragon has burst a bubble.
    Snapped,
    /// The dragon is in its hiding place, as the player has taken this.
    Hid(ItemId),
    Found,
    /// The dragon has come out of its egg.
    Hatched,
    /// The dragon has arrived as a friend.
    Joined,
    /// The dragon has gone home.
    Left,
}

/// A meeting, as the dragon who began it sees it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Meeting {
    pub with: Agent,
    pub opening: Opening,
}

/// One side of a meeting.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Agent {
    Player,
    /// With this index.
    #[serde(untagged)]
    Pet(usize),
}

/// How a meeting begins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Opening {
    /// The other faces away, and is walked up to.
    Tap,
    /// The other faces the dragon.
    Greet,
    /// An acquaintance faces away, and is hailed.
    Call,
}
