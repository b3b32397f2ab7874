//! Opens the menu from the back of a wrist, where a watch would be. The headset's own gesture shows
//! the palm, so the two cannot be confused.

use bevy::prelude::*;

use crate::{
    base::step::STEP,
    input::{Finger, Hands, Side, Tracking},
};

/// The watch is this far off the wrist, this near the eyes and this near the middle of the view.
const LIFT_M: f32 = 0.035;
const FARTHEST_M: f32 = 0.5;
const IN_VIEW_RAD: f32 = 0.45;
/// It faces the eyes at least this squarely, and the hand lies at least this far across the body.
const FACING: f32 = 0.7;
const ACROSS: f32 = 0.75;
/// It opens the menu when it is held this still for this long, or a fingertip comes this near.
const STILL_M_S: f32 = 0.12;
const LOOKING_S: f32 = 1.2;
const TAP_M: f32 = 0.03;

/// A wrist that is being looked at.
#[derive(Debug, Clone, Copy)]
pub struct Watch {
    pub side: Side,
    pub point: Vec3,
    /// The menu opens as this reaches 1.
    pub progress: f32,
}

impl Watch {
    /// Call once a step, with what it returned the step before.
    pub fn follow(before: Option<Self>, player: &Tracking, hands: &Hands) -> Option<Self> {
        let (side, point) = Side::BOTH.into_iter().find_map(|side| {
            Some((side, face(player, side).filter(|_| !hands[side].grip.pinching)?))
        })?;
        let is_tapped = hands[side.other()]
            .joints
            .is_some_and(|other| other.tip(Finger::Index).distance(point) < TAP_M);
        let progress = match before.filter(|before| before.side == side) {
            _ if is_tapped => 1.0,
            Some(before) if hands[side].drift().length() < STILL_M_S => {
                before.progress + STEP / LOOKING_S
            }
            _ => 0.0,
        };
        Some(Self { side, point, progress })
    }
}

fn face(player: &Tracking, side: Side) -> Option<Vec3> {
    let (hand, head) = (player.hands[side].filter(|_| !player.reserved[side])?, player.head);
    let palm = hand.palm();
    let point = hand.wrist().position + palm.up() * LIFT_M;
    let (sight, distance) = (point - head.translation).normalize_and_length();
    let is_shown = distance < FARTHEST_M
        && head.forward().angle_between(sight) < IN_VIEW_RAD
        && palm.up().dot(-sight) > FACING
        && palm.forward().dot(head.rotation * side.mirror(Vec3::NEG_X)) > ACROSS;
    is_shown.then_some(point)
}
