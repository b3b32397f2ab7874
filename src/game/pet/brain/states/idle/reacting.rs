//! Shows the player how the last thing went.

use super::hoping;
use crate::{
    base::step::{GameRng, STEP},
    game::pet::{
        brain::{
            activity::{Activity, Commitment, Next},
            requests::Requests,
            senses::Senses,
            state::Mood,
        },
        intent::{Expression, Thought},
    },
    world::baked_home::BakedHome,
};

/// How long the dragon celebrates or sulks.
const REACTION_S: f32 = 1.5;
/// How long it licks its lips after a meal.
const SAVOURING_S: f32 = 1.6;
/// How long it then dances, if that was its favourite food.
const DELIGHT_S: f32 = 2.4;

#[derive(Debug)]
pub struct Reacting {
    mood: Mood,
    seconds: f32,
}

impl Reacting {
    pub fn to(mood: Mood) -> Self {
        Self { mood, seconds: 0.0 }
    }
}

impl Activity for Reacting {
    fn name(&self) -> &'static str {
        match self.mood {
            Mood::Dejected => "sulking",
            Mood::Delighted => "savouring",
            _ => "celebrating",
        }
    }

    fn commitment(&self) -> Commitment {
        match self.mood {
            // The palm that has fed it is still out, and must not call it away from its thanks.
            Mood::Fed | Mood::Delighted => Commitment::WithPlayer,
            _ => Commitment::Yielding,
        }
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
            _ => (Expression::Eager, senses.dragon.is_fond(), REACTION_S),
        };
        (requests.intent.expression, requests.intent.thought) =
            (expression, loves.then_some(Thought::Love));
        (self.seconds >= lasts).then(|| match self.mood {
            Mood::Hopeful(toy) => hoping::begin(senses.item(toy).position),
            Mood::Fed | Mood::Delighted => {
                Next::after_showing(senses, Next::Pause { still_for: REACTION_S })
            }
            _ => Next::Pause { still_for: REACTION_S },
        })
    }

    fn adapt(&mut self, _: &BakedHome) {}
}
