//! Flying: planning a route through the air, and steering along it with limited acceleration.

use bevy::prelude::*;

use super::{crowd::Crowd, locomotion::turn, navigation::Navigator};
use crate::{
    base::{
        geometry::{Capsule, at_height, path_length, point_along, yaw_of},
        step::STEP,
        tuning::{MovementTuning, Tuning},
    },
    game::pet::{
        body::{Body, Support},
        identity::Pet,
        intent::Intent,
    },
    input::Tracking,
    world::{
        playground::{Playground, Station},
        room::Solid,
    },
};

/// The most that the dragon climbs before it sets off, and descends from when it lands.
const CLIMB_M: f32 = 0.24;
/// Distances along the route to steer for, farthest first. The first with a clear line is used.
const LOOK_AHEAD_M: [f32; 4] = [0.4, 0.25, 0.12, 0.05];
/// After this long without gaining [`FINE_M`], the dragon is stalled and starts to creep.
const STALLED_S: f32 = 0.6;
/// The least gain along the route that counts as progress. Also the look-ahead while creeping.
const FINE_M: f32 = 0.04;
/// How long a stalled dragon creeps along the exact route before it cuts corners again.
const CREEPING_S: f32 = 1.0;
/// The dragon's speed while creeping.
const CREEPING_M_S: f32 = 0.35;
/// The share of its acceleration that the dragon plans to brake with. Near 1, it overshoots.
const PLANNED_BRAKING: f32 = 0.55;
/// The dragon's top speed while fluttering, as when it lands on a palm.
const FLUTTER_M_S: f32 = 0.65;
/// A flight can end once the dragon is this near the end of the route.
const TOUCHDOWN_M: f32 = 0.004;
/// The speed that the dragon slows to at the end of the route. It can land at up to twice this.
const TOUCHDOWN_M_S: f32 = 0.2;
/// The speed allowed above [`TOUCHDOWN_M_S`] for each metre left. Too high overshoots.
const FLARE_PER_S: f32 = 9.0;
/// No surface gets nearer to the dragon's middle than this, whatever the steering does.
const HULL_M: f32 = 0.1;
/// The free space that a swerve round another dragon needs: x is its length, and y its radius.
const SWERVE_ROOM_M: Vec2 = vec2(0.2, 0.125);
/// Margins added to the distance kept from the player, tried in order. The last squeezes by.
const BERTHS_M: [f32; 3] = [0.1, 0.0, -0.09];
/// The climb on a short hop is this plus a third of the distance, up to [`CLIMB_M`].
const LEAST_CLIMB_M: f32 = 0.06;
/// The dragon climbs only where there is this much room above the top of the climb.
const OVERHEAD_M: f32 = 0.05;
/// How far below the player's head the capsule that routes avoid extends.
const PLAYER_HEIGHT_M: f32 = 3.0;
/// A dragon this far above the player's head may fly over them.
const OVER_PLAYER_M: f32 = 0.3;
/// How fast a hovering dragon backs away from a player who has come too near.
const BACKING_M_S: f32 = 0.5;
/// A bend is measured to the point this far along the route beyond the steering target.
const BEND_AHEAD_M: f32 = 0.35;
/// The share of its speed that the dragon keeps in a bend of a right angle or more.
const BEND_SHARE: f32 = 0.3;
/// The share of its speed that the dragon keeps with no clear line to any look-ahead point.
const BLIND_SHARE: f32 = 0.3;
/// Each metre of clear look-ahead adds this share of speed to [`BLIND_SHARE`].
const SHARE_PER_SEEN_M: f32 = 2.0;
/// The dragon faces the point this far along its route.
const FACE_AHEAD_M: f32 = 0.6;
/// The dragon faces along its route only while that point is this far off horizontally.
const FACE_BEYOND_M: f32 = 0.3;
/// With this much of the route left, the dragon turns to face what it has come for.
const ARRIVING_M: f32 = 0.55;

#[derive(Debug, Clone)]
pub struct Flight {
    pub to: Station,
    /// The rest of the route for the dragon's middle. The first point is on the current leg.
    pub points: Vec<Vec3>,
    /// Of the dragon's collision sphere in flight.
    radius: f32,
    /// How near the dragon may come to the player.
    berth: f32,
    /// The least that has been left of the route, and for how long that has not shrunk.
    least_left: f32,
    stalled_for: f32,
    /// The dragon is getting out of something that encloses it, such as a new scan's furniture.
    pub escaping: bool,
}

