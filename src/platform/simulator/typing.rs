//! While the menu asks for a name, the keyboard types it and works no other control.

use bevy::input::keyboard::{Key, KeyboardInput};

use super::prelude::*;
use crate::{
    game::menu::Menu,
    input::{BACKSPACE, ENTER, ESCAPE},
    view::Binding,
};

pub fn announce(mut commands: ResMut<SourceCommands>) {
    commands.push(PlayerCommand::UseKeyboard);
}

/// A key that was already down stays the game's, so a palm that is held out does not type.
pub fn type_name(
    (menu, time): (Res<Menu>, Res<Time<Virtual>>),
    mut presses: MessageReader<KeyboardInput>,
    mut keys: ResMut<ButtonInput<KeyCode>>,
    mut commands: ResMut<SourceCommands>,
) {
    if menu.panel.as_ref().is_none_or(|panel| panel.typed().is_none()) || time.is_paused() {
        return presses.clear();
    }
    let mut text = String::new();
    for press in
        presses.read().filter(|key| key.state.is_pressed() && keys.just_pressed(key.key_code))
    {
        let is =
            |control: Control| control.spec().binding == Binding::Typed(press.logical_key.clone());
        match press.logical_key {
            Key::Backspace => text.push(BACKSPACE),
            _ if is(Control::AcceptName) => text.push(ENTER),
            _ if is(Control::CancelName) => text.push(ESCAPE),
            _ => text += press.text.as_deref().unwrap_or_default(),
        }
    }
    let typed: Vec<KeyCode> = keys.get_just_pressed().copied().collect();
    typed.into_iter().for_each(|key| keys.reset(key));
    if !text.is_empty() {
        commands.push(PlayerCommand::Type(text));
    }
}
