//! The signs that ask for tricks: a raised finger, a finger that circles, and two raised fingers.

use std::f32::consts::TAU;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Finger, Posture, fingers::Fingers, hands::Hand};
use crate::base::step::STEP;

/// A finger's curl in degrees: (straight below this, folded above this).
const CURLS: (f32, f32) = (80.0, 105.0);

/// The least upward component of a raised finger's direction, where 1 is straight up.
const RAISED: f32 = 0.55;
/// How long raised fingers must stay still to make a sign.
const HELD_S: f32 = 0.6;
/// A fingertip's path is sampled in strides this long. Too short, and jitter counts as movement.
const STRIDE_M: f32 = 0.025;
/// A sharper turn between strides is a wagging finger, and restarts the circle.
const SHARPEST_RAD: f32 = 1.5;
/// A stride that takes longer than this restarts the circle.
const LONGEST_STOP_S: f32 = 0.35;
/// The hand must leave the shape for this long before it can sign again.
const RELAXED_S: f32 = 0.25;

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
pub enum Trick {
    Sit,
    Spin,
    Fire,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Shape {
    OneFinger,
    TwoFingers,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SignDetector {
    shape: Option<Shape>,
    out_of_shape_for: f32,
    spent: bool,
    /// Where the last stride ended, and which way it went.
    tip: Option<Vec3>,
    stride: Option<Vec3>,
    still_for: f32,
    /// The sum of the path's turns, along their axis.
    turned: Vec3,
}

impl SignDetector {
    /// Call once a step, with the hand if it is free to sign. Returns a sign as it is completed.
    pub fn update(&mut self, hand: Option<&Hand>, posture: &Posture) -> Option<Trick> {
        let hand = hand.filter(|hand| hand.is_shown);
        let shape = hand.and_then(|hand| shape_of(hand.fingers.as_ref()?));
        self.out_of_shape_for =
            if shape == self.shape { 0.0 } else { self.out_of_shape_for + STEP };
        if self.out_of_shape_for > RELAXED_S || self.shape.is_none() {
            *self = Self { shape, ..default() };
        }
        let hand = hand.filter(|_| !self.spent && shape == self.shape)?.joints?;
        let tip = hand.tip(Finger::Index);
        self.follow(tip);
        let along = (tip - hand.finger(Finger::Index)[1].position).normalize_or_zero();
        let is_raised = posture.upwardness(along) > RAISED;
        let is_held = is_raised && self.still_for > HELD_S;
        let trick = match shape? {
            Shape::OneFinger if self.turned.length() > 0.85 * TAU => Trick::Spin,
            Shape::OneFinger if is_held => Trick::Sit,
            Shape::TwoFingers if is_held => Trick::Fire,
            _ => return None,
        };
        self.spent = true;
        Some(trick)
    }

    fn follow(&mut self, tip: Vec3) {
        self.still_for += STEP;
        let (stride, length) = (tip - *self.tip.get_or_insert(tip)).normalize_and_length();
        if length < STRIDE_M {
            return;
        }
        let before = self.stride.replace(stride).unwrap_or(stride);
        let turn = before.angle_between(stride);
        self.turned = if turn < SHARPEST_RAD && self.still_for < LONGEST_STOP_S {
            self.turned + before.cross(stride).normalize_or_zero() * turn
        } else {
            Vec3::ZERO
        };
        (self.tip, self.still_for) = (Some(tip), 0.0);
    }
}

/// Whether the index finger is out alone.
pub(super) fn is_pointing(fingers: &Fingers) -> bool {
    shape_of(fingers) == Some(Shape::OneFinger)
}

fn shape_of(fingers: &Fingers) -> Option<Shape> {
    let [index, middle, ring, little] = fingers.curls;
    match middle {
        _ if index > CURLS.0 || ring.min(little) < CURLS.1 => None,
        curl if curl > CURLS.1 => Some(Shape::OneFinger),
        curl if curl < CURLS.0 => Some(Shape::TwoFingers),
        _ => None,
    }
}
