//! Wanders between random points on the floor and the furniture, and pauses to look about. It
//! comes to a palm that is held out, and naps if it is left alone.

use bevy::prelude::*;
use rand::RngExt;

use super::{Outcome, approach::at_hand, progress::Progress, stance};
use crate::{
    game::STEP,
    geometry::{at_height, heading, least_by},
    pet::{Expression, Intent, Support, intent::Go, mind::Mind},
    playground::Station,
};

/// How long it shows how the last thing went, before it idles.
const REACTION_S: f32 = 1.5;
const GLANCE_S: f32 = 1.1;
/// It wanders at least this far, and not to within this of the player.
const SHORTEST_WALK_M: f32 = 0.5;
/// It abandons a walk that has been blocked for this long.
const BLOCKED_S: f32 = 1.0;

/// It stays by the player for this long after they lower their palm.
const VISIT_S: f32 = 4.0;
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
        to: Station,
        progress: Progress,
    },
    Visiting {
        at: Station,
        seconds_left: f32,
    },
    Napping {
        seconds_left: f32,
    },
}

impl Idle {
    pub fn alone_for(alone_for: f32) -> Self {
        Self { doing: Doing::Starting, alone_for }
    }

    pub fn pausing_alone_for(&self) -> Option<f32> {
        matches!(self.doing, Doing::Pausing { .. }).then_some(self.alone_for)
    }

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
        if mind.offer.is_some()
            && !matches!(self.doing, Doing::Visiting { .. })
            && let Some(at) = at_hand(mind)
        {
            *self = Self { doing: Doing::Visiting { at, seconds_left: VISIT_S }, alone_for: 0.0 };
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
            Self::Visiting { at, seconds_left } => {
                intent.go = Some(Go::to(*at, mind.tuning.movement.run_m_s));
                (intent.expression, intent.face, intent.look_at) =
                    (Expression::Eager, Some(head.xz()), Some(head));
                let wanted = mind.offer.is_some() || mind.touch.is_approached();
                *seconds_left = if wanted { VISIT_S } else { *seconds_left - STEP };
                if *seconds_left <= 0.0 || at.xz().distance(head.xz()) > 1.0 {
                    *self = Self::Starting;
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
                let go = Go::to(*to, mind.tuning.movement.walk_m_s);
                intent.go = Some(go);
                let stalled_for = progress.stalled_for(mind);
                if mind.navigator.has_arrived(go) || stalled_for > BLOCKED_S {
                    *self = Self::pause(mind, stalled_for);
                }
            }
        }
        if mind.touch.is_approached() {
            intent.look_at = Some(head);
        }
    }

    fn pause(mind: &mut Mind, already_still_for: f32) -> Self {
        if mind.body.support == Support::Air
            && let Some(to) = choose_destination(mind)
        {
            return Self::Wandering { to, progress: default() };
        }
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
fn choose_destination(mind: &mut Mind) -> Option<Station> {
    let (here, feet, spots) = (mind.body.xz(), mind.player.feet(), &mind.playground.spots);
    let island = spots.island_near(feet);
    let perching = mind.body.island().is_some()
        && !spots.perches.is_empty()
        && mind.rng.random_bool((mind.tuning.idle.perch_percent / 100.0).into());
    let mut candidates: Vec<Station> = if perching {
        spots.perches.iter().copied().map(Station::Perch).collect()
    } else {
        let open = spots.floor.iter().filter(|spot| spot.place.island == island && !spot.covered);
        open.map(|spot| Station::Floor(spot.place)).collect()
    };
    // From the air it only needs somewhere to come down.
    let shortest = if mind.body.support == Support::Air { 0.0 } else { SHORTEST_WALK_M };
    candidates.retain(|station| {
        station.xz().distance(here) > shortest && station.xz().distance(feet) > SHORTEST_WALK_M
    });
    if candidates.is_empty() {
        return None;
    }
    let picks = [(); 2].map(|()| candidates[mind.rng.random_range(0..candidates.len())]);
    let pick = least_by(picks, |station| station.xz().distance(feet))?;
    if perching { stance::first_in_range(mind, std::iter::once(pick)) } else { Some(pick) }
}
