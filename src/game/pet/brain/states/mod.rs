//! The states other than `Idle` and the games, each as one activity with its bid.

mod agent_interact;
mod carried;
mod eating;
mod go_pickup;
mod impatience;
mod on_patting;
mod performing;
mod ready_to_play;
mod return_pickup;

pub use agent_interact::AgentInteract;
pub use carried::Carried;
pub use eating::Eating;
pub use return_pickup::ReturnPickup;

use super::prelude::*;

pub const BIDS: &[Bid] = &[
    carried::BID,
    on_patting::BID,
    go_pickup::BID,
    return_pickup::BID,
    eating::FROM_MOUTH,
    performing::BID,
    eating::FROM_PALM,
    ready_to_play::BID,
    agent_interact::BID,
];
