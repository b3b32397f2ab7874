//! Whether the player has a keyboard.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::commands::PlayerCommand;

#[derive(Resource, Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct HasKeyboard(pub bool);

pub fn notice(mut commands: MessageReader<PlayerCommand>, mut has: ResMut<HasKeyboard>) {
    for command in commands.read() {
        has.0 |= matches!(command, PlayerCommand::UseKeyboard);
    }
}
