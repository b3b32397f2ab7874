//! Looks round at a gesture, a poke or a new name, and answers it.

use crate::{game::pet::brain::prelude::*, input::Gesture};

/// The dragon answers after this long, even if it has not been able to turn to the player.
const TURNING_S: f32 = 1.0;
/// How long an answer lasts.
const ANSWER_S: f32 = 1.6;
/// For this long at the start of its answer, a dragon that was roused tries to hop.
const HOP_S: f32 = 0.2;

pub const ROUSED: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Called,
    begin: |senses, _| Answering::begin(due(senses).filter(|answer| answer.rouses)?),
};

pub const GENTLY: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Absorbed,
    begin: |senses, _| Answering::begin(due(senses)?),
};

#[derive(Debug, Clone, Copy)]
struct Answer {
    activity: &'static str,
    expression: Expression,
    thought: Option<Thought>,
    /// Whether it reaches a dragon that is asleep, or showing the player something.
    rouses: bool,
    turns_first: bool,
}

const TO_A_POKE: Answer = Answer {
    activity: "startled",
    expression: Expression::Puzzled,
    thought: Some(Thought::Question),
    rouses: true,
    turns_first: false,
};

const TO_A_NAME: Answer = Answer {
    activity: "hearing_its_name",
    expression: Expression::Dancing,
    thought: Some(Thought::Love),
    rouses: true,
    turns_first: true,
};

fn answer_to(gesture: Gesture) -> Answer {
    let (activity, expression, thought, rouses) = match gesture {
        Gesture::Wave => ("waving_back", Expression::Waving, None, false),
        Gesture::Clap => ("answering_a_clap", Expression::Chattering, Some(Thought::Idea), true),
    };
    Answer { activity, expression, thought, rouses, turns_first: true }
}

fn due(senses: &Senses) -> Option<Answer> {
    let to_a_name = (senses.call.named == Some(senses.pet.id)).then_some(TO_A_NAME);
    let to_a_poke = senses.pet.touch.is_poked.then_some(TO_A_POKE);
    to_a_poke.or(to_a_name).or(senses.call.gesture.map(answer_to))
}

#[derive(Debug)]
struct Answering {
    answer: Answer,
    turned_for: f32,
    answered_for: f32,
}

impl Answering {
    fn begin(answer: Answer) -> Option<Box<dyn Activity>> {
        Some(Box::new(Self { answer, turned_for: 0.0, answered_for: 0.0 }))
    }
}

impl Activity for Answering {
    fn name(&self) -> &'static str {
        self.answer.activity
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Called)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        let (answer, intent) = (self.answer, &mut requests.intent);
        if answer.turns_first
            && self.turned_for < TURNING_S
            && !senses.body.is_facing(senses.player.feet())
        {
            intent.look.expression = Expression::Attentive;
            self.turned_for += STEP;
            return None;
        }
        intent.look.expression = answer.expression;
        intent.look.thought = answer.thought;
        intent.movement.jump = answer.rouses && self.answered_for < HOP_S;
        self.answered_for += STEP;
        (self.answered_for > ANSWER_S)
            .then(|| Next::after_showing(senses, Next::Pause { still_for: 0.0 }))
    }

    fn adapt(&mut self, _: &BakedHome) {}
}
