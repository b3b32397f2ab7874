//! How the scripted player performs each step: by setting goals for the head and the hands.

use std::time::Duration;

use super::{
    headset::LostPose,
    names::{EventName, StateName},
    prelude::*,
    step::{GrabTarget, LookTarget, Step},
};
use crate::{
    base::geometry::{at_height, pose_at},
    game::{
        item_kinds::ItemKind,
        pet::{Egg, Hold},
    },
    input::{Gesture, Heard, PlayerCommand, acting, hand_model::Swing},
};

/// How long a throwing hand takes from rest to its peak speed.
const THROW_RISE_S: f32 = 0.3;

impl StepContext<'_, '_, '_> {
    pub fn perform(&mut self, step: &Step) -> StepResult {
        self.action.frames += 1;
        self.settled = self.action.frames > 1 && self.puppet.is_settled();
        match *step {
            Step::Wait { seconds } => Ok(self.has_lasted(seconds)),
            Step::Walk { to } => {
                self.goals.walk_to = Some(to);
                Ok(self.settled)
            }
            Step::Look { at } => Ok(self.look(at)),
            Step::Grab { target, which, hand, grip } => {
                if !self.is_full(hand) {
                    self.goals.grips[hand] = grip;
                }
                match target {
                    GrabTarget::Item(kind) => self.grab(self.find_item(kind, which)?, hand),
                    GrabTarget::Pet => self.lift(Hold::Grip(hand)),
                }
            }
            Step::Throw { velocity, dropout, late, hand } => {
                let late = late.map_or(self.puppet.habits.late_s, |late| late as f32);
                let swing = Swing { velocity, rise: THROW_RISE_S, late };
                self.throw(swing, dropout as f32, hand)
            }
            Step::Beckon { hand, seconds } => self.beckon(hand, seconds),
            Step::Scoop { both_hands, hand } => {
                self.lift(if both_hands { Hold::Clasp } else { Hold::Palm(hand) })
            }
            Step::Sign { trick, hand } => {
                let sign =
                    |side, head, seconds| acting::sign(trick.spec().sign, side, head, seconds);
                self.act_out("sign", &[hand], sign)
            }
            Step::Tug { seconds, pull, hand } => self.tug(seconds, pull, hand),
            Step::BlowBubbles { seconds, hand } => self.blow_bubbles(seconds, hand),
            Step::HideAndSeek { hand } => self.hide_and_seek(hand),
            Step::Hat { what, hand } => self.change_hat(what, hand),
            Step::Admire { seconds, wear, furnishing, hand } => {
                self.admire(seconds, wear, furnishing, hand)
            }
            Step::SetClock { to } => {
                self.commands.set_clock(to);
                Ok(true)
            }
            Step::Gesture { name, hand } => self.make_gesture(name, hand),
            Step::Wave { hand } => self.make_gesture(Gesture::Wave, hand),
            Step::Clap {} => self.make_gesture(Gesture::Clap, Side::Right),
            Step::TouchEgg { how, seconds, hand } => self.touch_egg(how, seconds, hand),
            Step::Type { ref text } => self.type_text(text),
            Step::Say { ref file } => self.say(file),
            Step::Teach { word, ref files } => self.teach(word, files),
            Step::Hear { word } => {
                self.commands.push(PlayerCommand::Hear(Heard::Word(word.into())));
                Ok(true)
            }
            Step::Menu { ref press, hand } => self.work_menu(press, hand),
            Step::Drop { at, hand } if self.sight.carried_in(hand).is_some() => {
                self.set_down(at, hand)
            }
            Step::LoseTracking { seconds, hand, reports, meanwhile } => {
                if self.action.frames == 1 {
                    self.headset.lose(hand, seconds as f32, reports);
                }
                Ok(meanwhile || self.has_lasted(seconds))
            }
            // The game's clock stops, and the hands are lost for a moment when play resumes.
            Step::Unfocus { seconds } if self.action.frames == 1 => {
                *self.pause = Some(Duration::from_secs_f64(seconds));
                Ok(false)
            }
            Step::Unfocus { .. } => {
                for side in Side::BOTH {
                    self.headset.lose(side, 3.0 * STEP, LostPose::Nothing);
                }
                Ok(true)
            }
            Step::Recenter { yaw_degrees, offset } => {
                self.headset.recentre(pose_at(at_height(offset, 0.0), yaw_degrees.to_radians()));
                Ok(true)
            }
            Step::LoadRoom { ref room, .. } => {
                if self.action.frames == 1 {
                    self.rescan.clone_from(room);
                }
                Ok(self.action.frames > 1)
            }
            Step::AddFurniture { at, size, yaw_degrees } => {
                self.add_furniture(at, size, yaw_degrees)
            }
            Step::MoveFurniture { from, to, yaw_degrees } => {
                self.move_furniture(from, Some((to, yaw_degrees)))
            }
            Step::RemoveFurniture { at } => self.move_furniture(at, None),
            Step::Visitor { from, to, speed, seconds } => {
                self.send_visitor([from, to], speed, seconds)
            }
            Step::LookAround { seconds } => self.look_around(seconds),
            Step::Drop { at, hand } => self.drop(at, hand),
            Step::Hold { at, seconds, hand } => {
                self.require_full(hand, "hold")?;
                self.reach(hand, at, true);
                Ok(self.has_lasted(seconds))
            }
            Step::Stroke { seconds, part, hand } => self.stroke(seconds, part, hand),
            Step::Sweep { gap, speed, hand } => self.sweep(gap, speed, hand),
            Step::WaitFor { ref events, item, state, timeout } => {
                self.wait_for(events, item, state.map(|StateName(state)| state), timeout)
            }
        }
    }

    fn wait_for(
        &self,
        events: &[EventName],
        item: Option<ItemKind>,
        state: Option<PetState>,
        timeout: f64,
    ) -> StepResult {
        let names = || events.iter().map(|EventName(name)| name.as_str());
        let is_awaited = |&(event, about): &(&str, _)| {
            names().any(|name| name == event) && (item.is_none() || about == item)
        };
        let now = self.sight.first_pet().map(|(_, status)| status.state);
        let happened = self.events.iter().any(is_awaited) || (state.is_some() && state == now);
        if !happened && self.has_lasted(timeout) {
            let names = names().chain(state.map(PetState::name)).map(|name| format!("{name:?}"));
            let names = names.collect::<Vec<_>>().join(" or ");
            return Err(format!("wait_for timed out after {timeout} s without {names}"));
        }
        Ok(happened)
    }

    fn look(&mut self, at: LookTarget) -> bool {
        self.goals.look_at = match at {
            LookTarget::Point(point) => Some(point),
            LookTarget::Pet => {
                let egg = self.sight.hatchery.egg.as_ref().map(Egg::centre);
                self.sight.first_pet().map(|(body, _)| body.chest()).or(egg)
            }
        };
        // The head never settles on a moving dragon, but does catch up within a half turn.
        self.settled || self.has_lasted(1.0)
    }
}
