//! Writes a recording, and starts it afresh from a checkpoint whenever it grows too large.
//! The recorder only reads the game, so recording never changes play.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::*;

use super::{
    format::{Header, NewHome, StepLine, estimate_bytes},
    writer::RecordingWriter,
};
use crate::{
    base::{
        files::{FileError, JsonLines},
        step::GameSystems,
        tuning::Tuning,
    },
    game::{
        checkpoint::{Checkpoint, CheckpointReader},
        household::Household,
    },
    input::{PlayerCommand, SourceCommands, Tracking},
    world::{home::Home, playground::Playground},
};

/// At this many times its size limit, a recording stops until there is a calm moment to restart at.
const HARD_LIMIT: f32 = 2.0;

#[derive(Resource)]
pub struct Recorder {
    path: PathBuf,
    writer: RecordingWriter,
    seed: u64,
    /// Estimated, so that the moment of a restart does not depend on the disk's speed.
    bytes: usize,
    /// The last home that was written.
    home: Option<Arc<Home>>,
}

impl Recorder {
    pub fn create(path: &Path, seed: u64) -> Result<Self, FileError> {
        Ok(Self {
            path: path.into(),
            writer: RecordingWriter::new(JsonLines::create(path)?),
            seed,
            bytes: 0,
            home: None,
        })
    }

    /// Keeps any recording that is at `path` as the previous one.
    #[cfg(target_os = "android")]
    pub fn following_on(path: &Path, seed: u64) -> Result<Self, FileError> {
        set_aside(path)?;
        Self::create(path, seed)
    }

    pub fn previous(path: &Path) -> PathBuf {
        path.with_added_extension("previous")
    }

    pub fn add_to(self, app: &mut App) {
        // The first line has the household as it was before the first step.
        let first = FirstHousehold(app.world().resource::<Household>().clone());
        app.insert_resource(self)
            .insert_resource(first)
            .add_systems(FixedUpdate, record.in_set(GameSystems::Record));
    }

    /// Waits until everything is written.
    pub fn outcome(&self) -> Result<(), FileError> {
        self.writer.wait()
    }

    fn write_header(
        &mut self,
        checkpoint: Option<Checkpoint>,
        tuning: &Tuning,
        home: &Arc<Home>,
        household: &Household,
    ) {
        self.home = None;
        self.bytes = estimate_bytes(&Tracking::default(), Some(&self.note(home)));
        let (seed, tuning, home, household) =
            (self.seed, tuning.clone(), Arc::clone(home), household.clone());
        self.writer.give(move |file| {
            file.write(&Header::new(seed, checkpoint, &tuning, &home, &household));
            Ok(())
        });
    }

    fn write_step(
        &mut self,
        tracking: Tracking,
        commands: Vec<PlayerCommand>,
        home: Option<&Arc<Home>>,
        tuning: Option<Tuning>,
    ) {
        let home = home.map(|home| self.note(home));
        self.bytes += estimate_bytes(&tracking, home.as_ref());
        self.writer.give(move |file| {
            file.write(&StepLine::new(&tracking, commands, home.as_ref(), tuning.as_ref()));
            Ok(())
        });
    }

    fn note(&mut self, home: &Arc<Home>) -> NewHome {
        let last = self.home.replace(Arc::clone(home));
        NewHome {
            home: Arc::clone(home),
            has_new_rooms: last.is_none_or(|last| !last.has_rooms_of(home)),
        }
    }

    fn start_afresh(&mut self) {
        let path = self.path.clone();

        self.writer.give(move |file| {
            set_aside(&path)?;
            JsonLines::create(&path).map(|next| *file = next)
        });
    }
}

fn set_aside(path: &Path) -> Result<(), FileError> {
    let previous = Recorder::previous(path);
    if path.is_file() {
        std::fs::rename(path, &previous)
            .map_err(|error| FileError::unwritable(&previous, error))?;
    }
    Ok(())
}

#[derive(Resource)]
struct FirstHousehold(Household);

fn record(
    mut recorder: ResMut<Recorder>,
    (tracking, commands): (Res<Tracking>, Res<SourceCommands>),
    (playground, tuning): (Res<Playground>, Res<Tuning>),
    (first, household): (Res<FirstHousehold>, Res<Household>),
    checkpoints: CheckpointReader,
) {
    let fullness = recorder.bytes as f32 / (tuning.recording.size_mib * 1024.0 * 1024.0);
    let is_first = recorder.bytes == 0;
    if is_first {
        recorder.write_header(None, &tuning, &playground.given, &first.0);
    }
    if fullness < HARD_LIMIT {
        let home = (playground.is_changed() && !is_first).then_some(&playground.given);
        recorder.write_step(
            tracking.clone(),
            commands.of_this_step().to_vec(),
            home,
            (tuning.is_changed() && !is_first).then(|| tuning.clone()),
        );
    }
    if fullness >= 1.0
        && let Some(checkpoint) = checkpoints.take(recorder.seed)
    {
        recorder.start_afresh();
        recorder.write_header(Some(checkpoint), &tuning, &playground.given, &household);
    }
}
