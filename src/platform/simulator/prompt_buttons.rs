//! A click on a prompt does what its key does, so the game can be played with the mouse alone.

use bevy::prelude::*;

use super::{cursor::Cursor, keyboard_layout::KeyboardLayout};
use crate::view::{Binding, Control};

/// Where each was last drawn, in window heights from the window's middle.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct PromptButtons(Vec<(Control, Rect)>);

impl PromptButtons {
    /// A key that must be held down, or one of several, is beyond a click.
    pub fn can_work(control: Control) -> bool {
        matches!(control.spec().binding, Binding::Key(_)) && control != Control::Throw
    }

    pub fn under(&self, cursor: &Cursor) -> Option<Control> {
        let (control, _) = self.iter().find(|(_, area)| area.contains(cursor.position))?;
        cursor.present.then_some(*control)
    }
}

/// Turns the click into a tap of the key, before anything else reads either.
pub fn press(
    (prompts, cursor, layout): (Res<PromptButtons>, Res<Cursor>, Res<KeyboardLayout>),
    (mut keys, mut buttons): (ResMut<ButtonInput<KeyCode>>, ResMut<ButtonInput<MouseButton>>),
) {
    if let Binding::Button(button) = Control::Grab.spec().binding
        && buttons.just_pressed(button)
        && let Some(Binding::Key(key)) =
            prompts.under(&cursor).map(|control| control.spec().binding)
    {
        buttons.reset(button);
        keys.press(layout.position_of(key));
        keys.release(layout.position_of(key));
    }
}
