//! Where the player is in the menu.

use unicode_segmentation::UnicodeSegmentation;

use crate::game::{
    household::{DragonId, LONGEST_NAME},
    words::Word,
};

/// The most bytes of a typed name. Accents can be piled on one letter without end.
const MOST_BYTES: usize = 256;

#[derive(Debug, Clone, Default, PartialEq)]
pub enum Page {
    #[default]
    Main,
    /// With what has been typed.
    Naming(String),
    Tricks,
    Story,
    /// Its pages count from 0.
    Hoard(u32),
    Settings,
    Light,
    Words,
    /// What can be done with a word that has been taught.
    Word(Word),
    /// Asks before this word is forgotten, or else every word.
    Forgetting(Option<Word>),
}

#[derive(Default)]
pub struct MenuState {
    pub page: Page,
    /// The dragon that the buttons are about.
    pub chosen: DragonId,
    pub is_closing: bool,
    /// A name is then typed, and not spelled with buttons.
    pub has_keyboard: bool,
}

impl MenuState {
    /// What has been typed, while the page asks for a name.
    pub fn typed(&self) -> Option<&str> {
        if let Page::Naming(typed) = &self.page { Some(typed) } else { None }
    }

    pub fn spell(&mut self, letter: char) {
        if let Page::Naming(typed) = &mut self.page {
            typed.push(letter);
            if typed.len() > MOST_BYTES || typed.graphemes(true).count() > LONGEST_NAME {
                typed.pop();
            }
        }
    }

    pub fn erase(&mut self) {
        if let Page::Naming(typed) = &mut self.page {
            typed.truncate(typed.grapheme_indices(true).next_back().map_or(0, |(start, _)| start));
        }
    }
}
