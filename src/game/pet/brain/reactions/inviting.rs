//! Sits where the player can see it, offers its head, and waits to be petted.

use crate::game::pet::brain::prelude::*;

/// How near to the player the dragon waits.
const UP_TO_M: f32 = 0.65;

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
        (senses.teaches_petting && !senses.urges.has_chosen_within(NAME, AGAIN_AFTER_S))
            .then_some(())?;
        Some(Box::new(Inviting { presenting: default(), seconds_left: TEACHING_S }))
    },
};

#[derive(Debug)]
pub struct Inviting {
    presenting: Presenting,
    seconds_left: f32,
}

impl Inviting {
    pub fn after_a_trick() -> Self {
        Self { presenting: Presenting::on_the_spot(), seconds_left: AWAITING_REWARD_S }
    }
}

impl Activity for Inviting {
    fn name(&self) -> &'static str {
        NAME
    }

    fn priority(&self, senses: &Senses) -> Option<Priority> {
        let is_in_the_way =
            |peer: &Peer| peer.status.awaits_hand || peer.status.state == PetState::Carried;
        (!senses.peers().any(is_in_the_way)).then_some(Priority::Pastime)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        let intent = &mut requests.intent;
        let has_come = self.presenting.has_come();
        intent.movement.go = self.presenting.go(senses, UP_TO_M);
        // The hand that covers its face is coming with the reward.
        if senses.urges.deserves_reward()
            && senses.body.is_on_floor()
            && senses.is_in_field_of_view(senses.body.base())
        {
            intent.movement.go = None;
        }
        if !has_come {
            requests.restarts_cooldown = Some(NAME);
            intent.look.expression = Expression::Eager;
            return None;
        }
        intent.look.expression = Expression::Inviting;
        self.seconds_left -= STEP;
        let is_left = intent.movement.go.is_none()
            && senses.body.xz().distance(senses.player.feet()) > WALKED_OFF_M;
        (self.seconds_left <= 0.0 || is_left)
            .then(|| Next::after_showing(senses, Next::Pause { still_for: 1.0 }))
    }

    fn report(&self, status: &mut PetStatus) {
        status.camera_priority = CameraPriority::AwaitingPlayer;
    }

    fn adapt(&mut self, _: &BakedHome) {
        self.presenting =
            if self.presenting.has_come() { Presenting::on_the_spot() } else { default() };
    }
}
