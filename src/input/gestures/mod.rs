//! The gestures that get a dragon's attention. Each has a file, with its [`GestureSpec`] and its detector.

mod clap;
mod wave;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    hand_model::HandPose,
    hands::Hand,
    posture::Posture,
    side::{PerHand, Side},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Gesture {
    Wave,
    Clap,
}

impl Gesture {
    pub fn spec(self) -> &'static GestureSpec {
        match self {
            Self::Wave => &wave::SPEC,
            Self::Clap => &clap::SPEC,
        }
    }
}

pub struct GestureSpec {
    /// For the simulator's list of keys.
    pub name: &'static str,
    /// The name of its event, in traces and scripts.
    pub event: &'static str,
    pub needs_both_hands: bool,
    /// How a modelled hand makes it, from the head's pose and the seconds since it began.
    pub pose: fn(Side, Transform, f32) -> HandPose,
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct GestureDetectors {
    waves: PerHand<wave::WaveDetector>,
    clap: clap::ClapDetector,
}

impl GestureDetectors {
    /// Call once a step, with the hands that are free. Returns each gesture as it is completed,
    /// with its hand unless it takes both.
    pub fn update(
        &mut self,
        free: PerHand<Option<&Hand>>,
        posture: &Posture,
    ) -> Vec<(Gesture, Option<Side>)> {
        let mut made = Vec::new();
        for side in Side::BOTH {
            if self.waves[side].update(free[side], posture) {
                made.push((Gesture::Wave, Some(side)));
            }
        }
        if self.clap.update(free[Side::Left].zip(free[Side::Right]).map(Into::into)) {
            made.push((Gesture::Clap, None));
        }
        made
    }
}
