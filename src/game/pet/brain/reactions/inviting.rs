//! Sits where the player can see it, offers its head, and waits to be petted.

use crate::game::pet::brain::prelude::*;

/// How near to the player the dragon waits.
const UP_TO_M: f32 = 0.65;
/// It waits where it is after this long without progress.
const BLOCKED_S: f32 = 1.5;
/// How long it waits for a player who has never petted it.
const TEACHING_S: f32 = 15.0;
/// It stops waiting once the player is this far off.
const WALKED_OFF_M: f32 = 2.0;
/// How long it waits to be petted for a trick that it is still learning.
const AWAITING_REWARD_S: f32 = 8.0;
/// It comes to teach petting no more often than this.
const AGAIN_AFTER_S: f32 = 90.0;
const NAME: &str = "waiting_to_be_petted";

pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Leisure,
    begin: |senses, _| {
        let is_due = senses.urges.since_chosen(NAME).is_none_or(|seconds| seconds > AGAIN_AFTER_S);
        if !senses.teaches_petting || !is_due {
            return None;
        }
        Some(Box::new(Inviting {
            approach: Some(default()),
            seconds_left: TEACHING_S,
            ..Inviting::after_a_trick()
        }))
    },
};

#[derive(Debug)]
pub struct Inviting {
    /// Until it has come to the player.
    approach: Option<Approach>,
    stall: StallTimer,
    staging: Staging,
    seconds_left: f32,
}

impl Inviting {
    pub fn after_a_trick() -> Self {
        Self {
            approach: None,
            stall: default(),
            staging: default(),
            seconds_left: AWAITING_REWARD_S,
        }
    }
}

impl Activity for Inviting {
    fn name(&self) -> &'static str {
        NAME
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Pastime)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        let intent = &mut requests.intent;
        if let Some(approach) = &mut self.approach {
            requests.restarts_cooldown = Some(NAME);
            let go = approach.go(senses, UP_TO_M);
            intent.movement.go = Some(go);
            intent.look.expression = Expression::Eager;
            let is_blocked = self.stall.tick(senses) > BLOCKED_S;
            self.approach.take_if(|_| is_blocked || senses.navigator.has_arrived(go));
            return None;
        }
        intent.movement.go = self.staging.go(senses, UP_TO_M);
        intent.look.expression = Expression::Inviting;
        self.seconds_left -= STEP;
        let is_left = intent.movement.go.is_none()
            && senses.body.xz().distance(senses.player.feet()) > WALKED_OFF_M;
        (self.seconds_left <= 0.0 || is_left)
            .then(|| Next::after_showing(senses, Next::Pause { still_for: 1.0 }))
    }

    fn adapt(&mut self, _: &BakedHome) {
        self.staging = default();
        self.approach = self.approach.as_ref().map(|_| default());
    }
}
