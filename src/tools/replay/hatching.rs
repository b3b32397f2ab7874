//! The scripted player touches the egg, and types a name.

use super::{prelude::*, step::EggTouch};
use crate::input::{PlayerCommand, acting};

/// How far from the shell a tapping fingertip waits.
const POISED_M: f32 = 0.08;
/// How far a stroking hand moves each way.
const STROKE_M: f32 = 0.025;
/// The player gives up on being asked for a name, after this long.
const PATIENCE_S: f32 = 60.0;

impl StepContext<'_, '_, '_> {
    /// The touch lasts for `seconds`, or until the egg hatches.
    pub(super) fn touch_egg(&mut self, how: EggTouch, seconds: f64, side: Side) -> StepResult {
        let Some(egg) = &self.sight.hatchery.egg else {
            return Ok(true);
        };
        self.require_empty(side, "touch_egg")?;
        let (shell, hand) = (egg.shell(), self.puppet.hands[side]);
        let sway = Vec3::X * STROKE_M * (self.seconds() * TAU).sin() * f32::from(self.is_acting());
        let reach =
            |point| HandGoal::Reach { to: hand.fingertips_for_palm_on(point), closed: false };
        self.goals.look_at = Some(egg.centre());
        self.goals.palm_up[side] = how == EggTouch::Cup && !self.is_withdrawing();
        self.goals.hands[side] = match how {
            EggTouch::Tap => {
                let facing = self.puppet.tracking().head.rotation;
                let point = egg.centre() + facing * Vec3::Z * shell.radius;
                let height = if self.is_acting() { 0.0 } else { POISED_M };
                HandGoal::Gesture(acting::point_at(side, point, facing, height))
            }
            _ if self.is_withdrawing() => HandGoal::Rest,
            EggTouch::Stroke => reach(shell.end + Vec3::Y * shell.radius + sway),
            EggTouch::Cup => reach(egg.underside()),
        };
        match self.action.phase {
            StepPhase::Withdraw => Ok(self.settled),
            StepPhase::Act if egg.is_touched[side] && self.has_lasted(seconds) => {
                self.enter(StepPhase::Withdraw)
            }
            StepPhase::Begin | StepPhase::Approach if self.settled => self.enter(StepPhase::Act),
            _ => Ok(false),
        }
    }

    /// The player waits until the game asks for a name.
    pub(super) fn type_text(&mut self, text: &str) -> StepResult {
        if self.is_withdrawing() {
            return Ok(true);
        }
        if self.sight.menu.panel.as_ref().is_some_and(|panel| panel.typed().is_some()) {
            self.commands.push(PlayerCommand::Type(text.into()));
            return self.enter(StepPhase::Withdraw);
        }
        if self.seconds() > PATIENCE_S {
            Err("type: no name was asked for".into())
        } else {
            Ok(false)
        }
    }
}
