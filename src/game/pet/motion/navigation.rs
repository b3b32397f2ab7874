//! Keeps a fresh route to wherever the dragon wants to go: on foot where that is reasonable, with
//! hops between the floor and the furniture, and else by air.

use super::{
    avoidance::Patience,
    crowd::Crowd,
    flight::Flight,
    headway::Headway,
    planner::{PlannedWalk, Planner, Then, UNMOVED_M, roundabout},
    walking_route::legs,
};
use crate::{
    base::geometry::path_length,
    game::{
        pet::{
            body::{Body, Support},
            identity::Pet,
            movement::{Go, Movement},
            search_inputs::SearchInputs,
        },
        prelude::*,
    },
    world::nav::Route,
};

/// The dragon has arrived when less than this is left of its route.
pub const ARRIVAL_M: f32 = 0.02;
/// A dragon this far from the start of its route takes the new route, even a longer one.
const OFF_COURSE_M: f32 = 0.15;
/// While nothing has moved, a new route may be this much longer and still replace the old one.
const WIDER_BERTH_M: f32 = 0.3;
/// About what climbing and descending add to a flight, which the choice of walking leaves out.
const CLIMBING_M: f32 = 1.0;
/// The dragon jumps when this little is left of the walk to a hop, so that it need not stop first.
const JUMP_FROM_M: f32 = 0.25;
/// A hop or a long walk that has begun is kept to, unless the goal has moved this far.
const SAME_ERRAND_M: f32 = 1.0;
/// A walker this near the player's legs may be held up by them.
const BRUSHING_M: f32 = 0.02;
/// Near the end of its route, a walker is expected to cover what is left in this time.
const STOPPING_S: f32 = 0.5;

#[derive(Component, Default)]
pub struct Navigator {
    /// What is left to walk.
    pub route: Route,
    pub flight: Option<Flight>,
    plan: Option<Plan>,
    replan_in: f32,
    patience: Patience,
    headway: Headway,
    /// A goal to which the flight was found to be no better than the long way round on foot.
    walks_to: Option<Vec3>,
    /// Of the last search for a flight, if that failed.
    no_flight: SearchInputs,
}

/// What a route was planned for.
#[derive(Clone, Copy)]
struct Plan {
    go: Go,
    player: Vec2,
    /// The player or another dragon, who may move at any time, has cut the route short.
    is_cut_short: bool,
    then: Then,
}

impl Navigator {
    /// Whether the dragon has come as near to where it is going as it ever will.
    pub fn has_arrived(&self, go: Go) -> bool {
        self.plan
            .is_some_and(|plan| plan.go.to.distance(go.to) < UNMOVED_M && plan.then == Then::Arrive)
            && self.route.length() < ARRIVAL_M
            && self.flight.is_none()
    }

    pub fn is_under_way(&self) -> bool {
        self.flight.is_some() || self.route.length() > UNMOVED_M
    }

    /// Whether the dragon has just covered another stretch of its route.
    pub fn has_got_nearer(&self) -> bool {
        self.headway.has_gained()
    }

    pub fn is_backing_out(&self) -> bool {
        self.flight.as_ref().is_some_and(|flight| flight.is_backing_out)
    }

    /// What is left of the walk or the flight.
    fn left(&self, body: &Body) -> f32 {
        // Straight to the next corner, so that a swerve round another dragon counts for what it gains.
        let corners = self.route.points().get(1..).unwrap_or_default();
        let walk =
            corners.first().map_or(0.0, |next| next.distance(body.xz())) + path_length(corners);
        let flight = self.flight.as_ref().map(|flight| flight.left_from(body.middle()));
        flight.unwrap_or(walk)
    }

    fn note_headway(&mut self, body: &Body, go: Go, is_waiting: bool) {
        let walk_end = self.route.points().last().copied().unwrap_or(body.xz());
        let end = self.flight.as_ref().map_or(walk_end, |flight| flight.end().xz());
        let is_trying = self.is_under_way() && !is_waiting;
        let beyond = end.distance(go.to.xz()) - go.stop_at.map_or(0.0, |disc| disc.radius);
        self.headway.follow(go.to, self.left(body), beyond.max(0.0), is_trying);
    }