impl Flight {
    pub fn plan(
        playground: &Playground,
        body: &Body,
        to: Station,
        player: &Tracking,
        tuning: &MovementTuning,
    ) -> Option<Self> {
        let (solid, radius) = (&playground.solid, body.physique.flight_radius());
        let (start, end) = (body.middle(), to.feet(solid) + body.physique.middle());
        let climb = CLIMB_M.min(LEAST_CLIMB_M + start.xz().distance(end.xz()) / 3.0);
        let above = |point: Vec3, grounded: bool| {
            let high = point + Vec3::Y * climb;
            if grounded && solid.fits_sphere(point, high + Vec3::Y * OVERHEAD_M, radius, 0.0) {
                high
            } else {
                point
            }
        };
        let is_overhead = start.y >= end.y && start.xz().distance(end.xz()) < FINE_M;
        let (first, last) = (
            above(start, body.support != Support::Air),
            above(end, !is_overhead && !matches!(to, Station::Hover(_))),
        );
        let head = player.head.translation;
        BERTHS_M.into_iter().find_map(|extra| {
            let shun = Capsule {
                start: head,
                end: head - Vec3::Y * PLAYER_HEIGHT_M,
                radius: tuning.avoid_player_m + extra,
            };
            // In a nook, the way out may not be from overhead.
            let low =
                || (first != start).then(|| playground.air.route(solid, start, last, shun))?;
            let mut points = [
                vec![start],
                playground.air.route(solid, first, last, shun).or_else(low)?,
                vec![end],
            ]
            .concat();
            points.dedup();
            Some(Self {
                to,
                points,
                radius,
                berth: shun.radius.min(tuning.avoid_player_m),
                least_left: f32::MAX,
                stalled_for: 0.0,
                escaping: false,
            })
        })
    }

    pub fn escape(body: &Body, to: Vec3) -> Self {
        Self {
            to: Station::Hover(to - body.physique.middle()),
            points: vec![body.middle(), to],
            radius: body.physique.flight_radius(),
            berth: 0.0,
            least_left: f32::MAX,
            stalled_for: 0.0,
            escaping: true,
        }
    }

    pub fn length(&self) -> f32 {
        path_length(&self.points)
    }

    fn end(&self) -> Vec3 {
        self.points[self.points.len() - 1]
    }

    fn point_at(&self, distance: f32) -> Vec3 {
        point_along(&self.points, distance).unwrap_or(self.end())
    }

    fn advance_to(&mut self, solid: &Solid, middle: Vec3) {
        // Once the dragon steers straight for the end, the corners that it has cut no longer count.
        if self.length() <= LOOK_AHEAD_M[0]
            && solid.fits_sphere(middle, self.end(), self.radius, 0.0)
        {
            self.points = vec![middle, self.end()];
        }
        let nearest =
            |leg: &[Vec3]| Capsule { start: leg[0], end: leg[1], radius: 0.0 }.core_near(middle);
        while self.points.len() > 2
            && nearest(&self.points[1..]).distance(middle)
                <= nearest(&self.points).distance(middle) + 1e-3
        {
            self.points.remove(0);
        }
        if self.points.len() > 1 {
            self.points[0] = nearest(&self.points);
        }
        if self.length() < self.least_left - FINE_M && !self.is_creeping() {
            (self.least_left, self.stalled_for) = (self.length(), 0.0);
        }
        self.stalled_for += STEP;
        if self.stalled_for > STALLED_S + CREEPING_S {
            self.stalled_for = 0.0;
        }
    }

    /// Whether the dragon has been pushed off its route, and is not getting back.
    pub fn is_astray(&self, middle: Vec3) -> bool {
        self.is_creeping() && middle.distance(self.points[0]) > 2.0 * FINE_M
    }

    /// Where cutting corners makes no progress, the dragon slowly follows the exact route.
    fn is_creeping(&self) -> bool {
        self.stalled_for > STALLED_S
    }

    /// The velocity that follows the route, slowing for bends and for its end.
    fn heading(&self, solid: &Solid, middle: Vec3, tuning: &MovementTuning) -> Vec3 {
        if self.is_creeping() && self.length() > 2.0 * FINE_M {
            return (self.point_at(FINE_M) - middle).normalize_or_zero() * CREEPING_M_S;
        }
        let mut ahead =
            LOOK_AHEAD_M.into_iter().map(|distance| (distance, self.point_at(distance)));
        let in_view = ahead.find(|&(_, point)| {
            self.escaping || solid.fits_sphere(middle, point, self.radius, 0.0)
        });
        let (sight, point) = in_view.unwrap_or((0.0, self.points[0]));
        let direction = (point - middle).normalize_or_zero();
        let beyond = (self.point_at(sight + BEND_AHEAD_M) - point).normalize_or(direction);
        let for_bend = tuning.fly_m_s
            * (BEND_SHARE + (1.0 - BEND_SHARE) * direction.dot(beyond).max(0.0))
            * (BLIND_SHARE + SHARE_PER_SEEN_M * sight).min(1.0);
        let left = self.length().max(middle.distance(self.end()));
        let braking = (2.0 * PLANNED_BRAKING * tuning.flight_acceleration_m_s2 * left).sqrt();
        direction * for_bend.min(braking).min(TOUCHDOWN_M_S + FLARE_PER_S * left)
    }
}

