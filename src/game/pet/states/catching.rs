//! Leaps to meet a lob in the air.

use bevy::prelude::*;
use rand::RngExt;

use super::stance;
use crate::{
    base::{
        geometry::at_height,
        step::{GRAVITY, STEP},
    },
    game::pet::{
        Intent, STOOP_S,
        intent::Go,
        mind::{Mind, SeenItem},
    },
    world::playground::Station,
};

/// Only a ball this high over the floor can be caught, and so taken without the pause.
const LOWEST_M: f32 = 0.56;
const FARTHEST_AHEAD_STEPS: u8 = 110;
/// The time that it takes to leave the ground, and to steady itself.
const GETTING_READY_S: f32 = 0.2;
/// Where the ball meets it, from its feet: so far ahead, and so far up.
const MEETING_M: Vec2 = vec2(0.18, 0.28);
const JAWS_M: f32 = 0.045;

#[derive(Debug, Clone, Copy)]
pub struct Catch {
    station: Station,
    point: Vec3,
    seconds_left: f32,
}

impl Catch {
    /// It tries for some of the throws that it could get under in time.
    pub fn consider(mind: &mut Mind, ball: SeenItem) -> Option<Self> {
        if !mind.rng.random_bool((mind.tuning.fetch.catch_percent / 100.0).into()) {
            return None;
        }
        let (solid, body, movement) = (&mind.playground.solid, mind.body, &mind.tuning.movement);
        let at = |seconds: f32| {
            ball.position + ball.velocity * seconds - Vec3::Y * GRAVITY * seconds * seconds / 2.0
        };
        let meeting = body.scaled(MEETING_M);
        let times = (1..FARTHEST_AHEAD_STEPS).map(|step| f32::from(step) * STEP);
        let flying = times
            .take_while(|&seconds| solid.lets_pass(at(seconds - STEP), at(seconds), 0.05, 0.05));
        let chances = flying.filter_map(|seconds| {
            let point = at(seconds);
            let feet = at_height(point.xz() - body.forward().xz() * meeting.x, point.y - meeting.y);
            let distance = feet.distance(body.position());
            let needed = (3.5 * distance / movement.flight_acceleration_m_s2)
                .sqrt()
                .max(1.4 * distance / movement.fly_m_s);
            let in_time = GETTING_READY_S + needed < seconds;
            let is_high = || mind.playground.room.floor.height_above(point) > LOWEST_M;
            let has_way = || {
                solid.lets_pass(
                    body.middle(),
                    feet + mind.body.physique.middle(),
                    body.physique.flight_radius(),
                    body.physique.flight_radius() / 2.0,
                )
            };
            let station = Station::hover_at(solid, mind.body.physique, feet)
                .filter(|_| in_time && is_high() && has_way())?;
            stance::is_clear_of_player(mind, feet.xz()).then_some(Self {
                station,
                point,
                seconds_left: seconds,
            })
        });
        chances.last()
    }

    /// Returns whether the ball is in its jaws.
    pub fn act(&mut self, mind: &Mind, ball: SeenItem, intent: &mut Intent) -> bool {
        self.seconds_left -= STEP;
        (intent.go, intent.face, intent.hurry) = (Some(Go::to(self.station, 0.0)), None, true);
        intent.mouth_to = (self.seconds_left < STOOP_S + 0.05).then_some(self.point);
        mind.body.mouth().distance(ball.position) < JAWS_M
            && mind.playground.room.floor.height_above(ball.position) > 0.5
    }

    pub fn is_missed(&self) -> bool {
        self.seconds_left < -0.05
    }
}
