//! What a step works with in one frame, and the moves that several steps share.

use std::{f32::consts::TAU, sync::Arc, time::Duration};

use bevy::prelude::*;

use super::{
    headset::Headset,
    puppet::{Goals, HandGoal, Puppet},
};
use crate::{
    base::geometry::{at_height, least_by},
    game::item_kinds::{ItemId, ItemKind},
    input::{Side, SourceCommands},
    platform::{sight::Sight, simulated_depth::TrueRoom},
    world::home::Home,
};

/// How far the player stands from what they handle.
pub(super) const STANCE_M: f32 = 0.5;
/// A walking player starts to reach out at this distance from the target.
pub(super) const REACH_FROM_M: f32 = 1.3;

pub struct StepContext<'a, 'w, 's> {
    pub puppet: &'a mut Puppet,
    pub headset: &'a mut Headset,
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
            .map(|(item, _)| item.kind.name())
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
