//! `--hands quest`: makes ideal hands as poor as a Quest's camera tracking.

use std::{collections::VecDeque, f32::consts::TAU, ops::Range};

use bevy::prelude::*;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use serde::{Deserialize, Serialize};

use crate::{
    base::step::STEP,
    input::{HandJoints, PerHand, Side, Tracking},
};

const SAMPLE_S: f32 = 1.0 / 30.0;
/// Each sample has its own delay, and its own jitter.
const LATE_S: Range<f32> = 0.045..0.07;
const JITTER_M: Range<f32> = 0.001..0.003;
/// The bias keeps its size, and turns this many times a second about each of two axes.
const BIAS_M: f32 = 0.01;
const BIAS_TURNS_PER_S: Vec2 = vec2(0.11, 0.07);
/// Meta does not publish the system gesture's angles, so this errs on the wide side.
const SYSTEM_GESTURE_DEG: f32 = 60.0;

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum HandQuality {
    /// Exact, and on time
    #[default]
    Ideal,
    /// Slow, late and shaky
    Quest,
}

type BothHands = PerHand<Option<HandJoints>>;

#[derive(Resource)]
pub struct QuestHands {
    rng: ChaCha8Rng,
    bias_phase: Vec2,
    sample_in: f32,
    before: Option<BothHands>,
    /// Samples on their way, with the seconds until each arrives.
    in_transit: VecDeque<(f32, BothHands)>,
    pub latest: BothHands,
}

impl QuestHands {
    pub fn new(quality: HandQuality, seed: u64) -> Option<Self> {
        // Its own stream, so that the dragon's choices and the noise are unrelated.
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(1);
        let bias_phase = vec2(rng.random(), rng.random());
        let (before, in_transit, latest) = default();
        (quality == HandQuality::Quest).then_some(Self {
            rng,
            bias_phase,
            sample_in: 0.0,
            before,
            in_transit,
            latest,
        })
    }

    /// Call once a step.
    pub fn spoil(&mut self, tracking: &mut Tracking) {
        self.bias_phase = (self.bias_phase + BIAS_TURNS_PER_S * STEP).fract();
        self.in_transit.iter_mut().for_each(|(seconds, _)| *seconds -= STEP);
        let Some(before) = self.before.replace(tracking.hands.clone()) else {
            self.latest = tracking.hands.clone();
            return;
        };
        self.sample_in -= STEP;
        if self.sample_in <= 0.0 {
            // The cameras' moment falls between two steps.
            let share = 1.0 + self.sample_in / STEP;
            let sample =
                PerHand::new(|side| {
                    let now = tracking.hands[side]?;
                    Some(self.with_noise(
                        before[side].map_or(now, |before| before.blend(&now, share)),
                        side,
                    ))
                });
            // It is first seen at the step after it arrives, which adds half a step on average.
            let late = self.rng.random_range(LATE_S) - STEP / 2.0;
            self.in_transit.push_back((late + self.sample_in, sample));
            self.sample_in += SAMPLE_S;
        }
        while let Some((_, sample)) = self.in_transit.pop_front_if(|(seconds, _)| *seconds <= 0.0) {
            self.latest = sample;
        }
        tracking.hands = self.latest.clone();
        tracking.reserved = PerHand::new(|side| {
            self.latest[side].is_some_and(|hand| faces_headset(&hand, tracking.head))
        });
    }

    fn with_noise(&mut self, mut hand: HandJoints, side: Side) -> HandJoints {
        let angles = self.bias_phase * TAU;
        let bias = side.mirror(Quat::from_euler(EulerRot::YXZ, angles.x, angles.y, 0.0) * Vec3::Z)
            * BIAS_M;
        for joint in &mut hand.0 {
            let direction = Vec3::from([(); 3].map(|()| self.rng.random_range(-1.0..1.0)));
            joint.position +=
                bias + direction.normalize_or(Vec3::Y) * self.rng.random_range(JITTER_M);
        }
        hand
    }
}

/// A Quest keeps a palm for its own menu whenever the player looks into it.
fn faces_headset(hand: &HandJoints, head: Transform) -> bool {
    let sight = hand.palm().translation - head.translation;
    [head.forward(), hand.palm().up()]
        .iter()
        .all(|way| way.angle_between(sight) < SYSTEM_GESTURE_DEG.to_radians())
}
