//! The state machine: every transition with its guard, and each state's enter and exit effects.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Hold, Intent,
    mind::{Mind, Whereabouts},
    states::*,
};
use crate::game::{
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
    AgentInteract(AgentInteract),
    Carried(Carried),
    Performing(Performing),
}

/// A state's name in scripts and traces.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray)]
pub enum StateName {
    Idle,
    ReadyToPlay,
    GoPickup,
    ReturnPickup,
    Eating,
    OnPatting,
    AgentInteract,
    Carried,
    Performing,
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
            Self::AgentInteract(_) => StateName::AgentInteract,
            Self::Carried(_) => StateName::Carried,
            Self::Performing(_) => StateName::Performing,
        }
    }

    /// The item that the state is about.
    pub fn item(&self) -> Option<ItemKind> {
        match self {
            Self::ReadyToPlay(state) => Some(state.item),
            Self::GoPickup(state) => Some(state.item),
            Self::ReturnPickup(_) => Some(ItemKind::Ball),
            Self::Eating(_) => Some(ItemKind::Food),
            _ => None,
        }
    }

    pub fn is_pausing(&self) -> bool {
        matches!(self, Self::Idle(idle) if idle.is_pausing())
    }

    /// Drops every plan that names a place. The agenda brings back whatever it was doing.
    pub(super) fn forget_the_room(&mut self) {
        match self {
            Self::Eating(meal) => meal.forget_the_room(),
            _ => *self = default(),
        }
    }

    pub(super) fn step(&mut self, mind: &mut Mind) -> Intent {
        // Whoever loses a race has nothing more to do about that item.
        for kind in [ItemKind::Ball, ItemKind::Food] {
            if mind.item(kind).whereabouts == Whereabouts::WithRival {
                mind.agenda.remove(kind);
            }
        }
        let is_new = |next: &Self| (next.name(), next.item()) != (self.name(), self.item());
        if let Some(next) = self.called_for(mind).filter(is_new) {
            self.switch(next, mind);
        }
        let mut intent = Intent::default();
        let outcome = match self {
            Self::Idle(state) => state.act(mind, &mut intent),
            Self::ReadyToPlay(state) => state.act(mind, &mut intent),
            Self::GoPickup(state) => state.act(mind, &mut intent),
            Self::ReturnPickup(state) => state.act(mind, &mut intent),
            Self::Eating(state) => state.act(mind, &mut intent),
            Self::OnPatting(state) => state.act(mind, &mut intent),
            Self::AgentInteract(state) => state.act(mind, &mut intent),
            Self::Carried(state) => state.act(mind, &mut intent),
            Self::Performing(state) => state.act(mind, &mut intent),
        };
        if let Some(outcome) = outcome {
            let next = Self::conclude(outcome, mind);
            self.switch(next, mind);
        }
        intent
    }

    /// The state that others' actions call for, unless this one goes on. Earlier guards win.
    fn called_for(&self, mind: &Mind) -> Option<Self> {
        use Whereabouts::*;
        let errand = mind.agenda.current().map(|item| (item, mind.item(item).whereabouts));
        let is_fetching = errand.is_some_and(|(_, whereabouts)| whereabouts != InHand);
        let host = AgentInteract::invitation(mind);
        Some(match (self, errand, mind.trick) {
            _ if mind.hold.is_some() || mind.body.is_held() => Self::Carried(Carried),
            (Self::Eating(meal), ..) if meal.goes_on(mind) => return None,
            _ if mind.touch.stroke.is_some() => Self::OnPatting(OnPatting),
            (Self::Performing(_), ..) if !is_fetching => return None,
            (.., Some(trick)) if !is_fetching => Self::Performing(Performing::new(trick)),
            (_, Some((ItemKind::Food, InHand)), _) if mind.food_offer.is_some() => {
                Self::Eating(Eating::from_hand())
            }
            (_, Some((item, InHand)), _) => Self::ReadyToPlay(ReadyToPlay::new(item)),
            (_, Some((item, InMouth)), _) => Self::holding(item),
            (_, Some((item, Loose | Lost | WithRival)), _) => Self::GoPickup(GoPickup::new(item)),
            (Self::AgentInteract(_), ..) if mind.offer.is_none() => return None,
            (Self::Idle(idle), ..) if idle.is_at_leisure() && mind.offer.is_none() => {
                Self::AgentInteract(host?)
            }
            _ => Self::default(),
        })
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
            Outcome::Visits(with) => Self::AgentInteract(AgentInteract::begin(with, mind)),
            Outcome::Alighted(side) => {
                let hold = Hold::Palm(side);
                *mind.hold = Some(hold);
                mind.emit(hold.event(EventName::Grabbed));
                Self::Carried(Carried)
            }
            Outcome::Finished => Self::default(),
            // It leaves the item to those who are still trying.
            Outcome::GaveUp(kind) if mind.peers().any(|peer| peer.fetching == Some(kind)) => {
                mind.agenda.remove(kind);
                Self::default()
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
        if let Self::Idle(idle) = &mut next {
            match self {
                Self::OnPatting(_) => *idle = Idle::pleased(),
                Self::Carried(_) => *idle = Idle::let_go(),
                _ => {}
            }
        }
        // A dropped ball stays on the agenda, and is fetched afterwards.
        if let Self::ReadyToPlay(_) | Self::GoPickup(_) | Self::Eating(_) = next
            && mind.item(ItemKind::Ball).whereabouts == Whereabouts::InMouth
        {
            mind.request(ItemRequest::Drop(ItemKind::Ball));
        }
        *self = next;
    }
}
