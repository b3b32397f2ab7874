//! The state machine. The highest [`Priority`] runs, unless a state ends with an [`Outcome`].

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use strum::{EnumDiscriminants, VariantArray};

use super::{
    activity::Pause,
    requests::Requests,
    senses::Senses,
    state::{Outcome, Priority, State, Status},
    states::{
        AgentInteract, Carried, Eating, GoPickup, Hiding, Idle, OnPatting, Performing, ReadyToPlay,
        ReturnPickup, Snapping, Tugging,
    },
};
use crate::{base::step::GameRng, game::item_kinds::ItemId, world::baked_home::BakedHome};

#[derive(Component, Debug, EnumDiscriminants)]
#[strum_discriminants(name(StateName), derive(Serialize, Deserialize, VariantArray))]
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
    Tugging(Tugging),
    Snapping(Snapping),
    Hiding(Hiding),
}

impl Behaviour {
    pub(super) fn step(&mut self, senses: &Senses, rng: &mut GameRng) -> Requests {
        let mut requests = Requests::default();
        let bids = StateName::VARIANTS.iter().filter_map(|name| name.bid(senses));
        let (bid, bidder) = bids.max_by_key(|(bid, _)| *bid).expect("Idle always bids");
        if Some(bid) > self.state().priority(senses) {
            self.switch(bidder, senses, &mut requests);
        }
        if let Some(outcome) = self.state_mut().act(senses, &mut requests, rng) {
            let next = match outcome {
                Outcome::PickedUp(item) => match senses.item(item).edible {
                    Some(_) => Self::Eating(Eating::from_mouth(item)),
                    None => Self::ReturnPickup(ReturnPickup::new(item)),
                },
                Outcome::Visits(with) => {
                    Self::AgentInteract(AgentInteract::host(with, senses, &mut requests, rng))
                }
                Outcome::Alighted => Self::Carried(Carried::new(senses)),
                Outcome::Finished(mood) => Self::Idle(Idle::feeling(mood)),
            };
            self.switch(next, senses, &mut requests);
        }
        requests
    }

    fn switch(&mut self, mut next: Self, senses: &Senses, requests: &mut Requests) {
        next.state_mut().enter(self.state().exit(), senses, requests);
        *self = next;
    }

    pub fn name(&self) -> StateName {
        self.into()
    }

    pub fn status(&self) -> Status {
        self.state().status()
    }

    /// Whether it is hiding, and nothing may point to it.
    pub fn is_secret(&self) -> bool {
        matches!(self, Self::Hiding(hiding) if hiding.is_secret())
    }

    /// The item that the state is about.
    pub fn item(&self) -> Option<ItemId> {
        self.status().item
    }

    /// Call when the room has been baked again.
    pub fn adapt(&mut self, baked_home: &BakedHome) {
        self.state_mut().adapt(baked_home);
    }

    /// The idle pause, which is the only state simple enough for a checkpoint.
    pub fn pause(&self) -> Option<Pause> {
        if let Self::Idle(Idle::Pausing(pause)) = self { Some(*pause) } else { None }
    }

    pub fn pausing(pause: Pause) -> Self {
        Self::Idle(Idle::Pausing(pause))
    }

    fn state(&self) -> &dyn State {
        match self {
            Self::Idle(state) => state,
            Self::ReadyToPlay(state) => state,
            Self::GoPickup(state) => state,
            Self::ReturnPickup(state) => state,
            Self::Eating(state) => state,
            Self::OnPatting(state) => state,
            Self::AgentInteract(state) => state,
            Self::Carried(state) => state,
            Self::Performing(state) => state,
            Self::Tugging(state) => state,
            Self::Snapping(state) => state,
            Self::Hiding(state) => state,
        }
    }

    fn state_mut(&mut self) -> &mut dyn State {
        match self {
            Self::Idle(state) => state,
            Self::ReadyToPlay(state) => state,
            Self::GoPickup(state) => state,
            Self::ReturnPickup(state) => state,
            Self::Eating(state) => state,
            Self::OnPatting(state) => state,
            Self::AgentInteract(state) => state,
            Self::Carried(state) => state,
            Self::Performing(state) => state,
            Self::Tugging(state) => state,
            Self::Snapping(state) => state,
            Self::Hiding(state) => state,
        }
    }
}

impl Default for Behaviour {
    fn default() -> Self {
        Self::Idle(Idle::Starting)
    }
}

impl StateName {
    fn bid(self, senses: &Senses) -> Option<(Priority, Behaviour)> {
        fn of<S: State>(
            variant: fn(S) -> Behaviour,
            senses: &Senses,
        ) -> Option<(Priority, Behaviour)> {
            S::bid(senses).map(|(bid, state)| (bid, variant(state)))
        }
        match self {
            Self::Idle => of(Behaviour::Idle, senses),
            Self::ReadyToPlay => of(Behaviour::ReadyToPlay, senses),
            Self::GoPickup => of(Behaviour::GoPickup, senses),
            Self::ReturnPickup => of(Behaviour::ReturnPickup, senses),
            Self::Eating => of(Behaviour::Eating, senses),
            Self::OnPatting => of(Behaviour::OnPatting, senses),
            Self::AgentInteract => of(Behaviour::AgentInteract, senses),
            Self::Carried => of(Behaviour::Carried, senses),
            Self::Performing => of(Behaviour::Performing, senses),
            Self::Tugging => of(Behaviour::Tugging, senses),
            Self::Snapping => of(Behaviour::Snapping, senses),
            Self::Hiding => of(Behaviour::Hiding, senses),
        }
    }
}
