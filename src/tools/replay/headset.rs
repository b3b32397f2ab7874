//! What lies between the scripted player and the game: a tracker, with its faults and its origin.

use bevy::prelude::*;
use serde::Deserialize;

use crate::{
    base::{geometry::inverse, step::STEP},
    input::{PerHand, Side, Tracking},
    platform::{placeholder::is_placeholder, quest_hands::QuestHands},
};

/// What the tracker says of a hand that it has lost.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LostPose {
    #[default]
    Nothing,
    Head,
    Origin,
}

#[derive(Default)]
pub struct Headset {
    quest: Option<QuestHands>,
    /// The tracking origin's pose in the room.
    origin: Transform,
    /// For each hand, how much longer it stays lost, and what is reported meanwhile.
    losses: PerHand<(f32, LostPose)>,
}

impl Headset {
    pub fn new(quest: Option<QuestHands>) -> Self {
        Self { quest, ..default() }
    }

    pub fn lose(&mut self, side: Side, seconds: f32, reports: LostPose) {
        self.losses[side] = (seconds, reports);
    }

    pub fn recentre(&mut self, new_origin: Transform) {
        self.origin = self.origin * new_origin;
    }

    /// Call once a step. Like the real headset's source, it answers in the room's frame.
    pub fn track(&mut self, mut truth: Tracking) -> Tracking {
        for side in Side::BOTH {
            let (seconds_left, reports) = &mut self.losses[side];
            if *seconds_left > STEP / 2.0 {
                *seconds_left -= STEP;
                let pose = match reports {
                    LostPose::Nothing => None,
                    LostPose::Head => Some(truth.head),
                    LostPose::Origin => Some(self.origin),
                };
                truth.hands[side] = truth.hands[side]
                    .zip(pose)
                    .map(|(hand, pose)| hand.moved_by(pose * inverse(hand.palm())));
            }
            let (head, origin) = (truth.head.translation, self.origin.translation);
            truth.hands[side].take_if(|hand| is_placeholder(hand, head, origin));
        }
        if let Some(quest) = &mut self.quest {
            quest.add_noise(&mut truth);
        }
        truth
    }
}
