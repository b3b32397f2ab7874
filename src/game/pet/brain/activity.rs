//! The one scheme for what a dragon does. It runs one [`Activity`] at a time, which holds on at some
//! [`Priority`]. In each step, the highest [`Bid`] above that takes over. A dragon that is free, and
//! for which nothing bids, chooses a pastime.

use std::{any::Any, fmt::Debug};

use super::{requests::Requests, senses::Senses};
use crate::{
    base::random::GameRng,
    game::{
        events::Agent,
        item_kinds::{ItemId, ItemKind},
        pet::{
            body::Support,
            status::{PetState, PetStatus},
        },
    },
    world::baked_home::BakedHome,
};

pub trait Activity: Any + Debug + Send + Sync {
    /// For traces and captions: what a watcher would say the dragon is doing, in `snake_case`.
    fn name(&self) -> &'static str;

    /// How much the activity matters now. Only a higher bid interrupts it, and `None` ends it.
    fn priority(&self, senses: &Senses) -> Option<Priority>;

    /// Runs one step. Returns what follows, once the activity is over.
    fn act(&mut self, senses: &Senses, requests: &mut Requests, rng: &mut GameRng) -> Option<Next>;

    /// Called after a rebake, or once the dragon has been moved to the player. The activity goes on,
    /// but the places that it chose may be gone.
    fn adapt(&mut self, baked_home: &BakedHome);

    /// Fills in what does not follow from the state and the priority, such as the item.
    fn report(&self, _status: &mut PetStatus) {}

    /// How the dragon feels if the activity ends by having no priority.
    fn mood_when_ended(&self) -> Mood {
        Mood::Calm
    }
}

/// An offer to begin an activity.
pub struct Bid {
    /// The state that the dragon is then in.
    pub state: PetState,
    /// The bid is asked only while the running activity has a lower priority than this.
    pub priority: Priority,
    /// Returns the activity if it is due.
    pub begin: fn(&Senses, &mut GameRng) -> Option<Box<dyn Activity>>,
}

/// From the least pressing to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    /// A pause has run out, and the dragon wants something to do.
    Free,
    /// Pausing or wandering. The dragon stops for a visitor.
    Leisure,
    /// Most pastimes. The dragon takes no visitors, but makes way for a friend or joins its game.
    Pastime,
    /// In a meeting, or making way.
    Busy,
    /// In something that a wave does not interrupt, such as sleep or play with a friend.
    Absorbed,
    /// The dragon has something for the player to watch.
    Showing,
    /// Answering the player's palm, hat, poke or gesture.
    Called,
    /// Answering a word, or learning one.
    Told,
    /// In a game that any toy or trick may interrupt.
    LightGame,
    /// In a game that a lighter one may not interrupt.
    Game,
    /// The player holds an item.
    Waiting,
    /// The player holds an item out to the dragon's mouth.
    HeldOut,
    Trick,
    /// An item is loose, or in the dragon's mouth.
    Fetch,
    /// It has been told to stop.
    Stopped,
    Stroked,
    Meal,
    /// Hatching or growing. Not even a hand can interrupt it, so it must be brief.
    Transforming,
    Carried,
}

/// What follows an activity that ends by itself.
pub enum Next {
    /// This activity, in `Idle`.
    Begin(Box<dyn Activity>),
    /// A pause, less the seconds for which the dragon has already stood still.
    Pause { still_for: f32 },
    /// The dragon shows this mood, and then pauses.
    Finished(Mood),
    /// It has this in its mouth, to bring back or to eat.
    PickedUp(ItemId),
    /// It has decided to go and see someone.
    Visits(Agent),
    /// It has landed on a palm.
    Alighted,
}

impl Next {
    /// The usual ending.
    pub const DONE: Self = Self::Finished(Mood::Calm);

    /// A dragon that has hovered in front of the player comes straight down before anything else,
    /// or it might fly off past their face.
    pub fn after_showing(senses: &Senses, on_the_ground: Self) -> Self {
        if senses.body.support == Support::Air {
            Self::Finished(Mood::Aloft)
        } else {
            on_the_ground
        }
    }

    pub fn begin(activity: impl Activity) -> Self {
        Self::Begin(Box::new(activity))
    }
}

/// How an activity leaves the dragon.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mood {
    Calm,
    Pleased,
    /// The dragon has brought this back, and would like another throw.
    Hopeful(ItemId),
    /// A game has ended far from the player, and the dragon runs to them.
    Merry,
    Fed {
        food: ItemKind,
        is_favourite: bool,
    },
    /// The dragon has tried a trick that it is still learning, and would like a reward.
    Deserving,
    Dejected,
    /// A friend has got to the item first.
    Outrun,
    /// The player has let go of the dragon, perhaps in the air.
    Dropped,
    /// It has been hovering for the player.
    Aloft,
}
