//! The state machine: every transition with its guard, and each state's enter and exit effects.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Intent,
    mind::{Mind, Whereabouts},
    states::*,
};
use crate::{
    events::EventName,
    items::{ItemKind, ItemRequest},
};

#[derive(Component, Debug, Clone)]
pub enum Behaviour {
    Idle(Idle),
    ReadyToPlay(ReadyToPlay),
    GoPickup(GoPickup),
    ReturnPickup(ReturnPickup),
    Eating(Eating),
    OnPatting(OnPatting),
}

/// A state's name in scripts and traces.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum StateName {
    Idle,
    ReadyToPlay,
    GoPickup,
    ReturnPickup,
    Eating,
    OnPatting,
}

impl Default for Behaviour {
    fn default() -> Self {
        Self::Idle(Idle::default())
    }
}

impl Behaviour {
    pub fn name(&self) -> StateName {
        match self {
            Self::Idle(_) => StateName::Idle,
            Self::ReadyToPlay(_) => StateName::ReadyToPlay,
            Self::GoPickup(_) => StateName::GoPickup,
            Self::ReturnPickup(_) => StateName::ReturnPickup,
            Self::Eating(_) => StateName::Eating,
            Self::OnPatting(_) => StateName::OnPatting,
        }
    }

    /// The item that the state is about.
    pub fn item(&self) -> Option<ItemKind> {
        match self {
            Self::Idle(_) | Self::OnPatting(_) => None,
            Self::ReadyToPlay(state) => Some(state.item),
            Self::GoPickup(state) => Some(state.item),
            Self::ReturnPickup(_) => Some(ItemKind::Ball),
            Self::Eating(_) => Some(ItemKind::Food),
        }
    }

    /// How long it has been left alone, if it is doing nothing at all.
    pub fn pausing_alone_for(&self) -> Option<f32> {
        if let Self::Idle(idle) = self { idle.pausing_alone_for() } else { None }
    }

    /// Drops every plan that names a place. The agenda brings back whatever it was doing.
    pub(super) fn forget_the_room(&mut self) {
        match self {
            Self::Eating(meal) => meal.forget_the_room(),
            _ => *self = default(),
        }
    }

    pub(super) fn step(&mut self, mind: &mut Mind) -> Intent {
        let called_for = self.called_for(mind);
        if (called_for.name(), called_for.item()) != (self.name(), self.item()) {
            self.switch(called_for, mind);
        }
        let mut intent = Intent::default();
        let outcome = match self {
            Self::Idle(state) => state.act(mind, &mut intent),
            Self::ReadyToPlay(state) => state.act(mind, &mut intent),
            Self::GoPickup(state) => state.act(mind, &mut intent),
            Self::ReturnPickup(state) => state.act(mind, &mut intent),
            Self::Eating(state) => state.act(mind, &mut intent),
            Self::OnPatting(state) => state.act(mind, &mut intent),
        };
        if let Some(outcome) = outcome {
            let next = Self::conclude(outcome, mind);
            self.switch(next, mind);
        }
        intent
    }

    /// The state that the player's actions call for. Earlier guards win.
    fn called_for(&self, mind: &Mind) -> Self {
        if let Self::Eating(_) = self {
            return self.clone();
        }
        if mind.touch.stroke.is_some() {
            return Self::OnPatting(OnPatting);
        }
        match mind.agenda.current().map(|item| (item, mind.item(item).whereabouts)) {
            None => Self::default(),
            Some((item, Whereabouts::InHand)) => Self::ReadyToPlay(ReadyToPlay::new(item)),
            Some((item, Whereabouts::Loose | Whereabouts::Lost)) => {
                Self::GoPickup(GoPickup::new(item))
            }
            Some((item, Whereabouts::InMouth)) => Self::holding(item),
        }
    }

    /// The effects of a state's own ending, and the state that follows it.
    fn conclude(outcome: Outcome, mind: &mut Mind) -> Self {
        match outcome {
            Outcome::PickedUp(kind) => {
                mind.request(ItemRequest::Take { kind, pet: mind.entity });
                mind.announce(EventName::PickedUp, kind);
                Self::holding(kind)
            }
            Outcome::Delivered(hand) => {
                let ball = ItemKind::Ball;
                mind.request(
                    hand.map_or(ItemRequest::Drop(ball), |side| ItemRequest::Give(ball, side)),
                );
                mind.finish(EventName::Delivered, ItemKind::Ball);
                Self::Idle(Idle::pleased())
            }
            Outcome::Ate => {
                mind.request(ItemRequest::Bite(1.0));
                mind.finish(EventName::Ate, ItemKind::Food);
                Self::Idle(Idle::pleased())
            }
            Outcome::GaveUp(kind) => {
                mind.request(ItemRequest::Drop(kind));
                mind.request(ItemRequest::GiveUp(kind));
                mind.finish(EventName::GaveUp, kind);
                Self::Idle(Idle::dejected())
            }
        }
    }

    fn holding(item: ItemKind) -> Self {
        match item {
            ItemKind::Ball => Self::ReturnPickup(ReturnPickup::default()),
            ItemKind::Food => Self::Eating(Eating::default()),
        }
    }

    /// Runs the exit effects of this state, then the enter effects of the next.
    fn switch(&mut self, mut next: Self, mind: &mut Mind) {
        if let (Self::OnPatting(_), Self::Idle(idle)) = (&self, &mut next) {
            *idle = Idle::pleased();
        }
        // A dropped ball stays on the agenda, and is fetched afterwards.
        if let Self::ReadyToPlay(_) | Self::GoPickup(_) = next
            && mind.item(ItemKind::Ball).whereabouts == Whereabouts::InMouth
        {
            mind.request(ItemRequest::Drop(ItemKind::Ball));
        }
        *self = next;
    }
}
