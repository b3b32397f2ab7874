//! Notices when the tracker starts or stops calling a hand the other one.

use super::{HandJoints, PerHand, Side, hands::Hand};

/// A hand that appears within this distance of where one was heading is that hand.
const SAME_HAND_M: f32 = 0.12;
/// A hand that has been lost for longer could be anywhere.
const REMEMBERED_S: f32 = 0.5;

/// Whether `samples` follow on from `hands` better with left and right exchanged.
pub fn is_crossed(hands: &PerHand<Hand>, samples: &PerHand<Option<HandJoints>>) -> bool {
    let follows = |hand: Side, sample: Side| {
        let hand = &hands[hand];
        let expected = hand.expected_at.filter(|_| hand.lost_for < REMEMBERED_S);
        samples[sample].zip(expected).is_some_and(|(joints, expected)| {
            joints.palm().translation.distance(expected) < SAME_HAND_M
        })
    };
    let count = |source: fn(Side) -> Side| {
        Side::BOTH.into_iter().filter(|&side| follows(side, source(side))).count()
    };
    count(Side::other) > count(|side| side)
}
