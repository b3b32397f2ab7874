//! How the scripted player performs each step: by setting goals for the head and the hands.

use std::{f32::consts::TAU, sync::Arc, time::Duration};

use bevy::prelude::*;

use super::{
    headset::{Headset, LostPose},
    puppet::{Goals, HandGoal, Puppet, SEATED_REACH_M},
    script::{LookTarget, Step},
};
use crate::{
    events::EventName,
    game::{STEP, STEPS_PER_SECOND},
    geometry::{at_height, least_by},
    items::{Holder, ItemKind},
    pet::Hold,
    platform::{
        hand_model::Swing,
        sight::{Sight, Target},
    },
    player::Side,
    room::Room,
};

/// The player stands this far from what they handle, and starts to reach from the second distance.
pub(super) const STANCE_M: f32 = 0.5;
const REACH_FROM_M: f32 = 1.3;
/// They give up on catching an item or the dragon after this long.
pub(super) const CHASE_S: f32 = 60.0;
/// A closed hand that is still empty after this long opens, and tries again a few times.
pub(super) const SQUEEZE_S: f32 = 0.3;
pub(super) const GRAB_TRIES: u8 = 3;
const THROW_RISE_S: f32 = 0.3;
/// Where a throw lets go, as a right-hand offset from the head.
const RELEASE_POINT: Vec3 = vec3(0.12, -0.3, -0.3);
/// Tracking drops out this long before the release.
const DROPOUT_LEAD_S: f32 = 0.04;
/// A hand is still for this long before it lets go, so that the item is at rest.
pub(super) const STEADY_FRAMES: u8 = 8;

/// `Ok(true)` once a step is done, or why it failed.
pub(super) type Progress = Result<bool, String>;

/// The state of the running step.
#[derive(Default)]
pub struct Action {
    pub(super) phase: Phase,
    /// Frames since the phase began.
    frames: u64,
    /// Where the player stands, or where the swing starts.
    pub(super) anchor: Vec3,
    pub(super) tries: u8,
    /// How many of the menu's buttons it has pressed.
    pub(super) pressed: usize,
    /// From a carried item to the fingertips, and how often that has been judged afresh.
    pub(super) grasp: Vec3,
    pub(super) corrections: u8,
}

#[derive(Default, Clone, Copy, PartialEq)]
pub(super) enum Phase {
    #[default]
    Begin,
    Approach,
    Act,
    Withdraw,
}

/// What a step works with in one frame.
pub struct Stage<'a, 'w, 's> {
    pub puppet: &'a mut Puppet,
    pub headset: &'a mut Headset,
    pub rescan: &'a mut Option<Arc<Room>>,
    pub pause: &'a mut Option<Duration>,
    pub sight: &'a Sight<'w, 's>,
    /// The events since the latest `grab` or `wait_for`.
    pub events: &'a [EventName],
    pub goals: Goals,
}

impl Action {
    pub fn perform(&mut self, step: &Step, stage: &mut Stage) -> Progress {
        self.frames += 1;
        // A goal that was set in an earlier frame has been met.
        let settled = self.frames > 1 && stage.puppet.is_settled();
        match *step {
            Step::Wait { seconds } => Ok(self.has_lasted(seconds)),
            Step::Walk { to } => {
                stage.goals.walk_to = Some(to);
                Ok(settled)
            }
            Step::Look { at } => Ok(self.look(at, stage, settled)),
            Step::Grab { target, hand, grip } => {
                if !stage.is_full(hand) {
                    stage.puppet.hands[hand].style = grip;
                }
                match target {
                    Target::Item(kind) => self.grab(kind, hand, stage, settled),
                    Target::Pet(_) => self.lift(Hold::Grip(hand), stage, settled),
                }
            }
            Step::Throw { velocity, dropout, late, hand } => {
                let swing = Swing { velocity, rise: THROW_RISE_S, late: late as f32 };
                self.throw(swing, dropout as f32, hand, stage, settled)
            }
            Step::Beckon { hand, seconds } => self.beckon(hand, seconds, stage),
            Step::Scoop { both_hands, hand } => {
                self.lift(if both_hands { Hold::Clasp } else { Hold::Palm(hand) }, stage, settled)
            }
            Step::Sign { trick, hand } => self.sign(trick, hand, stage, settled),
            Step::Menu { ref press, hand } => self.work_menu(press, hand, stage, settled),
            Step::Drop { at, hand } if stage.sight.carried_in(hand).is_some() => {
                self.set_down(at, hand, stage, settled)
            }
            Step::LoseTracking { seconds, hand, reports, meanwhile } => {
                if self.frames == 1 {
                    stage.headset.lose(hand, seconds as f32, reports);
                }
                Ok(meanwhile || self.has_lasted(seconds))
            }
            // The game's clock stops, and it finds the hands gone for a moment when it goes on.
            Step::Unfocus { seconds } if self.frames == 1 => {
                *stage.pause = Some(Duration::from_secs_f64(seconds));
                Ok(false)
            }
            Step::Unfocus { .. } => {
                Side::BOTH
                    .into_iter()
                    .for_each(|side| stage.headset.lose(side, 3.0 * STEP, LostPose::Nothing));
                Ok(true)
            }
            Step::Recenter { yaw_degrees, offset } => {
                let turn = Quat::from_rotation_y(yaw_degrees.to_radians());
                stage.headset.recentre(
                    Transform::from_translation(at_height(offset, 0.0)).with_rotation(turn),
                );
                Ok(true)
            }
            Step::LoadRoom { ref room, .. } => {
                *stage.rescan = room.clone().filter(|_| self.frames == 1);
                Ok(self.frames > 1)
            }
            Step::Drop { at, hand } => self.drop(at, hand, stage, settled),
            Step::Stroke { seconds, part, hand } => {
                self.stroke(seconds, part, hand, stage, settled)
            }
            Step::Sweep { gap, speed, hand } => self.sweep(gap, speed, hand, stage, settled),
            Step::WaitFor { ref events, state, timeout } => {
                let now = stage.sight.first_pet().map(|(_, behaviour)| behaviour.name());
                let happened = events.iter().any(|event| stage.events.contains(event))
                    || (state.is_some() && state == now);
                if !happened && self.has_lasted(timeout) {
                    let names = events
                        .iter()
                        .map(|event| serde_json::json!(event))
                        .chain(state.map(|state| serde_json::json!(state)));
                    let names: Vec<String> = names.map(|name| name.to_string()).collect();
                    return Err(format!(
                        "wait_for timed out after {timeout} s without {}",
                        names.join(" or ")
                    ));
                }
                Ok(happened)
            }
        }
    }

