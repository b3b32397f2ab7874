//! Stands back to watch a friend that has the player's attention, so that it does not wander across the view.

use crate::game::pet::brain::{
    prelude::*,
    tactics::{Onlooker, onlooker},
};

/// A dragon that is farther than this from the player goes on with what it was doing.
const NEAR_M: f32 = 1.8;
/// One that has been watching within this time is on its way already.
const AGAIN_AFTER_S: f32 = 1.0;
const NAME: &str = "watching_a_friend";

pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Pastime,
    begin: |senses, _| {
        star(senses)?;
        let is_near = senses.body.xz().distance(senses.player.feet()) < NEAR_M;
        (is_near && senses.is_with_player()).then(|| Box::new(Cheering::default()) as _)
    },
};

/// Even a pastime gives way, if it would hide the friend.
pub const STANDING_BACK: Bid = Bid {
    priority: Priority::Busy,
    begin: |senses, rng| {
        let is_due = onlooker::hides(senses, star(senses)?)
            && !senses.urges.has_chosen_within(NAME, AGAIN_AFTER_S);
        is_due.then(|| (BID.begin)(senses, rng)).flatten()
    },
    ..BID
};

#[derive(Debug, Default)]
struct Cheering(Onlooker);

fn star<'a>(senses: &'a Senses) -> Option<&'a Peer> {
    senses.peers().find(|peer| peer.has_the_stage())
}

impl Activity for Cheering {
    fn name(&self) -> &'static str {
        NAME
    }

    fn priority(&self, senses: &Senses) -> Option<Priority> {
        star(senses).map(|_| Priority::Pastime)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.restarts_cooldown = Some(NAME);
        self.0.watch(star(senses)?, senses, &mut requests.intent);
        None
    }

    fn adapt(&mut self, _: &BakedHome) {
        *self = default();
    }
}
