//! Some runtimes report a lost hand as tracked, with the head's pose or the tracking origin's.

use bevy::prelude::*;

use crate::input::{Finger, HandJoints};

/// No real wrist or palm gets this near the eyes' midpoint, so a nearer one is a placeholder.
const AT_HEAD_M: f32 = 0.04;
/// A wrist or palm this near the tracking origin is a placeholder.
const AT_ORIGIN_M: f32 = 0.002;
/// Every real hand is longer than this from the wrist to the middle knuckle.
const SMALLEST_HAND_M: f32 = 0.03;

pub fn is_placeholder(hand: &HandJoints, head: Vec3, origin: Vec3) -> bool {
    let (wrist, palm) = (hand.wrist().position, hand.palm().translation);
    let is_at = |point: Vec3, within| wrist.distance(point).min(palm.distance(point)) < within;
    is_at(head, AT_HEAD_M)
        || is_at(origin, AT_ORIGIN_M)
        || wrist.distance(hand.finger(Finger::Middle)[1].position) < SMALLEST_HAND_M
}
