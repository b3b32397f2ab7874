//! What one dragon can tell of another.

use bevy::prelude::*;

use super::{
    behaviour::{Behaviour, StateName},
    states::MeetingStatus,
};
use crate::game::{
    events::Agent,
    household::DragonId,
    item_kinds::ItemId,
    pet::{
        body::Body,
        identity::Pet,
        intent::{Expression, Intent, Romp},
    },
};

pub struct Peer {
    pub index: usize,
    pub id: DragonId,
    pub body: Body,
    /// Where it is going.
    pub goal: Option<Vec2>,
    pub activity: &'static str,
    pub expression: Expression,
    pub playmate: Option<(usize, Romp)>,
    pub invites: bool,
    /// The item that it is busy with.
    pub item: Option<ItemId>,
    pub state: StateName,
    pub is_idle: bool,
    /// Idle, awake and on the floor, with nothing better to do.
    pub is_approachable: bool,
    pub fetching: Option<ItemId>,
    /// Waiting for, fetching, bringing or eating an item.
    pub is_at_play: bool,
    /// Whom this dragon is meeting, and the meeting's status if this dragon is the host.
    pub meeting: Option<Agent>,
    pub meeting_status: Option<MeetingStatus>,
}

impl Peer {
    pub fn see(pet: &Pet, body: &Body, behaviour: &Behaviour, intent: &Intent) -> Self {
        let meeting =
            if let Behaviour::AgentInteract(meeting) = behaviour { Some(meeting) } else { None };
        Self {
            index: pet.index,
            id: pet.id,
            body: body.clone(),
            goal: intent.go.map(|go| go.to.xz()),
            activity: behaviour.status().activity,
            expression: intent.expression,
            playmate: intent.playmate,
            invites: intent.invites,
            item: behaviour.item(),
            state: behaviour.name(),
            is_idle: matches!(behaviour, Behaviour::Idle(_)),
            is_approachable: behaviour.status().is_approachable && body.island().is_some(),
            fetching: behaviour.item().filter(|_| matches!(behaviour, Behaviour::GoPickup(_))),
            is_at_play: behaviour.item().is_some(),
            meeting: meeting.map(|meeting| meeting.with()),
            meeting_status: meeting.and_then(|meeting| meeting.meeting_status()),
        }
    }

    pub fn face(&self) -> Vec3 {
        self.body.touch_shape().head.start
    }
}
