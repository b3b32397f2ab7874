//! Steers a flying dragon along its route, with limited acceleration and never through anything.

use super::{
    avoidance::{Course, Obstacle, SWERVE_M},
    crowd::Crowd,
    flight::{Flight, HULL_M, TOUCHDOWN_M_S},
    locomotion::turn,
    navigation::Navigator,
    planner::Planner,
};
use crate::game::{
    pet::{
        body::{Body, Support},
        identity::Pet,
        movement::{FLUTTER_M_S, Movement},
    },
    prelude::*,
};

/// A flight can end once the dragon is this near the end of the route.
const TOUCHDOWN_M: f32 = 0.004;
/// A drifting dragon stops for what it would reach in this time.
const DRIFT_AHEAD_S: f32 = 0.3;
/// The share of its speed that the dragon keeps in a swerve of a right angle or more.
const SWERVE_SHARE: f32 = 0.5;
/// How fast a hovering dragon backs away from a player who has come too near.
const BACKING_M_S: f32 = 0.5;
/// The dragon faces the point this far along its route beyond the mark.
const FACE_AHEAD_M: f32 = 0.2;
/// The dragon faces along its route only while that point is this far off horizontally.
const FACE_BEYOND_M: f32 = 0.3;
/// With this much of the route left, the dragon turns to face what it has come for.
const ARRIVING_M: f32 = 0.55;

pub fn fly(
    baked_home: Res<BakedHome>,
    player: Res<Tracking>,
    tuning: Res<Tuning>,
    mut crowd: ResMut<Crowd>,
    mut pets: Query<(&Pet, &mut Body, &Movement, &mut Navigator)>,
) {
    let (baked_home, player, tuning) = (&*baked_home, &*player, &tuning.movement);
    let pets = pets.iter_mut().sort_by_key::<&Pet, _>(|pet| pet.id);
    for (pet, mut body, movement, mut navigator) in pets.filter(|pet| pet.1.support == Support::Air)
    {
        let (middle, others) = (body.middle(), crowd.around(pet));
        let escaping = navigator.flight.as_ref().is_some_and(|flight| flight.escaping);
        let waiting = !escaping && !movement.hurry && pet.touch.holds_it_still();
        let (mut wanted, mut yaw) =
            (Vec3::ZERO, movement.face.map(|point| yaw_of(point - middle.xz())));
        if let Some(flight) = navigator.flight.as_mut().filter(|_| !waiting) {
            flight.move_mark(baked_home, &body);
            let left = flight.left_from(middle);
            if left < TOUCHDOWN_M && body.velocity.length() < 2.0 * TOUCHDOWN_M_S {
                body.fly_by(flight.end() - middle);
                body.alight(flight.to);
                navigator.touch_down();
                turn(&mut body, yaw, tuning);
                continue;
            }
            wanted = avoiding(flight, Planner { baked_home, body: &body, player, others, tuning });
            if movement.flutter {
                wanted = wanted.clamp_length_max(FLUTTER_M_S);
            }
            let onwards = (flight.point_at(FACE_AHEAD_M) - middle).xz();
            if onwards.length() > FACE_BEYOND_M && left > ARRIVING_M && !movement.hurry {
                yaw = Some(yaw_of(onwards));
            }
        }
        if let Some(drift) = movement.drift.filter(|_| navigator.flight.is_none()) {
            let (BakedHome { solid, air, .. }, radius) = (baked_home, body.physique.middle().y);
            let ahead = solid.free_position(middle, middle + drift * DRIFT_AHEAD_S, radius);
            let fitting = air.clearance(solid, middle, body.physique.flight_radius()) - 0.002;
            if air.sweeps_clear(solid, middle, ahead, fitting) {
                wanted = ((ahead - middle) / DRIFT_AHEAD_S).clamp_length_max(drift.length());
            }
        }
        turn(&mut body, yaw, tuning);
        let wanted = give_way(wanted, middle, player, tuning);
        let velocity = body.velocity.move_towards(wanted, tuning.flight_acceleration_m_s2 * STEP);
        let mut next = others.slide(middle, middle + velocity * STEP);
        if !escaping {
            let berth =
                navigator.flight.as_ref().map_or(tuning.avoid_player_m, |flight| flight.berth);
            next =
                keep_off_surfaces(baked_home, &body, keep_off_player(middle, next, player, berth));
        }
        body.fly_by(if others.allow(middle, next) { next - middle } else { Vec3::ZERO });
        crowd.moved(pet, &body);
    }
}

/// The velocity that follows the route, turned aside from the other dragons and the player.
fn avoiding(
    flight: &Flight,
    Planner { baked_home, body, player, others, tuning }: Planner,
) -> Vec3 {
    let from = body.middle();
    let Ok((wanted, speed)) = Dir3::new_and_length(flight.velocity(from, tuning)) else {
        return Vec3::ZERO;
    };
    let column = (!flight.escaping && player.is_level_with(from.y)).then_some(Obstacle {
        centre: player.head.translation,
        radius: flight.berth,
        is_column: true,
    });
    let (end, left) = (flight.end(), flight.left_from(from));
    let course = Course { from, wanted, moving: body.velocity, end, left, is_flying: true };
    let is_passable = |way| flight.has_line(baked_home, body, from + way * SWERVE_M);
    let way = course.steer(others.obstacles().chain(column), is_passable);
    way * speed * SWERVE_SHARE.lerp(1.0, way.dot(*wanted).max(0.0))
}

/// Backs away from a player who has come too near.
fn give_way(wanted: Vec3, middle: Vec3, player: &Tracking, tuning: &MovementTuning) -> Vec3 {
    let (away, gap) = (middle.xz() - player.feet()).normalize_and_length();
    let crowded = gap < tuning.avoid_player_m - 0.03 && player.is_level_with(middle.y);
    if crowded && wanted == Vec3::ZERO { at_height(away * BACKING_M_S, 0.0) } else { wanted }
}

fn keep_off_player(from: Vec3, to: Vec3, player: &Tracking, berth: f32) -> Vec3 {
    let allowed = berth.min(from.xz().distance(player.feet()));
    let offset = to.xz() - player.feet();
    if offset.length() >= allowed || !player.is_level_with(to.y) {
        return to;
    }
    at_height(player.feet() + offset.normalize_or(Vec2::X) * allowed, to.y)
}

fn keep_off_surfaces(BakedHome { solid, air, .. }: &BakedHome, body: &Body, to: Vec3) -> Vec3 {
    let (from, hull) = (body.middle(), body.scaled(HULL_M));
    let needed = hull + from.distance(to);
    match air.clearance(solid, from, needed) {
        clearance if clearance >= needed => to,
        clearance => solid.free_position(from, to, hull.min(clearance + 0.002)),
    }
}
