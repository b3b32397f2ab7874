//! The first moments out of the egg. The hatchling looks about, finds the player's face, sneezes a
//! spark, and then waits in its nest for a palm.

use crate::game::pet::brain::{prelude::*, urges::Entrance};

/// The hatchling looks to one side and then the other until this time.
const LOOKING_S: f32 = 1.6;
/// It gazes at the player until this time.
const GAZING_S: f32 = 2.5;
/// Its sneeze is over at this time, and the player can interrupt it from then on.
const SNEEZING_S: f32 = 3.9;
/// It leaves the nest at this time if no palm has been offered, unless it is being named.
const WAITING_S: f32 = 18.0;
/// What it does in turn while it is being named, each for this long.
const WONDERING: [Expression; 3] = [Expression::Puzzled, Expression::Eager, Expression::Sitting];
const WONDERING_S: f32 = 2.4;
/// It leaves sooner once the player has looked away for this long.
const IGNORED_S: f32 = 0.5;

pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Transforming,
    begin: |senses, _| {
        (senses.urges.entrance == Entrance::FromEgg).then(|| Box::new(Hatching::default()) as _)
    },
};

#[derive(Debug, Default)]
struct Hatching {
    seconds: f32,
}

impl Activity for Hatching {
    fn name(&self) -> &'static str {
        "hatching"
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(if self.seconds < SNEEZING_S { Priority::Transforming } else { Priority::Absorbed })
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        let (intent, body) = (&mut requests.intent, senses.body);
        self.seconds += STEP;
        (intent.look.expression, intent.look.thought) = match self.seconds {
            ..LOOKING_S => {
                let side = if self.seconds < LOOKING_S / 2.0 { -1.0 } else { 1.0 };
                intent.look.gaze = Some(body.transform() * vec3(side, 0.2, -0.8));
                (Expression::Attentive, None)
            }
            LOOKING_S..GAZING_S => (Expression::Puzzled, Some(Thought::Love)),
            GAZING_S..SNEEZING_S => (Expression::Sneezing, None),
            _ if senses.player_view.menu.is_some() => {
                intent.look.caption = Some("wonders who it is");
                (WONDERING[(self.seconds / WONDERING_S) as usize % WONDERING.len()], None)
            }
            _ => (Expression::Eager, None),
        };

        let is_ignored = self.seconds > SNEEZING_S && senses.urges.unseen_for > IGNORED_S;
        let has_waited = self.seconds > WAITING_S && senses.player_view.menu.is_none();
        (has_waited || is_ignored).then_some(Next::Pause { still_for: 0.0 })
    }

    fn report(&self, status: &mut PetStatus) {
        status.is_in_nest = true;
    }

    fn adapt(&mut self, _: &BakedHome) {}
}
