//! Leaps to meet a lob in the air, or races under a glider and leaps at the last moment.

use bevy::prelude::*;
use rand::RngExt;

use super::stance;
use crate::{
    base::{geometry::at_height, random::GameRng, step::STEP},
    game::{
        items::flight_path,
        pet::{
            body::STOOP_S,
            brain::{
                requests::Intent,
                senses::{SeenItem, Senses},
            },
            look::Expression,
            movement::{FLUTTER_M_S, Go},
        },
    },
    world::baked_home::{BakedHome, Destination},
};

/// The least height above the floor at which a catch is planned. A catch skips the scan's pause.
const LOWEST_M: f32 = 0.56;
/// How many steps ahead the item's flight is predicted.
const FARTHEST_AHEAD_STEPS: usize = 200;
/// A dragon that races a glider turns back to face it from this near.
const TURNING_M: f32 = 0.5;
/// The time allowed for the dragon to take off and steady itself. Too little makes it miss.
const GETTING_READY_S: f32 = 0.2;
/// Where the item meets the dragon: x is the distance ahead of the feet, and y is up.
const MEETING_M: Vec2 = vec2(0.18, 0.28);
/// An item whose centre comes this near the mouth is caught.
const JAWS_M: f32 = 0.045;

#[derive(Debug, Clone, Copy)]
pub struct Catch {
    destination: Destination,
    point: Vec3,
    seconds_left: f32,
    /// Whether it flies nose first, and not backwards with its eye on the item.
    races: bool,
    has_leapt: bool,
}

impl Catch {
    /// Plans a catch for every glider, and a random share of the lobs, that the dragon could reach in time.
    pub fn consider(senses: &Senses, ball: SeenItem, rng: &mut GameRng) -> Option<Self> {
        let spec = ball.id.kind.spec();
        let races = spec.glides.is_some();
        if !races && !rng.random_bool((senses.tuning.fetch.catch_percent / 100.0).into()) {
            return None;
        }
        let BakedHome { home, solid, air, .. } = senses.baked_home;
        let body = senses.body;
        let meeting = body.scaled(MEETING_M);
        let mut last = ball.position;
        let path =
            flight_path(spec, ball.position, ball.velocity, ball.spin).take(FARTHEST_AHEAD_STEPS);
        let flying: Vec<Vec3> = path
            .take_while(|&point| {
                air.sweeps_clear(solid, std::mem::replace(&mut last, point), point, 0.05)
            })
            .collect();
        flying.windows(2).enumerate().rev().find_map(|(step, pair)| {
            let (seconds, point) = ((step + 2) as f32 * STEP, pair[1]);
            let facing = (pair[0] - point)
                .xz()
                .try_normalize()
                .filter(|_| races)
                .unwrap_or(body.forward().xz());
            let feet = at_height(point.xz() - facing * meeting.x, point.y - meeting.y);
            if !(seconds_to_fly(senses, feet) < seconds
                && home.room_at(point).floor.height_above(point) > LOWEST_M
                && stance::is_clear_of_player(senses, feet))
            {
                return None;
            }
            let (middle, radius) = (feet + body.physique.middle(), body.physique.flight_radius());
            let destination = Destination::hover_at(solid, body.physique, feet)
                .filter(|_| solid.fits_sphere(body.middle(), middle, radius, radius / 2.0))?;
            Some(Self { destination, point, seconds_left: seconds, races, has_leapt: false })
        })
    }

    /// Returns whether the item is in the dragon's jaws.
    pub fn act(&mut self, senses: &Senses, ball: SeenItem, intent: &mut Intent) -> bool {
        self.seconds_left -= STEP;
        let feet = self.destination.point();
        self.has_leapt |= !self.races
            || !senses.body.is_on_floor()
            || self.seconds_left <= seconds_to_fly(senses, feet);
        if !self.has_leapt {
            let floor = feet.with_y(senses.body.middle().y);
            intent.movement.go = Some(Go::towards(floor, senses.tuning.movement.run_m_s));
            return false;
        }
        intent.look.expression = Expression::Leaping;
        intent.movement.go = Some(Go::fly_to(self.destination));
        intent.movement.face = None;
        intent.movement.hurry = true;
        if self.races {
            // Time to spare is spent on the way, and not in hanging still in the air.
            let to_go = feet.distance(senses.body.position());
            intent.movement.flutter = to_go / FLUTTER_M_S < self.seconds_left;
            let is_near = senses.body.xz().distance(self.destination.xz()) < TURNING_M;
            intent.movement.face = Some(if is_near {
                2.0 * self.point.xz() - self.destination.xz()
            } else {
                self.destination.xz()
            });
        }
        intent.movement.mouth_to = (self.seconds_left < STOOP_S + 0.05).then_some(self.point);
        senses.body.mouth().distance(ball.position) < JAWS_M
            && senses.baked_home.home.room_at(ball.position).floor.height_above(ball.position) > 0.5
    }

    pub fn is_missed(&self) -> bool {
        self.seconds_left < -0.05
    }
}

fn seconds_to_fly(senses: &Senses, feet: Vec3) -> f32 {
    let (distance, movement) = (feet.distance(senses.body.position()), &senses.tuning.movement);
    GETTING_READY_S
        + (3.5 * distance / movement.flight_acceleration_m_s2)
            .sqrt()
            .max(1.4 * distance / movement.fly_m_s)
}
