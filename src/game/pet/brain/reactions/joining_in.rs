//! Joins a friend who is asking to play.

use crate::game::pet::brain::{
    pastimes::{friendly_tug, romping},
    prelude::*,
};

pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Busy,
    begin: |senses, _| {
        senses.body.floor_island()?;
        senses.peers().filter(|peer| peer.social.invites).find_map(|peer| {
            match peer.social.playmate? {
                (mate, _) if mate != senses.pet.id => None,
                (_, Romp::Tug) => Some(friendly_tug::accept(peer.id)),
                (_, romp) => Some(romping::accept(peer.id, romp)),
            }
        })
    },
};