    fn look(&self, at: LookTarget, stage: &mut Stage, settled: bool) -> bool {
        stage.goals.look_at = match at {
            LookTarget::Point(point) => Some(point),
            LookTarget::Pet => stage.sight.first_pet().map(|(body, _)| body.chest()),
        };
        // The head never settles on a dragon that keeps moving, but it catches up in a half turn.
        settled || self.has_lasted(1.0)
    }

    fn grab(&mut self, target: ItemKind, side: Side, stage: &mut Stage, settled: bool) -> Progress {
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

    fn throw(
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

    fn drop(&mut self, at: Vec3, side: Side, stage: &mut Stage, settled: bool) -> Progress {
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

    pub(super) fn enter(&mut self, phase: Phase) -> Progress {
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

impl Stage<'_, '_, '_> {
    pub(super) fn is_full(&self, side: Side) -> bool {
        self.holds(side).is_some()
    }

    fn require_full(&self, side: Side, step: &str) -> Result<(), String> {
        self.is_full(side)
            .then_some(())
            .ok_or(format!("{step}: the {} hand holds nothing", side.name()))
    }

    pub(super) fn require_empty(&self, side: Side, step: &str) -> Result<(), String> {
        self.holds(side).map_or(Ok(()), |held| {
            Err(format!("{step}: the {} hand holds the {held}", side.name()))
        })
    }

    fn holds(&self, side: Side) -> Option<&'static str> {
        self.sight
            .held_in(side)
            .map(|(kind, _)| kind.name())
            .or(self.sight.carried_in(side).map(|_| "dragon"))
    }

    pub(super) fn hand_is_at(&self, side: Side, point: Vec3, tolerance: f32) -> bool {
        self.puppet.hands[side].fingertips.distance(point) < tolerance
    }

    pub(super) fn go_and_reach(&mut self, side: Side, to: Vec3, closed: bool) {
        let distance = self.puppet.feet.distance(to.xz());
        self.goals.look_at = Some(to);
        if distance > STANCE_M + 0.1 && !self.puppet.seated {
            self.goals.walk_to = Some(to.xz().move_towards(self.puppet.feet, STANCE_M));
        }
        if distance < REACH_FROM_M || self.puppet.seated {
            self.goals.reach_height = Some(to.y);
            self.goals.hands[side] = HandGoal::Reach { to, closed };
        }
    }

    /// The nearest place from which the player can reach `point` and, if possible, see it.
    pub(super) fn viewpoint_for(&self, point: Vec3) -> Vec3 {
        let (playground, feet) = (&self.sight.playground, self.puppet.feet);
        let this_side = (feet - point.xz()).normalize_or(Vec2::X);
        let ring = |radius: f32| {
            (0..16).map(move |turn| {
                point.xz() + Vec2::from_angle(turn as f32 * TAU / 16.0).rotate(this_side) * radius
            })
        };
        let here = (feet.distance(point.xz()) < STANCE_M + 0.2).then_some(feet);
        let cost = |&stance: &Vec2| {
            let hidden =
                !playground.solid.is_clear(self.puppet.head_when_reaching(stance, point.y), point);
            let inside = !playground
                .solid
                .is_clear(self.puppet.head(), at_height(stance, self.puppet.head().y));
            stance.distance(feet)
                + 10.0 * f32::from(hidden)
                + 3.0 * f32::from(inside)
                + 20.0 * f32::from(!playground.room.floor.contains(stance))
        };
        at_height(
            least_by(here.into_iter().chain(ring(STANCE_M)).chain(ring(0.75)), cost)
                .unwrap_or(feet),
            0.0,
        )
    }
}
