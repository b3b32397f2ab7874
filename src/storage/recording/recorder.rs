//! Writes every step to a recording, and begins a new part from a checkpoint when one grows large.
//! The recorder only reads the game, so recording never changes play.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::*;

use super::{
    format::{Header, NewHome, StepLine, estimate_bytes},
    parts::PartFiles,
    writer::RecordingWriter,
};
use crate::{
    base::{
        files::{self, FileError},
        step::GameSystems,
        tuning::Tuning,
    },
    game::{
        checkpoint::{Checkpoint, CheckpointReader},
        household::Household,
        notices::Notices,
    },
    input::{PlayerCommand, SourceCommands, Tracking},
    world::{baked_home::BakedHome, home::Home},
};

/// A part this large ends even with no calm moment. With the largest home, it can still be read.
const LARGEST_MIB: f32 = 150.0;

#[derive(Resource, Default)]
pub struct Recorder {
    path: PathBuf,
    seed: u64,
    /// Whether the menu's switch starts and stops it.
    follows_switch: bool,
    writer: Option<RecordingWriter>,
    /// The part to begin before the next step is written, so that none is left empty.
    next_part: Option<(Arc<Home>, Header)>,
    /// The size of this part's steps. It is estimated, so the disk's speed cannot move the part's end.
    bytes: usize,
    /// This part began in mid-play, and gives way to an exact one as soon as it can.
    is_provisional: bool,
    /// The last home that was written.
    home: Option<Arc<Home>>,
    /// For the first line: the household as it was before the first step.
    first_household: Option<Household>,
}

impl Recorder {
    /// The name of the recording that the menu switches on.
    pub const FILE: &str = "recording.jsonl";

    /// Records the whole run.
    pub fn create(path: &Path, seed: u64) -> Result<Self, FileError> {
        let writer = Some(RecordingWriter::new(PartFiles::create(path)?));
        Ok(Self { follows_switch: false, writer, ..Self::when_switched_on(path, seed) })
    }

    /// Touches no file until the player has switched recording on in the menu.
    pub fn when_switched_on(path: &Path, seed: u64) -> Self {
        Self { path: path.into(), seed, follows_switch: true, ..default() }
    }

    /// Every other file that recording to `path` writes.
    pub fn files_beside(path: &Path) -> [PathBuf; 2] {
        [PartFiles::previous(path), files::draft_of(path)]
    }

    pub fn add_to(mut self, app: &mut App) {
        self.first_household = Some(app.world().resource::<Household>().clone());
        app.insert_resource(self).add_systems(FixedUpdate, record.in_set(GameSystems::Record));
    }

    /// Waits until everything is written.
    pub fn outcome(&self) -> Result<(), FileError> {
        self.writer.as_ref().map_or(Ok(()), RecordingWriter::wait)
    }

    fn write_step(
        &mut self,
        tracking: &Tracking,
        commands: Vec<PlayerCommand>,
        home: Option<Arc<Home>>,
        tuning: Option<Tuning>,
    ) {
        let Some(writer) = &self.writer else {
            return;
        };
        if let Some((home, start)) = self.next_part.take() {
            (self.bytes, self.home) = (0, Some(Arc::clone(&home)));
            writer.give_slow(move |parts| parts.begin(&home, &start));
        }
        let home = home.map(|home| {
            let last = self.home.replace(Arc::clone(&home));
            NewHome { has_new_rooms: last.is_none_or(|last| !last.has_rooms_of(&home)), home }
        });
        self.bytes += estimate_bytes(tracking, home.as_ref());
        let tracking = tracking.clone();
        let has_new_rooms = home.as_ref().is_some_and(|home| home.has_new_rooms);
        let write = move |parts: &mut PartFiles| {
            parts.write(|rooms| {
                StepLine::new(&tracking, commands, home.as_ref(), tuning.as_ref(), rooms)
            })
        };
        if has_new_rooms { writer.give_slow(write) } else { writer.give(write) }
    }
}

fn record(
    mut recorder: ResMut<Recorder>,
    (tracking, commands): (Res<Tracking>, Res<SourceCommands>),
    (baked_home, tuning, household): (Res<BakedHome>, Res<Tuning>, Res<Household>),
    (checkpoints, mut notices): (CheckpointReader, ResMut<Notices>),
    mut was_on: Local<bool>,
) {
    let (first, seed) = (recorder.first_household.take(), recorder.seed);
    let part = |checkpoint: Option<Checkpoint>, household: &Household| {
        let home = &baked_home.given;
        Some((Arc::clone(home), Header::new(seed, checkpoint, &tuning, home, household)))
    };
    let is_on = household.settings.is_recording || !recorder.follows_switch;
    let is_switched_on = !std::mem::replace(&mut *was_on, is_on) && is_on;
    if is_switched_on && recorder.follows_switch {
        let parts = PartFiles::following_on(&recorder.path);
        let told = parts.inspect_err(|error| notices.post(format!("Cannot record. {error}")));
        recorder.writer = told.ok().map(RecordingWriter::new);
    }
    match &first {
        Some(first) if is_on => recorder.next_part = part(None, first),
        None if is_switched_on => {
            recorder.next_part = part(Some(checkpoints.take_roughly(seed)), &household);
            recorder.is_provisional = true;
            return;
        }
        _ => {}
    }
    let Some(writer) = &mut recorder.writer else {
        return;
    };
    if let Some(error) = writer.new_failure() {
        notices.post(format!("The recording has stopped. {error}"));
    }
    let new_home = (baked_home.is_changed() && first.is_none()).then(|| baked_home.given.clone());
    let new_tuning = (tuning.is_changed() && first.is_none()).then(|| tuning.clone());
    recorder.write_step(&tracking, commands.of_this_step().to_vec(), new_home, new_tuning);
    let mib = recorder.bytes as f32 / (1024.0 * 1024.0);
    if !is_on {
        recorder.writer = None;
    } else if mib >= tuning.recording.size_mib.min(LARGEST_MIB / 2.0) || recorder.is_provisional {
        let rough = || (mib >= LARGEST_MIB).then(|| checkpoints.take_roughly(seed));
        if let Some(checkpoint) = checkpoints.take(seed).or_else(rough) {
            (recorder.next_part, recorder.is_provisional) =
                (part(Some(checkpoint), &household), false);
        }
    }
}
