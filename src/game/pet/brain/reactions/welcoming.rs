//! Runs to a player who has come back. The longer they were away, the bigger the welcome.
//! It runs to one who has found it in hide and seek too.

use crate::game::{household::OWN_DRAGON, pet::brain::prelude::*};

/// How near to the player the dragon comes.
const UP_TO_M: f32 = 0.7;
/// Several keep this far off, so that they all fit in view.
const IN_COMPANY_M: f32 = 0.95;
/// The dragon greets from where it is after this long without progress.
const BLOCKED_S: f32 = 1.5;
/// The shortest welcome.
const SHORTEST_S: f32 = 1.6;
/// What each doubling of the hours away adds to it.
const PER_DOUBLING_S: f32 = 0.75;
/// The longest welcome.
const LONGEST_S: f32 = 9.0;
/// How long it dances after a game.
const MERRY_S: f32 = 2.5;
/// What it does in turn, each for the time below. A short welcome ends early.
const WELCOME: [Expression; 5] = [
    Expression::Waving,
    Expression::Eager,
    Expression::Dancing,
    Expression::Bowing,
    Expression::Laughing,
];
/// The one of those in which it also jumps.
const JUMPING_TURN: usize = 1;
/// How long each of those lasts.
const TURN_S: f32 = 1.7;

/// It speaks of an absence of at least this many days.
const LONG_AWAY_DAYS: u32 = 3;
const LONG_MISSED: [&str; 3] = [
    "You're back! It's been {n} days.\nI counted every one",
    "{n} whole days!\nI kept your place warm",
    "Is it really you?\n{n} days is for ever!",
];

pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Showing,
    begin: |senses, _| {
        let hours = senses.urges.missed_h.filter(|_| !is_upstaged(senses))?;
        Some(Box::new(Welcoming::after(hours)))
    },
};

/// What the player's own dragon says in place of its usual words, after a long time without them.
pub fn long_missed(senses: &Senses) -> Option<GameCard> {
    let days = (senses.urges.missed_h? / 24.0).round() as u32;
    let words = LONG_MISSED[senses.day_number % LONG_MISSED.len()];
    (days >= LONG_AWAY_DAYS && senses.pet.id == OWN_DRAGON)
        .then_some(GameCard { number: Some(days), ..GameCard::saying(words) })
}

fn is_upstaged(senses: &Senses) -> bool {
    senses.peers().any(|peer| peer.social.has_the_stage)
}

#[derive(Debug)]
pub struct Welcoming {
    approach: Approach,
    stall: StallTimer,
    /// Since it arrived.
    seconds: f32,
    lasts: f32,
    was_away: bool,
}

impl Welcoming {
    fn after(hours: f32) -> Self {
        let lasts = (SHORTEST_S + PER_DOUBLING_S * (1.0 + hours).log2()).min(LONGEST_S);
        Self { approach: default(), stall: default(), seconds: 0.0, lasts, was_away: true }
    }

    pub fn after_a_game() -> Self {
        Self { lasts: MERRY_S, was_away: false, ..Self::after(0.0) }
    }
}

impl Activity for Welcoming {
    fn name(&self) -> &'static str {
        if self.was_away { "greeting" } else { "celebrating" }
    }

    fn priority(&self, senses: &Senses) -> Option<Priority> {
        (!is_upstaged(senses)).then_some(Priority::Showing)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        let intent = &mut requests.intent;
        intent.look.thought = Some(Thought::Love);
        if self.seconds == 0.0 {
            let go = self
                .approach
                .go(senses, if senses.all_peers.len() > 1 { IN_COMPANY_M } else { UP_TO_M });
            intent.movement.go = Some(go);
            intent.look.expression = Expression::Eager;
            if !senses.navigator.has_arrived(go) && self.stall.tick(senses) <= BLOCKED_S {
                return None;
            }
            requests.events.extend(self.was_away.then_some(PetEvent::Greeted));
        }
        self.seconds += STEP;
        let turn = (self.seconds / TURN_S) as usize % WELCOME.len();
        intent.look.expression = if self.was_away { WELCOME[turn] } else { Expression::Dancing };
        intent.movement.jump = self.was_away && turn == JUMPING_TURN;
        (self.seconds > self.lasts).then_some(Next::Pause { still_for: 0.0 })
    }

    fn report(&self, status: &mut PetStatus) {
        status.camera_priority = CameraPriority::AwaitingPlayer;
    }

    fn adapt(&mut self, _: &BakedHome) {
        self.approach = default();
    }
}
