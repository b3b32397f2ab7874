//! The movement with which a see-through hand shows each lesson.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use crate::{
    game::{household::Lesson, tricks::Trick},
    input::{
        HandJoints, Side, Tracking, acting,
        hand_model::{HandPose, Swing},
    },
    view::teaching::{Subject, Topic},
};

/// Each demonstration repeats after this long.
const ROUND_S: f32 = 2.6;
/// Where a palm is held out: metres from the eyes, with -Z ahead and +Y up.
const OFFERED: Vec3 = vec3(0.2, -0.33, -0.4);
/// Where a throw begins, in the same frame.
const WOUND_UP: Vec3 = vec3(0.26, -0.22, -0.3);
/// A throw's velocity, in the same frame. Slowed down, so that it can be followed.
const THROWN_M_S: Vec3 = vec3(-0.1, 0.25, -0.7);

/// The joints of a right hand, this long into the demonstration.
pub fn pose(
    Subject { topic, centre, radius }: Subject,
    seconds: f32,
    player: &Tracking,
) -> HandJoints {
    let (head, seconds) = (player.head, seconds % ROUND_S);
    let facing = Quat::from_rotation_y(player.yaw());
    let between = |start: f32, end: f32| {
        EaseFunction::SmoothStep.sample_clamped(f32::inverse_lerp(start, end, seconds))
    };
    let open = HandPose {
        rotation: facing * Quat::from_rotation_y(0.6),
        ..HandPose::open(Side::Right, centre)
    };
    let hand = match topic {
        Topic::Egg => {
            let from_side = head.rotation * Quat::from_rotation_y(0.7);
            let height = 0.04 * (1.0 + (seconds / ROUND_S * 2.0 * TAU).cos());
            acting::point_at(Side::Right, centre + from_side * Vec3::Z * 0.08, from_side, height)
        }
        Topic::Lesson(Lesson::Grab | Lesson::Feed) => {
            let away = 1.0 - between(0.0, 0.9) + between(1.5, ROUND_S);
            let offset = Vec3::Y * 0.04 + facing * vec3(0.08, 0.1, 0.06) * away;
            let closure = between(0.9, 1.2) - between(2.3, ROUND_S);
            HandPose { fingertips: centre + offset, closure, ..open }
        }
        Topic::Lesson(Lesson::Throw) => {
            let (offset, closure) =
                Swing::new(facing * THROWN_M_S, 0.7).at((seconds - 0.5).max(0.0));
            let fingertips = head.translation + facing * WOUND_UP + offset;
            HandPose { fingertips, closure, rotation: facing * Quat::from_rotation_x(0.7), ..open }
        }
        Topic::Reward | Topic::Lesson(Lesson::Stroke) => {
            let sway = facing * Vec3::X * 0.04 * (seconds / ROUND_S * 2.0 * TAU).sin();
            let palm = centre + Vec3::Y * radius + sway;
            HandPose { fingertips: open.fingertips_for_palm_on(palm), ..open }
        }
        Topic::Serve | Topic::Lesson(Lesson::Beckon) => {
            let roll = -PI * (between(0.0, 0.7) - between(2.3, ROUND_S));
            let hand = HandPose { rotation: facing * Quat::from_rotation_z(roll), ..open };
            let palm = head.translation + facing * OFFERED;
            HandPose { fingertips: hand.fingertips_for_palm_on(palm), ..hand }
        }
        Topic::Lesson(Lesson::Trick) => {
            let closure = between(0.0, 0.4) - between(2.3, ROUND_S);
            HandPose { closure, ..acting::sign(Trick::Sit.spec().sign, Side::Right, head, 0.0) }
        }
        Topic::Lesson(Lesson::Menu) => {
            let lowered =
                head * Transform::from_xyz(0.08, -0.06 - 0.15 * (1.0 - between(0.0, 0.7)), -0.08);
            acting::show_wrist(Side::Right, lowered)
        }
    };
    hand.joints()
}
