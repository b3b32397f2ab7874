//! A stand-in dragon, made of simple shapes and posed from what gameplay says it is doing.

mod model;
mod pose;

use bevy::prelude::*;

use super::ViewSystems;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (model::spawn_models, pose::animate).chain().in_set(ViewSystems::Creatures),
    );
}

/// Where a carried item is drawn, in the room.
#[derive(Component, Default)]
pub struct Jaws(pub Transform);

/// A part that moves. A side is -1 for left and 1 for right.
#[derive(Component, Clone, Copy)]
enum Part {
    Neck,
    Head,
    Jaw,
    Eye,
    Flame,
    Wing { side: f32 },
    Leg { phase: f32 },
    Tail { segment: f32 },
}
