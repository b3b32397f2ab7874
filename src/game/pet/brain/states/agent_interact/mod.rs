//! A meeting with another dragon or with the player. The host begins the meeting and tracks its
//! stages. A guest only follows the host's [`MeetingStatus`], so either is released as soon as the
//! other leaves.

mod host;
mod rendezvous;

use self::host::Host;
use crate::game::{
    item_kinds::ItemKind,
    pet::brain::{
        pastimes::romping,
        prelude::*,
        social::{MeetingStage, MeetingStatus},
    },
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

/// For a guest. A host begins by [`Next::Visits`].
pub const BID: Bid = Bid {
    state: PetState::AgentInteract,
    priority: Priority::Pastime,
    begin: |senses, _| {
        let is_hailing = |peer: &&Peer| {
            peer.meets() == Some(Agent::Pet(senses.pet.id))
                && peer.social.meeting.is_some_and(|meeting| meeting.stage == MeetingStage::Hailing)
        };
        Some(Box::new(AgentInteract::Guest { host: senses.peers().find(is_hailing)?.id }))
    },
};

#[derive(Debug, Clone)]
pub enum AgentInteract {
    Host(Box<Host>),
    Guest { host: DragonId },
}

impl Activity for AgentInteract {
    fn name(&self) -> &'static str {
        "meeting"
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Busy)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, rng: &mut GameRng) -> Option<Next> {
        let goes_on = match self {
            Self::Host(host) => host.act(senses, requests, rng),
            Self::Guest { host } => be_guest(*host, senses, requests),
        };
        goes_on.is_none().then(|| match self {
            Self::Host(host) if let Some(friend) = host.has_talked_with() => {
                romping::welcome_chase(friend, senses, requests).unwrap_or(Next::DONE)
            }
            _ => Next::DONE,
        })
    }

    fn adapt(&mut self, _: &BakedHome) {
        if let Self::Host(host) = self {
            host.forget_places();
        }
    }

    fn report(&self, status: &mut PetStatus) {
        status.company = Some(match self {
            Self::Host(host) => host.with,
            Self::Guest { host } => Agent::Pet(*host),
        });
    }
}

impl AgentInteract {
    pub fn host(with: Agent, senses: &Senses, requests: &mut Requests, rng: &mut GameRng) -> Self {
        Self::Host(Host::begin(with, senses, requests, rng).into())
    }
}

/// Returns nothing once the meeting is over.
fn be_guest(host: DragonId, senses: &Senses, requests: &mut Requests) -> Option<()> {
    let intent = &mut requests.intent;

    let host = senses.peer(host).filter(|host| host.meets() == Some(Agent::Pet(senses.pet.id)))?;
    let (MeetingStatus { stage, seconds, guests_spot }, id) = (host.social.meeting?, host.id);
    intent.movement.face = Some(host.body.xz());
    intent.look.gaze = Some(host.face());
    intent.look.expression = expression(stage, seconds + TURN_S);
    match stage {
        MeetingStage::Hailing => intent.look.expression = Expression::Attentive,
        MeetingStage::Closing => {
            take_place(
                senses,
                guests_spot.map(|spot| Go::to(spot, trot(senses))),
                host.body.xz(),
                intent,
            );
        }
        MeetingStage::Talking(_) => {
            let is_speaking = (seconds / TURN_S) as usize % 2 == 1;
            let topic = TOPICS[(id + (seconds / (2.0 * TURN_S)) as usize) % TOPICS.len()];
            intent.look.thought = is_speaking.then_some(topic);
            requests.met = Some(id);
        }
        _ => {}
    }
    Some(())
}

/// Sends the dragon to its spot, or backs it off if too near. Returns whether it has arrived.
fn take_place(senses: &Senses, go: Option<Go>, other: Vec2, intent: &mut Intent) -> bool {
    let has_arrived = go.is_none_or(|go| senses.navigator.has_arrived(go));
    intent.movement.go = go;
    intent.movement.back_up = go.is_none()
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
