//! Keeps a fresh route to wherever the dragon wants to go, round the furniture and the player.

use bevy::prelude::*;

use super::{Body, Intent, intent::Go};
use crate::{
    game::STEP,
    geometry::Disc,
    nav::{NavMesh, Place, Route},
    player::Tracking,
    playground::Playground,
    tuning::{MovementTuning, Tuning},
};

/// A route shorter than this has been walked.
pub const ARRIVAL_M: f32 = 0.02;
/// A goal or a player within this of where it was has not moved.
const UNMOVED_M: f32 = 0.1;
const OFF_COURSE_M: f32 = 0.15;
/// A route may grow by this much to give the player more room.
const WIDER_BERTH_M: f32 = 0.3;

#[derive(Component, Default)]
pub struct Navigator {
    /// What is left to walk.
    pub route: Route,
    plan: Option<Plan>,
    replan_in: f32,
}

/// What a route was planned for.
#[derive(Clone, Copy)]
struct Plan {
    go: Go,
    player: Vec2,
    blocked: bool,
}

impl Navigator {
    /// While nothing has moved, only a better route replaces this one. Otherwise two ways round
    /// the player can take turns at looking best, and the dragon paces between them.
    fn consider(&mut self, route: Route, plan: Plan, position: Vec2) {
        let still_good = self.plan.is_some_and(|old| {
            let on_course = self
                .route
                .points()
                .first()
                .is_some_and(|start| start.distance(position) < OFF_COURSE_M);
            let same_errand = old.go.to.distance(plan.go.to) < UNMOVED_M
                && old.go.stop_at.is_some() == plan.go.stop_at.is_some();
            on_course && same_errand && !old.blocked && old.player.distance(plan.player) < UNMOVED_M
        });
        if !still_good || !(plan.blocked || route.length() > self.route.length() + WIDER_BERTH_M) {
            (self.route, self.plan) = (route, Some(plan));
        }
    }
    /// Whether the dragon has come as near to `goal` as it is going to.
    pub fn has_arrived(&self, goal: Vec2) -> bool {
        self.plan.is_some_and(|plan| plan.go.to.distance(goal) < UNMOVED_M)
            && self.route.length() < ARRIVAL_M
    }
}

pub fn plan_route(
    playground: Res<Playground>,
    player: Res<Tracking>,
    tuning: Res<Tuning>,
    mut pets: Query<(&Body, &Intent, &mut Navigator)>,
) {
    for (body, intent, mut navigator) in &mut pets {
        let Some(go) = intent.go else {
            *navigator = default();
            continue;
        };
        navigator.replan_in -= STEP;
        if navigator.replan_in < STEP / 2.0 {
            navigator.replan_in = tuning.movement.replan_s;
            let (route, blocked) =
                plan(&playground.nav, body.place, go, player.feet(), &tuning.movement)
                    .unwrap_or((default(), true));
            navigator.consider(route, Plan { go, player: player.feet(), blocked }, body.place.xz());
        }
        navigator.route.advance_to(body.place.xz());
    }
}

/// The route, and whether the player blocks it.
fn plan(
    nav: &NavMesh,
    from: Place,
    go: Go,
    player: Vec2,
    tuning: &MovementTuning,
) -> Option<(Route, bool)> {
    // Arcs are walked as chords, so the tight one is drawn a little wider than the dragon may go.
    let [wide, tight] = [tuning.pass_player_m, tuning.avoid_player_m + 0.015]
        .map(|radius| Disc { centre: player, radius });
    let goal = nav.nearest_on(from.island, go.to);
    let whole = |shun| Some(nav.widen(&nav.route(from, goal, shun)?, from));
    let stopped_short = |mut route: Route| {
        if let Some(disc) = go.stop_at {
            route.stop_at(disc);
        }
        route
    };
    let skirted = |route: &Route| {
        let end = *route.points().last()?;
        [wide, tight]
            .into_iter()
            .filter(|disc| !disc.contains(end))
            .find_map(|disc| nav.skirt(route, from, disc))
    };
    // If stopping short would leave it on the player's feet, it goes round them and then stops.
    let round_player = |route: Route| {
        skirted(&stopped_short(route.clone())).or_else(|| skirted(&route).map(stopped_short))
    };

    let shortest = whole(None)?;
    if let Some(route) = round_player(shortest.clone()).or_else(|| round_player(whole(Some(wide))?))
    {
        return Some((route, false));
    }
    // The dragon waits at the player's feet.
    let mut route = stopped_short(shortest);
    route.stop_before(tight);
    Some((route, true))
}
