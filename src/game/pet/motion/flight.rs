//! A route through the air, and how far along it the dragon is.
//!
//! The dragon chases a mark that moves along the route, and only as far as it has a clear line to.
//! What lies behind the mark is forgotten, so cutting a corner always counts as progress.

use super::planner::Planner;
use crate::{
    base::geometry::{path_length, point_along},
    game::{
        pet::body::{Body, Support},
        prelude::*,
    },
};

/// No surface gets nearer to the dragon's middle than this, whatever the steering does.
pub const HULL_M: f32 = 0.1;
/// The most that the dragon climbs before it sets off, and descends from when it lands.
const CLIMB_M: f32 = 0.24;
/// The climb on a short hop is this plus a third of the distance, up to [`CLIMB_M`].
const LEAST_CLIMB_M: f32 = 0.06;
/// The dragon climbs only where there is this much room above the top of the climb.
const OVERHEAD_M: f32 = 0.05;
/// A dragon this near the line up from its goal comes straight down.
const STRAIGHT_DOWN_M: f32 = 0.04;
/// How far ahead of the dragon the mark keeps, where nothing hides it.
const LEAD_M: f32 = 0.4;
/// A mark this near needs no clear line, as the route itself is clear.
const LEAST_LEAD_M: f32 = 0.05;
/// What a route adds to the distance that is kept from the player, where there is room.
const WIDE_BERTH_M: f32 = 0.1;
/// What is taken off that distance where the only way is past them.
const SQUEEZE_M: f32 = 0.09;
/// The share of its acceleration that the dragon plans to brake with. Near 1, it overshoots.
const PLANNED_BRAKING: f32 = 0.55;
/// The speed that the dragon slows to at the end of the route. It can land at up to twice this.
pub const TOUCHDOWN_M_S: f32 = 0.2;
/// The speed allowed above [`TOUCHDOWN_M_S`] for each metre left. Too high overshoots.
const FLARE_PER_S: f32 = 9.0;
/// A bend is measured to the point this far along the route beyond the mark.
const BEND_AHEAD_M: f32 = 0.35;
/// The share of its speed that the dragon keeps in a bend of a right angle or more.
const BEND_SHARE: f32 = 0.3;
/// The share of its speed that the dragon keeps when the mark has no lead.
const BLIND_SHARE: f32 = 0.3;
/// Each metre of the mark's lead adds this share of speed to [`BLIND_SHARE`].
const SHARE_PER_SEEN_M: f32 = 2.0;

#[derive(Debug, Clone)]
pub struct Flight {
    pub to: Destination,
    /// The rest of the route for the dragon's middle, from the mark.
    pub points: Vec<Vec3>,
    /// How near the dragon may come to the player.
    pub berth: f32,
    /// False where there is no room overhead, so that a leap at take-off would wedge the dragon.
    pub begins_with_a_climb: bool,
    /// The dragon has been pushed to where it has no clear line to the mark.
    pub is_astray: bool,
    /// The dragon is getting out of something that encloses it, such as a new scan's furniture.
    pub escaping: bool,
    /// The dragon is leaving a nook by the way it came, whatever it has been told to do.
    pub is_backing_out: bool,
}

impl Flight {
    pub(super) fn plan(planner: Planner, to: Destination) -> Option<Self> {
        let Planner { baked_home, body, player, tuning, .. } = planner;
        let BakedHome { solid, air, .. } = baked_home;
        let (start, end) = (body.middle(), to.feet(solid) + body.physique.middle());
        let climb = CLIMB_M.min(LEAST_CLIMB_M + start.xz().distance(end.xz()) / 3.0);
        let above = |point: Vec3, grounded: bool| {
            let high = point + Vec3::Y * climb;
            let radius = body.physique.flight_radius();
            // In a nook there may be room overhead, and yet no way on from there.
            let climbs = grounded
                && air.sweeps_clear(solid, point, high + Vec3::Y * OVERHEAD_M, radius)
                && air.region_at(solid, high).is_some();
            if climbs { high } else { point }
        };
        let is_overhead = start.y >= end.y && start.xz().distance(end.xz()) < STRAIGHT_DOWN_M;
        let (first, last) = (
            above(start, body.support != Support::Air),
            above(end, !is_overhead && !matches!(to, Destination::Hover(_))),
        );
        let route =
            air.route(solid, first, last, player.column(tuning.avoid_player_m + WIDE_BERTH_M))?;
        let mut points = [vec![start], route, vec![end]].concat();
        points.dedup();
        let column = player.column(tuning.avoid_player_m);
        let least = column.distance(start).min(0.0) - 0.02;
        let squeezes = points.windows(2).any(|leg| column.distance_to_line(leg[0], leg[1]) < least);
        let berth = column.radius - if squeezes { SQUEEZE_M } else { 0.0 };
        let begins_with_a_climb = first != start;
        Some(Self {
            to,
            points,
            berth,
            begins_with_a_climb,
            is_astray: false,
            escaping: false,
            is_backing_out: false,
        })
    }

