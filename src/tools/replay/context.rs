//! A running step: its state, what it works with in one frame, and the moves that steps share.

use std::{f32::consts::TAU, sync::Arc, time::Duration};

use bevy::prelude::*;

use super::{
    headset::Headset,
    puppet::{Goals, HandGoal, Puppet},
    voice::Voice,
};
use crate::{
    base::{
        geometry::{at_height, least_by},
        step::{STEP, STEPS_PER_SECOND},
    },
    game::{
        hearing::Hearing,
        item_kinds::{ItemId, ItemKind},
    },
    input::{Side, SourceCommands},
    platform::{sight::Sight, simulated_depth::TrueRoom},
    world::home::Home,
};

/// How far the player stands from what they handle.
pub(super) const STANCE_M: f32 = 0.5;
/// A walking player starts to reach out at this distance from the target.
pub(super) const REACH_FROM_M: f32 = 1.3;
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
    /// How many takes of a word the player has said.
    pub(super) said: usize,
}

#[derive(Default, Clone, Copy, PartialEq)]
pub(super) enum StepPhase {
    #[default]
    Begin,
    Approach,
    Act,
    Withdraw,
}

pub struct StepContext<'a, 'w, 's> {
    pub action: &'a mut Action,
    /// Whether the goals that were set in an earlier frame have been met.
    pub settled: bool,
    pub puppet: &'a mut Puppet,
    pub headset: &'a mut Headset,
    pub voice: &'a mut Voice,
    pub hearing: &'a Hearing,
    pub rescan: &'a mut Option<Arc<Home>>,
    pub pause: &'a mut Option<Duration>,
    pub commands: &'a mut SourceCommands,
    /// There is one if the script has depth.
    pub true_room: Option<&'a mut TrueRoom>,
    pub sight: &'a Sight<'w, 's>,
    /// The events since the latest `grab` or `wait_for`, each with the item that it is about.
    pub events: &'a [(&'static str, Option<ItemKind>)],
    pub goals: Goals,
}

impl StepContext<'_, '_, '_> {
    pub(super) fn enter(&mut self, phase: StepPhase) -> StepResult {
        (self.action.phase, self.action.frames) = (phase, 0);
        Ok(false)
    }

    pub(super) fn seconds(&self) -> f32 {
        self.action.frames as f32 * STEP
    }

    pub(super) fn has_lasted(&self, seconds: f64) -> bool {
        self.action.frames as f64 >= (seconds * f64::from(STEPS_PER_SECOND)).round()
    }

    pub(super) fn is_acting(&self) -> bool {
        self.action.phase == StepPhase::Act
    }

    pub(super) fn is_withdrawing(&self) -> bool {
        self.action.phase == StepPhase::Withdraw
    }

    pub(super) fn reach(&mut self, side: Side, to: Vec3, closed: bool) {
        self.goals.hands[side] = HandGoal::Reach { to, closed };
    }

    /// `which` counts among those of its kind.
    pub(super) fn find_item(&self, kind: ItemKind, which: usize) -> Result<ItemId, String> {
        let mut all: Vec<ItemId> =
            self.sight.items().map(|(item, _)| item.id).filter(|id| id.kind == kind).collect();
        all.sort_by_key(|id| id.index);
        all.get(which).copied().ok_or(format!("grab: there is no {} number {which}", kind.name()))
    }

    pub(super) fn is_full(&self, side: Side) -> bool {
        self.holds(side).is_some()
    }

    pub(super) fn require_full(&self, side: Side, step: &str) -> Result<(), String> {
        let held = self.holds(side).map(drop);
        held.ok_or(format!("{step}: the {} hand holds nothing", side.name()))
    }

    pub(super) fn require_empty(&self, side: Side, step: &str) -> Result<(), String> {
        let Some(held) = self.holds(side) else { return Ok(()) };
        Err(format!("{step}: the {} hand holds the {held}", side.name()))
    }

    fn holds(&self, side: Side) -> Option<&'static str> {
        let item = self.sight.held_in(side).map(|(item, _)| item.kind.name());
        item.or(self.sight.carried_in(side).map(|_| "dragon"))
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
            self.reach(side, to, closed);
        }
    }

    /// The nearest place from which the player can reach `point` and, if possible, see it.
    pub(super) fn viewpoint_for(&self, point: Vec3) -> Vec3 {
        let (baked_home, feet) = (&self.sight.baked_home, self.puppet.feet);
        let this_side = (feet - point.xz()).normalize_or(Vec2::X);
        let ring = |radius: f32| {
            (0..16).map(move |turn| {
                point.xz() + Vec2::from_angle(turn as f32 * TAU / 16.0).rotate(this_side) * radius
            })
        };
        let here = (feet.distance(point.xz()) < STANCE_M + 0.2).then_some(feet);
        let cost = |&stance: &Vec2| {
            let head = self.puppet.head();
            let head_there = at_height(stance, head.y);
            let hidden =
                !baked_home.solid.is_clear(self.puppet.head_when_reaching(stance, point.y), point);
            let blocked = !baked_home.solid.is_clear(head, head_there);
            let outside = !baked_home.home.contains(head_there);
            stance.distance(feet)
                + 10.0 * f32::from(hidden)
                + 3.0 * f32::from(blocked)
                + 20.0 * f32::from(outside)
        };
        let stances = here.into_iter().chain(ring(STANCE_M)).chain(ring(0.75));
        at_height(least_by(stances, cost).unwrap_or(feet), 0.0)
    }
}
