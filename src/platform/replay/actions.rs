//! How the scripted player performs each step: by setting goals for the head and the hands.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    puppet::{Goals, HandGoal, Puppet},
    script::{LookTarget, Step},
};
use crate::{
    events::EventName,
    game::{STEP, STEPS_PER_SECOND},
    geometry::{Capsule, at_height, least_by},
    items::ItemKind,
    platform::{hand_model::Swing, sight::Sight},
    player::{BodyPart, Side},
};

/// The player stands this far from what they handle, and starts to reach from the second distance.
const STANCE_M: f32 = 0.5;
const REACH_FROM_M: f32 = 1.3;
/// They give up on catching an item or the dragon after this long.
const CHASE_S: f32 = 60.0;
/// A closed hand that is still empty after this long opens, and tries again a few times.
const SQUEEZE_S: f32 = 0.3;
const GRAB_TRIES: u8 = 3;
const THROW_RISE_S: f32 = 0.3;
/// Where a throw lets go, as a right-hand offset from the head.
const RELEASE_POINT: Vec3 = vec3(0.12, -0.3, -0.3);
const STROKE_M: f32 = 0.035;
const STROKES_PER_S: f32 = 1.2;
/// A sweep starts and ends this far to the side of the head.
const SWEEP_M: f32 = 0.3;

/// `Ok(true)` once a step is done, or why it failed.
type Progress = Result<bool, String>;

/// The state of the running step.
#[derive(Default)]
pub struct Action {
    phase: Phase,
    /// Frames since the phase began.
    frames: u64,
    /// Where the player stands, or where the swing starts.
    anchor: Vec3,
    tries: u8,
}

#[derive(Default, Clone, Copy, PartialEq)]
enum Phase {
    #[default]
    Begin,
    Approach,
    Act,
    Withdraw,
}

