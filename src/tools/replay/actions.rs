//! How the scripted player performs each step: by setting goals for the head and the hands.

use std::time::Duration;

use bevy::prelude::*;

use super::{
    context::StepContext,
    headset::LostPose,
    names::{EventName, StateName},
    puppet::HandGoal,
    step::{GrabTarget, LookTarget, Step},
};
use crate::{
    base::{
        geometry::at_height,
        step::{STEP, STEPS_PER_SECOND},
    },
    game::pet::{Egg, Hold, PetState},
    input::{Gesture, Side, acting, hand_model::Swing},
};

/// How long a throwing hand takes from rest to its peak speed.
const THROW_RISE_S: f32 = 0.3;
/// The scripted player gives up on reaching an item or the dragon after this long.
pub(super) const CHASE_S: f32 = 60.0;
/// A closed hand that is still empty after this long opens, and tries again.
pub(super) const SQUEEZE_S: f32 = 0.3;
/// How many times the hand may close on nothing before a grab fails.
pub(super) const GRAB_TRIES: u8 = 3;
/// How many frames a hand holds still before letting go, so that what it holds is at rest.
pub(super) const STEADY_FRAMES: u8 = 8;

/// `Ok(true)` once a step is done, or why it failed.
pub(super) type StepResult = Result<bool, String>;

/// The state of the running step.
#[derive(Default)]
pub struct Action {
    pub(super) phase: StepPhase,
    /// Frames since the phase began.
    pub(super) frames: u64,
    /// Where the player stands, or where the swing starts.
    pub(super) anchor: Vec3,
    pub(super) tries: u8,
    /// How many of the menu's buttons the player has pressed.
    pub(super) pressed: usize,
    /// The button that they are pressing only leads to the next of those.
    pub(super) is_turning_page: bool,
    /// From a carried item to the fingertips, and how often that has been re-estimated.
    pub(super) grasp: Vec3,
    pub(super) corrections: u8,
    /// For a game, whether the player has taken its toy.
    pub(super) has_toy: bool,
    /// The way that the player faced before looking round.
    pub(super) first_yaw: f32,
}

#[derive(Default, Clone, Copy, PartialEq)]
pub(super) enum StepPhase {
    #[default]
    Begin,
    Approach,
    Act,
    Withdraw,
}

