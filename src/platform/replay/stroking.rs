//! The scripted player's steps that are aimed at the dragon: stroking, passing by and beckoning.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    actions::{Action, CHASE_S, Phase, Progress, STANCE_M, Stage},
    puppet::{HandGoal, SEATED_REACH_M},
};
use crate::{
    geometry::Capsule,
    player::{BodyPart, Side},
};

/// Where a palm is held out, as a right-hand offset from the head.
const OFFERED: Vec3 = vec3(0.2, -0.42, -0.42);
/// A palm is held out for at least the first time, and at most the second.
const BECKONING_S: (f64, f64) = (2.0, 20.0);
const STROKE_M: f32 = 0.035;
const STROKES_PER_S: f32 = 1.2;
/// A sweep starts and ends this far to the side of the head.
const SWEEP_M: f32 = 0.3;

impl Action {
    pub(super) fn stroke(
        &mut self,
        seconds: f64,
        part: BodyPart,
        side: Side,
        stage: &mut Stage,
        settled: bool,
    ) -> Progress {
        if self.phase == Phase::Withdraw {
            stage.goals.face = Some(stage.puppet.beside(side, Vec3::NEG_Z).xz());
            return Ok(settled);
        }
        if let Some((held, _)) = stage.sight.held_in(side) {
            return Err(format!("stroke: the {} hand holds the {}", side.name(), held.name()));
        }
        let Some((body, _)) = stage.sight.first_pet() else {
            return Ok(false);
        };
        let sway = if self.phase == Phase::Act {
            (self.seconds() * STROKES_PER_S * TAU).sin() * STROKE_M
        } else {
            0.0
        };
        let (hand, shape, sway) =
            (stage.puppet.hands[side], body.touch_shape(), -body.forward() * sway);
        let top = |capsule: Capsule| capsule.end + Vec3::Y * capsule.radius + sway;
        let to = match part {
            BodyPart::Head => hand.fingertips_for_palm_on(top(shape.head)),
            BodyPart::Back => hand.fingertips_for_palm_on(top(shape.back)),
            BodyPart::Chin => {
                let across = sway.cross(Vec3::Y) / 2.0;
                hand.fingertips_for_fingers_on(
                    shape.muzzle.end - Vec3::Y * shape.muzzle.radius + across,
                )
            }
        };
        let is_landed = body.velocity == Vec3::ZERO;
        if stage.puppet.seated
            && self.phase != Phase::Act
            && (!is_landed || to.distance(stage.puppet.shoulder(side)) > SEATED_REACH_M)
        {
            stage.offer_palm(side);
            return if self.seconds() > CHASE_S {
                Err("stroke: the dragon did not come".into())
            } else {
                Ok(false)
            };
        }
        stage.go_and_reach(side, to, false);
        stage.goals.palm_up[side] = part == BodyPart::Chin;
        // The chin is reached from the front, and the back from the side.
        let from = match part {
            BodyPart::Head => None,
            BodyPart::Chin => Some(body.forward()),
            BodyPart::Back => Some(body.forward().cross(Vec3::Y)),
        };
        if let Some(stance) = from
            .filter(|_| !stage.puppet.seated)
            .map(|from| (body.position() + from * (STANCE_M + 0.1)).xz())
        {
            (stage.goals.walk_to, stage.goals.face) = (Some(stance), Some(body.xz()));
            if self.phase != Phase::Act && stage.puppet.feet.distance(stance) > 0.15 {
                stage.goals.hands[side] = HandGoal::Rest;
            }
        }
        match self.phase {
            Phase::Act if self.has_lasted(seconds) => self.enter(Phase::Withdraw),
            Phase::Act => Ok(false),
            _ if stage.hand_is_at(side, to, 0.02) => self.enter(Phase::Act),
            _ if self.seconds() > CHASE_S => {
                Err("stroke: the player could not catch the dragon".into())
            }
            _ => Ok(false),
        }
    }

    /// Passes an open hand once across the dragon, `gap` over its head.
    pub(super) fn sweep(
        &mut self,
        gap: f32,
        speed: f32,
        side: Side,
        stage: &mut Stage,
        settled: bool,
    ) -> Progress {
        let Some((body, _)) = stage.sight.first_pet().filter(|_| self.phase != Phase::Withdraw)
        else {
            return Ok(settled);
        };
        let (head, across) = (
            body.touch_shape().head,
            Quat::from_rotation_y(stage.puppet.yaw) * side.mirror(Vec3::X),
        );
        if self.phase == Phase::Act {
            let travel = speed * self.seconds();
            stage.goals.reach_height = Some(self.anchor.y);
            stage.goals.hands[side] =
                HandGoal::Exactly { at: self.anchor - across * travel, closure: 0.0 };
            return if travel > 2.0 * SWEEP_M { self.enter(Phase::Withdraw) } else { Ok(false) };
        }
        let over = head.end + Vec3::Y * (head.radius + gap);
        self.anchor = stage.puppet.hands[side].fingertips_for_palm_on(over + across * SWEEP_M);
        stage.go_and_reach(side, self.anchor, false);
        stage.goals.look_at = Some(over);
        if self.seconds() > CHASE_S {
            return Err("sweep: the player could not catch the dragon".into());
        }
        let ready = stage.hand_is_at(side, self.anchor, 0.01) && body.speed == 0.0;
        if ready { self.enter(Phase::Act) } else { Ok(false) }
    }

    /// Holds out a palm until the ball is laid in it, or the dragon has come without the ball.
    pub(super) fn beckon(&mut self, side: Side, stage: &mut Stage) -> Progress {
        if let Some((held, _)) = stage.sight.held_in(side) {
            return if self.phase == Phase::Act {
                Ok(true)
            } else {
                Err(format!("beckon: the {} hand holds the {}", side.name(), held.name()))
            };
        }
        self.phase = Phase::Act;
        let palm = stage.offer_palm(side);
        let has_come = stage.sight.first_pet().is_some_and(|(body, behaviour)| {
            body.chest().distance(palm) < 0.5
                && body.velocity == Vec3::ZERO
                && behaviour.item().is_none()
        });
        Ok((has_come && self.has_lasted(BECKONING_S.0)) || self.has_lasted(BECKONING_S.1))
    }
}

impl Stage<'_, '_, '_> {
    /// Returns where the hand is going.
    fn offer_palm(&mut self, side: Side) -> Vec3 {
        let to = self.puppet.beside(side, OFFERED);
        (self.goals.hands[side], self.goals.palm_up[side]) =
            (HandGoal::Reach { to, closed: false }, true);
        to
    }
}
