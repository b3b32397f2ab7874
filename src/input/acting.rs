//! The poses with which a modelled hand signs, shows its wrist and presses a button.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    Finger, Side, Tracking,
    hand_model::{GripStyle, HandPose},
    shape::HandShape,
    signs::Sign,
};

/// Where a right hand's fingertips sign for a trick: metres from the eyes, in the head's frame.
const SIGNING: Vec3 = vec3(0.2, -0.1, -0.4);
/// Where a right wrist is held to open the menu: metres from the eyes, in the head's frame.
const WRIST_SHOWN: Vec3 = vec3(0.02, -0.08, -0.38);
/// A signing hand's pitch. If upright, eyes that look down would see only the fingers' ends.
pub const RAISED_RAD: f32 = 1.2;
/// How far one raised finger's hand turns its thumb to the eyes. From behind, a raised index finger
/// looks like a middle one.
const SIDE_ON_RAD: f32 = 1.35;
/// The radius of the circle that a finger draws.
const CIRCLE_M: f32 = 0.05;
/// How fast the finger circles.
const CIRCLES_PER_S: f32 = 1.5;

/// How far in front of a button a fingertip waits before pressing.
pub const HOVER_M: f32 = 0.045;
/// A pressing fingertip's height over a button. Negative, as the finger goes through.
pub const PRESS_M: f32 = -0.015;

pub fn sign(sign: Sign, side: Side, head: Transform, seconds: f32) -> HandPose {
    let facing = Quat::from_rotation_y(Tracking { head, ..default() }.yaw());
    let (style, closure, radius) = match sign {
        Sign::Held(shape) => (GripStyle::Sign(shape), 1.0, 0.0),
        Sign::Circled(shape) => (GripStyle::Sign(shape), 1.0, CIRCLE_M),
        Sign::RaisedPalm => (GripStyle::Pinch, 0.0, 0.0),
    };
    let circling = facing * (Vec2::from_angle(seconds * CIRCLES_PER_S * TAU) * radius).extend(0.0);
    let turn = if style == GripStyle::Sign(HandShape::OneFinger) {
        side.mirror(Vec3::X).x * SIDE_ON_RAD
    } else {
        0.0
    };
    HandPose {
        side,
        fingertips: head * side.mirror(SIGNING) + circling,
        rotation: facing * Quat::from_euler(EulerRot::YXZ, turn, RAISED_RAD, 0.0),
        style,
        closure,
    }
}

/// As if to read a watch.
pub fn show_wrist(side: Side, head: Transform) -> HandPose {
    let towards_elbow = side.mirror(Vec3::X);
    let rotation = head.rotation
        * Quat::from_mat3(&Mat3::from_cols(Vec3::Z.cross(towards_elbow), Vec3::Z, towards_elbow));
    let hand = HandPose { rotation, ..HandPose::open(side, Vec3::ZERO) };
    let fingertips = head * side.mirror(WRIST_SHOWN) - hand.joints().wrist().position;
    HandPose { fingertips, ..hand }
}

/// With the fingertip `height` off a point of a surface that faces its own +Z.
pub fn point_at(side: Side, point: Vec3, surface: Quat, height: f32) -> HandPose {
    // From below and from the hand's own side, so that the hand does not hide the button.
    let slant = Quat::from_euler(EulerRot::YXZ, side.mirror(Vec3::X).x * 0.5, 0.9, 0.0);
    let (rotation, style) = (surface * slant, GripStyle::Sign(HandShape::OneFinger));
    let hand = HandPose { side, fingertips: Vec3::ZERO, rotation, style, closure: 1.0 };
    let fingertips = point + surface * Vec3::Z * height - hand.joints().tip(Finger::Index);
    HandPose { fingertips, ..hand }
}
