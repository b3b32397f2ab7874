//! All that there is to say about a toy's game, apart from what the dragon does in it.

pub struct GameSpec {
    /// What the simulator's tray calls it.
    pub title: &'static str,
    /// What the simulator says after the name of a dragon that is playing.
    pub caption: &'static str,
    /// The simulator's prompt for moving the mouse with the toy in hand, if that does anything.
    pub moving_prompt: Option<&'static str>,
    /// Its prompt for the click that lets go of the toy.
    pub clicking_prompt: &'static str,
    /// For a toy that a dragon holds by its other end: how far that is along the item's -Z.
    pub tug_length: Option<f32>,
    /// All that can happen in the game. A script can wait for each.
    pub moments: &'static [Moment],
}

/// Something that happens in a game.
#[derive(Debug, PartialEq)]
pub struct Moment {
    /// The name of its event, in traces and scripts.
    pub name: &'static str,
    /// What the dragon says on a card. `{n}` stands for how often it has happened in this game, to
    /// any dragon. It waits while a `GameCard` is showing, and later news replaces it.
    pub news: Option<&'static str>,
    /// Whether it grows the bond, as a fetch does.
    pub bonds: bool,
    /// How much it shapes the dragon's looks, where a fetch is 1.
    pub shaping: f32,
    /// Whether the dragon's jaws are heard to snap.
    pub snaps: bool,
    /// Whether it brings a fanfare and confetti.
    pub is_triumph: bool,
    /// Whether the toy has done its work. The simulator's hand then puts it away.
    pub ends_game: bool,
}

impl Moment {
    /// One that only appears in traces.
    pub const fn named(name: &'static str) -> Self {
        Self {
            name,
            news: None,
            bonds: false,
            shaping: 0.0,
            snaps: false,
            is_triumph: false,
            ends_game: false,
        }
    }
}