impl Action {
    pub fn perform(&mut self, step: &Step, context: &mut StepContext) -> StepResult {
        self.frames += 1;
        // A goal that was set in an earlier frame has been met.
        let settled = self.frames > 1 && context.puppet.is_settled();
        match *step {
            Step::Wait { seconds } => Ok(self.has_lasted(seconds)),
            Step::Walk { to } => {
                context.goals.walk_to = Some(to);
                Ok(settled)
            }
            Step::Look { at } => Ok(self.look(at, context, settled)),
            Step::Grab { target, which, hand, grip } => {
                if !context.is_full(hand) {
                    context.goals.grips[hand] = grip;
                }
                match target {
                    GrabTarget::Item(kind) => {
                        self.grab(context.find_item(kind, which)?, hand, context, settled)
                    }
                    GrabTarget::Pet => self.lift(Hold::Grip(hand), context, settled),
                }
            }
            Step::Throw { velocity, dropout, late, hand } => {
                let late = late.map_or(context.puppet.habits.late_s, |late| late as f32);
                let swing = Swing { velocity, rise: THROW_RISE_S, late };
                self.throw(swing, dropout as f32, hand, context, settled)
            }
            Step::Beckon { hand, seconds } => self.beckon(hand, seconds, context),
            Step::Scoop { both_hands, hand } => {
                self.lift(if both_hands { Hold::Clasp } else { Hold::Palm(hand) }, context, settled)
            }
            Step::Sign { trick, hand } => {
                let sign =
                    |side, head, seconds| acting::sign(trick.spec().sign, side, head, seconds);
                self.act_out("sign", &[hand], sign, context, settled)
            }
            Step::Tug { seconds, pull, hand } => self.tug(seconds, pull, hand, context, settled),
            Step::BlowBubbles { seconds, hand } => {
                self.blow_bubbles(seconds, hand, context, settled)
            }
            Step::HideAndSeek { hand } => self.hide_and_seek(hand, context, settled),
            Step::Hat { what, hand } => self.change_hat(what, hand, context, settled),
            Step::SetClock { to } => {
                context.commands.set_clock(to);
                Ok(true)
            }
            Step::Gesture { name, hand } => self.make_gesture(name, hand, context, settled),
            Step::Wave { hand } => self.make_gesture(Gesture::Wave, hand, context, settled),
            Step::Clap {} => self.make_gesture(Gesture::Clap, Side::Right, context, settled),
            Step::TouchEgg { how, seconds, hand } => {
                self.touch_egg(how, seconds, hand, context, settled)
            }
            Step::Type { ref text } => self.type_text(text, context),
            Step::Menu { ref press, hand } => self.work_menu(press, hand, context, settled),
            Step::Drop { at, hand } if context.sight.carried_in(hand).is_some() => {
                self.set_down(at, hand, context, settled)
            }
            Step::LoseTracking { seconds, hand, reports, meanwhile } => {
                if self.frames == 1 {
                    context.headset.lose(hand, seconds as f32, reports);
                }
                Ok(meanwhile || self.has_lasted(seconds))
            }
            // The game's clock stops, and the hands are lost for a moment when play resumes.
            Step::Unfocus { seconds } if self.frames == 1 => {
                *context.pause = Some(Duration::from_secs_f64(seconds));
                Ok(false)
            }
            Step::Unfocus { .. } => {
                Side::BOTH
                    .into_iter()
                    .for_each(|side| context.headset.lose(side, 3.0 * STEP, LostPose::Nothing));
                Ok(true)
            }
            Step::Recenter { yaw_degrees, offset } => {
                let turn = Quat::from_rotation_y(yaw_degrees.to_radians());
                context.headset.recentre(
                    Transform::from_translation(at_height(offset, 0.0)).with_rotation(turn),
                );
                Ok(true)
            }
            Step::LoadRoom { ref room, .. } => {
                if self.frames == 1 {
                    context.rescan.clone_from(room);
                }
                Ok(self.frames > 1)
            }
            Step::AddFurniture { at, size, yaw_degrees } => {
                context.add_furniture(at, size, yaw_degrees)
            }
            Step::MoveFurniture { from, to, yaw_degrees } => {
                context.move_furniture(from, Some((to, yaw_degrees)))
            }
            Step::RemoveFurniture { at } => context.move_furniture(at, None),
            Step::Visitor { from, to, speed, seconds } => {
                context.send_visitor([from, to], speed, seconds)
            }
            Step::LookAround { seconds } => self.look_around(seconds, context),
            Step::Drop { at, hand } => self.drop(at, hand, context, settled),
            Step::Hold { at, seconds, hand } => {
                context.require_full(hand, "hold")?;
                context.goals.hands[hand] = HandGoal::Reach { to: at, closed: true };
                Ok(self.has_lasted(seconds))
            }
            Step::Stroke { seconds, part, hand } => {
                self.stroke(seconds, part, hand, context, settled)
            }
            Step::Sweep { gap, speed, hand } => self.sweep(gap, speed, hand, context, settled),
            Step::WaitFor { ref events, item, state, timeout } => {
                let (state, now) = (
                    state.map(|StateName(state)| state),
                    context.sight.first_pet().map(|(_, status)| status.state),
                );
                let happened = context.events.iter().any(|(event, about)| {
                    events.iter().any(|EventName(name)| name == event)
                        && item.is_none_or(|item| *about == Some(item))
                }) || (state.is_some() && state == now);
                if !happened && self.has_lasted(timeout) {
                    let names = events
                        .iter()
                        .map(|EventName(name)| name.as_str())
                        .chain(state.map(PetState::name));
                    let names =
                        names.map(|name| format!("{name:?}")).collect::<Vec<_>>().join(" or ");
                    return Err(format!("wait_for timed out after {timeout} s without {names}"));
                }
                Ok(happened)
            }
        }
    }

    fn look(&self, at: LookTarget, context: &mut StepContext, settled: bool) -> bool {
        context.goals.look_at = match at {
            LookTarget::Point(point) => Some(point),
            LookTarget::Pet => context.sight.first_pet().map(|(body, _)| body.chest()).or(context
                .sight
                .hatchery
                .egg
                .as_ref()
                .map(Egg::centre)),
        };
        // The head never settles on a moving dragon, but does catch up within a half turn.
        settled || self.has_lasted(1.0)
    }

    pub(super) fn enter(&mut self, phase: StepPhase) -> StepResult {
        (self.phase, self.frames) = (phase, 0);
        Ok(false)
    }

    pub(super) fn seconds(&self) -> f32 {
        self.frames as f32 * STEP
    }

    pub(super) fn has_lasted(&self, seconds: f64) -> bool {
        self.frames as f64 >= (seconds * f64::from(STEPS_PER_SECOND)).round()
    }
}
