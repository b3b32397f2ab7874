//! Whether the player is inside the scan, sitting in one of its boxes, or outside it.

use bevy::prelude::*;

use crate::world::home::{Home, Seat};

/// The player is outside the scan once they are this far beyond its floors.
const OUTSIDE_M: f32 = 0.4;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum PlayerLocation {
    #[default]
    Inside,
    Seated(Seat),
    /// On a plain floor with this centre.
    Outside(Vec2),
}

pub fn locate(home: &Home, head: Vec3, before: PlayerLocation, radius: f32) -> PlayerLocation {
    let (feet, beyond) = (head.xz(), home.distance_outside(head));
    match before {
        PlayerLocation::Outside(_) if beyond < 1e-3 => PlayerLocation::Inside,
        PlayerLocation::Outside(centre) if centre.distance(feet) < radius - 0.2 => before,
        PlayerLocation::Outside(_) => PlayerLocation::Outside(feet),
        _ if beyond > OUTSIDE_M => PlayerLocation::Outside(feet),
        PlayerLocation::Seated(seat) if seat.is_near(home, head) => before,
        _ => Seat::under(home, head).map_or(PlayerLocation::Inside, PlayerLocation::Seated),
    }
}
