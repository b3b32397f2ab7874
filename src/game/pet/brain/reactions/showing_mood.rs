//! Shows the player how the last thing went.

use super::hoping::Hoping;
use crate::game::pet::brain::prelude::*;

/// How long the dragon celebrates or sulks.
const REACTION_S: f32 = 1.5;
/// How long it licks its lips after a meal.
const SAVOURING_S: f32 = 1.6;
/// How long it then dances, if that was its favourite food.
const DELIGHT_S: f32 = 2.4;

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
            Mood::Delighted => "savouring",
            _ => "celebrating",
        }
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(match self.mood {
            // The palm that has fed it is still out, and must not call it away from its thanks.
            Mood::Fed | Mood::Delighted => Priority::Called,
            _ => Priority::Pastime,
        })
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        self.seconds += STEP;
        let (expression, loves, lasts) = match self.mood {
            Mood::Fed => (Expression::Savouring, senses.dragon.is_fond(), SAVOURING_S),
            Mood::Delighted if self.seconds < SAVOURING_S => {
                (Expression::Savouring, true, f32::MAX)
            }
            Mood::Delighted => (Expression::Dancing, true, SAVOURING_S + DELIGHT_S),
            Mood::Dejected => (Expression::Dejected, false, REACTION_S),
            Mood::Outrun => {
                requests.intent.look.caption = Some("was beaten to it");
                (Expression::Stamping, false, REACTION_S)
            }
            _ => {
                requests.intent.look.caption = Some("is happy");
                (Expression::Eager, senses.dragon.is_fond(), REACTION_S)
            }
        };
        requests.intent.look.expression = expression;
        requests.intent.look.thought = loves.then_some(Thought::Love);
        (self.seconds >= lasts).then(|| match self.mood {
            Mood::Hopeful(toy) => Next::begin(Hoping::new(senses.item(toy).position)),
            Mood::Fed | Mood::Delighted | Mood::Outrun => {
                Next::after_showing(senses, Next::Pause { still_for: REACTION_S })
            }
            _ => Next::Pause { still_for: REACTION_S },
        })
    }

    fn report(&self, status: &mut PetStatus) {
        if !matches!(self.mood, Mood::Dejected | Mood::Outrun | Mood::Delighted) {
            status.camera_priority = CameraPriority::AwaitingPlayer;
        }
    }

    fn adapt(&mut self, _: &BakedHome) {}
}
