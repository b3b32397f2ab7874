//! The round, fenced floor that is played on when there is no scan.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{Label, Pieces, RoomSurface};
use crate::base::geometry::{at_height, heading};

/// How many sides the polygon has that stands in for the round floor.
pub const SIDES: usize = 24;
/// The fence's height. Above any indoor throw, so that no ball lures the player to a real wall.
const FENCE_M: f32 = 6.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct FloorCircle {
    pub centre: Vec3,
    pub radius: f32,
}

pub fn pieces(centre: Vec3, spokes: &[f32]) -> Pieces {
    let sides = spokes.len();
    let corner = |side: usize| {
        centre + at_height(heading(side as f32 * TAU / sides as f32) * spokes[side], 0.0)
    };
    let edges = || (0..sides).map(|side| [corner(side), corner((side + 1) % sides)]);
    let floor = RoomSurface {
        label: Label::Floor,
        triangles: edges().map(|[from, to]| Triangle3d::new(centre, from, to)).collect(),
    };
    let fence = edges().map(|edge| RoomSurface::fence(edge, FENCE_M));
    Pieces { surfaces: fence.chain([floor]).collect(), ..default() }
}
