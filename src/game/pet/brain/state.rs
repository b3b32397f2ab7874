//! What every state must say about itself. Nothing here has a default, so the compiler asks a new
//! state each question.

use super::{requests::Requests, senses::Senses};
use crate::{
    base::step::GameRng,
    game::{events::Agent, item_kinds::ItemId},
    world::baked_home::BakedHome,
};

pub trait State {
    /// How much the dragon wants to begin this state now, and the state as it would begin.
    fn bid(senses: &Senses) -> Option<(Priority, Self)>
    where
        Self: Sized;

    /// The priority of going on. Only a higher bid interrupts the state, and `None` ends it.
    fn priority(&self, senses: &Senses) -> Option<Priority>;

    /// Called as the state begins. `mood` is how the last state has left the dragon.
    fn enter(&mut self, mood: Mood, senses: &Senses, requests: &mut Requests);

    /// Runs one step. Returns an outcome once the state is over.
    fn act(
        &mut self,
        senses: &Senses,
        requests: &mut Requests,
        rng: &mut GameRng,
    ) -> Option<Outcome>;

    /// The mood that the state leaves the dragon in.
    fn exit(&self) -> Mood;

    /// Called after a rebake. The state goes on, but the places that it chose may be gone.
    fn adapt(&mut self, baked_home: &BakedHome);

    fn status(&self) -> Status;
}

/// From the least pressing to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    /// The dragon has nothing better to do.
    Leisure,
    /// Another dragon is hailing this one.
    Invited,
    /// In a meeting, or in a pastime that the dragon would not leave for a meeting.
    Occupied,
    /// An empty palm is held out, or the player waves, claps or pokes.
    Beckoned,
    /// There are bubbles to snap.
    Game,
    HideAndSeek,
    /// The player holds an item.
    Play,
    /// Food, or the rope, is held out.
    HeldOut,
    Trick,
    /// An item is loose, or in the dragon's mouth.
    Fetch,
    Stroked,
    Meal,
    /// The first moments out of the egg.
    Hatching,
    Held,
}

/// How a state ends by itself.
#[derive(Debug, Clone, Copy)]
pub enum Outcome {
    PickedUp(ItemId),
    /// The dragon has decided to go and see someone.
    Visits(Agent),
    /// The dragon has landed on a palm.
    Alighted,
    Finished(Mood),
}

/// How a state leaves the dragon, which shows only if the next state is `Idle`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mood {
    Calm,
    Pleased,
    /// The dragon has brought this back, and would like another throw.
    Hopeful(ItemId),
    /// A game has ended far from the player, and the dragon runs to them.
    Merry,
    Fed,
    /// The dragon has eaten its favourite food.
    Delighted,
    /// The dragon has tried a trick that it is still learning, and would like a reward.
    Deserving,
    Dejected,
    /// The player has let go of the dragon, perhaps in the air, or it has been hovering for them.
    Dropped,
}

/// What the rest of the game needs to know about a state.
#[derive(Debug, Clone, Copy)]
pub struct Status {
    /// What a watcher would say the dragon is doing, in `snake_case`.
    pub activity: &'static str,
    /// The item that the state is about.
    pub item: Option<ItemId>,
    /// Whom the dragon is spending time with.
    pub company: Option<Agent>,
    /// Whether another dragon may come to see this one.
    pub is_approachable: bool,
    pub can_be_lifted: bool,
    /// Whether hints should keep out of the way.
    pub is_worth_watching: bool,
    /// Whether it has brought a toy, and is looking up for another throw.
    pub is_hoping: bool,
    pub answers_palm: Answer,
}

/// Which of several dragons comes to a palm.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    /// The dragon has something to lay in an empty palm.
    First,
    IfLookedAt,
    Last,
}
