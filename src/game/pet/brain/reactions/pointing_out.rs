//! Goes to stand by its handiwork, tells the player what it has done, and waits for them to look.

use super::owning_up::OWNING_UP;
use crate::game::{handiwork::Handiwork, household::OWN_DRAGON, pet::brain::prelude::*};

/// It noses the thing until this time, and waits until this one.
const NOSING_S: f32 = 1.4;
const WAITING_S: f32 = 8.0;
/// The player has read its story by this time.
const TOLD_S: f32 = 2.5;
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
        (is_news && !is_upstaged && senses.is_in_players_room() && senses.try_claim_search())
            .then_some(())?;
        let place = stance::beside(senses, at);
        Some(Box::new(PointingOut { handiwork, at, walk: place.map(Walk::run_to), seconds: 0.0 }))
    },
};

#[derive(Debug)]
struct PointingOut {
    handiwork: Handiwork,
    at: Vec3,
    walk: Option<Walk>,
    /// Since it arrived.
    seconds: f32,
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
        // If it is interrupted before it has told its story, it begins again later.
        requests.restarts_cooldown = (self.seconds > TOLD_S).then_some(NAME);
        let (intent, spec) = (&mut requests.intent, self.handiwork.spec());
        intent.social.has_the_stage = true;
        (intent.look.expression, intent.look.spectacle) = (Expression::Eager, Some(self.at));
        if Walk::keep_going(&mut self.walk, senses, intent) {
            return None;
        }
        self.seconds += STEP;
        intent.look.card = Some(GameCard::saying(spec.story));
        if self.seconds < NOSING_S {
            (intent.movement.face, intent.look.gaze) = (Some(self.at.xz()), Some(self.at));
            intent.look.expression = Expression::Sniffing;
        } else {
            (intent.look.expression, intent.look.caption) = match spec.is_mischief {
                true => (Expression::Dejected, Some("looks guilty")),
                false => (Expression::Begging, Some("has made you something")),
            };
        }
        (self.seconds > WAITING_S).then_some(Next::Pause { still_for: 0.0 })
    }

    fn report(&self, status: &mut PetStatus) {
        status.camera_priority = CameraPriority::Focus;
        status.points_out = Some(self.handiwork);
    }

    fn adapt(&mut self, _: &BakedHome) {
        self.walk = None;
    }
}
