//! Wanders and pauses to look about. Between walks it may sleep, beg or go to see someone, and it
//! comes to a palm that is held out.

mod begging;
mod sleeping;
mod visiting;
mod wandering;

use bevy::prelude::*;
use rand::RngExt;

use self::{
    begging::Begging,
    sleeping::Sleeping,
    visiting::Visiting,
    wandering::{Walk, choose_glance},
};
use super::{AgentInteract, Outcome, stance};
use crate::{
    base::step::STEP,
    game::{
        events::Agent,
        pet::{Expression, Intent, Support, Thought, mind::Mind},
    },
};

/// How long it shows how the last thing went, before it idles.
const REACTION_S: f32 = 1.5;
const GLANCE_S: f32 = 1.1;
/// It stays where it is put for this long.
const SET_DOWN_S: f32 = 4.0;
/// It stops for another dragon that comes to see it, once that one is this near.
const HEARING_M: f32 = 1.1;
/// From this bond on, it shows its love.
const FOND: f32 = 0.25;

#[derive(Debug, Clone, Default)]
pub enum Idle {
    #[default]
    Starting,
    /// The player has let go of it.
    Falling,
    Reacting {
        expression: Expression,
        seconds_left: f32,
    },
    Pausing {
        seconds_left: f32,
        glance: Vec3,
    },
    Wandering(Walk),
    Landing(Walk),
    Visiting(Visiting),
    Sleeping(Sleeping),
    Begging(Begging),
}

impl Idle {
    pub fn pleased() -> Self {
        Self::Reacting { expression: Expression::Eager, seconds_left: REACTION_S }
    }

    pub fn dejected() -> Self {
        Self::Reacting { expression: Expression::Dejected, seconds_left: REACTION_S }
    }

    pub fn let_go() -> Self {
        Self::Falling
    }

    pub fn is_pausing(&self) -> bool {
        matches!(self, Self::Pausing { .. })
    }

    pub fn is_visiting(&self) -> bool {
        matches!(self, Self::Visiting(_))
    }

    pub fn is_at_leisure(&self) -> bool {
        matches!(self, Self::Starting | Self::Pausing { .. } | Self::Wandering(_))
    }

    pub fn act(&mut self, mind: &mut Mind, intent: &mut Intent) -> Option<Outcome> {
        self.answer_others(mind);
        let (head, is_awaited) = (mind.player.head.translation, is_awaited(mind));
        let mut outcome = None;
        match self {
            Self::Starting if mind.urges.has_arrived && mind.dragon.bond > FOND => {
                outcome = Some(Outcome::Visits(Agent::Player))
            }
            Self::Starting => *self = Self::pause(mind, 0.0),
            Self::Falling => {
                *self =
                    stance::landing(mind).map_or(Self::Starting, |to| Self::Landing(Walk::to(to)))
            }
            Self::Reacting { expression, seconds_left } => {
                (intent.expression, intent.face, intent.look_at) =
                    (*expression, Some(head.xz()), Some(head));
                intent.thought = (*expression == Expression::Eager && mind.dragon.bond > FOND)
                    .then_some(Thought::Love);
                *seconds_left -= STEP;
                if *seconds_left <= 0.0 {
                    *self = Self::pause(mind, REACTION_S);
                }
            }
            Self::Pausing { .. } if is_awaited => {}
            Self::Pausing { seconds_left, glance } => {
                if *seconds_left % GLANCE_S < STEP {
                    *glance = choose_glance(mind);
                }
                intent.look_at = Some(*glance);
                *seconds_left -= STEP;
                if *seconds_left <= 0.0 {
                    outcome = self.choose_pastime(mind);
                }
            }
            Self::Wandering(walk) => {
                if let Some(still_for) = walk.go(mind, intent) {
                    *self = Self::pause(mind, still_for);
                }
            }
            Self::Landing(walk) => {
                (intent.flutter, intent.face, intent.look_at) = (true, Some(head.xz()), Some(head));
                if walk.go(mind, intent).is_some() {
                    let is_down = mind.body.support != Support::Air;
                    *self = if is_down {
                        Self::Pausing { seconds_left: SET_DOWN_S, glance: head }
                    } else {
                        Self::Starting
                    };
                }
            }
            Self::Visiting(visit) => outcome = visit.act(mind, intent),
            Self::Sleeping(sleep) => outcome = sleep.act(mind, intent),
            Self::Begging(begging) => outcome = begging.act(mind, intent),
        }
        if mind.touch.is_approached() {
            intent.look_at = Some(head);
        }
        outcome
    }

    fn answer_others(&mut self, mind: &mut Mind) {
        if mind.offer.is_some()
            && !self.is_visiting()
            && let Some(visit) = Visiting::begin(mind)
        {
            *self = Self::Visiting(visit);
        } else if matches!(self, Self::Wandering(_)) && is_awaited(mind) {
            *self = Self::pause(mind, 0.0);
        } else if matches!(self, Self::Pausing { .. } | Self::Reacting { .. } | Self::Begging(_))
            && is_in_the_way(mind)
            && let Some(walk) = Walk::anywhere(mind)
        {
            *self = Self::Wandering(walk);
        }
    }

    fn choose_pastime(&mut self, mind: &mut Mind) -> Option<Outcome> {
        if let Some(sleep) = Sleeping::consider(mind) {
            *self = Self::Sleeping(sleep);
        } else if let Some(with) = AgentInteract::consider(mind) {
            return Some(Outcome::Visits(with));
        } else {
            let begging = Begging::consider(mind).map(Self::Begging);
            *self =
                begging.or_else(|| Walk::anywhere(mind).map(Self::Wandering)).unwrap_or_default();
        }
        None
    }

    fn pause(mind: &mut Mind, already_still_for: f32) -> Self {
        if mind.body.support == Support::Air
            && let Some(walk) = Walk::anywhere(mind)
        {
            return Self::Wandering(walk);
        }
        let tuning = &mind.tuning.idle;
        let seconds = mind.rng.random_range(tuning.shortest_pause_s..=tuning.longest_pause_s);
        Self::Pausing {
            seconds_left: seconds - already_still_for,
            glance: mind.player.head.translation,
        }
    }
}

fn is_awaited(mind: &Mind) -> bool {
    mind.body.island().is_some()
        && mind.peers().any(|peer| {
            peer.meeting == Some(Agent::Pet(mind.index))
                && peer.body.xz().distance(mind.body.xz()) < HEARING_M
        })
}

/// Of a dragon that has something to do.
fn is_in_the_way(mind: &Mind) -> bool {
    mind.peers().any(|peer| {
        !peer.is_idle
            && peer.goal.is_some()
            && peer.meeting.is_none()
            && peer.body.middle().distance(mind.body.middle()) < mind.beside(peer).elbow_room()
    })
}
