//! What can be read from each hand alone: its grip, its motion and whether it is being shown.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    fingers::Fingers,
    grip::{Graspable, Grip, GripContext, is_closing},
    handedness,
    joints::HandJoints,
    motion::{Motion, Twist},
    posture::Posture,
    shape::HandShape,
    side::{PerHand, Side},
    stillness::{PALM_M_S, Stillness},
    throwing::{RecentMotion, Release},
    tracking::Tracking,
};
use crate::{
    base::{
        step::STEP,
        tuning::{HandTuning, Tuning},
    },
    world::{baked_home::BakedHome, solid::Solid},
};

/// An offered palm faces at least this far up, where 1 is straight up.
pub const OFFER_UPTURN: f32 = 0.7;
/// A palm that has called may then drift this fast.
const OFFERED_M_S: f32 = 0.6;
/// The player sees a hand, or a thing to take, within this angle of their gaze.
const IN_VIEW_RAD: f32 = 1.0;
/// A scan errs, so a palm or a wrist rests on a surface that is up to this far above it...
const SURFACE_ABOVE_M: f32 = 0.03;
/// ...or this far below it.
const SURFACE_BELOW_M: f32 = 0.06;
/// A hand in the shape of a sign is not offered if it points up this much, as a sine.
const SIGN_RISE: f32 = 0.5;
/// A palm is covered by another that is this near its hollow, as when the hands are folded.
const COVERED_M: f32 = 0.06;
/// A hand that is lost for no longer than this carries on with what it was doing.
const BLINK_S: f32 = 0.15;
/// A hand that has been lost for longer could be anywhere.
const REMEMBERED_S: f32 = 0.5;
/// A palm that faces this far up is level enough to stand on.
const FLAT_UPTURN: f32 = 0.85;

/// Both hands' state, which only this module changes. A hand that may be holding something keeps
/// its side, even if the tracker calls it the other one.
#[derive(Resource, Clone, Default, Deref, Serialize, Deserialize)]
pub struct Hands(PerHand<Hand>);

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Hand {
    /// `None` while the hand is not tracked.
    pub joints: Option<HandJoints>,
    pub fingers: Option<Fingers>,
    pub grip: Grip,
    /// Whether the hand is in view, and clear of the face, the lap and the furniture.
    pub is_shown: bool,
    /// The same, but perhaps out of view.
    pub is_clear: bool,
    /// Whether the hand's pinch belongs to the headset, and must start nothing in the game.
    pub reserved: bool,
    /// Seconds since the hand was last tracked.
    pub lost_for: f32,
    /// Seconds since the tracker last lost the hand, or jumped.
    pub tracked_for: f32,

    /// Where the palm should be in the next step.
    expected_at: Option<Vec3>,
    /// Whether the tracker calls this hand the other one.
    is_mislabelled: bool,

    /// Seconds that the hand has been palm up and still; and also open and shown.
    upturned_for: f32,
    offered_for: f32,
    /// Whether it has called, and is still held out in one place.
    pub is_calling: bool,

    motion: Motion,
    recent: RecentMotion,
    stillness: Stillness,
}

impl Hand {
    pub fn velocity(&self) -> Vec3 {
        self.motion.velocity()
    }

    pub fn drift(&self) -> Vec3 {
        self.motion.drift()
    }

    /// Whether the palm stays in one place, though it may tremble.
    pub fn is_still(&self) -> bool {
        self.stillness.seconds > 0.0
    }

    /// Whether the tracker, and not the hand, has just moved.
    pub fn is_jumping(&self) -> bool {
        self.motion.is_jumping()
    }

    /// Whether the hand has been lost so briefly that its gesture carries on.
    pub fn is_blinking(&self) -> bool {
        self.joints.is_none() && self.lost_for <= BLINK_S
    }

    /// How an item that the hand lets go of now should leave.
    pub fn throw(&self, release: Release) -> Twist {
        self.recent.throw(release)
    }

    fn may_hold_something(&self) -> bool {
        self.grip.is_closed() || self.joints.is_some_and(|joints| joints.upturn() > OFFER_UPTURN)
    }

