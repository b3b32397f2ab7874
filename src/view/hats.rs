//! Where a hat sits on a head, and how it gives way to a hand that pets the dragon.

use std::ops::Range;

use bevy::prelude::*;

use crate::input::HandJoints;

/// From the head's joint to where a hat stands, with -Z ahead.
const SEAT_M: Vec3 = vec3(0.0, 0.108, -0.04);
/// How far a hat tips forward, out of the way of the horns.
const TILT_RAD: f32 = -0.3;
/// A hand's pressure on a hat falls from full to none over these distances from the hat's axis.
const BRIM_M: Range<f32> = 0.055..0.1;
/// A joint this far below the hat's base is at the face or the chin, and does not press on it.
const BELOW_M: f32 = 0.06;
/// The least of its height that a hat keeps.
const FLATTEST_M: f32 = 0.011;
/// The share of its width that a flattened hat keeps, so that curved fingers clear its brim.
const NARROWEST: f32 = 0.75;

/// The pose of a hat this tall. `head` has -Z ahead.
pub fn worn(head: Transform, height: f32, hands: &[HandJoints]) -> Transform {
    let seat =
        head * Transform::from_translation(SEAT_M).with_rotation(Quat::from_rotation_x(TILT_RAD));
    let from_room = seat.compute_affine().inverse();
    let pressures = hands.iter().flat_map(|hand| &hand.0).map(|joint| {
        let at = from_room.transform_point3(joint.position);
        let over = f32::inverse_lerp(BRIM_M.end, BRIM_M.start, at.xz().length())
            .min(2.0 + 2.0 * at.y / BELOW_M);
        let room = (at.y - joint.radius / seat.scale.y).max(FLATTEST_M);
        over.clamp(0.0, 1.0) * (1.0 - room / height)
    });
    let squash = pressures.fold(0.0, f32::max);
    let width = 1.0.lerp(NARROWEST, squash * squash);
    seat * Transform::from_scale(vec3(width, 1.0 - squash, width))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::{Side, hand_model::HandPose};

    #[test]
    fn a_hat_stays_under_a_hand_that_comes_down_on_it_and_ignores_one_at_the_chin() {
        let hand_at = |palm: Vec3| {
            let hand = HandPose::open(Side::Right, Vec3::ZERO);
            HandPose { fingertips: hand.fingertips_for_palm_on(palm), ..hand }.joints()
        };
        let top = |hands: &[HandJoints]| worn(Transform::IDENTITY, 0.1, hands) * (Vec3::Y * 0.1);
        for height in [0.19, 0.16, 0.13] {
            let hand = hand_at(SEAT_M.with_y(height));
            assert!(top(&[hand]).y < height, "{height}: {}", top(&[hand]));
        }
        assert_eq!(top(&[hand_at(vec3(0.0, 0.3, 0.0))]), top(&[]));
        assert_eq!(top(&[hand_at(vec3(0.0, -0.06, -0.1))]), top(&[]));
    }
}
