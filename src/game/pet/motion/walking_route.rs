//! Plans one stretch on foot: round the player, and up to any dragon that stands at its end.

use bevy::prelude::*;

use super::crowd::Others;
use crate::{
    base::{geometry::Disc, tuning::MovementTuning},
    game::pet::body::Body,
    input::Tracking,
    world::nav::{NavMesh, NavPoint, Route},
};

/// Arcs are walked as chords, so a disc is drawn this much wider than the dragon may go.
const CHORD_M: f32 = 0.015;

#[derive(Default)]
pub struct WalkingRoute {
    pub route: Route,
    /// The player bars the way, and the route ends at their feet.
    pub is_blocked: bool,
    /// The dragon that stands at the end, where the route now stops short.
    pub taken_by: Option<Disc>,
}

/// The ground that the player takes up for this dragon. None of it if they are on another storey.
pub fn legs(player: &Tracking, body: &Body, radius: f32) -> Disc {
    let radius = if player.is_level_with(body.position().y) { radius } else { 0.0 };
    Disc { centre: player.feet(), radius }
}

impl WalkingRoute {
    /// With `stop_at`, the route ends early on the edge of that disc.
    pub fn plan(
        nav: &NavMesh,
        body: &Body,
        (goal, stop_at): (NavPoint, Option<Disc>),
        (player, others): (&Tracking, Others),
        tuning: &MovementTuning,
    ) -> Self {
        let berths = [tuning.pass_player_m, tuning.avoid_player_m + CHORD_M]
            .map(|radius| legs(player, body, radius));
        let (mut route, is_blocked) =
            round_player(nav, body.place, goal, stop_at, berths).unwrap_or((default(), true));
        let end = route.points().last().copied();
        let taken_by = others
            .discs(body.middle().y)
            .map(|disc| Disc { radius: disc.radius + CHORD_M, ..disc })
            .find(|disc| end.is_some_and(|end| disc.contains(end)));
        taken_by.into_iter().for_each(|disc| route.stop_before(disc));
        Self { route, is_blocked, taken_by }
    }
}

/// The route, and whether the player blocks it.
fn round_player(
    nav: &NavMesh,
    from: NavPoint,
    goal: NavPoint,
    stop_at: Option<Disc>,
    [wide, tight]: [Disc; 2],
) -> Option<(Route, bool)> {
    let whole = |shun| Some(nav.widen(&nav.route(from, goal, shun)?, from));
    let stopped_short = |mut route: Route| {
        if let Some(disc) = stop_at {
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
    // If stopping short would put the dragon on the player's feet, the route goes round first.
    let past_player = |route: Route| {
        skirted(&stopped_short(route.clone())).or_else(|| skirted(&route).map(stopped_short))
    };

    let shortest = whole(None)?;
    if let Some(route) = past_player(shortest.clone()).or_else(|| past_player(whole(Some(wide))?)) {
        return Some((route, false));
    }
    // The dragon waits at the player's feet.
    let mut route = stopped_short(shortest);
    route.stop_before(tight);
    Some((route, true))
}
