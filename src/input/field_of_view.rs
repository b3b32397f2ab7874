//! How much of the room the player's display shows.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::commands::PlayerCommand;

/// Half of the view's width and height, 1 m from the eyes. The default is a headset's.
#[derive(Resource, Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct FieldOfView(pub Vec2);

impl Default for FieldOfView {
    fn default() -> Self {
        Self(Vec2::splat(0.9))
    }
}

impl FieldOfView {
    pub fn contains(self, head: Transform, point: Vec3) -> bool {
        let seen = head.rotation.inverse() * (point - head.translation);
        seen.xy().abs().cmplt(self.0 * -seen.z).all()
    }
}

/// How many times a screen magnifies the middle of that view. A headset has none. Gameplay does not
/// read it, so a recording need not hold it.
#[derive(Resource, Clone, Copy, Serialize)]
pub struct Zoom(pub f32);

pub fn follow_display(mut commands: MessageReader<PlayerCommand>, mut field: ResMut<FieldOfView>) {
    for command in commands.read() {
        if let PlayerCommand::SetFieldOfView(half_size) = *command {
            field.0 = half_size;
        }
    }
}
