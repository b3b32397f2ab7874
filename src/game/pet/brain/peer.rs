//! What one dragon can tell of another.

use bevy::prelude::*;

use super::social::Social;
use crate::game::{
    events::Agent,
    household::DragonId,
    pet::{
        body::Body,
        identity::Pet,
        movement::Movement,
        status::{PetState, PetStatus},
    },
};
use crate::world::solid::Solid;

pub struct Peer {
    pub id: DragonId,
    pub body: Body,
    /// Where it is going.
    pub goal: Option<Vec2>,
    pub status: PetStatus,
    pub social: Social,
}

impl Peer {
    /// Whether the player is lifting, petting, feeding or dressing it, or watching it perform.
    pub fn has_the_stage(&self) -> bool {
        match self.status.state {
            PetState::Carried | PetState::Performing | PetState::OnPatting | PetState::Eating => {
                true
            }
            PetState::Idle if self.social.has_the_stage => true,
            PetState::Idle => {
                self.status.is_worth_watching && self.status.company == Some(Agent::Player)
            }
            _ => false,
        }
    }

    pub fn see(
        pet: &Pet,
        body: &Body,
        movement: &Movement,
        status: &PetStatus,
        social: &Social,
        solid: &Solid,
    ) -> Self {
        let goal = movement.go.map(|go| go.to.xz());
        let mut body = body.clone();
        // Those who think later in this step place themselves round where it will be.
        if let Some(place) = movement.appear_at {
            body.appear_at(place, solid);
        }
        Self { id: pet.id, body, goal, status: *status, social: *social }
    }

    pub fn face(&self) -> Vec3 {
        self.body.touch_shape().head.start
    }

    /// Whether it is on the floor, with nothing better to do than to receive a visitor.
    pub fn is_approachable(&self) -> bool {
        !self.status.is_occupied && self.body.is_on_floor()
    }

    /// Whether it is waiting for, fetching, bringing or eating an item, or in a toy's game.
    pub fn is_at_play(&self) -> bool {
        self.status.item.is_some()
    }

    /// Whom it is in a meeting with.
    pub fn meets(&self) -> Option<Agent> {
        self.status.company.filter(|_| self.status.state == PetState::AgentInteract)
    }
}
