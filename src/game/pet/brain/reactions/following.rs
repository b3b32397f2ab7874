//! Follows a player who has gone to another room.

use crate::game::pet::brain::prelude::*;

/// How near to the player the dragon comes.
const UP_TO_M: f32 = 0.9;
/// A dragon this near the player, and in their sight, is with them whatever room it is in.
const AT_HEEL_M: f32 = 1.3;
/// The dragon stops following after this long without progress.
const BLOCKED_S: f32 = 1.5;

pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Pastime,
    begin: |senses, _| is_left_behind(senses).then(|| Box::new(Following::default()) as _),
};

#[derive(Debug, Default)]
struct Following {
    approach: Approach,
    stall: StallTimer,
}

fn is_left_behind(senses: &Senses) -> bool {
    !senses.is_in_players_room()
        && (senses.body.xz().distance(senses.player.feet()) > AT_HEEL_M || !senses.is_with_player())
}

impl Activity for Following {
    fn name(&self) -> &'static str {
        "following"
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Pastime)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        let go = self.approach.go(senses, UP_TO_M);
        requests.face_player(senses.player);
        requests.intent.movement.go = Some(go);
        let is_blocked = self.stall.tick(senses) > BLOCKED_S;
        (is_blocked || senses.navigator.has_arrived(go)).then_some(Next::DONE)
    }

    fn adapt(&mut self, _: &BakedHome) {
        *self = Self::default();
    }
}
