//! Answers a word or a whistle: comes to the player, glows at praise, or stops what it is doing.

use super::awaiting_a_word::AwaitingAWord;
use crate::game::{
    hearing::Understood,
    pet::brain::{
        prelude::*,
        tricks::{self, Attempt},
    },
    tricks::Trick,
    words::Word,
};

/// How long the dragon looks round before it comes.
const LOOKING_ROUND_S: f32 = 0.5;
/// How near to the player it comes.
const UP_TO_M: f32 = 0.7;
/// How long it waits there, to see what the player wants.
const WAITING_S: f32 = 4.0;
/// How long it glows at praise, or sits still when it has been stopped.
const ANSWER_S: f32 = 2.2;
/// How long it celebrates a new word.
const CELEBRATING_S: f32 = 3.0;
/// How clumsily it then does the trick that the word is for.
const PROUD_CLUMSINESS: f32 = 0.2;

pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Told,
    begin: |senses, _| match senses.hearing.new_for(senses.pet.id)? {
        Understood::Word(Word::Name(_) | Word::Come) | Understood::Whistle => {
            Some(Box::new(Coming::default()))
        }
        Understood::Word(Word::Good) => {
            Heeding::begin("being_praised", Expression::Nuzzling, ANSWER_S)
        }
        Understood::Learned(word) => Some(Box::new(Heeding::celebrating(word))),
        _ => None,
    },
};

pub const STOPPING: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Stopped,
    begin: |senses, _| {
        senses.hearing.is_told(senses.pet.id, Word::No).then_some(())?;
        Heeding::begin("keeping_still", Expression::Sitting, ANSWER_S)
    },
};

/// Stays where it is, and looks at the player.
#[derive(Debug)]
struct Heeding {
    name: &'static str,
    expression: Expression,
    seconds_left: f32,
    /// What it shows off first.
    trick: Option<(Trick, Attempt)>,
    /// The word that it has just learned, and will wait to hear.
    learned: Option<Word>,
}

impl Heeding {
    fn begin(
        name: &'static str,
        expression: Expression,
        seconds_left: f32,
    ) -> Option<Box<dyn Activity>> {
        Some(Box::new(Self { name, expression, seconds_left, trick: None, learned: None }))
    }

    fn celebrating(word: Word) -> Self {
        let (expression, trick) = match word {
            Word::Name(_) => (Expression::Dancing, None),
            Word::Come => (Expression::Nuzzling, None),
            Word::Fetch => (Expression::Bowing, None),
            Word::Good => (Expression::Preening, None),
            Word::No => (Expression::Nodding, None),
            Word::Trick(trick) => (
                Expression::Triumphant,
                Some((trick, Attempt { clumsiness: PROUD_CLUMSINESS, ..default() })),
            ),
        };
        Self {
            name: "celebrating",
            expression,
            seconds_left: CELEBRATING_S,
            trick,
            learned: Some(word),
        }
    }
}

impl Activity for Heeding {
    fn name(&self) -> &'static str {
        self.name
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Called)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        requests.intent.look.expression = self.expression;
        requests.calls_off_errands = senses.hearing.is_told(senses.pet.id, Word::No);
        self.trick.take_if(|(trick, attempt)| {
            tricks::rehearse(*trick, attempt, senses, &mut requests.intent)
        });
        self.seconds_left -= if self.trick.is_some() { 0.0 } else { STEP };
        (self.seconds_left <= 0.0).then(|| {
            let waiting = self.learned.and_then(|word| AwaitingAWord::begin(word, senses));
            waiting.map_or(Next::after_showing(senses, Next::Pause { still_for: 0.0 }), Next::begin)
        })
    }

    fn adapt(&mut self, _: &BakedHome) {}
}

#[derive(Debug, Default)]
struct Coming {
    looked_for: f32,
    presenting: Presenting,
    waited_for: f32,
}

impl Activity for Coming {
    fn name(&self) -> &'static str {
        if self.presenting.has_come() { "waiting_for_you" } else { "coming_when_called" }
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(if self.presenting.has_come() { Priority::Busy } else { Priority::Called })
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        let intent = &mut requests.intent;
        if self.looked_for < LOOKING_ROUND_S {
            self.looked_for += STEP;
            intent.look.expression = Expression::Attentive;
            return None;
        }
        intent.movement.go = self.presenting.go(senses, UP_TO_M);
        intent.look.expression = Expression::Eager;
        self.waited_for += if self.presenting.has_come() { STEP } else { 0.0 };
        (self.waited_for > WAITING_S)
            .then(|| Next::after_showing(senses, Next::Pause { still_for: 1.0 }))
    }

    fn report(&self, status: &mut PetStatus) {
        (status.company, status.camera_priority) = (Some(Agent::Player), CameraPriority::Focus);
    }

    fn adapt(&mut self, _: &BakedHome) {
        self.presenting = default();
    }
}
