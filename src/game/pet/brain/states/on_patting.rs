//! The dragon turns its face to the player and leans into a stroking hand, then purrs, and at last
//! melts on to its side. It keeps whatever is in its mouth.

use crate::game::pet::brain::prelude::*;

/// The dragon turns again if the player goes round it by more than the angle with this cosine.
const FACING: f32 = 0.75;
/// A turn takes the dragon from under the hand, so for up to this long it goes on without a touch.
const TURNING_S: f32 = 1.2;
/// After this much petting the dragon purrs.
const PURRING_S: f32 = 2.8;
/// And after this much it melts.
const MELTING_S: f32 = 6.0;

pub const BID: Bid = Bid {
    state: PetState::OnPatting,
    priority: Priority::Stroked,
    begin: |senses, _| {
        senses.pet.touch.stroke?;
        Some(Box::new(OnPatting { turning_for: Some(0.0), seconds: 0.0 }))
    },
};

#[derive(Debug)]
struct OnPatting {
    /// Seconds since the dragon began to turn, while it is turning.
    turning_for: Option<f32>,
    seconds: f32,
}

impl Activity for OnPatting {
    fn name(&self) -> &'static str {
        "being_petted"
    }

    fn priority(&self, senses: &Senses) -> Option<Priority> {
        let is_turning = self.turning_for.is_some_and(|seconds| seconds < TURNING_S);
        (is_turning || senses.pet.touch.stroke.is_some()).then_some(Priority::Stroked)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        let (body, feet, intent) = (senses.body, senses.player.feet(), &mut requests.intent);
        self.turning_for = (self.turning_for.map(|seconds| seconds + STEP))
            .or((body.alignment_with(feet) < FACING).then_some(0.0))
            .filter(|_| !body.is_squarely_facing(feet));
        intent.movement.face = self.turning_for.map(|_| feet);
        intent.movement.turn_under_hand = true;
        self.seconds += STEP;
        intent.look.gaze = Some(senses.player.head.translation);
        intent.look.expression = match self.seconds {
            ..PURRING_S => Expression::Blissful,
            PURRING_S..MELTING_S => Expression::Purring,
            _ => Expression::Melting,
        };
        None
    }

    fn mood_when_ended(&self) -> Mood {
        Mood::Pleased
    }

    fn adapt(&mut self, _: &BakedHome) {}

    fn report(&self, status: &mut PetStatus) {
        status.camera_priority = CameraPriority::Focus;
        status.is_worth_watching = true;
    }
}
