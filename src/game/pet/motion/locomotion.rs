//! Walking and turning, with limited acceleration, on the navmesh and never through anyone.

use super::{
    avoidance::{Course, SWERVE_M},
    crowd::{Crowd, Others},
    navigation::{ARRIVAL_M, Navigator},
    planner::Planner,
    walking_route::legs,
};
use crate::{
    base::geometry::{Disc, approach, turn_between},
    game::{
        pet::{
            body::{Body, Support},
            identity::Pet,
            movement::Movement,
        },
        prelude::*,
    },
    world::nav::{NavMesh, Route},
};

/// The least distance along its route that the dragon steers for. Larger cuts corners.
const LOOK_AHEAD_M: f32 = 0.1;
/// The look-ahead grows by the distance that the dragon covers in this time.
const LOOK_AHEAD_S: f32 = 0.12;
/// The share of its acceleration that the dragon plans to brake with. The rest is a reserve.
const PLANNED_BRAKING: f32 = 0.7;
/// The speed at which the dragon backs up, and may brush the edge of the navmesh.
const SHUFFLE_M_S: f32 = 0.25;
/// A line that cuts no deeper than this into the space round the player only grazes it.
const GRAZING_M: f32 = 0.02;
/// A standing dragon does not turn for a smaller angle than this.
const FACING_RAD: f32 = 0.03;

pub fn walk(
    baked_home: Res<BakedHome>,
    player: Res<Tracking>,
    tuning: Res<Tuning>,
    mut crowd: ResMut<Crowd>,
    mut pets: Query<(&Pet, &mut Body, &Movement, &Navigator)>,
) {
    let (baked_home, player, tuning) = (&*baked_home, &*player, &tuning.movement);
    for (pet, mut body, movement, navigator) in pets.iter_mut().sort_by_key::<&Pet, _>(|pet| pet.id)
    {
        let waiting = pet.touch.holds_it_still();
        let facing = movement
            .face
            .filter(|_| navigator.flight.is_none() && (!waiting || movement.turn_under_hand));
        match body.support {
            Support::Floor | Support::Furniture => {}
            Support::Perch | Support::Hand => {
                let yaw = facing.map(|point| yaw_of(point - body.xz()));
                turn(&mut body, yaw, tuning);
                continue;
            }
            Support::Air => continue,
        }
        let (legs, others) = (legs(player, &body, tuning.avoid_player_m), crowd.around(pet));
        let underfoot = Disc { radius: legs.radius - 0.03, ..legs }.contains(body.place.xz());
        let planner = Planner { baked_home, body: &body, player, others, tuning };
        let (yaw, speed) = match movement.go {
            _ if waiting => (facing.map(|point| yaw_of(point - body.place.xz())), 0.0),
            Some(go) if navigator.route.length() >= ARRIVAL_M => {
                follow(planner, &navigator.route, go.walking_speed)
            }
            _ if underfoot && !movement.stand_fast => {
                (Some(yaw_of(legs.centre - body.place.xz())), -2.0 * SHUFFLE_M_S)
            }
            _ => (
                facing.map(|point| yaw_of(point - body.place.xz())),
                match movement.drift {
                    Some(drift) => drift.dot(body.forward()).clamp(-SHUFFLE_M_S, tuning.run_m_s),
                    None if movement.back_up => -SHUFFLE_M_S,
                    None => 0.0,
                },
            ),
        };
        turn(&mut body, yaw, tuning);
        let planner = Planner { baked_home, body: &body, player, others, tuning };
        let speed = if speed > SHUFFLE_M_S { speed.min(safe_speed(planner, legs)) } else { speed };
        body.speed = approach(body.speed, speed, tuning.acceleration_m_s2 * STEP);
        advance(&baked_home.nav, &mut body, legs, others);
        crowd.moved(pet, &body);
    }
}

/// The yaw and speed that follow a route, slowing for bends and for its end.
fn follow(planner: Planner, route: &Route, top_speed: f32) -> (Option<f32>, f32) {
    let Planner { baked_home: BakedHome { nav, .. }, body, others, tuning, .. } = planner;
    let position = body.place.xz();
    let ahead = route.point_at(LOOK_AHEAD_M + LOOK_AHEAD_S * body.speed.abs());
    let wanted = ahead.and_then(|point| Dir3::new(at_height(point - position, 0.0)).ok());
    let yaw = wanted.zip(route.points().last()).map(|(wanted, &end)| {
        let (from, left) = (body.middle(), route.length());
        let (moving, end) = (body.forward() * body.speed, at_height(end, from.y));
        let is_passable = |way: Vec3| {
            let target = position + way.xz() * SWERVE_M;
            nav.walk_straight(body.place, target).xz().distance(target) < ARRIVAL_M
        };
        let course = Course { from, wanted, moving, end, left, is_flying: false };
        yaw_of(course.steer(others.obstacles(), is_passable).xz())
    });
    let alignment = yaw.map_or(0.0, |yaw| turn_between(body.yaw, yaw).cos().max(0.0).powi(3));
    (yaw, top_speed.min(braking_speed(route.length() - ARRIVAL_M / 2.0, tuning)) * alignment)
}

