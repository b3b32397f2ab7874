//! What sets one scripted player's hands apart from another's.

use std::ops::Range;

use rand::RngExt;

use crate::{base::random::seeded, input::hand_model::Build, platform::quest_hands::HandQuality};

// The shapes span the captured poses that docs/gestures.md lists. Each is a factor of `Build`.
/// Hands of 162 to 200 mm, from the wrist to the middle fingertip.
const SIZES: Range<f32> = 0.85..1.05;
/// Pinches that close to between 2 and 15 mm.
const PINCH_GAPS: Range<f32> = 0.5..3.6;
/// Open fingers that curl by 28 to 81 degrees.
const OPEN_CURLS: Range<f32> = 1.0..2.9;
/// Folded fingers that curl by 150 to 240 degrees.
const FIST_CURLS: Range<f32> = 0.88..1.41;
/// How long a hand takes to close or open fully.
const CLOSING_S: Range<f32> = 0.06..0.13;
/// Shares of the ideal player's reaching speed.
const PACES: Range<f32> = 0.8..1.15;
/// How long after a swing's peak the fingers let go. Real people's median is the middle of this.
const LATE_S: Range<f32> = 0.0..0.28;

#[derive(Debug, Clone, Copy)]
pub struct Habits {
    pub build: Build,
    pub closing_s: f32,
    pub pace: f32,
    pub late_s: f32,
}

impl Habits {
    pub fn new(quality: HandQuality, seed: u64) -> Self {
        if quality == HandQuality::Ideal {
            return Self { build: Build::MODEL, closing_s: 0.08, pace: 1.0, late_s: 0.0 };
        }
        // The game draws from stream 0, and the tracker's noise from stream 1.
        let mut rng = seeded(seed, 2);
        let [size, pinch_gap, open_curl, fist_curl, closing_s, pace, late_s] =
            [SIZES, PINCH_GAPS, OPEN_CURLS, FIST_CURLS, CLOSING_S, PACES, LATE_S]
                .map(|range| rng.random_range(range));
        Self { build: Build { size, pinch_gap, open_curl, fist_curl }, closing_s, pace, late_s }
    }
}

#[cfg(test)]
mod tests {
    use bevy::prelude::*;

    use super::*;
    use crate::input::{Finger, Side, hand_model::HandPose};

    #[test]
    fn only_quest_hands_differ_from_seed_to_seed() {
        let spreads = |quality| {
            let measures: Vec<Vec4> = (0..20)
                .map(|seed| {
                    let habits = Habits::new(quality, seed);
                    let pose = HandPose::open(Side::Right, Vec3::ZERO);
                    let [open, closed] = [0.0, 1.0]
                        .map(|closure| HandPose { closure, ..pose }.joints_of(habits.build));
                    let palm = open.wrist().position.distance(open.palm().translation);
                    vec4(palm, closed.pinch_gap(), open.curl(Finger::Middle), habits.closing_s)
                })
                .collect();
            let [least, most] =
                [Vec4::min, Vec4::max].map(|pick| measures.iter().copied().reduce(pick));
            most.unwrap() - least.unwrap()
        };
        assert_eq!(spreads(HandQuality::Ideal), Vec4::ZERO);
        assert!(spreads(HandQuality::Quest).cmpgt(vec4(0.007, 0.007, 35.0, 0.04)).all());
    }
}
