//! Shows the player how the last thing went.

use super::hoping::Hoping;
use crate::game::pet::brain::prelude::*;

/// How long the dragon celebrates or sulks.
const REACTION_S: f32 = 1.5;

/// How it celebrates one fetch after another.
const FLOURISHES: [(Expression, &str); 6] = [
    (Expression::Triumphant, "is proud of itself"),
    (Expression::Bowing, "is ready to play"),
    (Expression::Dancing, "does a victory dance"),
    (Expression::Laughing, "could do this all day"),
    (Expression::Shaking, "shakes off the dust"),
    (Expression::Eager, "is happy"),
];

#[derive(Debug)]
pub struct ShowingMood {
    mood: Mood,
    seconds: f32,
}

impl ShowingMood {
    pub fn new(mood: Mood) -> Self {
        Self { mood, seconds: 0.0 }
    }
}

impl Activity for ShowingMood {
    fn name(&self) -> &'static str {
        match self.mood {
            Mood::Dejected | Mood::Outrun => "sulking",
            _ => "celebrating",
        }
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        // The loser of a race is beside the winner, and would otherwise make way for it at once.
        Some(if self.mood == Mood::Outrun { Priority::Busy } else { Priority::Pastime })
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        self.seconds += STEP;
        let (expression, loves) = match self.mood {
            Mood::Dejected => (Expression::Dejected, false),
            Mood::Outrun => {
                requests.intent.look.caption = Some("was beaten to it");
                (Expression::Stamping, false)
            }
            mood => {
                let throws = if let Mood::Hopeful(toy) = mood {
                    senses.life.games_with(toy.kind)
                } else {
                    0
                };
                let (expression, caption) =
                    FLOURISHES[throws.saturating_sub(1) as usize % FLOURISHES.len()];
                requests.intent.look.caption = Some(caption);
                (expression, senses.dragon.is_fond())
            }
        };
        requests.intent.look.expression = expression;
        requests.intent.look.thought = loves.then_some(Thought::Love);
        (self.seconds >= REACTION_S).then(|| match self.mood {
            Mood::Hopeful(toy) => Next::begin(Hoping::new(senses.item(toy).position)),
            _ => Next::after_showing(senses, Next::Pause { still_for: REACTION_S }),
        })
    }

    fn report(&self, status: &mut PetStatus) {
        if !matches!(self.mood, Mood::Dejected | Mood::Outrun) {
            status.camera_priority = CameraPriority::AwaitingPlayer;
        }
    }

    fn adapt(&mut self, _: &BakedHome) {}
}
