//! Sits before the player with an ear cocked, and guesses at what each take of a word means. Its
//! first guess is wrong, and its second is nearly right.

use crate::{
    game::{
        hearing::WordLesson,
        pet::brain::{
            prelude::*,
            tricks::{self, Attempt},
        },
        tricks::Trick,
        words::Word,
    },
    input::Take,
};

/// How near to the player the dragon sits.
const UP_TO_M: f32 = 0.65;
/// How long it answers the second take, and any other.
const SECOND_GUESS_S: f32 = 4.0;
const ANSWER_S: f32 = 1.8;
/// For this long after the second take, it tries to hop.
const HOP_S: f32 = 0.2;
/// How clumsily it tries a trick at the first take, and at the second.
const CLUMSINESS: [f32; 2] = [0.9, 0.5];

pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Told,
    begin: |senses, _| own_lesson(senses).map(|_| Box::new(LearningAWord::default()) as _),
};

fn own_lesson<'a>(senses: &Senses<'a>) -> Option<&'a WordLesson> {
    senses.hearing.lesson_under_way().filter(|lesson| lesson.pupil == senses.pet.id)
}

#[derive(Debug, Default)]
struct LearningAWord {
    presenting: Presenting,
    /// Its try at a trick, until that is over.
    attempt: Option<Attempt>,
}

impl Activity for LearningAWord {
    fn name(&self) -> &'static str {
        "learning_a_word"
    }

    fn priority(&self, senses: &Senses) -> Option<Priority> {
        own_lesson(senses).map(|_| Priority::Told)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        let lesson = own_lesson(senses)?;
        requests.face_player(senses.player);
        let intent = &mut requests.intent;
        intent.movement.go = self.presenting.go(senses, UP_TO_M);
        let is_new_voice = senses.hearing.taught.contains_key(&lesson.word);
        let is_second = lesson.takes > 1;
        let take = lesson.take_within(if is_second { SECOND_GUESS_S } else { ANSWER_S });
        let (expression, caption) = match take {
            None if matches!(lesson.word, Word::Name(_)) => {
                (Expression::Sitting, "is learning its name")
            }
            None if lesson.word == Word::Trick(Trick::Sit) => {
                (Expression::Attentive, "is learning a word")
            }
            None => (Expression::Sitting, "is learning a word"),
            Some(Take::Good(1)) if is_new_voice => (Expression::Sniffing, "sniffs at a new voice"),
            Some(Take::Good(_)) if is_new_voice => (Expression::Waving, "is making a friend"),
            Some(Take::Good(_) | Take::Learned) => guesses_at(lesson.word)[usize::from(is_second)],
            Some(Take::Unlike | Take::TooLong) => (Expression::Puzzled, "is baffled"),
            Some(Take::TooLoud) => (Expression::Shaking, "has ringing ears"),
            Some(Take::TooLike(_)) => (Expression::Dizzy, "is all mixed up"),
        };
        (intent.look.expression, intent.look.caption) = (expression, Some(caption));
        match (take.filter(|_| !is_new_voice), lesson.word) {
            (Some(Take::Good(_)), Word::Trick(trick)) => {
                self.try_trick(trick, lesson, senses, intent)
            }
            (Some(Take::Good(2)), Word::Name(_) | Word::Come) => {
                intent.movement.jump = lesson.waited_s < HOP_S
            }
            _ => {}
        }
        None
    }

    fn report(&self, status: &mut PetStatus) {
        (status.company, status.camera_priority) = (Some(Agent::Player), CameraPriority::Focus);
        status.is_worth_watching = true;
    }

    fn adapt(&mut self, _: &BakedHome) {
        self.presenting = default();
    }
}

impl LearningAWord {
    fn try_trick(
        &mut self,
        trick: Trick,
        lesson: &WordLesson,
        senses: &Senses,
        intent: &mut Intent,
    ) {
        if lesson.waited_s == 0.0 {
            let clumsiness = CLUMSINESS[usize::from(lesson.takes > 1)];
            self.attempt = Some(Attempt { clumsiness, ..default() });
        }
        self.attempt.take_if(|attempt| tricks::rehearse(trick, attempt, senses, intent));
    }
}

/// What it does at the first take and at the second, each with its caption.
fn guesses_at(word: Word) -> [(Expression, &'static str); 2] {
    use Expression::*;
    match word {
        Word::Name(_) => [(Chattering, "tries to say it"), (Waving, "wonders: “Is that me?”")],
        Word::Come => {
            [(Bowing, "thinks that it means “bow”"), (Eager, "hops, but forgets to come")]
        }
        Word::Fetch => [
            (Sniffing, "thinks that it means “sniff”"),
            (Swatting, "catches a toy that isn't there"),
        ],
        Word::Good => [(Hiding, "fears that it's in trouble"), (Preening, "suspects a compliment")],
        Word::No => {
            [(Dancing, "thinks that it means “dance”"), (Dejected, "begins to get the idea")]
        }
        Word::Trick(_) => [(Nodding, "has a wobbly go"), (Nodding, "nearly has it")],
    }
}
