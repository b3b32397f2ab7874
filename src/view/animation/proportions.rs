//! The proportions of a dragon's stage of life, and what food and play have added to them.

use super::{prelude::*, wings};
use crate::game::household::{Dragon, Features};

/// How fast the proportions go from one stage to the next.
const STAGES_PER_S: f32 = 1.2;
/// The share of a change in the belly's size that shows in the flanks, where folded wings lie.
const FLANK_SHARE: f32 = 0.55;
/// How far the right horn moves for each of its own lengths that it grows, with -Z ahead.
const HORN_SHIFT_M: Vec3 = vec3(0.003, -0.006, 0.011);
/// How far it turns, as a rotation vector.
const HORN_SWEEP_RAD: Vec3 = vec3(0.14, 0.0, -0.11);

/// Each is a factor on the model as it was made.
#[derive(Clone, Copy)]
pub struct Proportions {
    head: f32,
    neck: f32,
    horns: f32,
    ears: f32,
    wings: f32,
    tail: f32,
    belly: f32,
    pub voice: f32,
}

/// Eases from one stage's proportions to the next.
#[derive(Default)]
pub struct Maturity(Option<f32>);

impl Maturity {
    pub fn advance(&mut self, dragon: &Dragon) -> Proportions {
        let stage = dragon.stage as u8 as f32;
        let eased = self.0.insert(approach(self.0.unwrap_or(stage), stage, STAGES_PER_S * STEP));
        Proportions::between_stages(*eased, &dragon.features)
    }
}

impl Proportions {
    /// `stage` is 0 for a hatchling, and 3 for a grown dragon.
    pub fn between_stages(stage: f32, features: &Features) -> Self {
        let [from, to] = [stage.floor(), stage.ceil()].map(|stage| stage as usize);
        // From a part's size at each stage, and the share that its feature adds.
        let factor = |sizes: [f32; 4], added: f32| {
            sizes[from].lerp(sizes[to], stage.fract()) * (1.0 + added)
        };
        Self {
            head: factor([1.22, 1.0, 0.88, 0.84], 0.0),
            neck: factor([0.9, 1.0, 1.45, 1.55], 0.0),
            horns: factor([0.5, 1.0, 1.4, 1.7], 0.6 * features.horns),
            ears: factor([1.0; 4], 0.75 * features.ears),
            wings: factor([1.0, 1.1, 1.2, 1.45], 0.35 * features.wings),
            tail: factor([0.72, 1.0, 1.2, 1.25], 0.3 * features.tail),
            belly: factor([1.1, 1.0, 0.94, 1.08], 0.3 * features.belly),
            voice: factor([1.25, 1.0, 0.88, 0.76], -0.1 * (features.belly - features.ears)),
        }
    }

    pub fn apply(&self, rig: &Rig, pose: &mut Pose) {
        // A folded arm reaches only to the flank, and long fingers fold shorter.
        let folded = wings::folded(rig, pose);
        let arms = self.wings.lerp(1.0.lerp(self.belly, FLANK_SHARE), folded);
        let fingers = self.wings.lerp(self.wings.sqrt(), folded);
        let parts = [
            (&[rig.head][..], self.head),
            (&[rig.belly], self.belly),
            (&rig.ears, self.ears),
            (&rig.wings, arms),
            (&rig.fingers, fingers / arms),
        ];
        for (joints, factor) in parts {
            joints.iter().for_each(|&joint| pose.local[joint].scale *= factor);
        }
        self.grow_horns(rig, pose);
        pose.local[rig.head].translation *= self.neck;
        rig.tail.iter().skip(1).for_each(|&link| pose.local[link].translation *= self.tail);
    }

    /// Long horns grow slender, and back and apart, which leaves the brow clear for a hat.
    fn grow_horns(&self, rig: &Rig, pose: &mut Pose) {
        let (head, extra) = (pose.facing(rig.head), (self.horns - 1.0).max(0.0));
        let (middle, size) = (pose.position(rig.head), pose.in_room(rig.head).scale.x);
        let girth = self.horns.min(self.horns.sqrt());
        for &horn in &rig.horns {
            let side = (pose.position(horn) - middle).dot(head * Vec3::X).signum();
            pose.local[horn].scale *= vec3(girth, self.horns, self.horns.midpoint(girth));
            pose.shift(horn, head * HORN_SHIFT_M * vec3(side, 1.0, 1.0) * extra * size);
            let sweep = head * HORN_SWEEP_RAD * vec3(1.0, side, side) * extra;
            pose.turn(horn, Quat::from_scaled_axis(sweep));
        }
    }
}
