//! Keeps a fresh route to wherever the dragon wants to go: on foot where that is reasonable, and
//! else by air.

use bevy::prelude::*;

use super::{
    crowd::{Crowd, Others},
    flight::Flight,
};
use crate::{
    base::{
        geometry::{Disc, least_by},
        step::STEP,
        tuning::{MovementTuning, Tuning},
    },
    game::pet::{
        body::{Body, Support},
        identity::Pet,
        intent::{Go, Intent},
    },
    input::Tracking,
    world::{
        nav::{NavMesh, Place, Route},
        playground::{FloorSpot, Playground, Station},
    },
};

/// The dragon has arrived when less than this is left of its route.
pub const ARRIVAL_M: f32 = 0.02;
/// A goal, a player or a jammed dragon within this distance of where it was has not moved.
const UNMOVED_M: f32 = 0.1;
/// A dragon this far from the start of its route takes the new route, even a longer one.
const OFF_COURSE_M: f32 = 0.15;
/// While nothing has moved, a new route may be this much longer and still replace the old one.
const WIDER_BERTH_M: f32 = 0.3;
/// The longest walk preferred to flying: (times the direct distance, plus metres).
const ROUNDABOUT: (f32, f32) = (2.0, 2.5);
/// The dragon runs to within this distance of a goal that needs a flight, if its floor allows.
const TAKE_OFF_M: f32 = 1.1;
/// The wait before another search for a flight after one fails, as searches are expensive.
const RETRY_S: f32 = 0.5;
/// A dragon held up by others for this long flies over them.
const JAMMED_S: f32 = 0.8;

#[derive(Component, Default)]
pub struct Navigator {
    /// What is left to walk.
    pub route: Route,
    pub flight: Option<Flight>,
    plan: Option<Plan>,
    replan_in: f32,
    retry_in: f32,
    /// Where the dragon last made progress on a crowded walk, and the seconds since.
    jam: (Vec2, f32),
}

/// What a route was planned for.
#[derive(Clone, Copy)]
struct Plan {
    go: Go,
    player: Vec2,
    blocked: bool,
    /// Another dragon, who may move at any time, has shaped the route.
    crowded: bool,
    /// The walk is only the way to a take-off.
    run_up: bool,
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
                && (old.go.stop_at.is_some(), old.run_up)
                    == (plan.go.stop_at.is_some(), plan.run_up);
            on_course
                && same_errand
                && !(old.blocked || old.crowded || plan.crowded)
                && old.player.distance(plan.player) < UNMOVED_M
        });
        if !still_good || !(plan.blocked || route.length() > self.route.length() + WIDER_BERTH_M) {
            (self.route, self.plan) = (route, Some(plan));
        }
    }

    /// Whether the dragon has come as near to where it is going as it ever will.
    pub fn has_arrived(&self, go: Go) -> bool {
        self.plan.is_some_and(|plan| plan.go.to.distance(go.to) < UNMOVED_M && !plan.run_up)
            && self.route.length() < ARRIVAL_M
            && self.flight.is_none()
    }

    fn replan(
        &mut self,
        playground: &Playground,
        body: &Body,
        go: Go,
        player: &Tracking,
        others: Others,
        tuning: &MovementTuning,
    ) {
        let (nav, solid, feet) = (&playground.nav, &playground.solid, player.feet());
        let station = go.station.unwrap_or_else(|| match body.island() {
            Some(island) => Station::Floor(nav.nearest_on(island, go.to)),
            None => Station::Floor(landing_near(playground, body, go, others)),
        });
        let (goal, distance) = (station.feet(solid), station.xz().distance(body.xz()));
        let on_its_way = self.flight.as_ref().is_some_and(|flight| {
            flight.to.feet(solid).distance(goal) < ARRIVAL_M
                && !flight.is_astray(body.middle())
                && self.plan.is_some_and(|old| old.player.distance(feet) < UNMOVED_M)
        });
        if on_its_way {
            self.plan = self.plan.map(|old| Plan { go, ..old });
            return;
        }
        let mut plan = Plan { go, player: feet, blocked: false, crowded: false, run_up: false };
        let walk = body.island().map(|island| {
            let is_walk = matches!(station, Station::Floor(place) if place.island == island);
            let (mut route, mut blocked) =
                plan_walk(nav, body.place, go, feet, tuning).unwrap_or((default(), true));
            for dragon in others.discs(body.middle().y) {
                plan.crowded |=
                    route.legs_in(Disc { radius: body.physique.elbow_room(), ..dragon }).is_some();
                blocked |= !pass(nav, &mut route, body, dragon);
            }
            let falls_short =
                route.points().last().map_or(distance, |end| end.distance(station.xz()));
            let is_direct = route.length() < ROUNDABOUT.0 * distance + ROUNDABOUT.1;
            plan.blocked = blocked;
            plan.run_up =
                !is_walk && is_direct && distance > TAKE_OFF_M && falls_short < TAKE_OFF_M - 0.2;
            let gets_there =
                !blocked || falls_short < go.stop_at.map_or(0.0, |disc| disc.radius) + UNMOVED_M;
            (route, self.jam.1 < JAMMED_S && (plan.run_up || (is_walk && is_direct && gets_there)))
        });
        let is_there = body.position().distance(goal) < ARRIVAL_M
            && (body.support == Support::Air) == matches!(station, Station::Hover(_));
        let walks = walk.as_ref().is_some_and(|(_, reasonable)| *reasonable);
        self.flight = None;
        if !walks && !is_there && self.retry_in <= 0.0 {
            self.flight = Flight::plan(playground, body, station, player, tuning);
            self.retry_in = if self.flight.is_some() { 0.0 } else { RETRY_S };
        }
        match walk.filter(|_| self.flight.is_none()) {
            Some((route, _)) => self.consider(route, plan, body.xz()),
            None => (self.route, self.plan) = (default(), Some(Plan { run_up: false, ..plan })),
        }
    }
}

