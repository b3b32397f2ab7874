//! The scripted player signs for tricks, waves, claps and operates the wrist menu.

use super::prelude::*;
use crate::{
    game::menu::Button,
    input::{
        ESCAPE, Gesture, PlayerCommand,
        acting::{self, HOVER_M, PRESS_M},
        hand_model::HandPose,
    },
};

/// How long the player signs, waves or claps.
const SIGNING_S: f64 = 1.3;
/// The player gives up on a menu that has not opened after this long.
const OPENING_S: f32 = 5.0;

impl StepContext<'_, '_, '_> {
    /// `pose` gives each hand's pose from the head's, at each second of the gesture.
    pub(super) fn act_out(
        &mut self,
        step: &str,
        sides: &[Side],
        pose: impl Fn(Side, Transform, f32) -> HandPose,
    ) -> StepResult {
        sides.iter().try_for_each(|&side| self.require_empty(side, step))?;
        if self.is_withdrawing() {
            return Ok(self.settled);
        }
        let (is_acting, head) = (self.is_acting(), self.puppet.tracking().head);
        for &side in sides {
            let pose = pose(side, head, if is_acting { self.seconds() } else { 0.0 });
            self.goals.hands[side] = if is_acting {
                HandGoal::Exactly { at: pose.fingertips, closure: pose.closure }
            } else {
                HandGoal::Gesture(pose)
            };
        }
        match is_acting {
            false if self.settled => self.enter(StepPhase::Act),
            true if self.has_lasted(SIGNING_S) && !self.sight.awaits_hand() => {
                self.enter(StepPhase::Withdraw)
            }
            _ => Ok(false),
        }
    }

    pub(super) fn make_gesture(&mut self, gesture: Gesture, side: Side) -> StepResult {
        let spec = gesture.spec();
        let sides = if spec.needs_both_hands { &Side::BOTH[..] } else { &[side] };
        self.act_out(&spec.name.to_lowercase(), sides, spec.pose)
    }

    /// One hand shows its wrist if the menu is closed, and then presses each button.
    pub(super) fn work_menu(&mut self, buttons: &[Button], side: Side) -> StepResult {
        self.require_empty(side, "menu")?;
        let (panel, next) = (self.sight.menu.panel.as_ref(), buttons.get(self.action.pressed));
        // A question that the game has asked by itself is in the way of any other page.
        if panel.is_some_and(|panel| {
            panel.is_unasked && next.is_some_and(|&next| panel.find(next).is_none())
        }) {
            self.commands.push(PlayerCommand::Type(ESCAPE.into()));
            return self.enter(StepPhase::Approach);
        }
        if self.is_acting() && (panel.is_none() || self.puppet.has_been_still()) {
            self.action.pressed += usize::from(!self.action.is_turning_page);
            return self.enter(StepPhase::Approach);
        }
        let (panel, &button) = match (panel, next) {
            (Some(panel), Some(button)) => (panel, button),
            (_, None) if panel.is_some() || self.action.pressed > 0 => return Ok(self.settled),
            _ if self.seconds() > OPENING_S => return Err("menu: it did not open".into()),
            _ => {
                self.goals.hands[side] =
                    HandGoal::Gesture(acting::show_wrist(side, self.puppet.tracking().head));
                return Ok(false);
            }
        };
        if !self.is_acting() {
            self.action.is_turning_page = panel.way_to(button) != button;
            let (place, number) = (panel.find(panel.way_to(button)), self.action.pressed);
            self.action.anchor =
                place.ok_or(format!("menu: button {number} of the list cannot be pressed now"))?;
        }
        let (button, facing) = (self.action.anchor, panel.pose.rotation);
        let pointing = |height| acting::point_at(side, button, facing, height);
        let pose = pointing(if self.is_acting() { PRESS_M } else { HOVER_M });
        self.goals.hands[side] = HandGoal::Gesture(pose);
        let is_ready = !self.is_acting()
            && self.settled
            && self.hand_is_at(side, pose.fingertips, 0.005)
            && self.puppet.has_been_still();
        if is_ready {
            self.goals.hands[side] = HandGoal::Gesture(pointing(PRESS_M));
            return self.enter(StepPhase::Act);
        }
        if self.seconds() > 2.0 * OPENING_S {
            Err("menu: the player cannot reach it".into())
        } else {
            Ok(false)
        }
    }
}
