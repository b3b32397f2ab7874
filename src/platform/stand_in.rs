//! Some runtimes report a lost hand as tracked, with the head's pose or the tracking origin's.

use bevy::prelude::*;

use crate::input::{Finger, HandJoints};

/// No real wrist or palm gets this near the eyes' midpoint, or lies this exactly on the origin.
const AT_HEAD_M: f32 = 0.04;
const AT_ORIGIN_M: f32 = 0.002;
/// From the wrist to the middle knuckle, which is longer than this in any real hand.
const SMALLEST_HAND_M: f32 = 0.03;

pub fn is_stand_in(hand: &HandJoints, head: Vec3, origin: Vec3) -> bool {
    let (wrist, palm) = (hand.wrist().position, hand.palm().translation);
    let is_at = |point: Vec3, within| wrist.distance(point).min(palm.distance(point)) < within;
    is_at(head, AT_HEAD_M)
        || is_at(origin, AT_ORIGIN_M)
        || wrist.distance(hand.finger(Finger::Middle)[1].position) < SMALLEST_HAND_M
}
