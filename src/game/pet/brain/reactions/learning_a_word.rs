//! Sits before the player with an ear cocked, and tries each take of a word for itself.

use crate::{
    game::{hearing::WordLesson, pet::brain::prelude::*, words::Word},
    input::Take,
};

/// How near to the player the dragon sits.
const UP_TO_M: f32 = 0.65;
/// How long it answers a take.
const ANSWER_S: f32 = 1.3;
/// For this long after the second take, it tries to hop.
const HOP_S: f32 = 0.2;

pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Told,
    begin: |senses, _| own_lesson(senses).map(|_| Box::new(LearningAWord::default()) as _),
};

fn own_lesson<'a>(senses: &Senses<'a>) -> Option<&'a WordLesson> {
    senses.hearing.lesson_under_way().filter(|lesson| lesson.pupil == senses.pet.id)
}

#[derive(Debug, Default)]
struct LearningAWord(Presenting);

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
        intent.movement.go = self.0.go(senses, UP_TO_M);
        let answered = lesson.last_take.as_ref().filter(|_| lesson.waited_s < ANSWER_S);
        intent.movement.jump = answered == Some(&Take::Good(2)) && lesson.waited_s < HOP_S;
        intent.look.caption = Some(if matches!(lesson.word, Word::Name(_)) {
            "is learning its name"
        } else {
            "is learning a word"
        });
        intent.look.expression = match answered {
            None => Expression::Sitting,
            Some(Take::Good(1)) => Expression::Chattering,
            Some(Take::Good(_) | Take::Learned) => Expression::Nodding,
            Some(Take::Unlike | Take::TooLong) => Expression::Puzzled,
            Some(Take::TooLoud) => Expression::Shaking,
            Some(Take::TooLike(_)) => Expression::Dizzy,
        };
        None
    }

    fn report(&self, status: &mut PetStatus) {
        (status.company, status.camera_priority) = (Some(Agent::Player), CameraPriority::Focus);
        status.is_worth_watching = true;
    }

    fn adapt(&mut self, _: &BakedHome) {
        self.0 = default();
    }
}
