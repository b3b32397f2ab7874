//! A dragon as it is drawn: its last two poses, and the shape that a hand can touch.

use bevy::prelude::*;

use crate::{
    base::{
        geometry::{approach, blend},
        step::STEP,
    },
    game::pet::Thought,
    input::HandJoints,
    view::model::{Clip, Joint, Pose, Rig},
};

/// How long a thought bubble takes to grow or to shrink away.
const BUBBLE_S: f32 = 0.25;

#[derive(Component)]
pub struct Figure {
    /// Which of the model's colour variants the dragon wears.
    pub coat: usize,
    pub clip: Clip,
    /// The dragon's number in traces.
    pub index: usize,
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
            clip: Clip::Idle,
            index: 0,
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
        let shown = self
            .thought
            .filter(|(_, growth)| *growth > 0.0)
            .or(thought.map(|thought| (thought, 0.0)));
        self.thought = shown.map(|(shown, growth)| {
            (shown, approach(growth, f32::from(Some(shown) == thought), STEP / BUBBLE_S))
        });
    }

    pub fn pose(&self) -> &Pose {
        &self.pose
    }

    /// A joint in the room, at this share of the way from the previous step to the latest.
    pub fn joint(&self, joint: Joint, share: f32) -> Transform {
        blend(self.previous[joint], self.latest[joint], share)
    }

    /// The hand, moved just enough to lie on the skin instead of in it.
    pub fn push_out(&self, rig: &Rig, hand: &HandJoints, share: f32) -> HandJoints {
        let spheres: Vec<_> = rig.flesh.iter().map(|&joint| self.joint(joint, share)).collect();
        // From the middle of a sphere to a joint of the hand, and how far apart those must be.
        let overlaps = |offset: Vec3| {
            let pairs = spheres.iter().flat_map(move |sphere| {
                hand.0.iter().map(move |joint| {
                    (joint.position + offset - sphere.translation, sphere.scale.x + joint.radius)
                })
            });
            pairs.filter(|(apart, least)| apart.length() < least - 1e-4)
        };
        let pushes = overlaps(Vec3::ZERO).map(|(apart, least)| apart * (least - apart.length()));
        let Some(out) = pushes.sum::<Vec3>().try_normalize() else {
            return *hand;
        };
        let mut offset = Vec3::ZERO;
        // Leaving one sphere can mean entering the next.
        for _ in 0..2 * spheres.len() {
            let exits = overlaps(offset).map(|(apart, least)| {
                let along = apart.dot(out);
                (least * least - apart.length_squared() + along * along).sqrt() - along
            });
            offset += out * exits.fold(0.0, f32::max);
        }
        hand.moved_by(Transform::from_translation(offset))
    }
}
