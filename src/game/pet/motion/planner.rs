//! Works out where a `Go` leads, and how far the dragon can get towards it on foot.

use super::{
    crowd::Others,
    walking_route::{WalkingRoute, legs},
};
use crate::{
    base::geometry::{Disc, off_storey},
    game::{
        pet::{body::Body, movement::Go},
        prelude::*,
    },
    world::{
        baked_home::FloorSpot,
        nav::{Hop, NavPoint, Route},
    },
};

/// A goal or a player within this distance of where it was has not moved.
pub const UNMOVED_M: f32 = 0.1;
/// The dragon would rather walk than fly if the walk is within this many times the flight...
const DETOUR_FACTOR: f32 = 2.0;
/// ...plus this far.
const DETOUR_M: f32 = 2.5;
/// A goal on another island is flown to from this near. Until then the dragon walks and hops.
const TAKE_OFF_M: f32 = 1.1;
/// A floor that is this far off the storey of a point is on another.
const OTHER_STOREY_M: f32 = 0.3;
/// What each metre from the dragon adds to the cost of a place to land.
const FAR_SIDE_COST: f32 = 0.1;

/// What follows the present walk or flight.
#[derive(Clone, Copy, PartialEq)]
pub enum Then {
    Arrive,
    Hop(Hop),
    /// The rest is planned from where this part ends.
    GoOn,
}

/// What a dragon plans and steers with.
#[derive(Clone, Copy)]
pub struct Planner<'a> {
    pub baked_home: &'a BakedHome,
    pub body: &'a Body,
    pub player: &'a Tracking,
    pub others: Others<'a>,
    pub tuning: &'a MovementTuning,
}

pub fn roundabout(flight: f32) -> f32 {
    DETOUR_FACTOR * flight + DETOUR_M
}

/// As far as the dragon can go on its own island.
pub struct PlannedWalk {
    pub route: Route,
    pub is_cut_short: bool,
    pub then: Then,
    /// Whether it ends at the goal, at a hop, or at a place to take off from.
    pub serves: bool,
}

impl Planner<'_> {
    pub fn destination(self, go: Go) -> Destination {
        let nav = &self.baked_home.nav;
        match go.destination {
            Some(Destination::Perch(feet)) => {
                nav.on_furniture(feet).map_or(Destination::Perch(feet), Destination::Ground)
            }
            Some(destination) => destination,
            None => {
                let on_foot = self.body.floor_island().map(|island| nav.nearest_on(island, go.to));
                let beside = on_foot.filter(|&place| self.is_beside(place, go.to));
                Destination::Ground(beside.unwrap_or_else(|| self.landing_near(go)))
            }
        }
    }

    /// Whether a place is on the storey and in the room of `point`.
    fn is_beside(self, place: NavPoint, point: Vec3) -> bool {
        let home = &self.baked_home.home;
        home.rooms.len() == 1
            || (home.room_index(place.point + self.body.physique.middle())
                == home.room_index(point)
                && off_storey(place.point.y, point) < OTHER_STOREY_M)
    }

    pub fn walk(self, go: Go, destination: Destination) -> PlannedWalk {
        let Self { baked_home: BakedHome { nav, .. }, body, .. } = self;
        let plan =
            |goal| WalkingRoute::plan(nav, body, goal, (self.player, self.others), self.tuning);
        let distance = body.position().distance(destination.point());
        let (mut walk, then, reach) = match destination {
            Destination::Ground(place) if place.island == body.place.island => {
                (plan((place, go.stop_at)), Then::Arrive, None)
            }
            Destination::Ground(place)
                if distance > TAKE_OFF_M
                    && (place.island.is_furniture || body.place.island.is_furniture)
                    && let Some(hop) =
                        nav.first_hop(body.place, place, roundabout(distance), &|hop| {
                            self.is_free(hop.from.point) && self.is_free(hop.to.point)
                        }) =>
            {
                (plan((hop.from, None)), Then::Hop(hop), None)
            }
            _ => {
                let nearest =
                    nav.nearest_on(body.place.island, destination.point() + body.physique.middle());
                let is_run_up = body.xz().distance(destination.xz()) > TAKE_OFF_M
                    && self.is_beside(nearest, destination.point());
                let then = if is_run_up { Then::GoOn } else { Then::Arrive };
                (plan((nearest, go.stop_at)), then, Some(is_run_up))
            }
        };
        // Where any point of a circle will do and this one is taken, the dragon picks another.
        let has_others = |(taken, circle): (Disc, Disc)| {
            taken.centre.distance(circle.centre) + circle.radius
                > taken.radius + body.physique.least_gap()
        };
        if go.destination.is_none()
            && then == Then::Arrive
            && walk.taken_by.zip(go.stop_at).is_some_and(has_others)
        {
            let free = self.landing_near(go);
            if free.island == body.place.island {
                walk = WalkingRoute { taken_by: walk.taken_by, ..plan((free, None)) };
            }
        }
        let falls_short =
            walk.route.points().last().map_or(distance, |end| end.distance(destination.xz()));
        let serves = match reach {
            Some(is_run_up) => is_run_up && falls_short < TAKE_OFF_M - 2.0 * UNMOVED_M,
            None => {
                !walk.is_blocked
                    || falls_short < go.stop_at.map_or(0.0, |disc| disc.radius) + UNMOVED_M
            }
        };
        let then = if serves { then } else { Then::Arrive };
        let is_cut_short = walk.is_blocked || walk.taken_by.is_some();
        PlannedWalk { route: walk.route, is_cut_short, then, serves }
    }

    /// Whether neither the player nor another dragon is where these feet would stand.
    pub fn is_free(self, feet: Vec3) -> bool {
        !legs(self.player, self.body, self.tuning.avoid_player_m + UNMOVED_M / 2.0)
            .contains(feet.xz())
            && self.others.leave_room_at(feet + self.body.physique.middle())
    }

    /// Open floor near the dragon's goal, and short of anything that it should stop at.
    pub fn landing_near(self, go: Go) -> NavPoint {
        let short = go.stop_at.map_or(0.0, |disc| disc.radius);
        let cost = |spot: &&FloorSpot| {
            (spot.point.xz().distance(go.to.xz()) - short).abs()
                + off_storey(spot.point.y, go.to)
                + FAR_SIDE_COST * spot.point.xz().distance(self.body.xz())
                + f32::from(spot.covered)
                + 2.0 * f32::from(!self.is_free(spot.point))
        };
        least_by(&self.baked_home.spots_near(go.to).floor, cost)
            .map_or(self.body.place, |spot| spot.place)
    }
}
