//! Having learned a word, gives the player a reason to say it: runs off to be called, or chases its
//! tail to be stopped.

use crate::game::{pet::brain::prelude::*, words::Word};

/// To be called, it waits near a point this far ahead of the player, and at least this far from them.
const AHEAD_M: f32 = 2.4;
const NEAREST_M: f32 = 1.6;
/// How long it waits to be called, and for any other word.
const CALL_S: f32 = 14.0;
const OTHER_S: f32 = 9.0;
/// How far ahead of its nose it turns after its tail, which sets its speed.
const LEAD_RAD: f32 = 0.35;

#[derive(Debug)]
pub struct AwaitingAWord {
    word: Word,
    walk: Option<Walk>,
    seconds_left: f32,
    has_had_speech: bool,
}

impl AwaitingAWord {
    /// There may be no room to run off.
    pub fn begin(word: Word, senses: &Senses) -> Option<Self> {
        let (walk, seconds_left) = match word {
            Word::Name(_) | Word::Come => (Some(Walk::run_to(far_place(senses)?)), CALL_S),
            _ if senses.body.support == Support::Air => return None,
            _ => (None, OTHER_S),
        };
        Some(Self { word, walk, seconds_left, has_had_speech: false })
    }
}

fn far_place(senses: &Senses) -> Option<Destination> {
    let feet = senses.player.feet();
    let ahead = at_height(feet + heading(senses.player.yaw()) * AHEAD_M, senses.body.middle().y);
    stance::nearest_floor(senses, ahead, AHEAD_M, |spot| {
        spot.point.xz().distance(feet) > NEAREST_M
            && senses.has_line_of_sight(spot.point)
            && stance::is_unclaimed(senses, spot.point.xz())
    })
}

impl Activity for AwaitingAWord {
    fn name(&self) -> &'static str {
        "waiting_for_the_word"
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Showing)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        self.seconds_left -= STEP;
        // The word would have ended the wait, so speech that has passed was something else.
        let has_speech = senses.hearing.has_speech();
        if has_speech && !std::mem::replace(&mut self.has_had_speech, true) {
            self.seconds_left = self.seconds_left.max(OTHER_S);
        }
        let (expression, dare) = match self.word {
            Word::Name(_) | Word::Come => (Expression::Eager, "Go on, call me!"),
            Word::Fetch => (Expression::Bowing, "Go on, look at a toy, and say it!"),
            Word::Good => (Expression::Inviting, "Go on, praise me!"),
            Word::No => (Expression::ChasingTail, "Wheee! Go on, stop me!"),
            Word::Trick(_) => (Expression::Attentive, "Go on, say it, and watch!"),
        };
        let has_missed = self.has_had_speech && !has_speech;
        let dare = if has_missed { "Hm? Say it just as you taught me" } else { dare };
        requests.intent.look.expression = expression;
        if !Walk::keep_going(&mut self.walk, senses, &mut requests.intent) {
            requests.face_player(senses.player);
            requests.intent.look.card = Some(GameCard::saying(dare));
        }
        if self.word == Word::No {
            let body = senses.body;
            requests.intent.movement.face = Some(body.xz() + heading(body.yaw + LEAD_RAD));
        }
        (self.seconds_left < 0.0).then_some(Next::DONE)
    }

    fn report(&self, status: &mut PetStatus) {
        status.camera_priority = CameraPriority::Focus;
    }

    fn adapt(&mut self, baked_home: &BakedHome) {
        self.walk.iter_mut().for_each(|walk| walk.adapt(baked_home));
    }
}