    fn read(&mut self, sample: Sample, posture: &Posture, tuning: &HandTuning) {
        let Sample { joints, is_at_system, is_on_surface, is_covered, context } = sample;
        let was_tracked = std::mem::replace(&mut self.joints, joints).is_some();
        match &joints {
            Some(joints) => self.motion.record(joints.palm()),
            None => self.motion.interrupt(),
        }
        self.recent.record(self.motion.now());
        let Some(joints) = &joints else {
            (self.lost_for, self.is_shown, self.is_clear) = (self.lost_for + STEP, false, false);
            self.tracked_for = 0.0;
            if !self.is_blinking() {
                (self.fingers, self.upturned_for, self.offered_for) = (None, 0.0, 0.0);
                self.stillness = default();
            }
            return;
        };
        self.lost_for = 0.0;
        self.tracked_for = if self.is_jumping() { 0.0 } else { self.tracked_for + STEP };
        self.stillness.update(joints.palm().translation, PALM_M_S);
        self.expected_at = Some(joints.palm().translation + self.velocity() * STEP);
        self.is_clear = !is_on_surface && !posture.is_on_lap(joints) && !posture.is_at_face(joints);
        self.is_shown = self.is_clear && posture.off_gaze(joints.palm().translation) < IN_VIEW_RAD;
        // A hand that comes into view already closed is not grabbing.
        let was_seen_closing = was_tracked || self.fingers.as_ref().is_some_and(is_closing);
        let fingers = self.fingers.get_or_insert_with(|| Fingers::new(joints));
        fingers.update(joints);
        let was_pinching = self.grip.pinching;
        self.grip.update(joints, fingers, context, tuning);
        let pinches_at_system = is_at_system && self.grip.pinching;
        // Fingers that already held the food, when the palm turned up, are still the game's.
        self.reserved = pinches_at_system && (self.reserved || !was_pinching);
        if pinches_at_system || !was_seen_closing {
            self.grip.cancel_grab();
        }
        // Someone on their back who holds up a finger also turns their palm to the ceiling.
        let is_signing = HandShape::of(fingers).is_some()
            && posture.upwardness(*joints.palm().forward()) > SIGN_RISE;
        let is_open = !self.grip.is_closed() && !is_signing && !is_covered;
        self.time_offer(joints, is_open, posture, tuning);
    }

    fn time_offer(
        &mut self,
        joints: &HandJoints,
        is_open: bool,
        posture: &Posture,
        tuning: &HandTuning,
    ) {
        // A palm that has called may then reach for the dragon, while the player watches it come.
        let has_called = self.upturned_for >= tuning.offer_s;
        // Just after a dropout, the few samples that there are show mostly jitter.
        let is_slow = self.tracked_for <= BLINK_S || self.drift().length() < OFFERED_M_S;
        let is_shown = self.is_shown || (self.is_clear && self.offered_for > 0.0);
        let upturned = posture.upwardness(*joints.palm().down()) > OFFER_UPTURN
            && !self.reserved
            && (self.is_still() || (has_called && is_slow));
        let is_offered = upturned && is_shown && is_open;
        self.upturned_for = if upturned { self.upturned_for + STEP } else { 0.0 };
        self.offered_for = if is_offered { self.offered_for + STEP } else { 0.0 };
        self.is_calling = self.offered_for >= tuning.offer_s && self.is_still();
    }
}

/// What is known of one hand in one step.
#[derive(Default)]
struct Sample<'a> {
    joints: Option<HandJoints>,
    is_at_system: bool,
    is_on_surface: bool,
    is_covered: bool,
    context: GripContext<'a>,
}

/// A palm that is held out.
#[derive(Debug, Clone, Copy)]
pub struct Offer {
    pub side: Side,
    pub hollow: Vec3,
    /// Level enough to hold a toy. The palm of a player who lies down may not be.
    pub is_level: bool,
    /// Level and still enough to stand on.
    pub is_flat: bool,
}

impl Hands {
    /// An open palm that has been up and still for long enough.
    pub fn offer(&self, side: Side, tuning: &HandTuning) -> Option<Offer> {
        self.presentation(side, tuning).filter(|_| self[side].offered_for >= tuning.offer_s)
    }

