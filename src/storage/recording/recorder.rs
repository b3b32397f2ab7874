//! Writes a recording, and starts it afresh from a checkpoint whenever it grows too large.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;

use super::{
    format::{Header, StepLine, estimate_bytes},
    writer::RecordingWriter,
};
use crate::{
    base::{
        files::{FileError, JsonLines},
        step::GameSystems,
        tuning::Tuning,
    },
    game::{
        checkpoint::Checkpoint,
        household::Household,
        items::Item,
        menu::Menu,
        pet::{Behaviour, Body, Pet},
    },
    input::{Hands, Tracking},
    world::{playground::Playground, room::Room},
};

/// Play may have no calm moment for a while. At this many times its size, a recording stops to
/// wait for one.
const HARD_LIMIT: f32 = 2.0;

#[derive(Resource)]
pub struct Recorder {
    path: PathBuf,
    writer: RecordingWriter,
    seed: u64,
    /// Estimated, so that when it starts afresh does not depend on how fast the disk is.
    bytes: usize,
}

impl Recorder {
    pub fn create(path: &Path, seed: u64) -> Result<Self, FileError> {
        Ok(Self {
            path: path.into(),
            writer: RecordingWriter::new(JsonLines::create(path)?),
            seed,
            bytes: 0,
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
        room: &Arc<Room>,
        household: &Household,
    ) {
        self.bytes = estimate_bytes(&Tracking::default(), Some(room));
        let (seed, tuning, room, household) =
            (self.seed, tuning.clone(), Arc::clone(room), household.clone());
        self.writer.give(move |file| {
            file.write(&Header::new(seed, checkpoint, &tuning, &room, &household));
            Ok(())
        });
    }

    fn write_step(&mut self, tracking: Tracking, room: Option<Arc<Room>>, tuning: Option<Tuning>) {
        self.bytes += estimate_bytes(&tracking, room.as_deref());
        self.writer.give(move |file| {
            file.write(&StepLine::new(&tracking, room.as_deref(), tuning.as_ref()));
            Ok(())
        });
    }

    fn start_afresh(&mut self) {
        let path = self.path.clone();
        self.seed = self.seed.wrapping_add(1);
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
    mut commands: Commands,
    mut recorder: ResMut<Recorder>,
    (tracking, hands): (Res<Tracking>, Res<Hands>),
    (playground, tuning): (Res<Playground>, Res<Tuning>),
    (first, household, menu): (Res<FirstHousehold>, Res<Household>, Res<Menu>),
    pets: Query<(&Pet, &Body, &Behaviour)>,
    items: Query<(&Item, &Transform, &Velocity)>,
) {
    let fullness = recorder.bytes as f32 / (tuning.recording.size_mib * 1024.0 * 1024.0);
    let is_first = recorder.bytes == 0;
    if is_first {
        recorder.write_header(None, &tuning, &playground.room, &first.0);
    }
    if fullness < HARD_LIMIT {
        let room = (playground.is_changed() && !is_first).then(|| Arc::clone(&playground.room));
        recorder.write_step(
            tracking.clone(),
            room,
            (tuning.is_changed() && !is_first).then(|| tuning.clone()),
        );
    }
    if fullness < 1.0 || menu.panel.is_some() {
        return;
    }
    let pets = pets
        .iter()
        .sort_by_key::<&Pet, _>(|pet| pet.index)
        .map(|(_, body, behaviour)| (body, behaviour));
    if let Some(checkpoint) =
        Checkpoint::take(recorder.seed.wrapping_add(1), pets, &hands, items.iter())
    {
        recorder.start_afresh();
        recorder.write_header(Some(checkpoint.clone()), &tuning, &playground.room, &household);
        commands.insert_resource(checkpoint);
    }
}
