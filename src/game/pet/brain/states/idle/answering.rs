//! Looks round at a wave, a clap, a poke or a new name, and answers it.

use crate::{
    base::step::{GameRng, STEP},
    game::pet::{
        brain::{
            activity::{Activity, Commitment, Next},
            requests::Requests,
            senses::Senses,
        },
        intent::{Expression, Thought},
    },
    input::Greeting,
    world::baked_home::BakedHome,
};

/// The dragon answers after this long, even if it has not been able to turn to the player.
const TURNING_S: f32 = 1.0;
/// How long an answer lasts.
const ANSWER_S: f32 = 1.6;
/// For this long at the start of its answer to a clap or a poke, the dragon tries to hop.
const HOP_S: f32 = 0.2;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Prompt {
    Greeting(Greeting),
    Poke,
    Name,
}

impl Prompt {
    pub fn of(senses: &Senses) -> Option<Self> {
        let name = (senses.call.named == Some(senses.pet.id)).then_some(Self::Name);
        senses
            .pet
            .touch
            .is_poked
            .then_some(Self::Poke)
            .or(name)
            .or(senses.call.greeting.map(Self::Greeting))
    }

    /// Whether it reaches a dragon that is asleep.
    pub fn rouses(self) -> bool {
        self != Self::Greeting(Greeting::Wave)
    }
}

#[derive(Debug)]
pub struct Answering {
    prompt: Prompt,
    turned_for: f32,
    answered_for: f32,
}

impl Answering {
    pub fn new(prompt: Prompt) -> Self {
        Self { prompt, turned_for: 0.0, answered_for: 0.0 }
    }
}

impl Activity for Answering {
    fn name(&self) -> &'static str {
        match self.prompt {
            Prompt::Greeting(Greeting::Wave) => "waving_back",
            Prompt::Greeting(Greeting::Clap) => "answering_a_clap",
            Prompt::Poke => "startled",
            Prompt::Name => "hearing_its_name",
        }
    }

    fn commitment(&self) -> Commitment {
        Commitment::WithPlayer
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        let intent = &mut requests.intent;
        let is_turning = self.prompt != Prompt::Poke
            && self.turned_for < TURNING_S
            && !senses.body.is_facing(senses.player.feet());
        if is_turning {
            (intent.expression, self.turned_for) = (Expression::Attentive, self.turned_for + STEP);
            return None;
        }
        (intent.expression, intent.thought) = match self.prompt {
            Prompt::Greeting(Greeting::Wave) => (Expression::Waving, None),
            Prompt::Greeting(Greeting::Clap) => (Expression::Chattering, Some(Thought::Idea)),
            Prompt::Poke => (Expression::Puzzled, Some(Thought::Question)),
            Prompt::Name => (Expression::Eager, Some(Thought::Love)),
        };
        intent.jump = self.prompt.rouses() && self.answered_for < HOP_S;
        self.answered_for += STEP;
        (self.answered_for > ANSWER_S)
            .then(|| Next::after_showing(senses, Next::Pause { still_for: 0.0 }))
    }

    fn adapt(&mut self, _: &BakedHome) {}
}