    /// The same, but the hand may be closed round something.
    pub fn presentation(&self, side: Side, tuning: &HandTuning) -> Option<Offer> {
        let joints = self[side].joints.filter(|_| self[side].upturned_for >= tuning.offer_s)?;
        Some(Offer {
            side,
            hollow: joints.hollow(),
            is_level: joints.upturn() > OFFER_UPTURN,
            is_flat: joints.upturn() > FLAT_UPTURN && self[side].is_still(),
        })
    }

    /// The side under which [`Tracking`] has this hand, and the other way round.
    pub fn label(&self, side: Side) -> Side {
        if self[side].is_mislabelled { side.other() } else { side }
    }

    fn follow_labels(&mut self, samples: &PerHand<Option<HandJoints>>) {
        let was_crossed = self[Side::Left].is_mislabelled;
        let may_hold = Side::BOTH.into_iter().any(|side| self[side].may_hold_something());
        if was_crossed && !may_hold {
            // Nothing would be dropped, so the tracker has its way.
            self.0.swap();
        }
        let labelled = PerHand::new(|side| samples[self.label(side)]);
        let expected = PerHand::new(|side| {
            self[side].expected_at.filter(|_| self[side].lost_for < REMEMBERED_S)
        });
        let is_crossed = may_hold && was_crossed != handedness::is_crossed(&expected, &labelled);
        Side::BOTH.into_iter().for_each(|side| self.0[side].is_mislabelled = is_crossed);
    }
}

pub fn read(
    (tracking, posture): (Res<Tracking>, Res<Posture>),
    (baked_home, tuning): (Res<BakedHome>, Res<Tuning>),
    things: Query<(&Graspable, &Transform)>,
    mut hands: ResMut<Hands>,
) {
    hands.follow_labels(&tracking.hands);
    let things = things.iter().map(|(&thing, pose)| (thing, pose.translation));
    let in_view: Vec<_> = things.filter(|(_, at)| posture.off_gaze(*at) < IN_VIEW_RAD).collect();
    for side in Side::BOTH {
        let label = hands.label(side);
        let joints = tracking.hands[label];
        let sample = Sample {
            joints,
            is_at_system: tracking.reserved[label],
            is_on_surface: joints.is_some_and(|joints| rests_on(&baked_home.solid, &joints)),
            is_covered: joints.zip(tracking.hands[label.other()]).is_some_and(|(own, other)| {
                own.hollow().distance(other.palm().translation) < COVERED_M
            }),
            context: GripContext { runtime_pinch: tracking.pinching[label], in_view: &in_view },
        };
        hands.0[side].read(sample, &posture, &tuning.hands);
    }
}

fn rests_on(solid: &Solid, hand: &HandJoints) -> bool {
    [hand.palm().translation, hand.wrist().position].into_iter().any(|point| {
        solid.below(point + Vec3::Y * SURFACE_ABOVE_M, SURFACE_ABOVE_M + SURFACE_BELOW_M).is_some()
    })
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use super::*;
    use crate::input::joints::{Finger, Joint};

    /// Its joints lie along one line, but for the tip of a pinching thumb.
    fn upturned_hand(is_pinching: bool) -> HandJoints {
        let mut hand = HandJoints(std::array::from_fn(|index| Joint {
            position: Vec3::NEG_Z * 0.02 * index as f32,
            rotation: Quat::from_rotation_z(PI),
            radius: 0.01,
        }));
        if is_pinching {
            hand.0[Finger::Thumb.joints().end - 1].position = hand.tip(Finger::Index);
        }
        hand
    }

    #[test]
    fn only_a_pinch_under_the_system_gesture_ends_an_offer() {
        let tuning = Tuning::default().hands;
        let mut hands = Hands::default();
        let mut hold_out = |is_pinching: bool, is_at_system: bool| {
            for _ in 0..144 {
                let joints = Some(upturned_hand(is_pinching));
                let sample = Sample { joints, is_at_system, ..default() };
                hands.0[Side::Right].read(sample, &default(), &tuning);
            }
            hands.presentation(Side::Right, &tuning).is_some()
        };
        assert!(hold_out(false, true));
        assert!(!hold_out(true, true));
        assert!(hold_out(true, false));
        assert!(hold_out(true, true), "this pinch began before the palm faced the headset");
    }
}
