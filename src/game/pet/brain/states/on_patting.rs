//! The dragon turns its face to the player and leans into a stroking hand, then purrs, and at last
//! melts on to its side. It keeps whatever is in its mouth.

use crate::{
    base::step::{GameRng, STEP},
    game::{
        events::Agent,
        pet::{
            brain::{
                requests::Requests,
                senses::Senses,
                state::{Answer, Mood, Outcome, Priority, State, Status},
            },
            intent::Expression,
        },
    },
    world::baked_home::BakedHome,
};

/// The dragon turns again if the player goes round it by more than the angle with this cosine.
const FACING: f32 = 0.75;
/// A turn takes the dragon from under the hand, so for up to this long it goes on without a touch.
const TURNING_S: f32 = 1.2;
/// After this much petting the dragon purrs.
const PURRING_S: f32 = 2.8;
/// And after this much it melts.
const MELTING_S: f32 = 6.0;

#[derive(Debug)]
pub struct OnPatting {
    /// Seconds since the dragon began to turn, while it is turning.
    turning_for: Option<f32>,
    seconds: f32,
}

impl State for OnPatting {
    fn bid(senses: &Senses) -> Option<(Priority, Self)> {
        senses
            .pet
            .touch
            .stroke
            .map(|_| (Priority::Stroked, Self { turning_for: Some(0.0), seconds: 0.0 }))
    }

    fn priority(&self, senses: &Senses) -> Option<Priority> {
        let is_turning = self.turning_for.is_some_and(|seconds| seconds < TURNING_S);
        (is_turning || senses.pet.touch.stroke.is_some()).then_some(Priority::Stroked)
    }

    fn enter(&mut self, _: Mood, _: &Senses, _: &mut Requests) {}

    fn act(
        &mut self,
        senses: &Senses,
        requests: &mut Requests,
        _: &mut GameRng,
    ) -> Option<Outcome> {
        let (body, feet, intent) = (senses.body, senses.player.feet(), &mut requests.intent);
        self.turning_for = (self.turning_for.map(|seconds| seconds + STEP))
            .or((body.alignment_with(feet) < FACING).then_some(0.0))
            .filter(|_| !body.is_squarely_facing(feet));
        (intent.face, intent.turn_under_hand) = (self.turning_for.map(|_| feet), true);
        self.seconds += STEP;
        intent.look_at = Some(senses.player.head.translation);
        intent.expression = match self.seconds {
            ..PURRING_S => Expression::Blissful,
            PURRING_S..MELTING_S => Expression::Purring,
            _ => Expression::Melting,
        };
        None
    }

    fn exit(&self) -> Mood {
        Mood::Pleased
    }

    fn adapt(&mut self, _: &BakedHome) {}

    fn status(&self) -> Status {
        Status {
            activity: "being_petted",
            item: None,
            company: Some(Agent::Player),
            is_approachable: false,
            can_be_lifted: true,
            is_worth_watching: true,
            is_hoping: false,
            answers_palm: Answer::IfLookedAt,
        }
    }
}
