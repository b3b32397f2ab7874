//! Turns the signs and gestures of free hands into events.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::arbiter::{HandAction, HandArbiter, HandUse};
use crate::{
    game::{events::GameEvent, household::Household, tricks::Trick},
    input::{
        GestureDetectors, Hands, PerHand, Posture, RaisedPalmDetector, Side, Sign, SignDetector,
    },
};

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Signs {
    fingers: PerHand<SignDetector>,
    palms: PerHand<RaisedPalmDetector>,
}

pub fn read_signs(
    (mut signs, mut gestures): (ResMut<Signs>, ResMut<GestureDetectors>),
    (posture, hands, household): (Res<Posture>, Res<Hands>, Res<Household>),
    mut arbiter: ResMut<HandArbiter>,
    mut events: MessageWriter<GameEvent>,
) {
    let free = PerHand::new(|side| arbiter.allows(side, HandAction::Sign).then_some(&hands[side]));
    // People raise a palm for many reasons, so that is read only once the dragon knows its trick.
    let reads_palms =
        Trick::asked_by(Sign::RaisedPalm).is_some_and(|trick| household.life.has_trick(trick));
    for hand in Side::BOTH {
        let (open, other) =
            (free[hand].filter(|hand| !hand.grip.is_closed()), &hands[hand.other()]);
        let sign = signs.fingers[hand]
            .update(open, other, &posture, |sign| Trick::asked_by(sign).is_some());
        let is_raised = signs.palms[hand].update(free[hand].filter(|_| reads_palms), &posture);
        let trick = sign.or(is_raised.then_some(Sign::RaisedPalm)).and_then(Trick::asked_by);
        events.write_batch(trick.map(|trick| GameEvent::Signalled { trick, hand }));
        if signs.palms[hand].is_offered() {
            arbiter.claim(hand, HandUse::RaisingPalm);
        }
    }
    let made = gestures.update(free, &posture).into_iter();
    events.write_batch(made.map(|(gesture, hand)| GameEvent::Gestured { gesture, hand }));
}
