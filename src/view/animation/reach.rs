//! Takes the jaws right down to an item, and sets one down again.

use bevy::prelude::*;

use super::{AnimationInput, ease, mixer::Mix};
use crate::{
    base::{geometry::approach, step::STEP},
    game::pet::{Expression, STOOP_S},
    view::model::{Clip, Pose},
};

/// The head starts down early while the pickup scan pauses near an item: (metres from the chest to
/// the item, share of the stoop that is made).
const READY: (f32, f32) = (0.45, 0.25);
/// The fastest that the jaws follow an item, so that a bouncing one does not jerk the head.
const FOLLOWING_M_S: f32 = 1.0;
/// How long the head takes to come back up from a full stoop.
const RISING_S: f32 = 0.36;

#[derive(Default)]
pub struct Reach {
    progress: f32,
    /// Relative to the dragon's feet, so that the target turns with the body as the head rises.
    target: Vec3,
    /// It reaches up for the item, and so does not stoop.
    is_leaping: bool,
}

impl Reach {
    pub fn share(&self) -> f32 {
        ease(self.progress)
    }

    pub fn stoop(&mut self, now: &AnimationInput, mix: &mut Mix) {
        let (body, intent) = (now.body, now.intent);
        let near = |item: &Vec3| {
            item.distance(body.chest()) < body.scaled(READY.0) && now.scan.found.is_some()
        };
        let goal = match (intent.mouth_to, intent.look_at.filter(near)) {
            _ if intent.expression == Expression::Asleep => None,
            (Some(point), _) => Some((point, 1.0)),
            (None, Some(item)) => Some((item, READY.1)),
            (None, None) => None,
        };
        if let Some((point, _)) = goal {
            let target = body.transform().rotation.inverse() * (point - body.position());
            let most = if self.progress > 0.0 { FOLLOWING_M_S * STEP } else { f32::MAX };
            self.target = self.target.move_towards(target, most);
        }
        if self.progress == 0.0 {
            self.is_leaping = intent.expression == Expression::Leaping;
        }
        let wanted = goal.map_or(0.0, |(_, progress)| progress);
        let seconds = if wanted > self.progress { STOOP_S } else { RISING_S };
        self.progress = approach(self.progress, wanted, STEP / seconds);
        if self.progress > 0.0 && !self.is_leaping {
            let (rig, mut stooping) =
                (&now.model.rig, now.model.clips.sample(Clip::PickUp, self.progress));
            // The wings may be beating.
            stooping.blend_joints(
                &mix.pose,
                1.0,
                rig.wings.into_iter().chain(rig.fingers.iter().copied()),
            );
            mix.blend(&Mix::of(stooping, rig), self.share(), rig);
        }
    }

    /// Bends the neck towards the target, and moves the body by what that leaves. Returns the move.
    pub fn bite(&self, now: &AnimationInput, pose: &mut Pose) -> Vec3 {
        if self.progress == 0.0 {
            return Vec3::ZERO;
        }
        let (rig, mut reaching, mut lunge) = (&now.model.rig, pose.clone(), Vec3::ZERO);
        let target = now.body.transform() * self.target;
        // The body moves along the floor first, so that it need hardly rise or sink.
        for freedom in [vec3(1.0, 0.3, 1.0), vec3(1.0, 0.0, 1.0), vec3(1.0, 0.0, 1.0), Vec3::ONE] {
            reaching.swing(rig.neck, reaching.position(rig.bite), target);
            let shift = (target - reaching.position(rig.bite)) * freedom;
            reaching.shift(rig.hips, shift);
            lunge += shift;
        }
        pose.blend_joints(&reaching, self.share(), [rig.hips, rig.neck]);
        lunge.with_y(0.0) * self.share()
    }
}
