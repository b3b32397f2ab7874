//! Wanders off when a busy dragon needs to get past.

use crate::game::pet::brain::{pastimes::wandering::Wandering, prelude::*};

pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Busy,
    begin: |senses, rng| {
        is_in_the_way(senses).then_some(())?;
        Some(Box::new(Wandering { priority: Priority::Busy, ..Wandering::anywhere(senses, rng)? }))
    },
};

pub fn is_in_the_way(senses: &Senses) -> bool {
    senses.peers().any(|peer| is_held_up(peer, senses))
}

fn is_held_up(peer: &Peer, senses: &Senses) -> bool {
    !matches!(peer.status.state, PetState::Idle | PetState::AgentInteract)
        && peer.goal.is_some()
        && peer.body.middle().distance(senses.body.middle())
            < senses.mean_physique_with(peer).elbow_room()
}
