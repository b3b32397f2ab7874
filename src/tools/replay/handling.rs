//! The scripted player takes, throws and drops items.

use bevy::prelude::*;

use super::{
    actions::{Action, CHASE_S, GRAB_TRIES, SQUEEZE_S, STEADY_FRAMES, StepPhase, StepResult},
    context::{REACH_FROM_M, StepContext},
    headset::LostPose,
    puppet::HandGoal,
};
use crate::{
    base::step::STEP,
    game::item_kinds::ItemId,
    input::{Side, hand_model::Swing},
};

/// Where a throw lets go, as a right-hand offset from the head.
const RELEASE_POINT: Vec3 = vec3(0.12, -0.3, -0.3);
/// In a throw with a tracking dropout, how long before the release the hand is lost.
const DROPOUT_LEAD_S: f32 = 0.04;
/// The longest that a poor tracker may take to see a hand open.
const UNSEEN_S: f32 = 0.8;

impl Action {
    pub(super) fn grab(
        &mut self,
        target: ItemId,
        side: Side,
        context: &mut StepContext,
        settled: bool,
    ) -> StepResult {
        if context.sight.carried_in(side).is_some() {
            return Err(format!("grab: the {} hand already holds the dragon", side.name()));
        }
        match context.sight.held_in(side) {
            Some((held, _)) if held != target => {
                let (hand, held) = (side.name(), held.kind.name());
                return Err(format!("grab: the {hand} hand already holds the {held}"));
            }
            Some(_) if self.phase == StepPhase::Withdraw => {
                context.goals.face = Some(context.puppet.beside(side, Vec3::NEG_Z).xz());
                return Ok(settled);
            }
            Some(_) => return self.enter(StepPhase::Withdraw),
            None => {}
        }
        let Some((item, position)) = context.sight.item(target) else {
            return Ok(false);
        };
        let mut to = position + Vec3::Y * item.radius() / 2.0;
        let points = context.puppet.cannot_reach(side, to);
        if points {
            to = context.puppet.pointing_at(side, position);
        }
        let closed = self.phase == StepPhase::Act;
        if item.hand().is_some() {
            context.goals.hands[side] = HandGoal::Reach { to, closed };
        } else {
            context.go_and_reach(side, to, closed);
        }
        context.goals.look_at = context.goals.look_at.map(|at| if points { position } else { at });
        let is_lined_up = !points || (settled && item.holder.is_free());
        if closed && self.seconds() > SQUEEZE_S {
            self.tries += 1;
            self.enter(StepPhase::Approach)?;
        } else if !closed
            && is_lined_up
            && context.hand_is_at(side, to, 0.04)
            && context.puppet.hands[side].closure == 0.0
        {
            self.enter(StepPhase::Act)?;
        }
        if self.tries == GRAB_TRIES || self.seconds() > CHASE_S {
            let name = target.kind.name();
            return Err(format!("grab: the game did not give the player the {name}"));
        }
        Ok(false)
    }

    pub(super) fn throw(
        &mut self,
        swing: Swing,
        dropout: f32,
        side: Side,
        context: &mut StepContext,
        settled: bool,
    ) -> StepResult {
        if self.phase == StepPhase::Act {
            let (offset, closure) = swing.at(self.seconds());
            context.goals.hands[side] = HandGoal::Exactly { at: self.anchor + offset, closure };
            let to_dropout = swing.rise + swing.late - DROPOUT_LEAD_S - self.seconds();
            if dropout > 0.0 && (-STEP..0.0).contains(&to_dropout) {
                context.headset.lose(side, dropout, LostPose::Nothing);
            }
            // The hand stays open until the game has seen it open.
            let is_over = self.seconds() >= swing.duration();
            return Ok(is_over
                && (!context.is_full(side)
                    || self.seconds() > swing.duration() + dropout + UNSEEN_S));
        }
        context.require_full(side, "throw")?;
        // A swing longer than the arm starts no farther back, and so ends farther forward.
        let wind_up = swing.at(swing.rise).0.clamp_length_max(0.75);
        context.goals.face = Some(context.puppet.feet + swing.velocity.xz().normalize_or_zero());
        context.goals.hands[side] = HandGoal::Reach {
            to: context.puppet.beside(side, RELEASE_POINT) - wind_up,
            closed: true,
        };
        if settled {
            self.anchor = context.puppet.hands[side].fingertips;
            self.enter(StepPhase::Act)?;
        }
        Ok(false)
    }

    pub(super) fn drop(
        &mut self,
        at: Vec3,
        side: Side,
        context: &mut StepContext,
        settled: bool,
    ) -> StepResult {
        if self.phase == StepPhase::Begin {
            context.require_full(side, "drop")?;
            self.anchor = context.viewpoint_for(at);
            self.enter(StepPhase::Approach)?;
            return self.drop(at, side, context, false);
        }
        let Some((_, item)) = context.sight.held_in(side) else {
            return Ok(true);
        };
        let fingertips = context.puppet.hands[side].fingertips;
        // Late or shaky tracking makes the item seem to move in the hand. That is not chased.
        let misjudged = self.tries == STEADY_FRAMES
            && self.corrections < 2
            && self.grasp.distance(fingertips - item) > 0.005;
        if self.frames == 1 || misjudged {
            (self.grasp, self.tries) = (fingertips - item, 0);
            self.corrections += u8::from(misjudged);
        }
        (context.goals.walk_to, context.goals.look_at) =
            (Some(self.anchor.xz()).filter(|_| !context.puppet.seated), Some(at));
        if context.puppet.seated || context.puppet.feet.distance(at.xz()) < REACH_FROM_M {
            context.goals.reach_height = Some(at.y);
            context.goals.hands[side] = match self.phase {
                StepPhase::Act => HandGoal::Reach { to: fingertips, closed: false },
                _ => HandGoal::Reach { to: at + self.grasp, closed: true },
            };
        }
        // The hand must have been still for as long as its velocity is measured over.
        self.tries = if settled { self.tries.saturating_add(1) } else { 0 };
        if self.tries > STEADY_FRAMES {
            self.enter(StepPhase::Act)?;
        }
        Ok(false)
    }
}
