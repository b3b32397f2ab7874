//! The scripted player's steps that are aimed at the dragon: stroking, passing by and beckoning.

use std::ops::Range;

use super::{context::STANCE_M, prelude::*};
use crate::{base::geometry::Capsule, input::BodyPart};

/// Where a palm is held out, as a right-hand offset from the head.
const OFFERED: Vec3 = vec3(0.2, -0.42, -0.42);
/// The player glances down at a palm that is farther than this from their gaze.
const IN_VIEW_RAD: f32 = 0.85;
/// How long a palm is held out for the dragon.
const BECKONING_S: Range<f64> = 2.0..20.0;
/// How far a stroking hand moves each way from the middle of its stroke.
const STROKE_M: f32 = 0.035;
/// How many times a second a stroking hand goes back and forth.
const STROKES_PER_S: f32 = 1.2;
/// After calling for this long, the player strokes what they can reach of a dragon that is at their palm.
const LEANING_S: f32 = 5.0;
/// A sweeping hand starts and ends this far to the side of the dragon's head.
const SWEEP_M: f32 = 0.3;

impl StepContext<'_, '_, '_> {
    pub(super) fn stroke(&mut self, seconds: f64, part: BodyPart, side: Side) -> StepResult {
        if self.is_withdrawing() {
            self.goals.face = Some(self.puppet.beside(side, Vec3::NEG_Z).xz());
            return Ok(self.settled);
        }
        if self.action.phase == StepPhase::Begin {
            self.require_empty(side, "stroke")?;
            self.action.phase = StepPhase::Approach;
        }
        // A palm that called the dragon may have been given its toy.
        let side = if self.sight.held_in(side).is_some() { side.other() } else { side };
        self.require_empty(side, "stroke")?;
        let Some((body, status)) = self.sight.first_pet() else {
            return Ok(false);
        };
        let (is_fetching, is_petted) =
            (status.state.is_fetching(), status.state == PetState::OnPatting);
        if !self.is_acting() && self.puppet.seated && is_fetching {
            self.offer_palm(side);
            return Ok(false);
        }
        let sway = if self.is_acting() {
            (self.seconds() * STROKES_PER_S * TAU).sin() * STROKE_M
        } else {
            0.0
        };
        let (hand, shape, sway) =
            (self.puppet.hands[side], body.touch_shape(), -body.forward() * sway);
        let top = |capsule: Capsule| capsule.end + Vec3::Y * capsule.radius + sway;
        let to = match part {
            BodyPart::Head => hand.fingertips_for_palm_on(top(shape.head)),
            BodyPart::Back => hand.fingertips_for_palm_on(top(shape.back)),
            BodyPart::Chin => {
                let across = sway.cross(Vec3::Y) / 2.0;
                let chin = shape.muzzle.end - Vec3::Y * shape.muzzle.radius;
                hand.fingertips_for_fingers_on(chin + across)
            }
        };
        if !self.is_acting() && self.calls_into_reach(side, to) {
            // A dragon that leans on the calling palm will come no nearer.
            return if is_petted && self.seconds() > LEANING_S {
                self.enter(StepPhase::Act)
            } else if self.seconds() > CHASE_S {
                Err("stroke: the dragon did not come".into())
            } else {
                Ok(false)
            };
        }
        self.go_and_reach(side, to, false);
        self.goals.palm_up[side] = part == BodyPart::Chin;
        // A carried dragon would only turn and walk with the player.
        if body.is_held() {
            (self.goals.look_at, self.goals.walk_to, self.goals.reach_height) = (None, None, None);
        }
        // The chin is reached from the front, and the back from the side. The dragon then turns.
        let from = match part {
            BodyPart::Head => None,
            BodyPart::Chin => Some(body.forward()),
            BodyPart::Back => Some(body.forward().cross(Vec3::Y)),
        };
        if let Some(stance) = from
            .filter(|_| !self.puppet.seated && !body.is_held() && !self.is_acting())
            .map(|from| (body.position() + from * (STANCE_M + 0.1)).xz())
        {
            (self.goals.walk_to, self.goals.face) = (Some(stance), Some(body.xz()));
            if self.puppet.feet.distance(stance) > 0.15 {
                self.goals.hands[side] = HandGoal::Rest;
            }
        }
        match self.action.phase {
            StepPhase::Act if self.has_lasted(seconds) => self.enter(StepPhase::Withdraw),
            StepPhase::Act => Ok(false),
            _ if self.hand_is_at(side, to, 0.02) => self.enter(StepPhase::Act),
            _ if self.seconds() > CHASE_S => {
                Err("stroke: the player could not catch the dragon".into())
            }
            _ => Ok(false),
        }
    }

    /// Passes an open hand once across the dragon, `gap` over its head.
    pub(super) fn sweep(&mut self, gap: f32, speed: f32, side: Side) -> StepResult {
        let Some((body, _)) = self.sight.first_pet().filter(|_| !self.is_withdrawing()) else {
            return Ok(self.settled);
        };
        let (head, across) = (body.touch_shape().head, self.puppet.outwards(side));
        if self.is_acting() {
            let travel = speed * self.seconds();
            self.goals.reach_height = Some(self.action.anchor.y);
            self.goals.hands[side] =
                HandGoal::Exactly { at: self.action.anchor - across * travel, closure: 0.0 };
            return if travel > 2.0 * SWEEP_M {
                self.enter(StepPhase::Withdraw)
            } else {
                Ok(false)
            };
        }
        let over = head.end + Vec3::Y * (head.radius + gap);
        self.action.anchor =
            self.puppet.hands[side].fingertips_for_palm_on(over + across * SWEEP_M);
        self.go_and_reach(side, self.action.anchor, false);
        self.goals.look_at = Some(over);
        if self.seconds() > CHASE_S {
            return Err("sweep: the player could not catch the dragon".into());
        }
        let ready = self.hand_is_at(side, self.action.anchor, 0.01) && body.speed == 0.0;
        if ready { self.enter(StepPhase::Act) } else { Ok(false) }
    }

    /// Holds out a palm until the ball is laid in it, the food on it is eaten, or the dragon has
    /// come empty-mouthed and `seconds` more have passed. With food, `seconds` cuts the meal short.
    pub(super) fn beckon(&mut self, side: Side, seconds: f64) -> StepResult {
        let has_food =
            self.sight.held_in(side).is_some_and(|(held, _)| held.kind.spec().edible.is_some());
        match self.action.phase {
            StepPhase::Begin if has_food => self.action.phase = StepPhase::Approach,
            StepPhase::Begin => {
                self.require_empty(side, "beckon")?;
                self.action.phase = StepPhase::Act;
            }
            StepPhase::Approach
                if !has_food || (seconds > 0.0 && self.has_lasted(BECKONING_S.start + seconds)) =>
            {
                return Ok(true);
            }
            StepPhase::Act if self.is_full(side) => return Ok(true),
            _ => {}
        }
        let palm = self.offer_palm(side);
        let has_come = self.sight.pets().any(|(_, body, status)| {
            body.chest().distance(palm) < 0.5
                && body.velocity == Vec3::ZERO
                && status.item.is_none()
        });
        if self.is_acting() && has_come && self.has_lasted(BECKONING_S.start) {
            self.enter(StepPhase::Withdraw)?;
        }
        Ok(self.has_lasted(if self.is_withdrawing() { seconds } else { BECKONING_S.end }))
    }

    /// A seated player holds out a palm until the dragon is still, with `point` in their reach.
    pub(super) fn calls_into_reach(&mut self, side: Side, point: Vec3) -> bool {
        let pet = self.sight.first_pet();
        let is_still = pet.is_some_and(|(body, _)| body.velocity == Vec3::ZERO || body.is_held());
        let calls = (self.puppet.seated && !is_still) || self.puppet.cannot_reach(side, point);
        if calls {
            self.offer_palm(side);
        }
        calls
    }

    /// Returns where the hand is going.
    fn offer_palm(&mut self, side: Side) -> Vec3 {
        let to = self.puppet.beside(side, OFFERED);
        // Food would fall from a hand that opened before it was level and still.
        let closed = self.sight.held_in(side).is_some()
            && self.puppet.hands[side].closure > 0.0
            && !self.puppet.has_been_still();
        self.reach(side, to, closed);
        // Of several dragons, the one that is looked at comes.
        let first = self.sight.pet(1).and(self.sight.first_pet()).map(|(body, _)| body.chest());
        let (head, hand) = (self.puppet.tracking().head, self.puppet.hands[side].joints());
        let off_gaze = |point: Vec3| head.forward().angle_between(point - head.translation);
        let is_turning = hand.upturn() < 0.99;
        let glance = (off_gaze(hand.palm().translation) > IN_VIEW_RAD)
            .then(|| self.puppet.beside(side, OFFERED.with_x(0.0)));
        self.goals.look_at = if is_turning { first } else { glance };
        self.goals.palm_up[side] = !is_turning || first.is_none_or(|first| off_gaze(first) < 0.3);
        to
    }
}
