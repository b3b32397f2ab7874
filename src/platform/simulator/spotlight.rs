//! Which of several dragons the camera keeps to.

use bevy::prelude::*;

use crate::{
    game::{
        household::DragonId,
        pet::{Body, CameraPriority, PetStatus},
    },
    platform::sight::Sight,
};

/// A dragon keeps the camera for this long after its turn, unless another has the player's hand or toy.
/// Otherwise the camera would swing to a friend and back in each pause.
const LINGERING_S: f32 = 3.0;

#[derive(Resource, Default)]
pub struct Spotlight {
    on: DragonId,
    lingers_for: f32,
}

impl Spotlight {
    pub fn dragon(&self) -> DragonId {
        self.on
    }

    /// There is none while the player has yet to find a hidden dragon.
    pub fn star<'a>(&self, sight: &'a Sight) -> Option<(&'a Body, &'a PetStatus)> {
        sight.pet(self.on).filter(|_| !sight.is_seeking())
    }

    fn advance(&mut self, claims: &[(CameraPriority, DragonId)], seconds: f32) {
        self.lingers_for = match claims.iter().find(|(_, id)| *id == self.on) {
            None => 0.0,
            Some((CameraPriority::Background, _)) => self.lingers_for - seconds,
            Some(_) => LINGERING_S,
        };
        if let Some(&(priority, id)) = claims.iter().min()
            && (priority == CameraPriority::Focus || self.lingers_for <= 0.0)
        {
            self.on = id;
        }
    }
}

pub fn aim(sight: Sight, time: Res<Time>, mut spotlight: ResMut<Spotlight>) {
    let claims: Vec<_> = sight.pets().map(|(pet, _, it)| (it.camera_priority, pet.id)).collect();
    spotlight.advance(&claims, time.delta_secs());
}

#[cfg(test)]
mod tests {
    use super::{CameraPriority::*, *};

    #[test]
    fn it_stays_through_a_pause_but_goes_at_once_to_a_dragon_that_is_played_with() {
        let mut spotlight = Spotlight::default();
        let mut after = |own, friend, seconds| {
            spotlight.advance(&[(own, 0), (friend, 1)], seconds);
            spotlight.on
        };
        assert_eq!(after(Focus, Background, 1.0), 0);
        assert_eq!(after(Background, AwaitingPlayer, 2.0), 0);
        assert_eq!(after(Background, AwaitingPlayer, 2.0), 1);
        assert_eq!(after(Focus, AwaitingPlayer, 0.01), 0);
    }
}