    pub fn escape(body: &Body, to: Vec3) -> Self {
        Self {
            to: Destination::Hover(to - body.physique.middle()),
            points: vec![to],
            berth: 0.0,
            begins_with_a_climb: false,
            is_astray: false,
            escaping: true,
            is_backing_out: false,
        }
    }

    /// `trail` leads from where the dragon is, and is not empty.
    pub fn back_out(body: &Body, trail: Vec<Vec3>) -> Self {
        let straight = Self::escape(body, trail[trail.len() - 1]);
        Self { points: trail, escaping: false, is_backing_out: true, ..straight }
    }

    pub fn end(&self) -> Vec3 {
        self.points[self.points.len() - 1]
    }

    /// The distance that a dragon at `middle` has still to fly.
    pub fn left_from(&self, middle: Vec3) -> f32 {
        middle.distance(self.points[0]) + path_length(&self.points)
    }

    /// The point at this distance beyond the mark.
    pub fn point_at(&self, distance: f32) -> Vec3 {
        point_along(&self.points, distance).unwrap_or(self.end())
    }

    /// Whether the dragon can fly straight to `point`. The sphere is never smaller than the hull,
    /// or the dragon would steer into a gap that then stops it.
    pub fn has_line(&self, baked_home: &BakedHome, body: &Body, point: Vec3) -> bool {
        let BakedHome { solid, air, .. } = baked_home;
        let (middle, radius) = (body.middle(), body.physique.flight_radius());
        // The dragon may be touching a surface, and must still be able to leave it.
        let fitting = || air.clearance(solid, middle, radius) - 0.002;
        self.escaping || air.sweeps_clear(solid, middle, point, fitting())
    }

    pub fn move_mark(&mut self, baked_home: &BakedHome, body: &Body) {
        let lead = body.middle().distance(self.points[0]);
        let gains = [1.0, 0.5, 0.2].map(|share| share * (LEAD_M - lead));
        let mut gains = gains.into_iter().filter(|_| lead < LEAD_M && self.points.len() > 1);
        let seen = gains.find(|&gain| self.has_line(baked_home, body, self.point_at(gain)));
        self.is_astray = seen.is_none()
            && lead > 2.0 * LEAST_LEAD_M
            && !self.has_line(baked_home, body, self.points[0]);
        let mut gain = seen.unwrap_or(LEAST_LEAD_M - lead).max(0.0);
        while self.points.len() > 1 && gain >= self.points[0].distance(self.points[1]) {
            gain -= self.points.remove(0).distance(self.points[0]);
        }
        self.points[0] = self.point_at(gain);
    }

    /// The velocity that follows the route, slowing for bends and for its end.
    pub fn velocity(&self, middle: Vec3, tuning: &MovementTuning) -> Vec3 {
        let (direction, lead) = (self.points[0] - middle).normalize_and_length();
        let beyond = (self.point_at(BEND_AHEAD_M) - self.points[0]).normalize_or(direction);
        let seen = if self.points.len() == 1 { 1.0 } else { BLIND_SHARE + SHARE_PER_SEEN_M * lead };
        let for_bend = tuning.fly_m_s
            * (BEND_SHARE + (1.0 - BEND_SHARE) * direction.dot(beyond).max(0.0))
            * seen.min(1.0);
        let left = self.left_from(middle);
        let braking = (2.0 * PLANNED_BRAKING * tuning.flight_acceleration_m_s2 * left).sqrt();
        direction * for_bend.min(braking).min(TOUCHDOWN_M_S + FLARE_PER_S * left)
    }
}
