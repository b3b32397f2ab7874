//! Leaps to meet a lob in the air.

use bevy::prelude::*;
use rand::RngExt;

use super::stance;
use crate::{
    base::{
        geometry::at_height,
        step::{GRAVITY, GameRng, STEP},
    },
    game::pet::{
        body::STOOP_S,
        brain::senses::{SeenItem, Senses},
        intent::{Go, Intent},
    },
    world::playground::Station,
};

/// The least height above the floor at which a catch is planned. A catch skips the scan's pause.
const LOWEST_M: f32 = 0.56;
/// How many steps ahead the item's flight is predicted.
const FARTHEST_AHEAD_STEPS: u8 = 110;
/// The time allowed for the dragon to take off and steady itself. Too little makes it miss.
const GETTING_READY_S: f32 = 0.2;
/// Where the item meets the dragon: x is the distance ahead of the feet, and y is up.
const MEETING_M: Vec2 = vec2(0.18, 0.28);
/// An item whose centre comes this near the mouth is caught.
const JAWS_M: f32 = 0.045;

#[derive(Debug, Clone, Copy)]
pub struct Catch {
    station: Station,
    point: Vec3,
    seconds_left: f32,
}

impl Catch {
    /// Plans a catch for a random share of the throws that the dragon could reach in time.
    pub fn consider(senses: &Senses, ball: SeenItem, rng: &mut GameRng) -> Option<Self> {
        if !rng.random_bool((senses.tuning.fetch.catch_percent / 100.0).into()) {
            return None;
        }
        let (solid, body, movement) =
            (&senses.playground.solid, senses.body, &senses.tuning.movement);
        let at = |seconds: f32| {
            ball.position + ball.velocity * seconds - Vec3::Y * GRAVITY * seconds * seconds / 2.0
        };
        let meeting = body.scaled(MEETING_M);
        let times = (1..FARTHEST_AHEAD_STEPS).map(|step| f32::from(step) * STEP);
        let flying = times
            .take_while(|&seconds| solid.fits_sphere(at(seconds - STEP), at(seconds), 0.05, 0.05));
        let chances = flying.filter_map(|seconds| {
            let point = at(seconds);
            let feet = at_height(point.xz() - body.forward().xz() * meeting.x, point.y - meeting.y);
            let distance = feet.distance(body.position());
            let needed = (3.5 * distance / movement.flight_acceleration_m_s2)
                .sqrt()
                .max(1.4 * distance / movement.fly_m_s);
            let in_time = GETTING_READY_S + needed < seconds;
            let is_high = || senses.playground.room.floor.height_above(point) > LOWEST_M;
            let has_way = || {
                solid.fits_sphere(
                    body.middle(),
                    feet + senses.body.physique.middle(),
                    body.physique.flight_radius(),
                    body.physique.flight_radius() / 2.0,
                )
            };
            let station = Station::hover_at(solid, senses.body.physique, feet)
                .filter(|_| in_time && is_high() && has_way())?;
            stance::is_clear_of_player(senses, feet.xz()).then_some(Self {
                station,
                point,
                seconds_left: seconds,
            })
        });
        chances.last()
    }

    /// Returns whether the item is in the dragon's jaws.
    pub fn act(&mut self, senses: &Senses, ball: SeenItem, intent: &mut Intent) -> bool {
        self.seconds_left -= STEP;
        (intent.go, intent.face, intent.hurry) = (Some(Go::to(self.station, 0.0)), None, true);
        intent.mouth_to = (self.seconds_left < STOOP_S + 0.05).then_some(self.point);
        senses.body.mouth().distance(ball.position) < JAWS_M
            && senses.playground.room.floor.height_above(ball.position) > 0.5
    }

    pub fn is_missed(&self) -> bool {
        self.seconds_left < -0.05
    }
}
