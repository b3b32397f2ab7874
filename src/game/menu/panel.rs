//! The open menu: its page, and what its buttons and typed text do.

use bevy::prelude::*;
use unicode_segmentation::UnicodeSegmentation;

use super::layout::{Button, Layout, Page};
use crate::{
    game::household::{DragonId, Household, LONGEST_NAME},
    input::{BACKSPACE, ENTER, ESCAPE, PlayerCommand, Poke},
};

/// How much one press of a volume button changes the volume.
const VOLUME_STEP_PERCENT: f32 = 10.0;
/// How long a button looks pressed.
const PRESSED_S: f32 = 0.18;
/// The most bytes of a typed name. Accents can be piled on one letter without end.
const MOST_BYTES: usize = 256;

#[derive(Default)]
pub struct Panel {
    /// The panel faces its own +Z.
    pub pose: Transform,
    pub layout: Layout,
    pub poke: Poke,
    /// The panel has opened by itself, to ask for a hatchling's name.
    pub is_unasked: bool,
    /// The dragon that the buttons are about.
    pub(super) chosen: DragonId,
    pub(super) page: Page,
    pub(super) unused_for: f32,
    pub(super) is_closing: bool,
    last_pressed: Option<Button>,
}

impl Panel {
    pub(super) fn new(pose: Transform, page: Page, layout: Layout, is_unasked: bool) -> Self {
        Self { pose, layout, is_unasked, page, ..default() }
    }

    /// The middle of a button, in the room.
    pub fn find(&self, button: Button) -> Option<Vec3> {
        let cell = self.layout.cells.iter().find(|cell| cell.button() == Some(button))?;
        Some(self.pose * cell.area.center().extend(0.0))
    }

    /// The button to press next for this one, which may be on the first page or among the settings.
    pub fn way_to(&self, button: Button) -> Button {
        match self.page {
            _ if self.find(button).is_some() => button,
            Page::Main if button.is_a_setting() => Button::Settings,
            Page::Settings => Button::Back,
            _ => button,
        }
    }

    pub fn is_pressed(&self, button: Button) -> bool {
        self.last_pressed == Some(button) && self.unused_for < PRESSED_S
    }

    /// What has been typed, while the page asks for a name.
    pub fn typed(&self) -> Option<&str> {
        if let Page::Naming(typed) = &self.page { Some(typed) } else { None }
    }

    /// A button turns the page, gives a command, or both.
    pub(super) fn press(&mut self, button: Button, household: &Household) -> Option<PlayerCommand> {
        (self.last_pressed, self.unused_for) = (Some(button), 0.0);
        self.is_closing |= matches!(button, Button::Ball | Button::Rescan | Button::Close)
            || (self.is_unasked && matches!(button, Button::Done | Button::Back));
        let chosen = self.chosen;
        match button {
            Button::Quieter => {
                return Some(PlayerCommand::ChangeVolume { percent: -VOLUME_STEP_PERCENT });
            }
            Button::Louder => {
                return Some(PlayerCommand::ChangeVolume { percent: VOLUME_STEP_PERCENT });
            }
            Button::FloorDown => return Some(PlayerCommand::RaiseFloor { centimetres: -1 }),
            Button::FloorUp => return Some(PlayerCommand::RaiseFloor { centimetres: 1 }),
            Button::Colour => return Some(PlayerCommand::ChangeColour(chosen)),
            Button::Hat => return Some(PlayerCommand::ChangeHat(chosen)),
            Button::Story => self.page = Page::Story,
            Button::Light => self.page = Page::Light,
            Button::Dimmer => return Some(PlayerCommand::ChangeLight { brighter: -1, warmer: 0 }),
            Button::Brighter => return Some(PlayerCommand::ChangeLight { brighter: 1, warmer: 0 }),
            Button::Cooler => return Some(PlayerCommand::ChangeLight { brighter: 0, warmer: -1 }),
            Button::Warmer => return Some(PlayerCommand::ChangeLight { brighter: 0, warmer: 1 }),
            Button::Depth => return Some(PlayerCommand::UseDepth(household.settings.depth_is_off)),
            Button::Record => return Some(PlayerCommand::Record(!household.settings.is_recording)),
            Button::Ball => return Some(PlayerCommand::RecallToys),
            Button::Rescan => return Some(PlayerCommand::Rescan),
            Button::Invite => {
                self.chosen = household.next_guest()?;
                return Some(PlayerCommand::Invite);
            }
            Button::SendHome => {
                self.chosen = 0;
                return Some(PlayerCommand::SendHome(chosen));
            }
            Button::Done => {
                if let Page::Naming(typed) = std::mem::take(&mut self.page) {
                    return Some(PlayerCommand::Rename(chosen, typed));
                }
            }
            Button::NextDragon => {
                self.chosen = household.present().find(|&id| id > chosen).unwrap_or(0)
            }
            Button::Name => self.page = Page::Naming(String::new()),
            Button::Tricks => self.page = Page::Tricks,
            Button::Settings => self.page = Page::Settings,
            Button::Back if self.page == Page::Light => self.page = Page::Settings,
            Button::Back => self.page = Page::Main,
            Button::Letter(letter) => {
                let is_in_a_word =
                    self.typed().is_some_and(|typed| typed.ends_with(char::is_alphabetic));
                self.spell(if is_in_a_word { letter } else { letter.to_ascii_uppercase() })
            }
            Button::Erase => self.erase(),
            Button::Close => {}
        }
        None
    }

    /// A key counts only while the page asks for a name.
    pub(super) fn type_key(&mut self, key: char, household: &Household) -> Option<PlayerCommand> {
        self.typed()?;
        match key {
            BACKSPACE => self.press(Button::Erase, household),
            ENTER => self.press(Button::Done, household),
            ESCAPE => self.press(Button::Back, household),
            _ if key.is_control() => None,
            _ => {
                self.last_pressed = Some(Button::Letter(key.to_ascii_lowercase()));
                self.unused_for = 0.0;
                self.spell(key);
                None
            }
        }
    }

    fn spell(&mut self, letter: char) {
        if let Page::Naming(typed) = &mut self.page {
            typed.push(letter);
            if typed.len() > MOST_BYTES || typed.graphemes(true).count() > LONGEST_NAME {
                typed.pop();
            }
        }
    }

    fn erase(&mut self) {
        if let Page::Naming(typed) = &mut self.page {
            typed.truncate(typed.grapheme_indices(true).next_back().map_or(0, |(start, _)| start));
        }
    }
}
