//! The poses with which a modelled hand signs, waves, claps, shows its wrist and presses a button.

use std::{
    f32::consts::{FRAC_PI_2, TAU},
    ops::Range,
};

use bevy::prelude::*;

use super::{
    Finger, Side, Tracking, Trick,
    hand_model::{GripStyle, HandPose},
};

/// Where a right hand's fingertips sign for a trick: metres from the eyes, in the head's frame.
const SIGNING: Vec3 = vec3(0.2, -0.1, -0.4);
/// Where a right wrist is held to open the menu: metres from the eyes, in the head's frame.
const WRIST_SHOWN: Vec3 = vec3(0.02, -0.08, -0.38);
/// A signing hand's pitch. If upright, eyes that look down would see only the fingers' ends.
const RAISED_RAD: f32 = 1.2;
/// How far one raised finger's hand turns its thumb to the eyes. From behind, a raised index finger
/// looks like a middle one.
const SIDE_ON_RAD: f32 = 1.35;
/// The radius of the circle that a finger draws to sign for a spin.
const CIRCLE_M: f32 = 0.05;
/// How fast the finger circles in the sign for a spin.
const CIRCLES_PER_S: f32 = 1.5;
/// How far a waving hand swings to each side.
const WAVE_M: f32 = 0.07;
/// Where clapping palms meet: metres from the eyes, in the head's frame.
const CLAPPING: Vec3 = vec3(0.0, -0.08, -0.4);
/// How far each palm is from there, from their meeting to their widest. Soft hands press together.
const CLAP_M: Range<f32> = -0.014..0.08;
/// How many times a second a hand waves or claps.
const BEATS_PER_S: f32 = 2.0;
/// How far in front of a button a fingertip waits before pressing.
pub const HOVER_M: f32 = 0.045;
/// A pressing fingertip's height over a button. Negative, as the finger goes through.
pub const PRESS_M: f32 = -0.015;

pub fn sign(trick: Trick, side: Side, head: Transform, seconds: f32) -> HandPose {
    let facing = Quat::from_rotation_y(Tracking { head, ..default() }.yaw());
    let (style, closure, radius) = match trick {
        Trick::Sit => (GripStyle::OneFinger, 1.0, 0.0),
        Trick::Spin => (GripStyle::OneFinger, 1.0, CIRCLE_M),
        Trick::Fire => (GripStyle::TwoFingers, 1.0, 0.0),
        Trick::RollOver => (GripStyle::TwoFingers, 1.0, CIRCLE_M),
        Trick::HighFive => (GripStyle::Pinch, 0.0, 0.0),
    };
    let circling = facing * (Vec2::from_angle(seconds * CIRCLES_PER_S * TAU) * radius).extend(0.0);
    let turn =
        if style == GripStyle::OneFinger { side.mirror(Vec3::X).x * SIDE_ON_RAD } else { 0.0 };
    HandPose {
        side,
        fingertips: head * side.mirror(SIGNING) + circling,
        rotation: facing * Quat::from_euler(EulerRot::YXZ, turn, RAISED_RAD, 0.0),
        style,
        closure,
    }
}

pub fn wave(side: Side, head: Transform, seconds: f32) -> HandPose {
    let raised = sign(Trick::Fire, side, head, 0.0);
    let sway = head.right() * WAVE_M * (seconds * BEATS_PER_S * TAU).sin();
    HandPose { rotation: raised.rotation, ..HandPose::open(side, raised.fingertips + sway) }
}

/// One hand's half of a clap.
pub fn clap(side: Side, head: Transform, seconds: f32) -> HandPose {
    let outwards = side.mirror(Vec3::X);
    let rotation =
        head.rotation * Quat::from_euler(EulerRot::XZY, RAISED_RAD, -outwards.x * FRAC_PI_2, 0.0);
    let apart = CLAP_M.start.lerp(CLAP_M.end, (seconds * BEATS_PER_S * TAU / 2.0).cos().powi(2));
    let hand = HandPose { rotation, ..HandPose::open(side, Vec3::ZERO) };
    HandPose {
        fingertips: hand.fingertips_for_palm_on(head * (CLAPPING + outwards * apart)),
        ..hand
    }
}

/// As if to read a watch.
pub fn show_wrist(side: Side, head: Transform) -> HandPose {
    let towards_elbow = side.mirror(Vec3::X);
    let rotation = head.rotation
        * Quat::from_mat3(&Mat3::from_cols(Vec3::Z.cross(towards_elbow), Vec3::Z, towards_elbow));
    let hand = HandPose { rotation, ..HandPose::open(side, Vec3::ZERO) };
    HandPose {
        fingertips: head * side.mirror(WRIST_SHOWN) - hand.joints().wrist().position,
        ..hand
    }
}

/// With the fingertip `height` off a point of a surface that faces its own +Z.
pub fn point_at(side: Side, point: Vec3, surface: Quat, height: f32) -> HandPose {
    // From below and from the hand's own side, so that the hand does not hide the button.
    let slant = Quat::from_euler(EulerRot::YXZ, side.mirror(Vec3::X).x * 0.5, 0.9, 0.0);
    let hand = HandPose {
        side,
        fingertips: Vec3::ZERO,
        rotation: surface * slant,
        style: GripStyle::OneFinger,
        closure: 1.0,
    };
    HandPose {
        fingertips: point + surface * Vec3::Z * height - hand.joints().tip(Finger::Index),
        ..hand
    }
}
