//! The scripted player takes, throws and drops items.

use super::{context::REACH_FROM_M, headset::LostPose, prelude::*};
use crate::{game::item_kinds::ItemId, input::hand_model::Swing};

/// Where a throw lets go, as a right-hand offset from the head.
const RELEASE_POINT: Vec3 = vec3(0.12, -0.3, -0.3);
/// In a throw with a tracking dropout, how long before the release the hand is lost.
const DROPOUT_LEAD_S: f32 = 0.04;
/// The longest that a poor tracker may take to see a hand open.
const UNSEEN_S: f32 = 0.8;

impl StepContext<'_, '_, '_> {
    pub(super) fn grab(&mut self, target: ItemId, side: Side) -> StepResult {
        if self.sight.carried_in(side).is_some() {
            return Err(format!("grab: the {} hand already holds the dragon", side.name()));
        }
        match self.sight.held_in(side) {
            Some((held, _)) if held != target => {
                let (hand, held) = (side.name(), held.kind.name());
                return Err(format!("grab: the {hand} hand already holds the {held}"));
            }
            Some(_) if self.is_withdrawing() => {
                self.goals.face = Some(self.puppet.beside(side, Vec3::NEG_Z).xz());
                return Ok(self.settled);
            }
            Some(_) => return self.enter(StepPhase::Withdraw),
            None => {}
        }
        let Some((item, position)) = self.sight.item(target) else {
            return Ok(false);
        };
        let mut to = position + Vec3::Y * item.radius() / 2.0;
        let points = self.puppet.cannot_reach(side, to);
        if points {
            to = self.puppet.pointing_at(side, position);
        }
        let closed = self.is_acting();
        if item.hand().is_some() {
            self.reach(side, to, closed);
        } else {
            self.go_and_reach(side, to, closed);
        }
        self.goals.look_at = self.goals.look_at.map(|at| if points { position } else { at });
        let is_lined_up = !points || (self.settled && item.holder.is_free());
        if closed && self.seconds() > SQUEEZE_S {
            self.action.tries += 1;
            self.enter(StepPhase::Approach)?;
        } else if !closed
            && is_lined_up
            && self.hand_is_at(side, to, 0.04)
            && self.puppet.hands[side].closure == 0.0
        {
            self.enter(StepPhase::Act)?;
        }
        if self.action.tries == GRAB_TRIES || self.seconds() > CHASE_S {
            let name = target.kind.name();
            return Err(format!("grab: the game did not give the player the {name}"));
        }
        Ok(false)
    }

    pub(super) fn throw(&mut self, swing: Swing, dropout: f32, side: Side) -> StepResult {
        if self.is_acting() {
            let (offset, closure) = swing.at(self.seconds());
            self.goals.hands[side] = HandGoal::Exactly { at: self.action.anchor + offset, closure };
            let to_dropout = swing.rise + swing.late - DROPOUT_LEAD_S - self.seconds();
            if dropout > 0.0 && (-STEP..0.0).contains(&to_dropout) {
                self.headset.lose(side, dropout, LostPose::Nothing);
            }
            // The hand stays open until the game has seen it open.
            let is_over = self.seconds() >= swing.duration();
            return Ok(is_over
                && (!self.is_full(side)
                    || self.seconds() > swing.duration() + dropout + UNSEEN_S));
        }
        self.require_full(side, "throw")?;
        // A swing longer than the arm starts no farther back, and so ends farther forward.
        let wind_up = swing.at(swing.rise).0.clamp_length_max(0.75);
        self.goals.face = Some(self.puppet.feet + swing.velocity.xz().normalize_or_zero());
        self.reach(side, self.puppet.beside(side, RELEASE_POINT) - wind_up, true);
        if self.settled {
            self.action.anchor = self.puppet.hands[side].fingertips;
            self.enter(StepPhase::Act)?;
        }
        Ok(false)
    }

    pub(super) fn drop(&mut self, at: Vec3, side: Side) -> StepResult {
        if self.action.phase == StepPhase::Begin {
            self.require_full(side, "drop")?;
            self.action.anchor = self.viewpoint_for(at);
            self.enter(StepPhase::Approach)?;
        }
        let Some((_, item)) = self.sight.held_in(side) else {
            return Ok(true);
        };
        let fingertips = self.puppet.hands[side].fingertips;
        // Late or shaky tracking makes the item seem to move in the hand. That is not chased.
        let misjudged = self.action.tries == STEADY_FRAMES
            && self.action.corrections < 2
            && self.action.grasp.distance(fingertips - item) > 0.005;
        if self.action.frames == 1 || misjudged {
            (self.action.grasp, self.action.tries) = (fingertips - item, 0);
            self.action.corrections += u8::from(misjudged);
        }
        (self.goals.walk_to, self.goals.look_at) =
            (Some(self.action.anchor.xz()).filter(|_| !self.puppet.seated), Some(at));
        if self.puppet.seated || self.puppet.feet.distance(at.xz()) < REACH_FROM_M {
            self.goals.reach_height = Some(at.y);
            self.goals.hands[side] = match self.action.phase {
                StepPhase::Act => HandGoal::Reach { to: fingertips, closed: false },
                _ => HandGoal::Reach { to: at + self.action.grasp, closed: true },
            };
        }
        // The hand must have been still for as long as its velocity is measured over.
        self.action.tries = if self.settled { self.action.tries.saturating_add(1) } else { 0 };
        if self.action.tries > STEADY_FRAMES {
            self.enter(StepPhase::Act)?;
        }
        Ok(false)
    }
}
