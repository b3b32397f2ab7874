//! The scripted player takes, throws and drops items.

use bevy::prelude::*;

use super::{
    actions::{Action, CHASE_S, GRAB_TRIES, Phase, Progress, SQUEEZE_S, STEADY_FRAMES},
    headset::LostPose,
    puppet::{HandGoal, SEATED_REACH_M},
    stage::{REACH_FROM_M, Stage},
};
use crate::{
    game::STEP,
    items::{Holder, ItemKind},
    platform::hand_model::Swing,
    player::Side,
};

pub const THROW_RISE_S: f32 = 0.3;
/// Where a throw lets go, as a right-hand offset from the head.
const RELEASE_POINT: Vec3 = vec3(0.12, -0.3, -0.3);
/// Tracking drops out this long before the release.
const DROPOUT_LEAD_S: f32 = 0.04;

impl Action {
    pub(super) fn grab(
        &mut self,
        target: ItemKind,
        side: Side,
        stage: &mut Stage,
        settled: bool,
    ) -> Progress {
        if stage.sight.carried_in(side).is_some() {
            return Err(format!("grab: the {} hand already holds the dragon", side.name()));
        }
        match stage.sight.held_in(side) {
            Some((held, _)) if held != target => {
                return Err(format!(
                    "grab: the {} hand already holds the {}",
                    side.name(),
                    held.name()
                ));
            }
            Some(_) if self.phase == Phase::Withdraw => {
                stage.goals.face = Some(stage.puppet.beside(side, Vec3::NEG_Z).xz());
                return Ok(settled);
            }
            Some(_) => return self.enter(Phase::Withdraw),
            None => {}
        }
        let Some((item, position)) = stage.sight.item(target) else {
            return Ok(false);
        };
        let mut to = position + Vec3::Y * target.radius() / 2.0;
        let shoulder = stage.puppet.shoulder(side);
        let points = stage.puppet.seated && to.distance(shoulder) > SEATED_REACH_M;
        if points {
            let hand = stage.puppet.hands[side];
            to = shoulder.move_towards(position, SEATED_REACH_M - 0.05) + hand.fingertips
                - hand.joints().aim_point();
        }
        let closed = self.phase == Phase::Act;
        if item.hand().is_some() {
            stage.goals.hands[side] = HandGoal::Reach { to, closed };
        } else {
            stage.go_and_reach(side, to, closed);
        }
        stage.goals.look_at = stage.goals.look_at.map(|at| if points { position } else { at });
        let is_lined_up = !points || (settled && item.holder == Holder::Nobody);
        if closed && self.seconds() > SQUEEZE_S {
            self.tries += 1;
            self.enter(Phase::Approach)?;
        } else if !closed
            && is_lined_up
            && stage.hand_is_at(side, to, 0.04)
            && stage.puppet.hands[side].closure == 0.0
        {
            self.enter(Phase::Act)?;
        }
        if self.tries == GRAB_TRIES || self.seconds() > CHASE_S {
            return Err(format!("grab: the game did not give the player the {}", target.name()));
        }
        Ok(false)
    }

    pub(super) fn throw(
        &mut self,
        swing: Swing,
        dropout: f32,
        side: Side,
        stage: &mut Stage,
        settled: bool,
    ) -> Progress {
        if self.phase == Phase::Act {
            let (offset, closure) = swing.at(self.seconds());
            stage.goals.hands[side] = HandGoal::Exactly { at: self.anchor + offset, closure };
            let to_dropout = swing.rise + swing.late - DROPOUT_LEAD_S - self.seconds();
            if dropout > 0.0 && (-STEP..0.0).contains(&to_dropout) {
                stage.headset.lose(side, dropout, LostPose::Nothing);
            }
            // The hand stays open until the game has seen it so.
            let is_over = self.seconds() >= swing.duration();
            return Ok(is_over
                && (!stage.is_full(side) || self.seconds() > swing.duration() + dropout + 0.2));
        }
        stage.require_full(side, "throw")?;
        // A swing longer than the arm starts no farther back, and so ends farther forward.
        let wind_up = swing.at(swing.rise).0.clamp_length_max(0.75);
        stage.goals.face = Some(stage.puppet.feet + swing.velocity.xz().normalize_or_zero());
        stage.goals.hands[side] = HandGoal::Reach {
            to: stage.puppet.beside(side, RELEASE_POINT) - wind_up,
            closed: true,
        };
        if settled {
            self.anchor = stage.puppet.hands[side].fingertips;
            self.enter(Phase::Act)?;
        }
        Ok(false)
    }

    pub(super) fn drop(
        &mut self,
        at: Vec3,
        side: Side,
        stage: &mut Stage,
        settled: bool,
    ) -> Progress {
        if self.phase == Phase::Begin {
            stage.require_full(side, "drop")?;
            self.anchor = stage.viewpoint_for(at);
            self.enter(Phase::Approach)?;
            return self.drop(at, side, stage, false);
        }
        let Some((_, item)) = stage.sight.held_in(side) else {
            return Ok(true);
        };
        let fingertips = stage.puppet.hands[side].fingertips;
        // With late or shaky tracking the item seems to move in the hand, which is not chased.
        let misjudged = self.tries == STEADY_FRAMES
            && self.corrections < 2
            && self.grasp.distance(fingertips - item) > 0.005;
        if self.frames == 1 || misjudged {
            (self.grasp, self.tries) = (fingertips - item, 0);
            self.corrections += u8::from(misjudged);
        }
        (stage.goals.walk_to, stage.goals.look_at) =
            (Some(self.anchor.xz()).filter(|_| !stage.puppet.seated), Some(at));
        if stage.puppet.seated || stage.puppet.feet.distance(at.xz()) < REACH_FROM_M {
            stage.goals.reach_height = Some(at.y);
            stage.goals.hands[side] = match self.phase {
                Phase::Act => HandGoal::Reach { to: fingertips, closed: false },
                _ => HandGoal::Reach { to: at + self.grasp, closed: true },
            };
        }
        // The hand must have been still for as long as its velocity is measured over.
        self.tries = if settled { self.tries.saturating_add(1) } else { 0 };
        if self.tries > STEADY_FRAMES {
            self.enter(Phase::Act)?;
        }
        Ok(false)
    }
}
