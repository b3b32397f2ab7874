//! A clap of both hands.

use std::{
    f32::consts::{FRAC_PI_2, TAU},
    ops::Range,
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::GestureSpec;
use crate::{
    base::step::STEP,
    input::{acting::RAISED_RAD, hand_model::HandPose, hands::Hand, side::Side},
};

pub static SPEC: GestureSpec =
    GestureSpec { name: "Clap", event: "clapped", needs_both_hands: true, pose };

/// Palms this near each other have met. Their joints lie inside the hands.
const MEETING_M: f32 = 0.06;
/// How far ahead a meeting is foreseen, as a tracker often loses hands that touch.
const FORESEEN_S: f32 = 0.06;
/// Clapping palms close in faster than this.
const CLOSING_M_S: f32 = 0.25;
/// Hands that clap have been tracked for this long. A tracker that finds a hand makes it lurch.
const TRACKED_S: f32 = 0.2;
/// How squarely each palm must face the other, as a cosine.
const FACING_EACH_OTHER: f32 = 0.3;
/// After a clap the palms part by this much...
const REBOUND_M: f32 = 0.04;
/// ...and to this gap. Folded hands settle nearer...
const PARTED_M: f32 = 0.075;
/// ...or part later than this.
const REBOUND_S: f32 = 0.6;
/// Where modelled palms meet: metres from the eyes, in the head's frame.
const CLAPPING: Vec3 = vec3(0.0, -0.08, -0.4);
/// How far each palm is from there, from their meeting to their widest. Soft hands press together.
const CLAP_M: Range<f32> = -0.014..0.08;
/// How many times a second they clap.
const BEATS_PER_S: f32 = 2.0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ClapDetector(Option<Impact>);

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Impact {
    seconds: f32,
    least_gap: f32,
    /// Whether the tracker has blinked, which hands that touch often cause.
    was_lost: bool,
}

impl ClapDetector {
    /// Call once a step, with the hands if both are free. Returns true as they rebound.
    pub fn update(&mut self, hands: Option<[&Hand; 2]>) -> bool {
        let is_followed =
            |hand: &&Hand| hand.is_blinking() || (hand.joints.is_some() && !hand.is_jumping());
        let hands = hands.filter(|hands| hands.iter().all(is_followed));
        self.0.take_if(|meeting| hands.is_none() || meeting.seconds > REBOUND_S);
        let Some([left, right]) = hands else {
            return false;
        };
        let Some(meeting) = &mut self.0 else {
            self.0 = about_to_meet(left, right);
            return false;
        };
        meeting.seconds += STEP;
        let Some((left, right)) = left.joints.zip(right.joints) else {
            meeting.was_lost = true;
            return false;
        };
        let gap = left.palm().translation.distance(right.palm().translation);
        meeting.least_gap = meeting.least_gap.min(gap);
        let has_met = meeting.was_lost || meeting.least_gap < MEETING_M;
        let has_clapped = has_met && gap > PARTED_M.max(meeting.least_gap + REBOUND_M);
        self.0.take_if(|_| has_clapped).is_some()
    }
}

fn about_to_meet(left: &Hand, right: &Hand) -> Option<Impact> {
    let (from, to) = (left.joints?.palm(), right.joints?.palm());
    let (across, gap) = (to.translation - from.translation).normalize_and_length();
    let closing = (left.velocity() - right.velocity()).dot(across);
    let meets = [left, right].iter().all(|hand| hand.is_shown && hand.tracked_for > TRACKED_S)
        && from.down().dot(across).min(to.up().dot(across)) > FACING_EACH_OTHER
        && closing > CLOSING_M_S
        && gap - closing * FORESEEN_S < MEETING_M;
    meets.then_some(Impact { seconds: 0.0, least_gap: gap, was_lost: false })
}

/// One hand's half of a clap.
fn pose(side: Side, head: Transform, seconds: f32) -> HandPose {
    let outwards = side.mirror(Vec3::X);
    let rotation =
        head.rotation * Quat::from_euler(EulerRot::XZY, RAISED_RAD, -outwards.x * FRAC_PI_2, 0.0);
    let apart = CLAP_M.start.lerp(CLAP_M.end, (seconds * BEATS_PER_S * TAU / 2.0).cos().powi(2));
    let hand = HandPose { rotation, ..HandPose::open(side, Vec3::ZERO) };
    let palm = head * (CLAPPING + outwards * apart);
    HandPose { fingertips: hand.fingertips_for_palm_on(palm), ..hand }
}
