//! The signs that can ask for a trick, and the detector for those that are made with the fingers.

use std::f32::consts::TAU;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Finger, Posture,
    hands::Hand,
    shape::HandShape,
    stillness::{SIGN_M_S, Stillness},
};
use crate::base::step::STEP;

/// How steeply a sign must point up.
const RAISED: Steepness = Steepness { finger: 0.64, hand: 0.88 };
/// The same while the other hand points too. People who work with two fingers hold them steeply.
const RAISED_WITH_BOTH: Steepness = Steepness { finger: 0.78, hand: 0.94 };
/// How long raised fingers must stay still to make a sign.
const HELD_S: f32 = 0.6;
/// A fingertip's path is sampled in strides this long. Too short, and jitter counts as movement.
const STRIDE_M: f32 = 0.02;
/// A sharper turn between strides is a wagging finger, and restarts the circle.
const SHARPEST_RAD: f32 = 1.5;
/// A stride that takes longer than this restarts the circle.
const LONGEST_STOP_S: f32 = 0.35;
/// The hand must leave the shape for this long before it can sign again.
const RELAXED_S: f32 = 0.25;

/// Either is enough. 1 is straight up.
struct Steepness {
    finger: f32,
    hand: f32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    /// Fingers that point up, and keep still.
    Held(HandShape),
    /// Fingers that draw a circle.
    Circled(HandShape),
    RaisedPalm,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SignDetector {
    shape: Option<HandShape>,
    out_of_shape_for: f32,
    spent: bool,
    /// Where the last stride ended, and which way it went.
    tip: Option<Vec3>,
    stride: Option<Vec3>,
    stride_for: f32,
    stillness: Stillness,
    /// The sum of the path's turns, along their axis.
    turned: Vec3,
}

impl SignDetector {
    /// Call once a step, with the hand if it is free to sign. Returns a sign as it is completed,
    /// if it `has_meaning`.
    pub fn update(
        &mut self,
        hand: Option<&Hand>,
        other: &Hand,
        posture: &Posture,
        has_meaning: impl Fn(Sign) -> bool,
    ) -> Option<Sign> {
        let hand = hand.filter(|hand| hand.is_shown);
        let shape = hand
            .and_then(|hand| HandShape::of(hand.fingers.as_ref()?))
            .filter(|&shape| has_meaning(Sign::Held(shape)) || has_meaning(Sign::Circled(shape)));
        self.out_of_shape_for =
            if shape == self.shape { 0.0 } else { self.out_of_shape_for + STEP };
        if self.out_of_shape_for > RELAXED_S || self.shape.is_none() {
            *self = Self { shape, ..default() };
        }
        let hand = hand.filter(|_| !self.spent && shape == self.shape)?.joints?;
        let tip = hand.tip(Finger::Index);
        self.stillness.update(tip, SIGN_M_S);
        self.follow(self.stillness.steadied);
        let along = (tip - hand.finger(Finger::Index)[1].position).normalize_or_zero();
        let both_point =
            other.fingers.as_ref().and_then(HandShape::of) == Some(HandShape::OneFinger);
        let least = if both_point { RAISED_WITH_BOTH } else { RAISED };
        let is_raised = posture.upwardness(along) > least.finger
            || posture.upwardness(*hand.palm().forward()) > least.hand;
        let is_held = is_raised && self.stillness.seconds > HELD_S;
        let has_circled = self.turned.length() > 0.85 * TAU;
        let made = [(has_circled, Sign::Circled(shape?)), (is_held, Sign::Held(shape?))];
        let (_, sign) = made.into_iter().find(|&(is_made, sign)| is_made && has_meaning(sign))?;
        self.spent = true;
        Some(sign)
    }

    fn follow(&mut self, tip: Vec3) {
        self.stride_for += STEP;
        let (stride, length) = (tip - *self.tip.get_or_insert(tip)).normalize_and_length();
        if length < STRIDE_M {
            return;
        }
        let before = self.stride.replace(stride).unwrap_or(stride);
        let turn = before.angle_between(stride);
        self.turned = if turn < SHARPEST_RAD && self.stride_for < LONGEST_STOP_S {
            self.turned + before.cross(stride).normalize_or_zero() * turn
        } else {
            Vec3::ZERO
        };
        (self.tip, self.stride_for) = (Some(tip), 0.0);
    }
}