    pub(super) fn touch_down(&mut self) {
        (self.flight, self.replan_in) = (None, 0.0);
    }

    fn replan(&mut self, planner: Planner, go: Go) {
        if self.headway.is_stuck() {
            // This is as near as it will come, which every state has an answer to.
            let plan =
                Plan { go, player: planner.player.feet(), is_cut_short: true, then: Then::Arrive };
            (self.route, self.flight, self.plan) = (default(), None, Some(plan));
            return;
        }
        if self.keeps_flying(planner, go) || self.jumps(planner, go) {
            return;
        }
        let Planner { baked_home, body, player, .. } = planner;
        let destination = planner.destination(go);
        let goal = destination.feet(&baked_home.solid);
        let walk = body.can_walk().then(|| planner.walk(go, destination));
        let is_there = body.position().distance(goal) < ARRIVAL_M
            && (body.support == Support::Air) == matches!(destination, Destination::Hover(_));
        let usable = walk
            .as_ref()
            .filter(|walk| walk.serves && go.walking_speed > 0.0 && !self.patience.has_run_out());
        let beats =
            |flight: f32| usable.is_some_and(|walk| walk.route.length() < roundabout(flight));
        let last_flight = self.flight.take().filter(|flight| !flight.is_astray);
        let is_decided = usable.is_some()
            && self.walks_to.is_some_and(|known| known.distance(goal) < SAME_ERRAND_M);
        if !is_there && !is_decided && !beats(body.xz().distance(goal.xz())) {
            let landing = go
                .destination
                .map_or_else(|| Destination::Ground(planner.landing_near(go)), |_| destination);
            // A wall can make the flight as long as the walk.
            self.flight = self
                .find_flight(planner, landing)
                .filter(|flight| !beats(flight.left_from(body.middle()) - CLIMBING_M));
            // No route starts in the mouth of a nook, so the dragon finishes flying out of it.
            if self.flight.is_none() {
                self.flight = last_flight.filter(|last| is_in_a_nook(baked_home, body, last));
            }
            self.walks_to = (self.flight.is_none() && usable.is_some()).then_some(goal);
        }
        let plan = Plan { go, player: player.feet(), is_cut_short: false, then: Then::Arrive };
        match walk.filter(|_| self.flight.is_none()) {
            Some(PlannedWalk { route, is_cut_short, then, .. }) => {
                self.consider(route, Plan { is_cut_short, then, ..plan }, body.xz())
            }
            None => (self.route, self.plan) = (default(), Some(plan)),
        }
    }

    fn keeps_flying(&mut self, planner: Planner, go: Go) -> bool {
        let (Some(flight), Some(plan)) = (&self.flight, &mut self.plan) else {
            return false;
        };
        let moved = plan.go.to.distance(go.to);
        let keeps = !flight.is_astray
            && if plan.then == Then::GoOn {
                moved < SAME_ERRAND_M && planner.is_free(flight.to.point())
            } else {
                let is_same = match go.destination {
                    Some(destination) => {
                        destination.point().distance(flight.to.point()) < ARRIVAL_M || moved == 0.0
                    }
                    None => moved < UNMOVED_M && planner.is_free(flight.to.point()),
                };
                is_same && plan.player.distance(planner.player.feet()) < UNMOVED_M
            };
        if keeps && plan.then == Then::Arrive && go.destination.is_some() {
            plan.go = go;
        }
        keeps
    }

    /// Takes off for the hop that the walk has led to.
    fn jumps(&mut self, planner: Planner, go: Go) -> bool {
        let Some(plan @ Plan { then: Then::Hop(hop), .. }) = self.plan else {
            return false;
        };
        let is_due = planner.body.can_walk()
            && planner.body.xz().distance(hop.from.xz()) < JUMP_FROM_M
            && plan.go.to.distance(go.to) < SAME_ERRAND_M
            && planner.is_free(hop.to.point);
        self.flight =
            is_due.then(|| self.find_flight(planner, Destination::Ground(hop.to))).flatten();
        if self.flight.is_some() {
            (self.route, self.plan) = (default(), Some(Plan { go, then: Then::GoOn, ..plan }));
        }
        self.flight.is_some()
    }

