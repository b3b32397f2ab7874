//! What the dragon does within each state. A state never picks the next: it reports an
//! [`Outcome`], and `behaviour` decides.

mod agent_interact;
mod approach;
mod by_palm;
mod carried;
mod catching;
mod eating;
mod go_pickup;
mod idle;
mod on_patting;
mod performing;
mod progress;
mod ready_to_play;
mod return_pickup;
mod stance;

pub use agent_interact::{AgentInteract, MeetingStatus};
pub use carried::Carried;
pub use eating::Eating;
pub use go_pickup::GoPickup;
pub use idle::Idle;
pub use on_patting::OnPatting;
pub use performing::Performing;
pub use ready_to_play::ReadyToPlay;
pub use return_pickup::ReturnPickup;

use crate::{
    game::{events::Agent, items::ItemKind},
    input::Side,
};

/// How a state ends by itself.
#[derive(Debug, Clone, Copy)]
pub enum Outcome {
    PickedUp(ItemKind),
    /// On the ground, or into this hand.
    Delivered(Option<Side>),
    Ate,
    GaveUp(ItemKind),
    /// It has decided to go and see someone.
    Visits(Agent),
    /// On this palm.
    Alighted(Side),
    /// A meeting or a trick is over.
    Finished,
}
