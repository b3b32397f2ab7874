//! Opens the menu from the back of a wrist, where a watch would be. The headset's own gesture shows
//! the palm, so the two cannot be confused.

use crate::{
    game::{
        hand_use::{HandAction, HandArbiter, HandUse},
        prelude::*,
    },
    input::{Finger, HandJoints, Posture},
};

/// How far the watch sits off the back of the wrist joint.
const LIFT_M: f32 = 0.035;
/// The watch shows only within this distance of the eyes.
const FARTHEST_M: f32 = 0.5;
/// The watch shows only within this angle of the gaze.
const IN_VIEW_RAD: f32 = 0.45;
/// How squarely the back of the hand must face the eyes, as a cosine.
const FACING: f32 = 0.7;
/// A wrist this far below the eyes is low, and may be lying flat on a desk that the scan lacks.
const LOW_M: f32 = 0.33;
/// How squarely a low wrist must face the eyes.
const FACING_WHEN_LOW: f32 = 0.92;
/// How nearly the hand must point across the body, as a cosine.
const ACROSS: f32 = 0.75;
/// How long a still look at the watch takes to open the menu. Too short opens it by accident.
const LOOKING_S: f32 = 1.2;
/// The other hand's index fingertip opens the menu at once within this distance of the watch.
const TAP_M: f32 = 0.03;

/// A wrist that is being looked at.
#[derive(Debug, Clone, Copy)]
pub struct WristWatch {
    pub side: Side,
    pub point: Vec3,
    /// The menu opens as this reaches 1.
    pub progress: f32,
}

impl WristWatch {
    /// Call once a step, with what it returned the step before.
    pub fn follow(
        before: Option<Self>,
        posture: &Posture,
        hands: &Hands,
        arbiter: &HandArbiter,
    ) -> Option<Self> {
        if before.is_some_and(|before| hands[before.side].is_blinking()) {
            return before;
        }
        let (side, point) = Side::BOTH.into_iter().find_map(|side| {
            let hand = &hands[side];
            // A petting hand shows its back. One that brushes a carried dragon is not petting.
            let is_petting = arbiter.use_of(side) == HandUse::Petting
                && arbiter.use_of(side.other()) != HandUse::CarryingPet;
            let is_free = arbiter.allows(side, HandAction::WorkMenu)
                && !is_petting
                && hand.is_shown
                && !hand.grip.pinching;
            Some((side, face(&hand.joints.filter(|_| is_free)?, side, posture)?))
        })?;
        let is_tapped = hands[side.other()]
            .joints
            .filter(|_| arbiter.allows(side.other(), HandAction::WorkMenu))
            .is_some_and(|other| other.tip(Finger::Index).distance(point) < TAP_M);
        let progress = match before.filter(|before| before.side == side) {
            _ if is_tapped => 1.0,
            Some(before) if hands[side].is_still() => before.progress + STEP / LOOKING_S,
            _ => 0.0,
        };
        Some(Self { side, point, progress })
    }
}

fn face(hand: &HandJoints, side: Side, posture: &Posture) -> Option<Vec3> {
    let head = posture.head;
    let palm = hand.palm();
    let point = hand.wrist().position + palm.up() * LIFT_M;
    let (sight, distance) = (point - head.translation).normalize_and_length();
    let facing = if posture.drop_to(point) > LOW_M { FACING_WHEN_LOW } else { FACING };
    let is_shown = distance < FARTHEST_M
        && head.forward().angle_between(sight) < IN_VIEW_RAD
        && palm.up().dot(-sight) > facing
        && palm.forward().dot(head.rotation * side.mirror(Vec3::NEG_X)) > ACROSS;
    is_shown.then_some(point)
}
