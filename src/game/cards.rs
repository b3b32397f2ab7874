//! Cards float in front of the player, so they take turns: only the most pressing is on show.

use bevy::prelude::*;

/// The most pressing first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Card {
    Menu,
    /// The count of hide and seek, or who is winning a tug of war. The game goes on without it.
    Game,
    Notice,
    /// Why a headset is playing on a plain floor.
    NoRoom,
    /// What a dragon says as it acts.
    Speech,
    /// Names the treasure that is being looked at.
    Treasure,
    /// Asks for the takes of a word, or says why the game cannot hear.
    Hearing,
    /// Of a gift, a greeting, a name and the like.
    News,
    /// The name of a sign that the player has made.
    Sign,
    Lesson,
    /// After a trick, offers to learn a word for it.
    WordOffer,
}

#[derive(Resource, Default)]
pub struct Cards {
    is_wanted: [bool; Card::WordOffer as usize + 1],
}

impl Cards {
    /// Each card's owner calls this in every frame. Returns whether the card is to be shown.
    pub fn ask(&mut self, card: Card, is_wanted: bool) -> bool {
        self.is_wanted[card as usize] = is_wanted;
        self.is_showing(card)
    }

    pub fn is_showing(&self, card: Card) -> bool {
        self.is_wanted.iter().position(|&is_wanted| is_wanted) == Some(card as usize)
    }
}
