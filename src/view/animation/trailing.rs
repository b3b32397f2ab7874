//! The tail, the wings and the ears follow through on springs, and the tail avoids surfaces.

use super::{prelude::*, wings};
use crate::view::model::{Carriage, ClipSpec};

/// Each joint swings as if it carried a weight this far out.
const LEVER_M: f32 = 0.09;
/// The spring of each tail joint: well damped, and with a small swing and jolt, as the joints add up.
const TAIL: SpringSettings =
    SpringSettings { rate: 24.0, damping: 0.75, farthest_rad: 0.17, hardest_m_s2: 15.0 };
/// The spring of each wing and wing-finger joint.
const WING: SpringSettings =
    SpringSettings { rate: 22.0, damping: 0.4, farthest_rad: 0.3, hardest_m_s2: 22.0 };
/// The share of that swing that a folded wing keeps. More would swing it into the flank.
const FOLDED_SWING: f32 = 0.2;
/// The spring of each ear: the loosest, so that the ears flop.
const EAR: SpringSettings =
    SpringSettings { rate: 19.0, damping: 0.35, farthest_rad: 0.4, hardest_m_s2: 22.0 };
/// The space that the tail needs behind the hips. With less, the tail lifts.
const TAIL_ROOM_M: f32 = 0.3;
/// How far the tail lifts when it has only half of [`TAIL_ROOM_M`].
const TAIL_LIFT_RAD: f32 = 0.9;
/// How far the tail's joints stay above the floor, so that the skin does not sink in.
const OFF_FLOOR_M: f32 = 0.014;
/// How far below the feet the tail may hang in flight.
const HANGING_M: f32 = 0.08;
/// How far it may hang in a clip that stands the dragon on end.
const UPRIGHT_HANGING_M: f32 = 0.4;

#[derive(Clone, Copy)]
struct SpringSettings {
    rate: f32,
    damping: f32,
    farthest_rad: f32,
    /// Caps the acceleration that it feels, or a take-off would snap it.
    hardest_m_s2: f32,
}

#[derive(Default)]
pub struct Trailing {
    weights: Vec<SprungWeight>,
    cramped: Spring<f32>,
    hanging: Spring<f32>,
    depth: Spring<f32>,
}

#[derive(Default)]
struct SprungWeight {
    /// Where the weight would be without the spring, and how fast that point moves.
    rigid: Option<Vec3>,
    velocity: Vec3,
    lag: Spring<Vec3>,
}

impl Trailing {
    pub fn apply(
        &mut self,
        now: &AnimationInput,
        clip: &ClipSpec,
        is_cramped: bool,
        pose: &mut Pose,
    ) {
        let rig = &now.model.rig;
        self.lift_tail_from_walls(now, is_cramped, pose);
        let slack = 1.0.lerp(FOLDED_SWING, wings::folded(rig, pose));
        let wing = SpringSettings { farthest_rad: WING.farthest_rad * slack, ..WING };
        let parts =
            [(&rig.tail[..], TAIL), (&rig.wings, wing), (&rig.fingers, wing), (&rig.ears, EAR)];
        let joints = parts
            .iter()
            .flat_map(|(joints, spring)| joints.iter().map(move |&joint| (joint, *spring)));
        self.weights.resize_with(joints.clone().count(), default);
        // All are measured before any swings, or each link would whip the next one harder.
        let swings: Vec<(JointIndex, Quat)> = joints
            .zip(&mut self.weights)
            .map(|((joint, spring), weight)| (joint, weight.swing(now, joint, spring, pose)))
            .collect();
        swings.into_iter().for_each(|(joint, swing)| pose.turn(joint, swing));

        // The floor cannot lift a link that points straight down at it, as in a somersault.
        let is_free = matches!(now.body.support, Support::Air | Support::Hand)
            || clip.carriage == Carriage::Tumbling;
        let hanging = self.hanging.settle(f32::from(is_free), 14.0);
        let is_upright = matches!(clip.carriage, Carriage::Upright | Carriage::Tumbling);
        let depth = if is_upright { UPRIGHT_HANGING_M } else { HANGING_M };
        let depth = self.depth.settle(depth, 30.0);
        let lowest = pose.body.translation.y + OFF_FLOOR_M - now.body.scaled(depth) * hanging;
        for link in rig.tail.windows(2) {
            let end = pose.position(link[1]);
            // The tail eases onto the floor instead of striking it.
            let height = end.y - lowest;
            let eased = (height + height.hypot(OFF_FLOOR_M)) / 2.0;
            pose.swing(link[0], end, end.with_y(lowest + eased));
        }
    }

    fn lift_tail_from_walls(&mut self, now: &AnimationInput, is_cramped: bool, pose: &mut Pose) {
        let hips = pose.position(now.model.rig.hips).with_y(now.body.chest().y);
        let tail_room = now.body.scaled(TAIL_ROOM_M);
        let look_behind = || now.baked_home.solid.cast(hips, hips + pose.body.back() * tail_room);
        let wall = is_cramped.then(look_behind).flatten();
        let lack = wall.map_or(0.0, |hit| 2.0 - 2.0 * hit.point.distance(hips) / tail_room);
        let lift = self.cramped.settle(lack.min(1.3), 12.0) * TAIL_LIFT_RAD;
        for &joint in now.model.rig.tail.iter().take(2) {
            pose.turn(joint, Quat::from_axis_angle(*pose.body.left(), lift / 2.0));
        }
    }
}

impl SprungWeight {
    fn swing(
        &mut self,
        now: &AnimationInput,
        joint: JointIndex,
        SpringSettings { rate, damping, farthest_rad, hardest_m_s2 }: SpringSettings,
        pose: &Pose,
    ) -> Quat {
        let pivot = pose.position(joint);
        let inwards =
            now.model.skeleton.parent(joint).map_or(pivot, |parent| pose.position(parent));
        let outwards = (pivot - inwards).normalize_or_zero();
        let rigid = pivot + outwards * LEVER_M;
        let velocity = (rigid - self.rigid.replace(rigid).unwrap_or(rigid)) / STEP;
        let jolt = ((velocity - self.velocity) / STEP).clamp_length_max(hardest_m_s2);
        self.velocity += jolt * STEP;
        let lag = self.lag.swing(-jolt / (rate * rate), rate, damping);
        let swing = outwards.cross(lag) / LEVER_M;
        Quat::from_scaled_axis(swing / (swing.length() / farthest_rad).hypot(1.0))
    }
}
