//! The scripted player signs for tricks, waves, claps and operates the wrist menu.

use bevy::prelude::*;

use super::{
    actions::{Action, StepPhase, StepResult},
    context::StepContext,
    puppet::HandGoal,
};
use crate::{
    game::menu::Button,
    input::{
        ESCAPE, Gesture, PlayerCommand, Side,
        acting::{self, HOVER_M, PRESS_M},
        hand_model::HandPose,
    },
};

/// How long the player signs, waves or claps.
const SIGNING_S: f64 = 1.3;
/// The player gives up on a menu that has not opened after this long.
const OPENING_S: f32 = 5.0;

impl Action {
    /// `pose` gives each hand's pose from the head's, at each second of the gesture.
    pub(super) fn act_out(
        &mut self,
        step: &str,
        sides: &[Side],
        pose: impl Fn(Side, Transform, f32) -> HandPose,
        context: &mut StepContext,
        settled: bool,
    ) -> StepResult {
        sides.iter().try_for_each(|&side| context.require_empty(side, step))?;
        if self.phase == StepPhase::Withdraw {
            return Ok(settled);
        }
        let (is_acting, head) = (self.phase == StepPhase::Act, context.puppet.tracking().head);
        for &side in sides {
            let pose = pose(side, head, if is_acting { self.seconds() } else { 0.0 });
            context.goals.hands[side] = if is_acting {
                HandGoal::Exactly { at: pose.fingertips, closure: pose.closure }
            } else {
                HandGoal::Gesture(pose)
            };
        }
        match is_acting {
            false if settled => self.enter(StepPhase::Act),
            true if self.has_lasted(SIGNING_S) && !context.sight.awaits_hand() => {
                self.enter(StepPhase::Withdraw)
            }
            _ => Ok(false),
        }
    }

    pub(super) fn make_gesture(
        &mut self,
        gesture: Gesture,
        side: Side,
        context: &mut StepContext,
        settled: bool,
    ) -> StepResult {
        let spec = gesture.spec();
        let sides = if spec.needs_both_hands { &Side::BOTH[..] } else { &[side] };
        self.act_out(&spec.name.to_lowercase(), sides, spec.pose, context, settled)
    }

    /// One hand shows its wrist if the menu is closed, and then presses each button.
    pub(super) fn work_menu(
        &mut self,
        buttons: &[Button],
        side: Side,
        context: &mut StepContext,
        settled: bool,
    ) -> StepResult {
        context.require_empty(side, "menu")?;
        let (panel, next) = (context.sight.menu.panel.as_ref(), buttons.get(self.pressed));
        // A question that the game has asked by itself is in the way of any other page.
        if panel.is_some_and(|panel| {
            panel.is_unasked && next.is_some_and(|&next| panel.find(next).is_none())
        }) {
            context.commands.push(PlayerCommand::Type(ESCAPE.into()));
            return self.enter(StepPhase::Approach);
        }
        if self.phase == StepPhase::Act && (panel.is_none() || context.puppet.has_been_still()) {
            self.pressed += usize::from(!self.is_turning_page);
            return self.enter(StepPhase::Approach);
        }
        let (panel, &button) = match (panel, next) {
            (Some(panel), Some(button)) => (panel, button),
            (_, None) if panel.is_some() || self.pressed > 0 => return Ok(settled),
            _ if self.seconds() > OPENING_S => return Err("menu: it did not open".into()),
            _ => {
                context.goals.hands[side] =
                    HandGoal::Gesture(acting::show_wrist(side, context.puppet.tracking().head));
                return Ok(false);
            }
        };
        if self.phase != StepPhase::Act {
            self.is_turning_page = panel.way_to(button) != button;
            self.anchor = panel.find(panel.way_to(button)).ok_or(format!(
                "menu: button {} of the list cannot be pressed now",
                self.pressed
            ))?;
        }
        let pose = acting::point_at(
            side,
            self.anchor,
            panel.pose.rotation,
            if self.phase == StepPhase::Act { PRESS_M } else { HOVER_M },
        );
        context.goals.hands[side] = HandGoal::Gesture(pose);
        let is_ready = self.phase != StepPhase::Act
            && settled
            && context.hand_is_at(side, pose.fingertips, 0.005)
            && context.puppet.has_been_still();
        if is_ready {
            context.goals.hands[side] = HandGoal::Gesture(acting::point_at(
                side,
                self.anchor,
                panel.pose.rotation,
                PRESS_M,
            ));
            return self.enter(StepPhase::Act);
        }
        if self.seconds() > 2.0 * OPENING_S {
            Err("menu: the player cannot reach it".into())
        } else {
            Ok(false)
        }
    }
}
