//! Writes a recording, and starts it afresh from a checkpoint whenever it grows too large.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;

use super::format::{Header, StepLine};
use crate::{
    checkpoint::Checkpoint,
    files::{FileError, JsonLines},
    game::GameSystems,
    household::Household,
    items::Item,
    menu::Menu,
    pet::{Behaviour, Body, Pet},
    player::{Hands, Tracking},
    playground::Playground,
    tuning::Tuning,
};

/// Play may have no calm moment for a while. At this many times its size, a recording stops to
/// wait for one.
const HARD_LIMIT: f32 = 2.0;

#[derive(Resource)]
pub struct Recorder {
    path: PathBuf,
    /// An error ends the recording, and the game goes on.
    file: Result<JsonLines, FileError>,
    seed: u64,
}

impl Recorder {
    pub fn create(path: &Path, seed: u64) -> Result<Self, FileError> {
        Ok(Self { path: path.into(), file: Ok(JsonLines::create(path)?), seed })
    }

    /// Keeps any recording that is at `path` as the previous one.
    pub fn following_on(path: &Path, seed: u64) -> Result<Self, FileError> {
        if path.is_file() {
            let previous = Self::previous(path);
            std::fs::rename(path, &previous)
                .map_err(|error| FileError::unwritable(&previous, error))?;
        }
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

    pub fn outcome(&self) -> Result<(), FileError> {
        self.file.as_ref().map(|_| ()).map_err(Clone::clone)
    }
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
    let Recorder { path, file: Ok(file), seed } = &mut *recorder else {
        return;
    };
    let fullness = file.bytes() as f32 / (tuning.recording.size_mib * 1024.0 * 1024.0);
    let is_first = file.bytes() == 0;
    if is_first {
        file.write(&Header::new(*seed, None, &tuning, &playground.room, &first.0));
    }
    if fullness < HARD_LIMIT {
        let room = (playground.is_changed() && !is_first).then_some(&*playground.room);
        file.write(&StepLine::new(
            &tracking,
            room,
            (tuning.is_changed() && !is_first).then_some(&tuning),
        ));
    }
    // At every step, as a headset can stop the app at any time.
    let mut outcome = file.flush();
    let next_seed = seed.wrapping_add(1);
    let calm = || {
        let pets = pets
            .iter()
            .sort_by_key::<&Pet, _>(|pet| pet.index)
            .map(|(_, body, behaviour)| (body, behaviour));
        Checkpoint::take(next_seed, pets, &hands, items.iter()).filter(|_| menu.panel.is_none())
    };
    if let Some(checkpoint) = (fullness >= 1.0 && outcome.is_ok()).then(calm).flatten() {
        outcome = Recorder::following_on(path, next_seed).map(|mut next| {
            if let Ok(file) = &mut next.file {
                file.write(&Header::new(
                    next_seed,
                    Some(checkpoint.clone()),
                    &tuning,
                    &playground.room,
                    &household,
                ));
            }
            commands.insert_resource(checkpoint);
            *recorder = next;
        });
    }
    if let Err(error) = outcome {
        error!("the recording has stopped: {error}");
        recorder.file = Err(error);
    }
}