pub fn fly(
    playground: Res<Playground>,
    player: Res<Tracking>,
    tuning: Res<Tuning>,
    mut crowd: ResMut<Crowd>,
    mut pets: Query<(&Pet, &mut Body, &Intent, &mut Navigator)>,
) {
    let (solid, tuning) = (&playground.solid, &tuning.movement);
    for (pet, mut body, intent, mut navigator) in pets
        .iter_mut()
        .sort_by_key::<&Pet, _>(|pet| pet.index)
        .filter(|pet| pet.1.support == Support::Air)
    {
        let (middle, others) = (body.middle(), crowd.around(pet));
        let escaping = navigator.flight.as_ref().is_some_and(|flight| flight.escaping);
        let waiting = !escaping && !intent.hurry && pet.touch.holds_it_still();
        let (mut wanted, mut yaw) =
            (Vec3::ZERO, intent.face.map(|point| yaw_of(point - middle.xz())));
        if let Some(flight) = navigator.flight.as_mut().filter(|_| !waiting) {
            flight.advance_to(solid, middle);
            let left = middle.distance(flight.end()).max(flight.length());
            if left < TOUCHDOWN_M && body.velocity.length() < 2.0 * TOUCHDOWN_M_S {
                body.fly_by(flight.end() - middle);
                body.alight(flight.to);
                navigator.flight = None;
                turn(&mut body, yaw, tuning);
                continue;
            }
            wanted = flight.heading(solid, middle, tuning);
            let aside = others.swerve(middle, wanted, left);
            // A swerve in a tight place could wedge the dragon, so there it is a last resort.
            let has_room = || {
                solid.fits_sphere(
                    middle,
                    middle + aside.normalize_or_zero() * SWERVE_ROOM_M.x,
                    body.scaled(SWERVE_ROOM_M.y),
                    body.scaled(SWERVE_ROOM_M.y),
                )
            };
            if aside.distance(wanted) > 1e-3 && (flight.is_creeping() || has_room()) {
                wanted = aside;
            }
            if intent.flutter {
                wanted = wanted.clamp_length_max(FLUTTER_M_S);
            }
            let onwards = (flight.point_at(FACE_AHEAD_M) - middle).xz();
            if onwards.length() > FACE_BEYOND_M && flight.length() > ARRIVING_M && !intent.hurry {
                yaw = Some(yaw_of(onwards));
            }
        }
        turn(&mut body, yaw, tuning);
        let velocity = body.velocity.move_towards(
            give_way(wanted, middle, &player, tuning),
            tuning.flight_acceleration_m_s2 * STEP,
        );
        let mut next = middle + velocity * STEP;
        if !escaping {
            next = keep_off_player(
                middle,
                others.slide(middle, next),
                &player,
                navigator.flight.as_ref().map_or(tuning.avoid_player_m, |flight| flight.berth),
            );
            let hull = body.scaled(HULL_M);
            next =
                solid.free_position(middle, next, hull.min(solid.clearance(middle, hull) + 0.002));
        }
        let is_free = escaping || others.allow(middle, next);
        body.fly_by(if is_free { next - middle } else { Vec3::ZERO });
        crowd.moved(pet, &body);
    }
}

/// Backs away from a player who has come too near.
fn give_way(wanted: Vec3, middle: Vec3, player: &Tracking, tuning: &MovementTuning) -> Vec3 {
    let (away, gap) = (middle.xz() - player.feet()).normalize_and_length();
    let crowded =
        gap < tuning.avoid_player_m - 0.03 && middle.y < player.head.translation.y + OVER_PLAYER_M;
    if crowded && wanted == Vec3::ZERO { at_height(away * BACKING_M_S, 0.0) } else { wanted }
}

fn keep_off_player(from: Vec3, to: Vec3, player: &Tracking, berth: f32) -> Vec3 {
    let allowed = berth.min(from.xz().distance(player.feet()));
    let offset = to.xz() - player.feet();
    if offset.length() >= allowed || to.y > player.head.translation.y + OVER_PLAYER_M {
        return to;
    }
    at_height(player.feet() + offset.normalize_or(Vec2::X) * allowed, to.y)
}
