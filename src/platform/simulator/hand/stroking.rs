//! The other hand comes to pet a dragon that sits on the palm.

use bevy::prelude::*;

use super::{
    MouseHand,
    following::{ACROSS_RAD, STROKE_PER_S},
};
use crate::{
    base::{geometry::yaw_of, step::STEP},
    game::pet::Hold,
    input::hand_model::HandPose,
    platform::{sight::Sight, simulator::aim::Aim},
};

/// It comes down from this far above the head.
const FROM_M: f32 = 0.12;

/// The farthest that it goes from the crown.
const STROKE_M: f32 = 0.04;

impl MouseHand {
    /// Call once a step.
    pub(super) fn stroke_on_palm(&mut self, ray: Ray3d, aim: Aim, sight: &Sight) {
        let body = match (aim, sight.carried_in(self.side())) {
            (Aim::Pet { id, is_rubbed: true, .. }, Some((pet, Hold::Palm(_), body)))
                if pet.id == id =>
            {
                body
            }
            _ => return self.other = None,
        };
        let (head, side) = (body.touch_shape().head, self.side().other());
        let pointed = ray.get_point(head.start.distance(ray.origin)) - head.start;
        let outwards = Vec3::Y * head.radius + pointed.with_y(0.0).clamp_length_max(STROKE_M);
        let crown = head.start + outwards.normalize() * head.radius;
        let yaw = yaw_of(ray.direction.xz()) + ACROSS_RAD * side.mirror(Vec3::X).x;
        let pose = HandPose { rotation: Quat::from_rotation_y(yaw), ..HandPose::open(side, crown) };
        let target = pose.fingertips_for_palm_on(crown);
        let mut fingertips = self.other.map_or(target + Vec3::Y * FROM_M, |other| other.fingertips);
        fingertips.smooth_nudge(&target, STROKE_PER_S, STEP);
        self.other = Some(HandPose { fingertips, ..pose });
    }
}
