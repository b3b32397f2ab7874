//! What a state wants of the body in one step. The default is to stand still.

use bevy::prelude::*;

use crate::geometry::Disc;

#[derive(Component, Debug, Clone, Default)]
pub struct Intent {
    pub go: Option<Go>,
    /// A point to turn towards while it has nowhere to go.
    pub face: Option<Vec2>,
    /// Shuffle backwards while it has nowhere to go.
    pub back_up: bool,
    /// Stay put even under the player's feet.
    pub stand_fast: bool,
    /// Jump, if it is on the ground and has the headroom.
    pub jump: bool,
    /// Where to put its mouth, as far as its neck allows.
    pub mouth_to: Option<Vec3>,
    /// What it watches. Only the view acts on this and the expression.
    pub look_at: Option<Vec3>,
    pub expression: Expression,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Go {
    /// It goes to the nearest point to this that it can walk to.
    pub to: Vec2,
    /// It stops early, on the edge of this.
    pub stop_at: Option<Disc>,
    pub speed: f32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Expression {
    #[default]
    Calm,
    Eager,
    Roaring,
    Straining,
    Dejected,
    Chewing,
    Blissful,
    Asleep,
}
