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

#[derive(Component, Default)]
pub struct Navigator {
    /// What is left to walk.
    pub route: Route,
    /// What the route was planned for.
    planned: Option<Go>,
    replan_in: f32,
}

impl Navigator {
    /// Whether the dragon has come as near to `goal` as it is going to.
    pub fn has_arrived(&self, goal: Vec2) -> bool {
        self.planned.is_some_and(|planned| planned.to.distance(goal) < 0.1)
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
            let route = plan(&playground.nav, body.place, go, player.feet(), &tuning.movement)
                .unwrap_or_default();
            *navigator =
                Navigator { route, planned: Some(go), replan_in: tuning.movement.replan_s };
        }
        navigator.route.advance_to(body.place.xz());
    }
}

fn plan(
    nav: &NavMesh,
    from: Place,
    go: Go,
    player: Vec2,
    tuning: &MovementTuning,
) -> Option<Route> {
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
    round_player(shortest.clone()).or_else(|| round_player(whole(Some(wide))?)).or_else(|| {
        // The player blocks every way, so the dragon waits at their feet.
        let mut route = stopped_short(shortest);
        route.stop_before(tight);
        Some(route)
    })
}
