//! Pauses the game, and resumes it on the same key or on a click. While the menu is open, that key
//! closes the menu instead.

use super::prelude::*;
use crate::{game::menu::Menu, view::Binding};

pub fn is_paused(time: Res<Time<Virtual>>) -> bool {
    time.is_paused()
}

pub fn toggle(
    mut input: ParamSet<(Controls, ResMut<ButtonInput<MouseButton>>)>,
    (mut time, menu): (ResMut<Time<Virtual>>, Res<Menu>),
) {
    let is_clicked = time.is_paused() && input.p0().just_pressed(Control::Grab);
    if is_clicked || (input.p0().just_pressed(Control::Pause) && menu.panel.is_none()) {
        if time.is_paused() { time.unpause() } else { time.pause() }
    }
    // The click that resumes takes nothing.
    if is_clicked && let Binding::Button(button) = Control::Grab.spec().binding {
        input.p1().reset(button);
    }
}
