//! A meeting with another dragon or with the player. The host, who begins it, keeps its stages. A
//! guest only follows the host's [`MeetingStatus`], so either is released as soon as the other leaves.

mod host;
mod rendezvous;

use bevy::prelude::*;
use rand::RngExt;

use self::host::Host;
use super::Outcome;
use crate::{
    base::geometry::least_by,
    game::{
        events::Agent,
        pet::{Expression, Intent, intent::Go, mind::Mind},
    },
    world::playground::Station,
};

/// Of the pauses of a lonely dragon, this share end in a visit.
const ODDS: f64 = 0.5;
/// They aim to talk this far apart, and do so between these distances.
const TALK_M: f32 = 0.62;
const TALKING_RANGE_M: std::ops::Range<f32> = 0.5..0.78;
/// Each speaks for this long at a time.
const TURN_S: f32 = 1.3;

#[derive(Debug, Clone)]
pub enum AgentInteract {
    Host(Box<Host>),
    Guest { host: usize },
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Stage {
    /// Up to someone who faces away, and has not noticed.
    Coming,
    Tapping,
    /// It has their attention.
    Hailing,
    Closing,
    /// It has come its part of the way, and waits for the player to come theirs.
    Waiting,
    /// For this many seconds.
    Talking(f32),
    Parting,
}

/// A meeting as its host has it, from the moment that it has the guest's attention.
#[derive(Debug, Clone, Copy)]
pub struct MeetingStatus {
    stage: Stage,
    seconds: f32,
    guests_spot: Option<Station>,
}

impl AgentInteract {
    /// Whom an idle dragon now goes to see, if anyone.
    pub fn consider(mind: &mut Mind) -> Option<Agent> {
        // Two who stood talking would be in its way.
        if mind.peers().any(|peer| peer.is_at_play) {
            return None;
        }
        let (tuning, dragon, urges) = (&mind.tuning.meeting, &mind.dragon, mind.urges);
        let patience = 1.15 - 0.3 * dragon.personality.sociable;
        let is_sought = |agent| mind.peers().any(|peer| peer.meeting == Some(agent));
        let friends = mind.peers().filter(|peer| {
            urges.without_friend > tuning.friend_after_s * patience
                && peer.is_approachable
                && peer.body.island() == mind.body.island()
                && !is_sought(Agent::Pet(peer.index))
        });
        let friend = least_by(friends, |peer| peer.body.xz().distance(mind.body.xz()))
            .map(|peer| Agent::Pet(peer.index));
        let misses_player =
            urges.without_player > tuning.player_after_s * patience * (1.0 - 0.6 * dragon.bond);
        let player = (misses_player && !is_sought(Agent::Player)).then_some(Agent::Player);
        let wanted = friend.or(player).filter(|_| !is_sought(Agent::Pet(mind.index)))?;
        mind.rng.random_bool(ODDS).then_some(wanted)
    }

    pub fn begin(with: Agent, mind: &mut Mind) -> Self {
        Self::Host(Host::begin(with, mind).into())
    }

    /// Its part in a meeting, if another dragon has just got its attention.
    pub fn invitation(mind: &Mind) -> Option<Self> {
        let mut hosts = mind.peers().filter(|peer| peer.meeting == Some(Agent::Pet(mind.index)));
        hosts
            .find(|host| {
                host.meeting_status
                    .is_some_and(|meeting_status| meeting_status.stage == Stage::Hailing)
            })
            .map(|host| Self::Guest { host: host.index })
    }

    pub fn with(&self) -> Agent {
        match self {
            Self::Host(host) => host.with,
            Self::Guest { host } => Agent::Pet(*host),
        }
    }

    pub fn meeting_status(&self) -> Option<MeetingStatus> {
        match self {
            Self::Host(host) => host.meeting_status(),
            Self::Guest { .. } => None,
        }
    }

    pub fn act(&mut self, mind: &mut Mind, intent: &mut Intent) -> Option<Outcome> {
        let goes_on = match self {
            Self::Host(host) => host.act(mind, intent),
            Self::Guest { host } => be_guest(*host, mind, intent),
        };
        goes_on.is_none().then_some(Outcome::Finished)
    }
}

/// Returns nothing once the meeting is over.
fn be_guest(host: usize, mind: &mut Mind, intent: &mut Intent) -> Option<()> {
    let host = mind.peer(host).filter(|host| host.meeting == Some(Agent::Pet(mind.index)))?;
    let (MeetingStatus { stage, seconds, guests_spot }, id) = (host.meeting_status?, host.id);
    (intent.face, intent.look_at, intent.expression) =
        (Some(host.body.xz()), Some(host.face()), expression(stage, seconds + TURN_S));
    match stage {
        Stage::Hailing => intent.expression = Expression::Attentive,
        Stage::Closing => {
            take_place(
                mind,
                guests_spot.map(|spot| Go::to(spot, trot(mind))),
                host.body.xz(),
                intent,
            );
        }
        Stage::Talking(_) => {
            mind.dragon.acquaintances.insert(id);
        }
        _ => {}
    }
    Some(())
}

/// Goes to its spot, and there backs off if it is too near. Returns whether it has arrived.
fn take_place(mind: &Mind, go: Option<Go>, other: Vec2, intent: &mut Intent) -> bool {
    let has_arrived = go.is_none_or(|go| mind.navigator.has_arrived(go));
    intent.go = go;
    intent.back_up = go.is_none()
        && mind.body.xz().distance(other) < TALKING_RANGE_M.start + 0.04
        && mind.body.is_facing(other);
    has_arrived
}

fn expression(stage: Stage, seconds: f32) -> Expression {
    match stage {
        Stage::Hailing => Expression::Chattering,
        Stage::Talking(_) if seconds % (2.0 * TURN_S) < TURN_S => Expression::Chattering,
        Stage::Waiting => Expression::Eager,
        Stage::Parting => Expression::Waving,
        _ => Expression::Attentive,
    }
}

/// Faster than a wandering dragon, so that it catches one up.
fn trot(mind: &Mind) -> f32 {
    mind.tuning.movement.walk_m_s.midpoint(mind.tuning.movement.run_m_s)
}
