//! The open menu: where it is, and how it takes presses and typed text.

use bevy::prelude::*;

use super::{
    buttons::{Button, ButtonAction},
    layout::{Content, PageLayout},
    state::{MenuState, Page},
};
use crate::{
    base::tuning::Tuning,
    game::household::Household,
    input::{BACKSPACE, ENTER, ESCAPE, PlayerCommand, Poke},
};

/// How long a button looks pressed.
const PRESSED_S: f32 = 0.18;

#[derive(Default)]
pub struct Panel {
    /// The panel faces its own +Z.
    pub pose: Transform,
    pub layout: PageLayout,
    pub poke: Poke,
    /// The panel has opened by itself, to ask for a hatchling's name.
    pub is_unasked: bool,
    pub(super) state: MenuState,
    pub(super) unused_for: f32,
    pub(super) last_pressed: Option<Button>,
}

impl Panel {
    /// The middle of a button, in the room.
    pub fn find(&self, button: Button) -> Option<Vec3> {
        let cell = self.layout.cells.iter().find(|cell| cell.button() == Some(button))?;
        Some(self.pose * cell.area.center().extend(0.0))
    }

    /// The caption and the middle of each button that can be pressed.
    pub fn buttons(&self) -> impl Iterator<Item = (&str, Vec3)> {
        self.layout.cells.iter().filter_map(|cell| match &cell.content {
            Content::Button { caption, is_enabled: true, .. }
            | Content::Treasure { name: caption, .. } => {
                Some((caption.as_str(), self.pose * cell.area.center().extend(0.0)))
            }
            _ => None,
        })
    }

    /// The button to press next for this one, which may be on the first page or among the settings.
    pub fn way_to(&self, button: Button) -> Button {
        let is_among_settings = match button {
            Button::Setting(button) => button.setting.spec().page == Page::Settings,
            _ => matches!(button, Button::Light | Button::Rescan),
        };
        match self.state.page {
            _ if self.find(button).is_some() => button,
            Page::Main if is_among_settings => Button::Settings,
            Page::Settings => Button::Back,
            _ => button,
        }
    }

    pub fn is_pressed(&self, button: Button) -> bool {
        self.last_pressed == Some(button) && self.unused_for < PRESSED_S
    }

    /// What has been typed, while the page asks for a name.
    pub fn typed(&self) -> Option<&str> {
        self.state.typed()
    }

    pub(super) fn press(
        &mut self,
        button: Button,
        household: &mut Household,
        tuning: &Tuning,
    ) -> Option<PlayerCommand> {
        (self.last_pressed, self.unused_for) = (Some(button), 0.0);
        let state = &mut self.state;
        state.is_closing |= self.is_unasked && matches!(button, Button::Done | Button::Back);
        match button.spec().action {
            ButtonAction::Open(page) => state.page = page,
            ButtonAction::Close(command) => {
                state.is_closing = true;
                return command;
            }
            ButtonAction::Order(command) => return Some(command(state.chosen)),
            ButtonAction::Adjust(button) => button.press(&mut household.settings, tuning),
            ButtonAction::Spell(letter) => {
                let is_in_a_word =
                    state.typed().is_some_and(|typed| typed.ends_with(char::is_alphabetic));
                state.spell(if is_in_a_word { letter } else { letter.to_ascii_uppercase() })
            }
            ButtonAction::Run(action) => return action(state, household),
        }
        None
    }

    /// A key counts only while the page asks for a name.
    pub(super) fn type_key(
        &mut self,
        key: char,
        household: &mut Household,
        tuning: &Tuning,
    ) -> Option<PlayerCommand> {
        self.typed()?;
        match key {
            BACKSPACE => self.press(Button::Erase, household, tuning),
            ENTER => self.press(Button::Done, household, tuning),
            ESCAPE => self.press(Button::Back, household, tuning),
            _ if key.is_control() => None,
            _ => {
                self.last_pressed = Some(Button::Letter(key.to_ascii_lowercase()));
                self.unused_for = 0.0;
                self.state.spell(key);
                None
            }
        }
    }
}