    fn find_flight(&mut self, planner: Planner, to: Destination) -> Option<Flight> {
        let now = SearchInputs::of([planner.body.base(), to.point()]);
        now.differ_from(&self.no_flight).then_some(())?;
        let flight = Flight::plan(planner, to);
        self.no_flight = if flight.is_none() { now } else { default() };
        flight
    }

    /// While nothing has moved, only a better route replaces this one. Otherwise two ways round
    /// the player can take turns at looking best, and the dragon paces between them.
    fn consider(&mut self, route: Route, plan: Plan, position: Vec2) {
        let still_good = self.plan.is_some_and(|old| {
            let start = self.route.points().first();
            let on_course = start.is_some_and(|start| start.distance(position) < OFF_COURSE_M);
            let same_errand = old.go.to.distance(plan.go.to) < UNMOVED_M
                && old.go.stop_at.is_some() == plan.go.stop_at.is_some()
                && std::mem::discriminant(&old.then) == std::mem::discriminant(&plan.then);
            let is_walking = self.route.length() >= ARRIVAL_M || old.then == Then::Arrive;
            on_course
                && same_errand
                && is_walking
                && !old.is_cut_short
                && old.player.distance(plan.player) < UNMOVED_M
        });
        if !still_good || route.length() <= self.route.length() + WIDER_BERTH_M {
            (self.route, self.plan) = (route, Some(plan));
        }
    }
}

fn is_in_a_nook(BakedHome { solid, air, .. }: &BakedHome, body: &Body, flight: &Flight) -> bool {
    let open_air = air.region_at(solid, flight.end());
    body.support == Support::Air
        && open_air.is_some_and(|region| !air.reaches(solid, region, body.middle()))
}

/// One dragon plans in each step: the one whose route is the oldest.
pub fn plan_route(
    baked_home: Res<BakedHome>,
    player: Res<Tracking>,
    tuning: Res<Tuning>,
    crowd: Res<Crowd>,
    mut pets: Query<(&Pet, &Body, &Movement, &mut Navigator)>,
) {
    let (baked_home, player, tuning) = (&*baked_home, &*player, &tuning.movement);
    let mut due = Vec::new();
    for (pet, body, movement, mut navigator) in &mut pets {
        if navigator.flight.as_ref().is_some_and(|flight| flight.escaping || flight.is_backing_out)
        {
            navigator.headway.follow_escape();
            continue;
        }
        let Some(go) = movement.go else {
            *navigator = default();
            continue;
        };
        navigator.replan_in -= STEP;
        navigator.route.advance_to(body.xz());
        navigator.note_headway(body, go, pet.touch.holds_it_still());
        let others = crowd.around(pet);
        let left = navigator.route.length();
        let ahead = navigator.route.point_at(UNMOVED_M);
        let way = ahead.map_or(Vec2::ZERO, |ahead| (ahead - body.xz()).normalize_or_zero());
        // A route may squeeze between the player and a corner, where a body does not get through.
        let is_at_legs = legs(player, body, tuning.avoid_player_m + BRUSHING_M).contains(body.xz());
        let is_pressed = left > UNMOVED_M
            && (is_at_legs || others.press_on(body.middle(), way))
            && !pet.touch.holds_it_still();
        navigator.patience.update(
            body.xz(),
            way * go.walking_speed.min(left / STOPPING_S),
            is_pressed,
        );
        let is_late = movement.hurry && navigator.flight.is_none();
        if navigator.replan_in < STEP / 2.0 || is_late {
            let planner = Planner { baked_home, body, player, others, tuning };
            due.push(((navigator.replan_in, pet.id), navigator, planner, go));
        }
    }
    let oldest = due.into_iter().min_by(|(a, ..), (b, ..)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    if let Some((_, mut navigator, planner, go)) = oldest {
        navigator.replan_in = tuning.replan_s;
        navigator.replan(planner, go);
        let left = navigator.left(planner.body);
        navigator.headway.take_new_route(left);
    }
}
