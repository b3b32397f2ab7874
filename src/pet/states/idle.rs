//! Wanders between random reachable points, and pauses to look about.

use bevy::prelude::*;
use rand::RngExt;

use super::{Outcome, progress::Progress};
use crate::{
    game::STEP,
    geometry::{at_height, heading, least_by},
    pet::{Expression, Intent, intent::Go, mind::Mind},
};

/// How long it shows how the last thing went, before it idles.
const REACTION_S: f32 = 1.5;
const GLANCE_S: f32 = 1.1;
/// It wanders at least this far, and not to within this of the player.
const SHORTEST_WALK_M: f32 = 0.5;
/// It abandons a walk that has been blocked for this long.
const BLOCKED_S: f32 = 1.0;

#[derive(Debug, Clone, Default)]
pub enum Idle {
    #[default]
    Starting,
    Reacting {
        expression: Expression,
        seconds_left: f32,
    },
    Pausing {
        seconds_left: f32,
        glance: Vec3,
    },
    Wandering {
        to: Vec2,
        progress: Progress,
    },
}

impl Idle {
    pub fn pleased() -> Self {
        Self::Reacting { expression: Expression::Eager, seconds_left: REACTION_S }
    }

    pub fn dejected() -> Self {
        Self::Reacting { expression: Expression::Dejected, seconds_left: REACTION_S }
    }

    pub fn act(&mut self, mind: &mut Mind, intent: &mut Intent) -> Option<Outcome> {
        let head = mind.player.head.translation;
        match self {
            Self::Starting => *self = Self::pause(mind, 0.0),
            Self::Reacting { expression, seconds_left } => {
                (intent.expression, intent.face, intent.look_at) =
                    (*expression, Some(head.xz()), Some(head));
                *seconds_left -= STEP;
                if *seconds_left <= 0.0 {
                    *self = Self::pause(mind, REACTION_S);
                }
            }
            Self::Pausing { seconds_left, glance } => {
                if *seconds_left % GLANCE_S < STEP {
                    *glance = choose_glance(mind);
                }
                intent.look_at = Some(*glance);
                *seconds_left -= STEP;
                if *seconds_left <= 0.0 {
                    *self = choose_destination(mind)
                        .map_or(Self::Starting, |to| Self::Wandering { to, progress: default() });
                }
            }
            Self::Wandering { to, progress } => {
                intent.go =
                    Some(Go { to: *to, stop_at: None, speed: mind.tuning.movement.walk_m_s });
                let stalled_for = progress.stalled_for(mind);
                if mind.navigator.has_arrived(*to) || stalled_for > BLOCKED_S {
                    *self = Self::pause(mind, stalled_for);
                }
            }
        }
        if mind.touch.is_approached() {
            intent.look_at = Some(head);
        }
        None
    }

    fn pause(mind: &mut Mind, already_still_for: f32) -> Self {
        let tuning = &mind.tuning.idle;
        let seconds = mind.rng.random_range(tuning.shortest_pause_s..=tuning.longest_pause_s);
        Self::Pausing {
            seconds_left: seconds - already_still_for,
            glance: mind.player.head.translation,
        }
    }
}

fn choose_glance(mind: &mut Mind) -> Vec3 {
    if mind.rng.random_bool(0.4) {
        return mind.player.head.translation;
    }
    let direction = heading(mind.body.yaw + mind.rng.random_range(-1.2..1.2));
    mind.body.position() + at_height(direction, mind.rng.random_range(0.0..0.6))
}

/// The nearer to the player of two random spots, so that it roams the room but keeps company.
fn choose_destination(mind: &mut Mind) -> Option<Vec2> {
    let (place, feet) = (mind.body.place, mind.player.feet());
    let spots = mind
        .playground
        .spots
        .floor
        .iter()
        .filter(|spot| spot.place.island == place.island && !spot.covered);
    let far_enough =
        |point: &Vec2| point.distance(place.xz()).min(point.distance(feet)) > SHORTEST_WALK_M;
    let candidates: Vec<Vec2> = spots.map(|spot| spot.place.xz()).filter(far_enough).collect();
    if candidates.is_empty() {
        return None;
    }
    let picks = [(); 2].map(|()| candidates[mind.rng.random_range(0..candidates.len())]);
    least_by(picks, |point| point.distance(feet))
}
