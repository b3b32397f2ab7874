//! Takes the jaws right down to an item, and sets one down again.

use super::{mixer::MixedPose, prelude::*};
use crate::game::pet::STOOP_S;

/// The head starts down early once a found item is this near the chest.
const READY_M: f32 = 0.45;
/// The share of the stoop that it then makes.
const READY_SHARE: f32 = 0.25;
/// The fastest that the jaws follow an item, so that a bouncing one does not jerk the head.
const FOLLOWING_M_S: f32 = 1.0;
/// How long the head takes to come back up from a full stoop.
const RISING_S: f32 = 0.36;
/// Over these heights of food on a palm, a standing dragon goes from stooping to keeping its face up.
const PALM_M: Range<f32> = 0.1..0.19;
/// Over these heights, a hovering dragon gains the room to sink to food.
const SINKING_M: Range<f32> = 0.05..0.25;
/// The rate of the springs that change how it reaches, per second.
const MANNER_RATE: f32 = 12.0;

#[derive(Default)]
pub struct Reach {
    progress: f32,
    /// Relative to the dragon's feet, so that the target turns with the body as the head rises.
    target: Vec3,
    /// It reaches up for the item, and so does not stoop.
    is_leaping: bool,
    /// How far it is eating from a hand, and so keeps its clip's face.
    nibbling: Spring<f32>,
    /// How far it hovers with room to sink to the food.
    hovering: Spring<f32>,
    /// How far it keeps its face up to the player, instead of stooping.
    upright: f32,
}

impl Reach {
    fn share(&self) -> f32 {
        ease(self.progress)
    }

    /// How far the head is down to an item, and not free to look about.
    pub fn stooped(&self) -> f32 {
        self.share() * (1.0 - self.upright)
    }

    pub fn stoop(&mut self, now: &AnimationInput, mix: &mut MixedPose) {
        let (body, look) = (now.body, now.status.look);
        let near = |item: &Vec3| {
            item.distance(body.chest()) < body.scaled(READY_M) && now.status.scan.is_some()
        };
        let goal = match (now.status.mouth_to, look.gaze.filter(near)) {
            _ if look.expression == Expression::Asleep => None,
            (Some(point), _) => Some((point, 1.0)),
            (None, Some(item)) => Some((item, READY_SHARE)),
            (None, None) => None,
        };
        if let Some((point, _)) = goal {
            let target = body.transform().rotation.inverse() * (point - body.position());
            let most = if self.progress > 0.0 { FOLLOWING_M_S * STEP } else { f32::MAX };
            self.target = self.target.move_towards(target, most);
        }
        if self.progress == 0.0 {
            self.is_leaping = look.expression == Expression::Leaping;
        }
        let wanted = goal.map_or(0.0, |(_, progress)| progress);
        let seconds = if wanted > self.progress { STOOP_S } else { RISING_S };
        self.progress = approach(self.progress, wanted, STEP / seconds);
        // The head comes away in the manner in which it went.
        let is_leaving = goal.is_none() && self.progress > 0.0;
        let nibbles = f32::from(look.expression == Expression::Nibbling);
        let nibbling =
            self.nibbling.settle(if is_leaving { *self.nibbling } else { nibbles }, MANNER_RATE);
        let room = if nibbling > 1e-3 { room_below(now) } else { 0.0 };
        let hovering = self.hovering.settle(room, MANNER_RATE);
        let raised = ease_over(PALM_M, self.target.y / body.physique.size);
        self.upright = nibbling * raised.max(hovering);
        if self.progress > 0.0 && !self.is_leaping {
            let (rig, mut stooping) =
                (&now.model.rig, now.model.clips.sample(Clip::PickUp, self.progress));
            // The wings may be beating.
            stooping.blend_joints(&mix.pose, 1.0, rig.wings.iter().chain(&rig.fingers).copied());
            let expressive = rig.ears.iter().chain(&rig.tail).chain(&rig.lids).chain([&rig.jaw]);
            stooping.blend_joints(&mix.pose, nibbling, expressive.copied());
            mix.blend(&MixedPose::of(stooping, rig), self.stooped(), rig);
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
            // In the air, the body can go to the food and leave the face as it is.
            reaching.blend_joints(pose, *self.nibbling * *self.hovering, [rig.neck]);
            let facing = reaching.facing(rig.head).slerp(pose.facing(rig.head), self.upright);
            reaching.set_facing(rig.head, facing);
            let shift = (target - reaching.position(rig.bite)) * freedom;
            reaching.shift(rig.hips, shift);
            lunge += shift;
        }
        pose.blend_joints(&reaching, self.share(), [rig.hips, rig.neck, rig.head]);
        lunge.with_y(0.0) * self.share()
    }
}

/// From 0 to 1. A dragon that is not hovering has none.
fn room_below(now: &AnimationInput) -> f32 {
    if now.body.support != Support::Air {
        return 0.0;
    }
    let (feet, size) = (now.body.position(), now.body.physique.size);
    let ground = now.baked_home.solid.below(now.body.chest(), 2.0 * SINKING_M.end * size);
    ground.map_or(1.0, |hit| ease_over(SINKING_M, (feet.y - hit.point.y) / size))
}
