//! How the brain wants the body to move in one step. The default is to stand still.

use bevy::prelude::*;

use crate::{base::geometry::Disc, world::baked_home::Destination};

/// The dragon's top speed while fluttering, as when it lands on a palm.
pub const FLUTTER_M_S: f32 = 0.65;

#[derive(Component, Debug, Clone, Default)]
pub struct Movement {
    pub go: Option<Go>,
    /// To be there at once, turned to `face`. This is only for before the dragon has been seen.
    pub appear_at: Option<Destination>,
    /// A point to turn towards while it has nowhere to go.
    pub face: Option<Vec2>,
    /// Shuffle backwards while it has nowhere to go.
    pub back_up: bool,
    /// Stay put even under the player's feet.
    pub stand_fast: bool,
    /// Turn to `face` even while a hand holds it still.
    pub turn_under_hand: bool,
    /// Fly straight there, without turning or waiting for a hand.
    pub hurry: bool,
    /// Fly slowly, and straight down if that is the way.
    pub flutter: bool,
    /// Move at this velocity, with no route, while it has nowhere to go. On foot it goes only along
    /// its heading, and takes off if this is steeply up.
    pub drift: Option<Vec3>,
    /// Jump, if it is on the ground and has the headroom.
    pub jump: bool,
    /// Where to put its mouth, as far as its neck allows.
    pub mouth_to: Option<Vec3>,
}

#[derive(Debug, Clone, Copy)]
pub struct Go {
    pub to: Vec3,
    /// Without a destination, the dragon goes to the walkable floor nearest to `to`.
    pub destination: Option<Destination>,
    /// On foot the dragon stops early, on the edge of this disc.
    pub stop_at: Option<Disc>,
    /// In metres a second. Zero forbids walking, so the dragon flies all the way.
    pub walking_speed: f32,
}

impl Go {
    /// On foot if that is reasonable, and else by air.
    pub fn to(destination: Destination, walking_speed: f32) -> Self {
        Self { destination: Some(destination), ..Self::towards(destination.point(), walking_speed) }
    }

    pub fn fly_to(destination: Destination) -> Self {
        Self::to(destination, 0.0)
    }

    pub fn towards(to: Vec3, walking_speed: f32) -> Self {
        Self { to, destination: None, stop_at: None, walking_speed }
    }
}
