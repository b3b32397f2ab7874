//! What has happened in the game, for the dragon, the view and traces to follow. What the player
//! asks for is a [`PlayerCommand`](crate::input::PlayerCommand) instead.

use std::collections::BTreeSet;

use bevy::prelude::*;
use strum::{IntoStaticStr, VariantArray, VariantNames};

use super::{
    household::{DragonId, Find, FindSet, Gift, SetTheme, Stage, Treasure},
    item_kinds::{Game, ItemId, ItemKind, Moment},
    tricks::Trick,
    words::Word,
};
use crate::input::{Gesture, Side};

/// One message for all of them, so that a reader gets a step's events in their order.
/// Traces and scripts know each by its name in `snake_case`. Those named "" are named by their field.
#[derive(Message, Debug, Clone, Copy, PartialEq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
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
    /// With this hand, or with both if `None`.
    #[strum(serialize = "")]
    Gestured {
        gesture: Gesture,
        hand: Option<Side>,
    },
    /// A hand has taken a treasure or the dragon's handiwork, to look at it.
    Admired(Side),
    MenuOpened(Side),
    /// A button of the menu.
    Pressed(Side),
    /// The player wants a new scan, which only the source can supply.
    #[strum(serialize = "rescan")]
    RescanAsked,
    /// A hand has come to the egg.
    EggTouched(Side),
    /// A visit has been counted.
    NewDay,
    #[strum(serialize = "")]
    Pet(DragonId, PetEvent),
}

const HAT_OFF: &str = "hat_off";

impl GameEvent {
    pub fn name(self) -> &'static str {
        match self {
            Self::Gestured { gesture, .. } => gesture.spec().event,
            Self::Pet(_, PetEvent::Game { moment, .. }) => moment.name,
            Self::Pet(_, PetEvent::Dressed(None)) => HAT_OFF,
            Self::Pet(_, event) => event.into(),
            event => event.into(),
        }
    }

    pub fn all_names() -> BTreeSet<&'static str> {
        let own = [Self::VARIANTS, PetEvent::VARIANTS, &[HAT_OFF]].concat().into_iter();
        let gestures = Gesture::VARIANTS.iter().map(|gesture| gesture.spec().event);
        let moments =
            Game::VARIANTS.iter().flat_map(|game| game.spec().moments).map(|moment| moment.name);
        own.filter(|name| !name.is_empty()).chain(gestures).chain(moments).collect()
    }

    /// The event, if it is about this dragon.
    pub fn about(self, dragon: DragonId) -> Option<PetEvent> {
        match self {
            Self::Pet(own, event) if own == dragon => Some(event),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum PetEvent {
    /// The dragon is now in this hand, or in both if `None`.
    #[strum(serialize = "grabbed")]
    Lifted(Option<Side>),
    #[strum(serialize = "released")]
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
    #[strum(serialize = "favourite")]
    ShowedFavourite(ItemId),
    GaveUp(ItemId),
    /// The dragon had no route to the player, and has reappeared by them.
    Relocated,
    /// The dragon has got the other's attention.
    Attention(Meeting),
    Talk(Meeting),
    Goodbye(Meeting),
    #[strum(serialize = "trick")]
    Performed(Trick),
    /// The sign was for a trick that the dragon has not found yet.
    Puzzled(Trick),
    Rewarded(Trick),
    /// It will never fumble this again.
    Mastered(Trick),
    /// The dragon has brought a toy unasked.
    Offered(ItemId),
    Gift(Gift),
    #[strum(serialize = "gift")]
    BroughtHome(Find),
    /// It has laid a treasure on the hoard.
    Hoarded {
        is_new: bool,
    },
    /// It begins the show of a complete set of finds.
    ShowedSet(FindSet),
    /// It has built the furnishing for this theme.
    Built(SetTheme),
    /// It has noticed a passer-by.
    NoticedSomeone,
    Grew(Stage),
    /// The dragon has come to a player who was away.
    Greeted,
    /// For this item, or else to be petted.
    Wished(Option<ItemKind>),
    WishGranted,
    /// Something has happened in the game of this toy.
    #[strum(serialize = "")]
    Game {
        toy: ItemId,
        moment: &'static Moment,
    },
    /// The player has put this hat on the dragon, or else has taken its hat off.
    #[strum(serialize = "hat_on")]
    Dressed(Option<Gift>),
    /// The player has put this treasure on its head.
    #[strum(serialize = "hat_on")]
    Adorned(Treasure),
    /// It has recognised a word. One that is for all the dragons counts as heard by the first.
    Heard(Word),
    /// What was said was nearly a word.
    Misheard,
    Whistled,
    /// It has accepted a take of the word that it is learning.
    #[strum(serialize = "take")]
    Took,
    /// It has asked for a take again.
    Retake,
    /// Nothing was said, so the lesson has ended.
    Untaught,
    Learned(Word),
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

    #[serde(untagged)]
    Pet(DragonId),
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
