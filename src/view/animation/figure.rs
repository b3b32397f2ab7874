//! A dragon as it is drawn: its last two poses, and its looks.

use super::prelude::*;
use crate::{
    game::{
        household::{DragonId, Gift, Markings},
        pet::{Hold, Thought},
    },
    input::PerHand,
};

/// How long a thought bubble takes to grow or to shrink away.
const BUBBLE_S: f32 = 0.25;
/// How long a drawn hand takes to reach the belly, or to leave it.
const GRIPPING_S: f32 = 0.2;

#[derive(Component)]
pub struct Figure {
    /// Which of the model's colour variants the dragon wears.
    pub coat: usize,
    pub markings: Markings,
    pub hat: Option<Gift>,
    pub prop: Option<ShownProp>,
    /// How far each drawn hand has gone to its belly, from 0 to 1.
    pub gripped: PerHand<f32>,
    pub clip: Clip,
    /// The dragon's number in traces.
    pub id: DragonId,
    /// With how far its bubble has grown, from 0 to 1.
    pub thought: Option<(Thought, f32)>,
    pose: Pose,
    /// Each joint in the room.
    previous: Vec<Transform>,
    latest: Vec<Transform>,
}

impl Figure {
    pub fn new(pose: Pose, coat: usize) -> Self {
        let latest = pose.all_in_room();
        Self {
            coat,
            markings: default(),
            hat: None,
            prop: None,
            gripped: default(),
            clip: Clip::Idle,
            id: 0,
            thought: None,
            pose,
            previous: latest.clone(),
            latest,
        }
    }

    pub fn advance(&mut self, pose: Pose) {
        self.previous = std::mem::replace(&mut self.latest, pose.all_in_room());
        self.pose = pose;
    }

    /// Call once a step. One bubble shrinks away before the next grows.
    pub fn think(&mut self, thought: Option<Thought>) {
        let showing = self.thought.filter(|(_, growth)| *growth > 0.0);
        let shown = showing.or(thought.map(|thought| (thought, 0.0)));
        self.thought = shown.map(|(shown, growth)| {
            (shown, approach(growth, f32::from(Some(shown) == thought), STEP / BUBBLE_S))
        });
    }

    /// Call once a step.
    pub fn hang_from(&mut self, hold: Option<Hold>) {
        for side in Side::BOTH {
            let wanted = f32::from(hold == Some(Hold::Grip(side)));
            self.gripped[side] = approach(self.gripped[side], wanted, STEP / GRIPPING_S);
        }
    }

    pub fn pose(&self) -> &Pose {
        &self.pose
    }

    /// A joint in the room, at this share of the way from the previous step to the latest.
    pub fn joint(&self, joint: JointIndex, share: f32) -> Transform {
        blend(self.previous[joint], self.latest[joint], share)
    }

    /// The same with -Z ahead, however the model's joint is turned.
    pub fn joint_facing_ahead(&self, joint: JointIndex, share: f32) -> Transform {
        let pose = self.joint(joint, share);
        let lag = pose.rotation * self.latest[joint].rotation.inverse();
        pose.with_rotation(lag * self.pose.facing(joint))
    }
}
