//! Stands back to watch a friend that has the player's attention, so that it does not wander across the view.

use crate::game::{
    household::OWN_DRAGON,
    pet::brain::{
        prelude::*,
        tactics::{Onlooker, onlooker},
    },
};

/// A dragon that is farther than this from the player goes on with what it was doing.
const NEAR_M: f32 = 1.8;
/// One that has been watching within this time is on its way already.
const AGAIN_AFTER_S: f32 = 1.0;
/// A friend within this distance of the player fills their view.
const FOREGROUND_M: f32 = 1.0;
/// It takes this long to get out of the way.
const STEPPING_BACK_S: f32 = 3.0;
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

/// A friend with nothing to do does not stand in front of the player's own dragon.
pub const STEPPING_BACK: Bid = Bid {
    begin: |senses, _| {
        upstaged(senses).filter(|_| !senses.urges.has_chosen_within(NAME, AGAIN_AFTER_S))?;
        Some(Box::new(Cheering { seconds_left: STEPPING_BACK_S, ..default() }))
    },
    ..BID
};

#[derive(Debug, Default)]
struct Cheering {
    onlooker: Onlooker,
    /// For which it watches the player's own dragon, if none has the stage.
    seconds_left: f32,
}

impl Cheering {
    fn friend<'a>(&self, senses: &'a Senses) -> Option<&'a Peer> {
        star(senses).or(senses.peer(OWN_DRAGON).filter(|_| self.seconds_left > 0.0))
    }
}

fn star<'a>(senses: &'a Senses) -> Option<&'a Peer> {
    senses.peers().find(|peer| peer.has_the_stage())
}

/// The player's own dragon, if this friend stands close to them and right in front of it.
fn upstaged<'a>(senses: &'a Senses) -> Option<&'a Peer> {
    senses.peer(OWN_DRAGON).filter(|own| {
        senses.body.xz().distance(senses.player.feet()) < FOREGROUND_M
            && senses.player_view.is_in_view(senses.player, own.body.middle())
            && senses.player_view.menu.is_none()
            && onlooker::hides(senses, own)
    })
}

impl Activity for Cheering {
    fn name(&self) -> &'static str {
        NAME
    }

    fn priority(&self, senses: &Senses) -> Option<Priority> {
        self.friend(senses).map(|_| Priority::Pastime)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.restarts_cooldown = Some(NAME);
        self.onlooker.watch(self.friend(senses)?, senses, &mut requests.intent);
        self.seconds_left -= STEP;
        None
    }

    fn adapt(&mut self, _: &BakedHome) {
        *self = default();
    }
}
