//! Comes to a player who has picked up its handiwork, and is proud or sorry.

use crate::game::{handiwork::Handiwork, household::OWN_DRAGON, pet::brain::prelude::*};

/// How near it comes.
const UP_TO_M: f32 = 0.8;
/// How long it goes on once they have let go.
const THANKING_S: f32 = 2.5;

pub const OWNING_UP: &str = "owning_up";

pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Told,
    begin: |senses, _| {
        let handiwork = senses.call.handiwork.filter(|_| senses.pet.id == OWN_DRAGON)?;
        Some(Box::new(OwningUp { handiwork, presenting: default(), gone_for: 0.0 }))
    },
};

#[derive(Debug)]
struct OwningUp {
    handiwork: Handiwork,
    presenting: Presenting,
    gone_for: f32,
}

impl Activity for OwningUp {
    fn name(&self) -> &'static str {
        OWNING_UP
    }

    fn priority(&self, senses: &Senses) -> Option<Priority> {
        Some(if senses.call.handiwork.is_some() { Priority::Told } else { Priority::Showing })
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        requests.restarts_cooldown = Some(OWNING_UP);
        let (intent, spec) = (&mut requests.intent, self.handiwork.spec());
        self.gone_for = senses.call.handiwork.map_or(self.gone_for + STEP, |_| 0.0);
        let (expression, caption, words) = match (spec.is_mischief, self.gone_for > 0.0) {
            (true, false) => (Expression::Dejected, "looks guilty", spec.excuse),
            (true, true) => (Expression::Nuzzling, "is forgiven", "All tidy! You're not cross?"),
            (false, false) => (Expression::Preening, "is proud of its work", spec.excuse),
            (false, true) => {
                (Expression::Dancing, "is delighted", "You like it! I'll leave it out for you")
            }
        };
        intent.social.has_the_stage = true;
        intent.movement.go = self.presenting.go(senses, UP_TO_M);
        (intent.look.expression, intent.look.caption) = (expression, Some(caption));
        intent.look.card = Some(GameCard::saying(words));
        (self.gone_for > THANKING_S).then(|| Next::after_showing(senses, Next::DONE))
    }

    fn report(&self, status: &mut PetStatus) {
        status.is_worth_watching = true;
        status.camera_priority = CameraPriority::Focus;
    }

    fn adapt(&mut self, _: &BakedHome) {
        self.presenting = default();
    }
}
