//! `--record`: everything that the game was given, step by step, so that it can be played again.

mod format;
mod packing;
mod parts;
mod recorder;
mod rooms;
mod writer;

use std::{collections::BTreeMap, path::Path};

pub use recorder::Recorder;
use serde::de::IgnoredAny;

use crate::{
    base::{files::Warnings, tuning::Tuning},
    game::{GamePlugin, checkpoint::Checkpoint},
    input::{PlayerCommand, Tracking},
    world::home::Home,
};

pub struct Recording {
    /// Where the recording starts, unless that is the game's own start.
    pub checkpoint: Option<Checkpoint>,
    pub steps: Vec<RecordedStep>,
}

pub struct RecordedStep {
    pub tracking: Tracking,
    /// From the source's own controls.
    pub commands: Vec<PlayerCommand>,
    /// What changed just before this step.
    pub home: Option<Home>,
    pub tuning: Option<Tuning>,
}

impl Recording {
    /// Returns the game as it began and its steps, or `None` if the text is not a recording.
    pub fn parse(
        path: &Path,
        text: &str,
        warnings: &mut Warnings,
    ) -> Result<Option<(GamePlugin, Self)>, String> {
        let first = text.trim_start().lines().next().unwrap_or_default();
        let is_recording = serde_json::from_str::<BTreeMap<String, IgnoredAny>>(first)
            .is_ok_and(|keys| keys.contains_key("recording") && !keys.contains_key("steps"));
        is_recording.then(|| format::read(path, text.trim_start(), warnings)).transpose()
    }
}
