//! The scripted player signs for tricks, and works the wrist menu.

use super::{
    actions::{Action, Phase, Progress},
    puppet::HandGoal,
    stage::Stage,
};
use crate::{
    menu::Button,
    platform::gestures::{self, HOVER_M, PRESS_M},
    player::{Side, Trick},
};

const SIGNING_S: f64 = 1.3;
/// The player gives up on a menu that has not opened after this long.
const OPENING_S: f32 = 5.0;

impl Action {
    pub(super) fn sign(
        &mut self,
        trick: Trick,
        side: Side,
        stage: &mut Stage,
        settled: bool,
    ) -> Progress {
        stage.require_empty(side, "sign")?;
        if self.phase == Phase::Withdraw {
            return Ok(settled);
        }
        let is_acting = self.phase == Phase::Act;
        let pose = gestures::sign(
            trick,
            side,
            stage.puppet.tracking().head,
            if is_acting { self.seconds() } else { 0.0 },
        );
        stage.goals.hands[side] = if is_acting {
            HandGoal::Exactly { at: pose.fingertips, closure: 1.0 }
        } else {
            HandGoal::Gesture(pose)
        };
        match is_acting {
            false if settled => self.enter(Phase::Act),
            true if self.has_lasted(SIGNING_S) => self.enter(Phase::Withdraw),
            _ => Ok(false),
        }
    }

    /// One hand does it all: it shows its wrist if the menu is closed, and presses each button.
    pub(super) fn work_menu(
        &mut self,
        buttons: &[Button],
        side: Side,
        stage: &mut Stage,
        settled: bool,
    ) -> Progress {
        stage.require_empty(side, "menu")?;
        let (panel, next) = (stage.sight.menu.panel.as_ref(), buttons.get(self.pressed));
        if self.phase == Phase::Act && (panel.is_none() || stage.puppet.has_been_still()) {
            self.pressed += 1;
            return self.enter(Phase::Approach);
        }
        let (panel, &button) = match (panel, next) {
            (Some(panel), Some(button)) => (panel, button),
            (_, None) if panel.is_some() || self.pressed > 0 => return Ok(settled),
            _ if self.seconds() > OPENING_S => return Err("menu: it did not open".into()),
            _ => {
                stage.goals.hands[side] =
                    HandGoal::Gesture(gestures::show_wrist(side, stage.puppet.tracking().head));
                return Ok(false);
            }
        };
        if self.phase != Phase::Act {
            self.anchor = panel.find(button).ok_or(format!(
                "menu: button {} of the list cannot be pressed now",
                self.pressed
            ))?;
        }
        let pose = gestures::point_at(
            side,
            self.anchor,
            panel.pose.rotation,
            if self.phase == Phase::Act { PRESS_M } else { HOVER_M },
        );
        stage.goals.hands[side] = HandGoal::Gesture(pose);
        let is_ready = self.phase != Phase::Act
            && settled
            && stage.hand_is_at(side, pose.fingertips, 0.005)
            && stage.puppet.has_been_still();
        if is_ready {
            stage.goals.hands[side] = HandGoal::Gesture(gestures::point_at(
                side,
                self.anchor,
                panel.pose.rotation,
                PRESS_M,
            ));
            return self.enter(Phase::Act);
        }
        if self.seconds() > 2.0 * OPENING_S {
            Err("menu: the player cannot reach it".into())
        } else {
            Ok(false)
        }
    }
}