/// What a step works with in one frame.
pub struct Stage<'a, 'w, 's> {
    pub puppet: &'a mut Puppet,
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
                if stage.sight.held_in(hand).is_none() {
                    stage.puppet.hands[hand].style = grip;
                }
                self.grab(target, hand, stage, settled)
            }
            Step::Throw { velocity, hand } => {
                self.throw(Swing { velocity, rise: THROW_RISE_S }, hand, stage, settled)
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
        let to = position + Vec3::Y * target.radius() / 2.0;
        let closed = self.phase == Phase::Act;
        if item.hand().is_some() {
            stage.goals.hands[side] = HandGoal::Reach { to, closed };
        } else {
            stage.go_and_reach(side, to, closed);
        }
        if closed && self.seconds() > SQUEEZE_S {
            self.tries += 1;
            self.enter(Phase::Approach)?;
        } else if !closed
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

    fn throw(&mut self, swing: Swing, side: Side, stage: &mut Stage, settled: bool) -> Progress {
        if self.phase == Phase::Act {
            let (offset, closure) = swing.at(self.seconds());
            stage.goals.hands[side] = HandGoal::Exactly { at: self.anchor + offset, closure };
            return Ok(self.seconds() >= swing.duration());
        }
        stage.held_in(side, "throw")?;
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
            stage.held_in(side, "drop")?;
            self.anchor = stage.viewpoint_for(at);
            self.enter(Phase::Approach)?;
            return self.drop(at, side, stage, false);
        }
        let Some((_, item)) = stage.sight.held_in(side) else {
            return Ok(true);
        };
        let fingertips = stage.puppet.hands[side].fingertips;
        (stage.goals.walk_to, stage.goals.look_at) = (Some(self.anchor.xz()), Some(at));
        if stage.puppet.feet.distance(at.xz()) < REACH_FROM_M {
            stage.goals.reach_height = Some(at.y);
            stage.goals.hands[side] = match self.phase {
                Phase::Act => HandGoal::Reach { to: fingertips, closed: false },
                _ => HandGoal::Reach { to: at + fingertips - item, closed: true },
            };
        }
        // The hand must have been still for as long as its velocity is measured over.
        self.tries = if settled { self.tries.saturating_add(1) } else { 0 };
        if self.tries > 3 {
            self.enter(Phase::Act)?;
        }
        Ok(false)
    }

    fn stroke(
        &mut self,
        seconds: f64,
        part: BodyPart,
        side: Side,
        stage: &mut Stage,
        settled: bool,
    ) -> Progress {
        if self.phase == Phase::Withdraw {
            stage.goals.face = Some(stage.puppet.beside(side, Vec3::NEG_Z).xz());
            return Ok(settled);
        }
        if let Some((held, _)) = stage.sight.held_in(side) {
            return Err(format!("stroke: the {} hand holds the {}", side.name(), held.name()));
        }
        let Some((body, _)) = stage.sight.first_pet() else {
            return Ok(false);
        };
        let sway = if self.phase == Phase::Act {
            (self.seconds() * STROKES_PER_S * TAU).sin() * STROKE_M
        } else {
            0.0
        };
        let (hand, shape, sway) =
            (stage.puppet.hands[side], body.touch_shape(), -body.forward() * sway);
        let top = |capsule: Capsule| capsule.end + Vec3::Y * capsule.radius + sway;
        let to = match part {
            BodyPart::Head => hand.fingertips_for_palm_on(top(shape.head)),
            BodyPart::Back => hand.fingertips_for_palm_on(top(shape.back)),
            BodyPart::Chin => {
                let across = sway.cross(Vec3::Y) / 2.0;
                hand.fingertips_for_fingers_on(
                    shape.muzzle.end - Vec3::Y * shape.muzzle.radius + across,
                )
            }
        };
        stage.go_and_reach(side, to, false);
        // The chin is reached from the front, and the back from the side.
        let from = match part {
            BodyPart::Head => None,
            BodyPart::Chin => Some(body.forward()),
            BodyPart::Back => Some(body.forward().cross(Vec3::Y)),
        };
        if let Some(stance) = from.map(|from| (body.position() + from * (STANCE_M + 0.1)).xz()) {
            (stage.goals.walk_to, stage.goals.face) = (Some(stance), Some(body.place.xz()));
            stage.goals.palm_up[side] = part == BodyPart::Chin;
            if self.phase != Phase::Act && stage.puppet.feet.distance(stance) > 0.15 {
                stage.goals.hands[side] = HandGoal::Rest;
            }
        }
        match self.phase {
            Phase::Act if self.has_lasted(seconds) => self.enter(Phase::Withdraw),
            Phase::Act => Ok(false),
            _ if stage.hand_is_at(side, to, 0.02) => self.enter(Phase::Act),
            _ if self.seconds() > CHASE_S => {
                Err("stroke: the player could not catch the dragon".into())
            }
            _ => Ok(false),
        }
    }

    /// Passes an open hand once across the dragon, `gap` over its head.
    fn sweep(
        &mut self,
        gap: f32,
        speed: f32,
        side: Side,
        stage: &mut Stage,
        settled: bool,
    ) -> Progress {
        let Some((body, _)) = stage.sight.first_pet().filter(|_| self.phase != Phase::Withdraw)
        else {
            return Ok(settled);
        };
        let (head, across) = (
            body.touch_shape().head,
            Quat::from_rotation_y(stage.puppet.yaw) * side.mirror(Vec3::X),
        );
        if self.phase == Phase::Act {
            let travel = speed * self.seconds();
            stage.goals.reach_height = Some(self.anchor.y);
            stage.goals.hands[side] =
                HandGoal::Exactly { at: self.anchor - across * travel, closure: 0.0 };
            return if travel > 2.0 * SWEEP_M { self.enter(Phase::Withdraw) } else { Ok(false) };
        }
        let over = head.end + Vec3::Y * (head.radius + gap);
        self.anchor = stage.puppet.hands[side].fingertips_for_palm_on(over + across * SWEEP_M);
        stage.go_and_reach(side, self.anchor, false);
        stage.goals.look_at = Some(over);
        if self.seconds() > CHASE_S {
            return Err("sweep: the player could not catch the dragon".into());
        }
        let ready = stage.hand_is_at(side, self.anchor, 0.01) && body.speed == 0.0;
        if ready { self.enter(Phase::Act) } else { Ok(false) }
    }

    fn enter(&mut self, phase: Phase) -> Progress {
        (self.phase, self.frames) = (phase, 0);
        Ok(false)
    }

    fn seconds(&self) -> f32 {
        self.frames as f32 * STEP
    }

    fn has_lasted(&self, seconds: f64) -> bool {
        self.frames as f64 >= (seconds * f64::from(STEPS_PER_SECOND)).round()
    }
}

impl Stage<'_, '_, '_> {
    fn held_in(&self, side: Side, step: &str) -> Result<(ItemKind, Vec3), String> {
        self.sight.held_in(side).ok_or(format!("{step}: the {} hand holds nothing", side.name()))
    }

    fn hand_is_at(&self, side: Side, point: Vec3, tolerance: f32) -> bool {
        self.puppet.hands[side].fingertips.distance(point) < tolerance
    }

    fn go_and_reach(&mut self, side: Side, to: Vec3, closed: bool) {
        let distance = self.puppet.feet.distance(to.xz());
        self.goals.look_at = Some(to);
        if distance > STANCE_M + 0.1 {
            self.goals.walk_to = Some(to.xz().move_towards(self.puppet.feet, STANCE_M));
        }
        if distance < REACH_FROM_M {
            self.goals.reach_height = Some(to.y);
            self.goals.hands[side] = HandGoal::Reach { to, closed };
        }
    }

    /// The nearest place from which the player can reach `point` and, if possible, see it.
    fn viewpoint_for(&self, point: Vec3) -> Vec3 {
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
