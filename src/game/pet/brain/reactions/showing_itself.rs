//! Hurries back into the player's view: while the menu is open, or as a hatchling.

use crate::game::pet::brain::prelude::*;

/// How often a dragon that is out of view looks for a place that is in view.
const SEARCH_EVERY_S: f32 = 0.25;
/// The dragon abandons a way that has been blocked for this long.
const BLOCKED_S: f32 = 1.0;

pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Busy,
    begin: |senses, _| {
        let Senses { urges, player_view, .. } = senses;
        let is_due = urges.unseen_for > SEARCH_EVERY_S
            && urges.unseen_for % SEARCH_EVERY_S < STEP
            && (urges.is_newborn() || player_view.menu.is_some())
            && senses.try_claim_search();
        let to = if is_due { stance::in_view(senses)? } else { return None };
        Some(Box::new(ShowingItself { to: Some(to), stall: StallTimer::default() }))
    },
};

#[derive(Debug)]
struct ShowingItself {
    /// There is none once a new room has taken the place away.
    to: Option<Destination>,
    stall: StallTimer,
}

impl Activity for ShowingItself {
    fn name(&self) -> &'static str {
        "coming_into_view"
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Absorbed)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        let go = self.to.map(|to| Go::to(to, senses.tuning.movement.run_m_s));
        requests.intent.movement.go = go;
        requests.intent.look.expression = Expression::Eager;
        requests.intent.look.caption = Some("wants to see you");
        let is_over = go.is_none_or(|go| {
            senses.navigator.has_arrived(go) || !senses.is_in_field_of_view(go.to)
        });
        (is_over || self.stall.tick(senses) > BLOCKED_S).then_some(Next::DONE)
    }

    fn adapt(&mut self, baked_home: &BakedHome) {
        self.to = self.to.and_then(|to| baked_home.find_again(to));
    }
}
