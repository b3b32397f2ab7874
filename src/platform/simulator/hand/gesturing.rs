//! The mouse's hands sign for tricks, wave, clap, tap the egg and work the wrist menu.

use bevy::prelude::*;

use super::{MouseAction, MouseHand, Order, following::FOLLOW_PER_S, orders::HandTask};
use crate::{
    base::{geometry::inverse, step::STEP},
    game::menu::{Button, Panel},
    input::{
        Finger,
        acting::{self, HOVER_M, PRESS_M},
        hand_model::HandPose,
    },
    platform::sight::Sight,
};

/// How long the hand signs, waves or claps.
const SIGNING_S: f32 = 1.3;
/// How long the hand shows its wrist before giving up on opening the menu.
const OPENING_S: f32 = 2.5;
/// The wrist is this much lower than a headset's player would hold it, and so below the dragon's face.
const WATCH_LOWER_RAD: f32 = 0.18;
/// How long a fingertip hovers over a button before it presses.
const HOVERING_S: f32 = 0.18;
/// How long a press takes, with the hovering.
const PRESSING_S: f32 = 0.32;
/// How far from the egg a fingertip waits.
const POISED_M: f32 = 0.08;
/// A hand signs as if the eyes looked down by no more than this.
const STEEPEST_RAD: f32 = 0.5;

impl MouseHand {
    /// An open menu is left by its own buttons. A sign waits for that, as none is read at the menu.
    pub(super) fn begin_gesture(&mut self, gesture: MouseAction, sight: &Sight) {
        let panel = sight.menu.panel.as_ref();
        let way_out =
            panel.and_then(|panel| panel.find(Button::Close).or(panel.find(Button::Back)));
        let first = match (gesture, way_out) {
            (MouseAction::ToggleMenu, Some(point)) => MouseAction::Press(point),
            (MouseAction::PressButton(button), _)
                if let Some(point) = panel.and_then(|panel| panel.find(button)) =>
            {
                MouseAction::Press(point)
            }
            (
                MouseAction::Sign(_) | MouseAction::Gesture(_) | MouseAction::CloseMenu,
                Some(point),
            ) => {
                self.orders.push_front(Order::Act(gesture));
                MouseAction::Press(point)
            }
            _ => gesture,
        };
        self.begin(HandTask::Act(first));
    }

    /// The other hand signs and wears the watch, so that this one may keep what it holds.
    pub(super) fn gesture(&mut self, gesture: MouseAction, head: Transform, sight: &Sight) {
        let (seconds, other) = (self.task_seconds, self.side().other());
        // A raised palm is not still until the camera has tilted up for it.
        let signing_s = if gesture.raises_palm() { 2.0 * SIGNING_S } else { SIGNING_S };
        // The hand moves with eyes that are leaning back, and a sign is read only while it is still.
        let still_for = seconds.min(self.eyes.1);
        let is_signing = still_for < signing_s && seconds < 3.0 * signing_s;
        match (gesture, &sight.menu.panel) {
            (MouseAction::Sign(trick), _) if is_signing || sight.awaits_hand() => {
                self.other =
                    Some(acting::sign(trick.spec().sign, other, above_the_lap(head), seconds))
            }
            (MouseAction::Gesture(gesture), _)
                if seconds < SIGNING_S && !gesture.spec().needs_both_hands =>
            {
                self.other = Some((gesture.spec().pose)(other, above_the_lap(head), seconds))
            }
            (MouseAction::Gesture(gesture), _) if seconds < SIGNING_S && !self.holding => {
                self.other = Some((gesture.spec().pose)(other, head, seconds));
                self.take_pose((gesture.spec().pose)(self.side(), head, seconds));
            }
            (MouseAction::ToggleMenu, None) if seconds < OPENING_S => {
                let lowered =
                    head * Transform::from_rotation(Quat::from_rotation_x(-WATCH_LOWER_RAD));
                self.other = Some(acting::show_wrist(other, lowered));
                if let Some(watch) = sight.menu.watch.filter(|_| !self.holding) {
                    self.take_pose(acting::point_at(self.side(), watch.point, head.rotation, 0.0));
                }
            }
            (MouseAction::Press(point), Some(panel)) if seconds < PRESSING_S => {
                let height = if seconds < HOVERING_S { HOVER_M } else { PRESS_M };
                let pointing = |side| acting::point_at(side, point, panel.pose.rotation, height);
                if self.holding || self.offer {
                    self.other = Some(pointing(other));
                } else {
                    self.take_pose(pointing(self.side()));
                }
            }
            (MouseAction::Tap(point), _) if seconds < PRESSING_S => {
                self.point_at_egg(point, head, seconds > HOVERING_S / 2.0)
            }
            _ => {
                self.other = None;
                self.begin(HandTask::Follow);
            }
        }
    }

    /// Slides the hand along the menu rather than through it, which would press a button.
    pub(super) fn go_round(&mut self, panel: &Panel, before: HandPose) {
        let [was, is] =
            [before, self.pose].map(|pose| inverse(panel.pose) * pose.joints().tip(Finger::Index));
        let is_over = |tip: Vec3| tip.xy().abs().cmplt(panel.layout.size / 2.0).all();
        if was.z > 0.0 && (is_over(was) || is_over(is)) {
            self.pose.fingertips += panel.pose.back() * (HOVER_M - is.z).max(0.0);
        }
    }

    pub(super) fn point_at_egg(&mut self, point: Vec3, head: Transform, touches: bool) {
        let facing = head.looking_at(point, Vec3::Y).rotation;
        let height = if touches { 0.01 } else { POISED_M };
        self.take_pose(acting::point_at(self.side(), point, facing, height));
    }

    pub(super) fn take_pose(&mut self, pose: HandPose) {
        let mut fingertips = self.pose.fingertips;
        fingertips.smooth_nudge(&pose.fingertips, FOLLOW_PER_S, STEP);
        self.pose = HandPose { fingertips, ..pose };
    }
}

/// The simulator's eyes are as low as a seated player's, and a hand on the lap signs nothing.
fn above_the_lap(head: Transform) -> Transform {
    let (yaw, pitch, _) = head.rotation.to_euler(EulerRot::YXZ);
    head.with_rotation(Quat::from_euler(EulerRot::YXZ, yaw, pitch.max(-STEEPEST_RAD), 0.0))
}
