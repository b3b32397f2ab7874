//! A meeting with another dragon or with the player. The host begins the meeting and tracks its
//! stages. A guest only follows the host's [`MeetingStatus`], so either is released as soon as the
//! other leaves.

mod host;
mod rendezvous;

use bevy::prelude::*;

use self::host::Host;
use crate::{
    base::step::GameRng,
    game::{
        events::Agent,
        item_kinds::ItemKind,
        pet::{
            brain::{
                requests::Requests,
                senses::Senses,
                state::{Answer, Mood, Outcome, Priority, State, Status},
            },
            intent::{Expression, Go, Intent, Thought},
        },
    },
    world::baked_home::{BakedHome, Destination},
};

/// The distance apart at which the two aim to talk.
const TALK_M: f32 = 0.62;
/// The nearest and the farthest apart that a talk can begin. Must contain [`TALK_M`].
const TALKING_RANGE_M: std::ops::Range<f32> = 0.5..0.78;
/// What the host does in each turn of the talk. The guest is one turn ahead, so they alternate.
const TALK: [Expression; 6] = [
    Expression::Chattering,
    Expression::Nodding,
    Expression::Chattering,
    Expression::Laughing,
    Expression::Chattering,
    Expression::Dancing,
];
/// What the talk is about, in turn.
const TOPICS: [Thought; 3] = [Thought::Company, Thought::Item(ItemKind::Ball), Thought::Love];
/// How long each speaker's turn lasts.
const TURN_S: f32 = 1.3;

#[derive(Debug, Clone)]
pub enum AgentInteract {
    Host(Box<Host>),
    Guest { host: usize },
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum MeetingStage {
    /// Up to someone who faces away, and has not noticed.
    Coming,
    Tapping,
    /// The host has the other's attention.
    Hailing,
    Closing,
    /// The host has come its part of the way, and waits for the player to come theirs.
    Waiting,
    /// For this many seconds.
    Talking(f32),
    Parting,
}

/// The host's view of a meeting, from the moment that the host has the guest's attention.
#[derive(Debug, Clone, Copy)]
pub struct MeetingStatus {
    stage: MeetingStage,
    seconds: f32,
    guests_spot: Option<Destination>,
}

impl State for AgentInteract {
    fn bid(senses: &Senses) -> Option<(Priority, Self)> {
        // A host is never bid for: an idle dragon chooses to be one.
        let mut hosts =
            senses.peers().filter(|peer| peer.meeting == Some(Agent::Pet(senses.pet.index)));
        let host = hosts.find(|host| {
            host.meeting_status.is_some_and(|status| status.stage == MeetingStage::Hailing)
        })?;
        Some((Priority::Invited, Self::Guest { host: host.index }))
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Occupied)
    }

    fn enter(&mut self, _: Mood, _: &Senses, _: &mut Requests) {}

    fn act(
        &mut self,
        senses: &Senses,
        requests: &mut Requests,
        rng: &mut GameRng,
    ) -> Option<Outcome> {
        let goes_on = match self {
            Self::Host(host) => host.act(senses, requests, rng),
            Self::Guest { host } => be_guest(*host, senses, requests),
        };
        goes_on.is_none().then_some(Outcome::Finished(Mood::Calm))
    }

    fn exit(&self) -> Mood {
        Mood::Calm
    }

    fn adapt(&mut self, _: &BakedHome) {
        if let Self::Host(host) = self {
            host.forget_places();
        }
    }

    fn status(&self) -> Status {
        Status {
            activity: "meeting",
            item: None,
            company: Some(self.with()),
            is_approachable: false,
            can_be_lifted: true,
            is_worth_watching: false,
            is_hoping: false,
            answers_palm: Answer::IfLookedAt,
        }
    }
}

impl AgentInteract {
    pub fn host(with: Agent, senses: &Senses, requests: &mut Requests, rng: &mut GameRng) -> Self {
        Self::Host(Host::begin(with, senses, requests, rng).into())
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
}

/// Returns nothing once the meeting is over.
fn be_guest(host: usize, senses: &Senses, requests: &mut Requests) -> Option<()> {
    let intent = &mut requests.intent;

    let host =
        senses.peer(host).filter(|host| host.meeting == Some(Agent::Pet(senses.pet.index)))?;
    let (MeetingStatus { stage, seconds, guests_spot }, id) = (host.meeting_status?, host.id);
    (intent.face, intent.look_at, intent.expression) =
        (Some(host.body.xz()), Some(host.face()), expression(stage, seconds + TURN_S));
    match stage {
        MeetingStage::Hailing => intent.expression = Expression::Attentive,
        MeetingStage::Closing => {
            take_place(
                senses,
                guests_spot.map(|spot| Go::to(spot, trot(senses))),
                host.body.xz(),
                intent,
            );
        }
        MeetingStage::Talking(_) => {
            let topic = TOPICS[(id + (seconds / (2.0 * TURN_S)) as usize) % TOPICS.len()];
            intent.thought = (intent.expression == Expression::Chattering).then_some(topic);
            requests.met = Some(id);
        }
        _ => {}
    }
    Some(())
}

/// Sends the dragon to its spot, or backs it off if too near. Returns whether it has arrived.
fn take_place(senses: &Senses, go: Option<Go>, other: Vec2, intent: &mut Intent) -> bool {
    let has_arrived = go.is_none_or(|go| senses.navigator.has_arrived(go));
    intent.go = go;
    intent.back_up = go.is_none()
        && senses.body.xz().distance(other) < TALKING_RANGE_M.start + 0.04
        && senses.body.is_facing(other);
    has_arrived
}

fn expression(stage: MeetingStage, seconds: f32) -> Expression {
    match stage {
        MeetingStage::Hailing => Expression::Chattering,
        MeetingStage::Talking(_) => TALK[(seconds / TURN_S) as usize % TALK.len()],
        MeetingStage::Waiting => Expression::Eager,
        MeetingStage::Parting => Expression::Waving,
        _ => Expression::Attentive,
    }
}

/// Faster than a wandering dragon, so that the host can catch one up.
fn trot(senses: &Senses) -> f32 {
    senses.tuning.movement.walk_m_s.midpoint(senses.tuning.movement.run_m_s)
}
