//! Goes to stand by its handiwork, tells the player what it has done, and waits for them to look.

use super::{owning_up::OWNING_UP, showing_its_hoard::is_browsed};
use crate::game::{
    handiwork::Handiwork,
    household::OWN_DRAGON,
    pet::brain::{prelude::*, tactics::Indicating},
};

/// How long it waits.
const WAITING_S: f32 = 5.0;
/// The player has read its story by this time.
const TOLD_S: f32 = 1.5;
const NAME: &str = "showing_its_handiwork";

pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Leisure,
    begin: |senses, _| {
        let (handiwork, at) = senses.handiwork.filter(|_| senses.pet.id == OWN_DRAGON)?;
        let is_news =
            [NAME, OWNING_UP].iter().all(|name| senses.urges.since_chosen(name).is_none());
        let is_upstaged = senses.peers().any(|peer| {
            peer.is_at_play() || peer.status.camera_priority != CameraPriority::Background
        });
        (is_news
            && !is_upstaged
            && !senses.is_a_friends_turn()
            && !is_browsed(senses)
            && senses.is_in_players_room()
            && senses.try_claim_search())
        .then_some(())?;
        Some(Box::new(PointingOut { handiwork, at, indicating: Indicating::new(at, senses) }))
    },
};

#[derive(Debug)]
pub struct PointingOut {
    handiwork: Handiwork,
    at: Vec3,
    indicating: Indicating,
}

impl PointingOut {
    pub fn on_the_spot(handiwork: Handiwork, at: Vec3) -> Self {
        Self { handiwork, at, indicating: Indicating::DONE }
    }
}

impl Activity for PointingOut {
    fn name(&self) -> &'static str {
        NAME
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Absorbed)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        let (intent, spec) = (&mut requests.intent, self.handiwork.spec());
        intent.social.has_the_stage = true;
        intent.look.spectacle = Some(self.at);
        let seconds = self.indicating.act(self.at, senses, intent)?;
        // If it is interrupted before it has told its story, it begins again later.
        requests.restarts_cooldown = (seconds > TOLD_S).then_some(NAME);
        intent.look.card = Some(GameCard::saying(spec.story));
        (intent.look.expression, intent.look.caption) = match spec.is_mischief {
            true => (Expression::Dejected, Some("looks guilty")),
            false => (Expression::Begging, Some("has made you something")),
        };
        (seconds > WAITING_S).then_some(Next::Pause { still_for: 0.0 })
    }

    fn report(&self, status: &mut PetStatus) {
        status.camera_priority = CameraPriority::Focus;
        status.points_out = Some(self.handiwork);
    }

    fn adapt(&mut self, _: &BakedHome) {
        self.indicating.adapt();
    }
}
