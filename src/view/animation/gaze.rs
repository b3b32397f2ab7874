//! The eyes go to what the dragon watches, and the head follows them.

use super::{mixer::Mixer, prelude::*, wings};
use crate::view::model::ClipSpec;

/// The limits of the head's turn: x is yaw and y is pitch, in radians.
const HEAD_LIMITS: Rect = Rect { min: vec2(-1.15, -0.6), max: vec2(1.15, 0.95) };
/// The limits of an eye's turn in the head, likewise.
const EYE_LIMITS: Rect = Rect { min: vec2(-0.4, -0.38), max: vec2(0.4, 0.34) };
/// The head turns this share of the way to a target, and leaves the rest to the eyes.
const HEAD_SHARE: f32 = 0.86;
/// The share of the head's turn that the neck joint makes.
const NECK_SHARE: f32 = 0.35;
/// The head's highest pitch while carrying or eating, in radians. Higher, and the item hides
/// the face.
const MOUTH_FULL_PITCH: f32 = 0.62;
/// The wings drop by this share of the head's lift, out of the way of the horns.
const WING_DROP: f32 = 0.5;
/// The rate of the spring that turns the head, per second. Higher is snappier.
const HEAD_RATE: f32 = 13.0;
/// The rate of the spring that turns the eyes. Above [`HEAD_RATE`], so that the eyes lead.
const EYE_RATE: f32 = 42.0;
/// As a target passes behind the dragon, the head comes back to the front over these yaws.
const BEHIND_RAD: Range<f32> = 2.1..2.9;
/// The eyes converge no nearer than this, or the dragon would look cross-eyed.
const NEAREST_M: f32 = 0.45;
/// The range of a glance's length, as an idle dragon looks ahead and at the player by turns.
const GLANCE_S: Range<f32> = 0.9..2.2;
/// From the eyes to where they look for a hat, with -Z ahead.
const ABOVE_BROW_M: Vec3 = vec3(0.0, 0.3, -0.4);

#[derive(Default)]
pub struct Gaze {
    target: Vec3,
    head: Spring<Vec2>,
    attention: Spring<f32>,
    /// The clip's own head direction, smoothed. The gaze cancels this, so quick nods still show.
    posture: Spring<Vec2>,
    eyes: [Spring<Vec2>; 2],
    glancing: bool,
    glance_s: f32,
}

impl Gaze {
    /// `busy`, from 0 to 1, is how far the head is taken up with reaching for an item.
    pub fn turn_head(
        &mut self,
        now: &AnimationInput,
        clip: &ClipSpec,
        busy: f32,
        pose: &mut Pose,
        rng: &mut ChaCha8Rng,
    ) {
        let (rig, body) = (&now.model.rig, pose.body.rotation);
        self.target = now.status.look.gaze.unwrap_or_else(|| self.glance(now, rng));
        let wanted = angles(body.inverse() * (self.target - pose.position(rig.head)));
        let in_front = ease(f32::inverse_lerp(BEHIND_RAD.end, BEHIND_RAD.start, wanted.x.abs()));
        let wanted = (wanted * HEAD_SHARE).clamp(HEAD_LIMITS.min, HEAD_LIMITS.max) * in_front;

        let is_mouth_full =
            now.in_mouth.is_some() || now.status.look.expression == Expression::Nibbling;
        let wanted =
            if is_mouth_full { wanted.with_y(wanted.y.min(MOUTH_FULL_PITCH)) } else { wanted };

        let posture = angles(body.inverse() * pose.facing(rig.head) * Vec3::NEG_Z);
        let turn = (self.head.settle(wanted, HEAD_RATE) - self.posture.settle(posture, 7.0))
            * self.attention.settle(clip.gaze, 10.0)
            * (1.0 - busy);
        let shares = [(rig.head, 1.0 - NECK_SHARE), (rig.neck, NECK_SHARE)];
        for (joint, share) in shares {
            pose.turn(joint, Quat::from_axis_angle(body * Vec3::X, turn.y * share));
        }
        for (joint, share) in shares {
            pose.turn(joint, Quat::from_rotation_y(turn.x * share));
        }
        let spread = 1.0 - wings::folded(rig, pose);
        for (wing, side) in rig.wings.into_iter().zip([1.0, -1.0]) {
            let drop = side * WING_DROP * spread * turn.y.max(0.0);
            pose.turn(wing, Quat::from_axis_angle(body * Vec3::Z, drop));
        }
    }

    pub fn turn_eyes(&mut self, now: &AnimationInput, mixer: &Mixer, pose: &mut Pose) {
        let rig = &now.model.rig;
        let head = pose.facing(rig.head);
        let between = pose.position(rig.eyes[0]).midpoint(pose.position(rig.eyes[1]));
        let is_peering =
            mixer.clip().spec().looks_at_hat.is_some_and(|when| when.contains(&mixer.plays()));
        let target = if is_peering { between + head * ABOVE_BROW_M } else { self.target };
        let focus = between + (target - between).clamp_length_min(NEAREST_M);
        for (joint, eye) in rig.eyes.into_iter().zip(&mut self.eyes) {
            let wanted = angles(head.inverse() * (focus - pose.position(joint)));
            // What is far out of view is not worth straining for.
            let in_view = ease(2.0 - wanted.length() / 1.2);
            let look = eye.settle(wanted.clamp(EYE_LIMITS.min, EYE_LIMITS.max) * in_view, EYE_RATE);
            pose.set_facing(joint, head * Quat::from_euler(EulerRot::YXZ, look.x, look.y, 0.0));
        }
    }

    fn glance(&mut self, now: &AnimationInput, rng: &mut ChaCha8Rng) -> Vec3 {
        let (body, player) = (now.body, now.player.head.translation);
        self.glance_s -= STEP;
        if self.glance_s < 0.0 {
            (self.glancing, self.glance_s) = (!self.glancing, rng.random_range(GLANCE_S));
        }
        let in_front = (player - body.position()).xz().normalize_or_zero().dot(body.forward().xz());
        if self.glancing && in_front > 0.0 {
            return player;
        }
        // The dragon looks into its turns.
        body.chest() + Quat::from_rotation_y(0.15 * body.turn_rate) * body.forward() + Vec3::Y * 0.2
    }
}

fn angles(direction: Vec3) -> Vec2 {
    vec2(yaw_of(direction.xz()), direction.y.atan2(direction.xz().length()))
}
