//! The state machine. It changes state when a [`Bid`] wins, or when an activity says what is [`Next`].

use std::{any::Any, cmp::Reverse, sync::LazyLock};

use bevy::prelude::*;

use super::{
    activity::{Activity, Bid, Next, Priority},
    games, pastimes,
    reactions::{self, Hoping, Pause, Settling},
    requests::Requests,
    senses::Senses,
    states::{self, AgentInteract, Carried, Eating, ReturnPickup},
    tactics::errand,
};
use crate::{
    base::random::RandomStreams,
    game::{
        events::Agent,
        pet::status::{ActivityName, PetState, PetStatus},
    },
    world::baked_home::BakedHome,
};

/// The most pressing first. Equal bids keep the order of their lists.
static BIDS: LazyLock<Vec<&Bid>> = LazyLock::new(|| {
    let mut bids: Vec<_> =
        states::BIDS.iter().chain(games::bids()).chain(reactions::BIDS).collect();
    bids.sort_by_key(|bid| Reverse(bid.priority));
    bids
});

#[derive(Component, Debug)]
pub struct StateMachine {
    state: PetState,
    activity: Box<dyn Activity>,
}

impl StateMachine {
    pub(super) fn step(&mut self, senses: &Senses, random: &mut RandomStreams) -> Requests {
        let mut requests = Requests::default();
        if self.activity.priority(senses).is_none() {
            self.follow(
                Next::Finished(self.activity.mood_when_ended()),
                senses,
                &mut requests,
                random,
            );
        }
        let (current, rng) = (self.activity.priority(senses), random.get("bids", senses.pet.id));
        let mut higher = BIDS.iter().take_while(|bid| Some(bid.priority) > current);
        if let Some((state, activity)) =
            higher.find_map(|bid| Some((bid.state, (bid.begin)(senses, rng)?)))
        {
            *self = Self { state, activity };
        } else if current == Some(Priority::Free)
            && let Some(next) = pastimes::choose(senses, &mut requests, random)
        {
            self.follow(next, senses, &mut requests, random);
        }

        let next = self.activity.act(
            senses,
            &mut requests,
            random.get(self.activity.name(), senses.pet.id),
        );
        errand::drop_the_unwanted(&self.status(senses), senses, &mut requests);
        // Whatever it is doing for the player, it cannot help looking.
        if let Some(walker) =
            senses.passer_by.filter(|it| self.state == PetState::Idle && it.draws_the_eye())
        {
            requests.intent.look.gaze = Some(walker.face());
        }
        if self.state == PetState::Idle && senses.pet.touch.is_approached() {
            requests.intent.look.gaze = Some(senses.player.head.translation);
        }
        if let Some(next) = next {
            self.follow(next, senses, &mut requests, random);
        }
        requests
    }

    fn follow(
        &mut self,
        next: Next,
        senses: &Senses,
        requests: &mut Requests,
        random: &mut RandomStreams,
    ) {
        let id = senses.pet.id;
        let (state, activity): (_, Box<dyn Activity>) = match next {
            Next::Begin(activity) => (PetState::Idle, activity),
            Next::Pause { still_for } => {
                (PetState::Idle, reactions::pause(still_for, senses, random.get("pausing", id)))
            }
            Next::Finished(mood) => (PetState::Idle, reactions::show(mood)),
            Next::PickedUp(item) if senses.item(item).edible.is_some() => {
                (PetState::Eating, Box::new(Eating::from_mouth(item)))
            }
            Next::PickedUp(item) => (PetState::ReturnPickup, Box::new(ReturnPickup::new(item))),
            Next::Visits(guest) => {
                let host = AgentInteract::host(guest, senses, requests, random.get("meeting", id));
                (PetState::AgentInteract, Box::new(host))
            }
            Next::Alighted => (PetState::Carried, Box::new(Carried::new(senses))),
        };
        *self = Self { state, activity };
    }

    /// The parts of the status that the machine knows. `thinking.rs` adds the rest.
    pub(super) fn status(&self, senses: &Senses) -> PetStatus {
        let (priority, is_idle) = (self.activity.priority(senses), self.state == PetState::Idle);
        let mut status = PetStatus {
            state: self.state,
            activity: ActivityName(self.activity.name()),
            company: (!is_idle || priority == Some(Priority::Called)).then_some(Agent::Player),
            is_worth_watching: matches!(priority, Some(Priority::Showing | Priority::Transforming)),
            is_occupied: !is_idle || priority > Some(Priority::Leisure),
            refuses_lifting: priority == Some(Priority::Transforming),
            ..default()
        };
        self.activity.report(&mut status);
        status
    }

    /// Call when the home has been baked again, or the dragon has been moved.
    pub fn adapt(&mut self, baked_home: &BakedHome) {
        self.activity.adapt(baked_home);
    }

    pub fn calm_activity(&self) -> Option<CalmActivity> {
        let activity: &dyn Any = &*self.activity;
        let pause = activity.downcast_ref().copied().map(CalmActivity::Pausing);
        pause.or(activity.downcast_ref().copied().map(CalmActivity::Hoping))
    }

    pub fn resuming(calm: CalmActivity) -> Self {
        match calm {
            CalmActivity::Pausing(pause) => {
                Self { state: PetState::Idle, activity: Box::new(pause) }
            }
            CalmActivity::Hoping(hoping) => {
                Self { state: PetState::Idle, activity: Box::new(hoping) }
            }
        }
    }
}

/// The only activities that are simple enough for a checkpoint.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub enum CalmActivity {
    Pausing(Pause),
    Hoping(Hoping),
}

impl Default for StateMachine {
    fn default() -> Self {
        Self { state: PetState::Idle, activity: Box::new(Settling) }
    }
}
