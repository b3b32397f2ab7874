//! The mouse's hands sign for tricks, wave, clap, open the wrist menu and press its buttons.

use bevy::prelude::*;

use super::{FOLLOW_PER_S, MouseHand, Task};
use crate::{
    base::step::STEP,
    game::menu::Button,
    input::Trick,
    platform::{
        gestures::{self, HOVER_M, PRESS_M},
        hand_model::HandPose,
        sight::Sight,
    },
};

/// How long the hand signs, waves or claps.
const SIGNING_S: f32 = 1.3;
/// How long the hand shows its wrist before giving up on opening the menu.
const OPENING_S: f32 = 2.5;
/// Times from the start of a button press: (the fingertip stops hovering, the press ends).
const PRESSING_S: (f32, f32) = (0.18, 0.32);

#[derive(Debug, Clone, Copy)]
pub enum Gesture {
    Sign(Trick),
    Wave,
    Clap,
    ToggleMenu,
    /// At this point of the menu.
    Press(Vec3),
}

impl Gesture {
    /// An open menu is left by its own button.
    pub(super) fn resolve(self, sight: &Sight) -> Self {
        let way_out = sight
            .menu
            .panel
            .as_ref()
            .and_then(|panel| panel.find(Button::Close).or(panel.find(Button::Back)));
        match (self, way_out) {
            (Self::ToggleMenu, Some(point)) => Self::Press(point),
            _ => self,
        }
    }
}

impl MouseHand {
    /// The other hand signs and wears the watch, so that this one may keep what it holds.
    pub(super) fn gesture(&mut self, gesture: Gesture, head: Transform, sight: &Sight) {
        let (seconds, other) = (self.task_seconds, self.side().other());
        match (gesture, &sight.menu.panel) {
            (Gesture::Sign(trick), _) if seconds < SIGNING_S => {
                self.other = Some(gestures::sign(trick, other, head, seconds))
            }
            (Gesture::Wave, _) if seconds < SIGNING_S => {
                self.other = Some(gestures::wave(other, head, seconds))
            }
            (Gesture::Clap, _) if seconds < SIGNING_S && !self.holding => {
                self.other = Some(gestures::clap(other, head, seconds));
                self.take_pose(gestures::clap(self.side(), head, seconds));
            }
            (Gesture::ToggleMenu, None) if seconds < OPENING_S => {
                self.other = Some(gestures::show_wrist(other, head));
                if let Some(watch) = sight.menu.watch.filter(|_| !self.holding) {
                    self.take_pose(gestures::point_at(
                        self.side(),
                        watch.point,
                        head.rotation,
                        0.0,
                    ));
                }
            }
            (Gesture::Press(point), Some(panel)) if seconds < PRESSING_S.1 => {
                let height = if seconds < PRESSING_S.0 { HOVER_M } else { PRESS_M };
                let pointing = |side| gestures::point_at(side, point, panel.pose.rotation, height);
                if self.holding {
                    self.other = Some(pointing(other));
                } else {
                    self.take_pose(pointing(self.side()));
                }
            }
            _ => {
                self.other = None;
                self.begin(Task::Follow);
            }
        }
    }

    pub(super) fn take_pose(&mut self, pose: HandPose) {
        let mut fingertips = self.pose.fingertips;
        fingertips.smooth_nudge(&pose.fingertips, FOLLOW_PER_S, STEP);
        self.pose = HandPose { fingertips, ..pose };
    }
}
