//! `--record`: everything that the game was given, step by step, so that it can be played again.

mod format;
mod recorder;

use std::path::Path;

use crate::{
    checkpoint::Checkpoint,
    files::{self, FileError},
    game::GamePlugin,
    player::Tracking,
    room::Room,
    tuning::Tuning,
};

pub use recorder::Recorder;

pub struct Recording {
    /// Where it starts, unless that is the game's own start.
    pub checkpoint: Option<Checkpoint>,
    pub steps: Vec<Step>,
}

pub struct Step {
    pub tracking: Tracking,
    /// What changed just before it.
    pub room: Option<Room>,
    pub tuning: Option<Tuning>,
}

impl Recording {
    /// The game as it began, and its steps. There is none if the file is something else.
    pub fn load(path: &Path) -> Result<Option<(GamePlugin, Self)>, FileError> {
        files::read(path, |text, warnings| {
            let is_recording = text.trim_start().starts_with(r#"{"recording":"#);
            is_recording.then(|| format::read(path, text.trim_start(), warnings)).transpose()
        })
    }
}
