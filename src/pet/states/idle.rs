//! Wanders between random reachable points, pauses to look about, and naps if it is left alone.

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

/// Where its mouth lies while it sleeps, from between its feet.
const PILLOW: Vec3 = vec3(0.0, 0.05, -0.22);

#[derive(Debug, Clone, Default)]
pub struct Idle {
    doing: Doing,
    /// Seconds since it was last played with, or last slept.
    alone_for: f32,
}

#[derive(Debug, Clone, Default)]
enum Doing {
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
    Napping {
        seconds_left: f32,
    },
}

impl Idle {
    pub fn pleased() -> Self {
        Self::reacting(Expression::Eager)
    }

    pub fn dejected() -> Self {
        Self::reacting(Expression::Dejected)
    }

    fn reacting(expression: Expression) -> Self {
        Self { doing: Doing::Reacting { expression, seconds_left: REACTION_S }, alone_for: 0.0 }
    }

    pub fn act(&mut self, mind: &mut Mind, intent: &mut Intent) -> Option<Outcome> {
        let tuning = &mind.tuning.idle;
        self.alone_for += STEP;
        if self.alone_for > tuning.nap_after_s && matches!(self.doing, Doing::Pausing { .. }) {
            let doing = Doing::Napping { seconds_left: tuning.nap_s };
            *self = Self { doing, alone_for: -tuning.nap_s };
        }
        self.doing.act(mind, intent);
        None
    }
}

impl Doing {
    fn act(&mut self, mind: &mut Mind, intent: &mut Intent) {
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
            Self::Napping { seconds_left } => {
                intent.expression = Expression::Asleep;
                intent.mouth_to = Some(mind.body.transform() * PILLOW);
                *seconds_left -= STEP;
                // Being stepped on wakes it.
                if *seconds_left <= 0.0 || mind.body.speed < 0.0 {
                    *self = Self::Starting;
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
