//! Which dragon an entity is, and what the player's hands are doing to it.

use bevy::prelude::*;

use crate::{
    game::household::DragonId,
    input::{Side, Touch},
};

/// From a palm's hollow down to the skin, where the dragon's feet rest.
const SOLES_M: f32 = 0.014;

#[derive(Component)]
pub struct Pet {
    /// Dragons take their turns in this order.
    pub id: DragonId,
    pub touch: Touch,
    pub hold: Option<Hold>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hold {
    /// In a closed hand.
    Grip(Side),
    /// Between two open ones.
    Clasp,
    /// Standing on one.
    Palm(Side),
}

impl Hold {
    pub fn uses(self, side: Side) -> bool {
        self.side().is_none_or(|own| own == side)
    }

    /// The hand, unless it takes both.
    pub fn side(self) -> Option<Side> {
        match self {
            Self::Grip(side) | Self::Palm(side) => Some(side),
            Self::Clasp => None,
        }
    }

    /// Where the dragon's feet are on a palm whose hollow is here.
    pub fn on_palm(hollow: Vec3) -> Vec3 {
        hollow - Vec3::Y * SOLES_M
    }
}
