//! Notices when the tracker starts or stops calling a hand the other one.

use bevy::prelude::*;

use super::{HandJoints, PerHand, Side};

/// A hand that appears within this distance of where one was heading is that hand.
const SAME_HAND_M: f32 = 0.12;

/// Whether `samples` are where the palms were expected more often with left and right exchanged.
pub fn is_crossed(expected: &PerHand<Option<Vec3>>, samples: &PerHand<Option<HandJoints>>) -> bool {
    let follows = |hand: Side, sample: Side| {
        samples[sample].zip(expected[hand]).is_some_and(|(joints, expected)| {
            joints.palm().translation.distance(expected) < SAME_HAND_M
        })
    };
    let count = |source: fn(Side) -> Side| {
        Side::BOTH.into_iter().filter(|&side| follows(side, source(side))).count()
    };
    count(Side::other) > count(|side| side)
}
