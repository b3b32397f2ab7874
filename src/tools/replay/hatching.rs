//! The scripted player touches the egg, and types a name.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    actions::{Action, StepPhase, StepResult},
    context::StepContext,
    puppet::HandGoal,
    step::EggTouch,
};
use crate::input::{PlayerCommand, Side, acting};

/// How far from the shell a tapping fingertip waits.
const POISED_M: f32 = 0.08;
/// How far a stroking hand moves each way.
const STROKE_M: f32 = 0.025;
/// The player gives up on being asked for a name, after this long.
const PATIENCE_S: f32 = 60.0;

impl Action {
    /// The touch lasts for `seconds`, or until the egg hatches.
    pub(super) fn touch_egg(
        &mut self,
        how: EggTouch,
        seconds: f64,
        side: Side,
        context: &mut StepContext,
        settled: bool,
    ) -> StepResult {
        let Some(egg) = &context.sight.hatchery.egg else {
            return Ok(true);
        };
        context.require_empty(side, "touch_egg")?;
        let (shell, hand) = (egg.shell(), context.puppet.hands[side]);
        let sway = Vec3::X
            * STROKE_M
            * (self.seconds() * TAU).sin()
            * f32::from(self.phase == StepPhase::Act);
        let reach =
            |point| HandGoal::Reach { to: hand.fingertips_for_palm_on(point), closed: false };
        context.goals.look_at = Some(egg.centre());
        context.goals.palm_up[side] = how == EggTouch::Cup && self.phase != StepPhase::Withdraw;
        context.goals.hands[side] = match how {
            EggTouch::Tap => {
                let facing = context.puppet.tracking().head.rotation;
                let point = egg.centre() + facing * Vec3::Z * shell.radius;
                let height = if self.phase == StepPhase::Act { 0.0 } else { POISED_M };
                HandGoal::Gesture(acting::point_at(side, point, facing, height))
            }
            _ if self.phase == StepPhase::Withdraw => HandGoal::Rest,
            EggTouch::Stroke => reach(shell.end + Vec3::Y * shell.radius + sway),
            EggTouch::Cup => reach(egg.underside()),
        };
        match self.phase {
            StepPhase::Withdraw => Ok(settled),
            StepPhase::Act if egg.is_touched[side] && self.has_lasted(seconds) => {
                self.enter(StepPhase::Withdraw)
            }
            StepPhase::Begin | StepPhase::Approach if settled => self.enter(StepPhase::Act),
            _ => Ok(false),
        }
    }

    /// The player waits until the game asks for a name.
    pub(super) fn type_text(&mut self, text: &str, context: &mut StepContext) -> StepResult {
        if self.phase == StepPhase::Withdraw {
            return Ok(true);
        }
        if context.sight.menu.panel.as_ref().is_some_and(|panel| panel.typed().is_some()) {
            context.commands.push(PlayerCommand::Type(text.into()));
            return self.enter(StepPhase::Withdraw);
        }
        if self.seconds() > PATIENCE_S {
            Err("type: no name was asked for".into())
        } else {
            Ok(false)
        }
    }
}