pub fn plan_route(
    playground: Res<Playground>,
    player: Res<Tracking>,
    tuning: Res<Tuning>,
    crowd: Res<Crowd>,
    mut pets: Query<(&Pet, &Body, &Intent, &mut Navigator)>,
) {
    for (pet, body, intent, mut navigator) in &mut pets {
        if navigator.flight.as_ref().is_some_and(|flight| flight.escaping) {
            continue;
        }
        let Some(go) = intent.go else {
            *navigator = default();
            continue;
        };
        navigator.replan_in -= STEP;
        navigator.retry_in -= STEP;
        let is_jammed = navigator.plan.is_some_and(|plan| plan.crowded)
            && navigator.route.length() > UNMOVED_M
            && navigator.jam.0.distance(body.xz()) < UNMOVED_M
            && !pet.touch.holds_it_still();
        navigator.jam =
            if is_jammed { (navigator.jam.0, navigator.jam.1 + STEP) } else { (body.xz(), 0.0) };
        if navigator.replan_in < STEP / 2.0 || (intent.hurry && navigator.flight.is_none()) {
            navigator.replan_in = tuning.movement.replan_s;
            navigator.replan(&playground, body, go, &player, crowd.around(pet), &tuning.movement);
        }
        navigator.route.advance_to(body.xz());
    }
}

/// Open floor near the dragon's goal, and short of anything that it should stop at.
fn landing_near(playground: &Playground, body: &Body, go: Go, others: Others) -> Place {
    let short = go.stop_at.map_or(0.0, |disc| disc.radius);
    let cost = |spot: &&FloorSpot| {
        (spot.point.xz().distance(go.to) - short).abs()
            + 0.01 * spot.point.xz().distance(body.place.xz())
            + f32::from(spot.covered)
            + 2.0 * f32::from(!others.leave_room_at(spot.point + body.physique.middle()))
    };
    least_by(&playground.spots.floor, cost).map_or(body.place, |spot| spot.place)
}

/// Bends a route round another dragon, or ends it there. Returns false if that one bars the way.
fn pass(nav: &NavMesh, route: &mut Route, body: &Body, dragon: Disc) -> bool {
    let Some(&end) = route.points().last() else {
        return true;
    };
    let [wide, tight] = [body.physique.elbow_room() - body.physique.least_gap(), 0.015]
        .map(|extra| Disc { radius: dragon.radius + extra, ..dragon });
    let mut berths = [wide, tight].into_iter().filter(|disc| !disc.contains(end));
    if let Some(skirted) = berths.find_map(|disc| nav.skirt(route, body.place, disc)) {
        *route = skirted;
        return true;
    }
    route.stop_before(tight);
    tight.contains(end)
}

/// The route, and whether the player blocks it.
fn plan_walk(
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
    // If stopping short would put the dragon on the player's feet, the route goes round first.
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