/// The speed from which the dragon could slow to a shuffle before whatever is ahead or in its turn.
fn safe_speed(planner: Planner, legs: Disc) -> f32 {
    let Planner { baked_home: BakedHome { nav, .. }, body, others, tuning, .. } = planner;
    let range = body.speed.powi(2) / (2.0 * PLANNED_BRAKING * tuning.acceleration_m_s2) + 0.1;
    let position = body.place.xz();
    // A route round the player grazes their legs, which is no reason to brake.
    let legs = Disc { radius: legs.radius - GRAZING_M, ..legs };
    let free_run = |yaw: f32| {
        let end = nav.walk_straight(body.place, position + heading(yaw) * range);
        let mut run = Route::new(vec![position, end.xz()]);
        others.discs(body.middle().y).chain([legs]).for_each(|disc| run.stop_before(disc));
        run.length()
    };
    let run = free_run(body.yaw).min(free_run(body.yaw + body.turn_rate * LOOK_AHEAD_S));
    SHUFFLE_M_S.hypot(braking_speed(run, tuning))
}

fn braking_speed(distance: f32, tuning: &MovementTuning) -> f32 {
    (2.0 * PLANNED_BRAKING * tuning.acceleration_m_s2 * distance.max(0.0)).sqrt()
}

pub(super) fn turn(body: &mut Body, towards: Option<f32>, tuning: &MovementTuning) {
    let acceleration = tuning.turn_acceleration_deg_s2.to_radians();
    let error = towards.map_or(0.0, |yaw| turn_between(body.yaw, yaw));
    let settled = body.speed == 0.0 && error.abs() < FACING_RAD;
    // The last limit eases the end of the turn, which would otherwise overshoot.
    let rate = (acceleration * error.abs())
        .sqrt()
        .min(tuning.turn_deg_s.to_radians())
        .min(14.0 * error.abs());
    // Sideways acceleration has the same limit as braking, so a fast dragon turns wide.
    let rate = rate.min(tuning.acceleration_m_s2 / body.speed.abs());
    let wanted = if settled { 0.0 } else { rate.copysign(error) };
    body.turn_rate = approach(body.turn_rate, wanted, acceleration * STEP);
    body.yaw = turn_between(0.0, body.yaw + body.turn_rate * STEP);
}

fn advance(nav: &NavMesh, body: &mut Body, legs: Disc, others: Others) {
    let position = body.place.xz();
    // Others may come closer than the dragon would. The dragon then only refuses to close in.
    let discs = || {
        // A jump cannot stop on the way down, so it must also be clear of them when it lands.
        let lift = body.lift();
        others
            .discs(body.middle().y)
            .chain(others.discs(body.middle().y - lift).filter(move |_| lift > 0.0))
            .chain([legs])
            .map(|disc| Disc { radius: disc.radius.min(position.distance(disc.centre)), ..disc })
    };
    let wanted = position + heading(body.yaw) * body.speed * STEP;
    let target = discs().fold(wanted, |point, disc| {
        if disc.contains(point) {
            disc.centre + (point - disc.centre).normalize_or(Vec2::X) * disc.radius
        } else {
            point
        }
    });
    // Being put out on a disc's rim must not make the step any longer.
    let next = nav.slide(body.place, position.move_towards(target, body.speed.abs() * STEP));
    if body.speed != 0.0
        && discs().all(|disc| next.xz().distance(disc.centre) >= disc.radius - 1e-4)
    {
        body.place = next;
    }
}

#[cfg(test)]
mod tests {
    use bevy::ecs::system::RunSystemOnce;

    use super::*;
    use crate::{
        game::{items::Chest, pet::motion::update_crowd},
        world::fixtures::floor_with,
    };

    #[test]
    fn a_dragon_at_the_top_of_a_jump_keeps_clear_of_another_that_it_would_land_on() {
        let floor = floor_with(&[], default());
        let pet = |index| Pet { id: index, touch: default(), hold: None };
        let [mut jumper, other] = [0.6, 0.0]
            .map(|z| Body::standing_at(floor.physique, floor.nav.nearest(Vec3::Z * z), 0.0, 0.0));
        while jumper.lift() < 0.13 {
            jumper.spring(&floor, 0.14, true, false, true);
            jumper.fall(&floor, |_, _| true);
        }
        let mut world = World::new();
        world.init_resource::<Crowd>();
        world.init_resource::<Chest>();
        world.spawn_batch([(pet(0), jumper.clone()), (pet(1), other.clone())]);
        world.run_system_once(update_crowd).unwrap();

        let (crowd, no_legs) = (world.resource::<Crowd>(), Disc { centre: Vec2::ONE, radius: 0.0 });
        jumper.speed = 1.0;
        (0..72).for_each(|_| advance(&floor.nav, &mut jumper, no_legs, crowd.around(&pet(0))));
        let gap = jumper.xz().distance(other.xz());
        assert!((gap - floor.physique.least_gap()).abs() < 0.002, "{gap}");
    }
}
