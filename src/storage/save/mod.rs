//! Keeps the household on disk: at intervals, at once after a choice, on loss of focus and on exit.

mod folder;
mod format;
mod losses;
mod salvage;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task, block_on, futures::check_ready},
    window::{AppLifecycle, WindowFocused},
};

use self::folder::{Opened, SaveFolder};
use crate::{
    base::{
        files::{self, FileError},
        step::{GameSystems, STEP},
        tuning::Tuning,
    },
    game::{
        household::{Household, Settings},
        notices::Notices,
    },
    input::PlayerCommand,
};

#[derive(Resource, Default)]
pub struct Saver {
    folder: Option<Arc<SaveFolder>>,
    /// The disk can take many frames, so saves at intervals go to another thread.
    writing: Option<Task<Result<(), FileError>>>,
    unsaved_for: f32,
    failing: bool,
    pending_notices: Vec<String>,
    /// The household at the start of a run with `--unlocked`.
    before_unlocking: Option<Household>,
}

impl Saver {
    /// Every file that saving writes.
    pub fn files_in(folder: &Path) -> Vec<PathBuf> {
        let saves = folder::FILES.map(|name| folder.join(name));
        let drafts = saves.each_ref().map(|save| files::draft_of(save));
        [&saves[..], &drafts, &[folder.join(folder::LOCK)]].concat()
    }

    /// Returns the saved household too, if there is one.
    pub fn open(folder: &Path) -> Result<(Self, Option<Household>), FileError> {
        SaveFolder::open(folder).map(Self::new)
    }

    /// Opens the default folder. If that cannot be written to, the game goes on without saving.
    pub fn open_or_explain(folder: &Path) -> (Self, Option<Household>) {
        let read_only = |error| Opened::read_only(folder, &error);
        Self::new(SaveFolder::open(folder).unwrap_or_else(read_only))
    }

    fn new(
        Opened { folder, household, notices, loss_notice }: Opened,
    ) -> (Self, Option<Household>) {
        let (folder, pending_notices) = (folder.map(Arc::new), Vec::from_iter(loss_notice));
        let mut saver = Self { folder, pending_notices, unsaved_for: f32::MAX, ..default() };
        notices.into_iter().for_each(|notice| saver.tell(notice));
        (saver, household)
    }

    /// `None` if nothing may be written.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_ref()?.path()
    }

    pub fn add_to(mut self, app: &mut App) {
        let household = app.world().resource::<Household>();
        self.before_unlocking = household.life.is_unlocked.then(|| household.clone());
        app.insert_resource(self)
            .add_message::<WindowFocused>()
            .add_message::<AppLifecycle>()
            .add_systems(FixedUpdate, save_at_intervals.in_set(GameSystems::Record))
            .add_systems(Last, save_on_leaving.after(bevy::window::ExitSystems));
    }

    /// Returns once the save is on disk. The player is told of a failure.
    pub fn save_now(&mut self, household: &Household) -> Result<(), FileError> {
        self.writing.take().map(block_on);
        let outcome =
            self.folder.as_ref().map_or(Ok(()), |folder| folder.write(&self.to_save(household)));
        self.report(&outcome);
        outcome
    }

    fn to_save(&self, household: &Household) -> Household {
        let before = self.before_unlocking.as_ref();
        before.map_or_else(|| household.clone(), |before| household.less_what_was_unlocked(before))
    }

    fn report(&mut self, outcome: &Result<(), FileError>) {
        match (std::mem::replace(&mut self.failing, outcome.is_err()), outcome) {
            (false, Err(error)) => {
                self.tell(format!("Saving failed, and will be tried again. {error}"))
            }
            (true, Ok(())) => self.tell("Saving works again.".into()),
            _ => {}
        }
    }

    fn tell(&mut self, notice: String) {
        files::warn(&notice);
        self.pending_notices.push(notice);
    }
}

fn save_at_intervals(
    mut saver: ResMut<Saver>,
    (household, tuning): (Res<Household>, Res<Tuning>),
    mut commands: MessageReader<PlayerCommand>,
    mut notices: ResMut<Notices>,
    mut settings: Local<Option<Settings>>,
) {
    if let Some(outcome) = saver.writing.as_mut().and_then(check_ready) {
        saver.writing = None;
        saver.report(&outcome);
    }
    saver.pending_notices.drain(..).for_each(|notice| notices.post(notice));
    let chose = commands
        .read()
        .filter(|command| {
            !matches!(command, PlayerCommand::Hear(_) | PlayerCommand::SeePasserBy { .. })
        })
        .count()
        > 0;
    let before = settings.replace(household.settings.clone());
    let adjusted = before.is_some_and(|before| before != household.settings);
    saver.unsaved_for = if chose || adjusted { f32::MAX } else { saver.unsaved_for + STEP };
    let is_due = saver.unsaved_for >= tuning.save.every_s && saver.writing.is_none();
    if let Some(folder) = saver.folder.clone().filter(|_| is_due) {
        let household = saver.to_save(&household);
        saver.writing = Some(IoTaskPool::get().spawn(async move { folder.write(&household) }));
        saver.unsaved_for = 0.0;
    }
}

fn save_on_leaving(
    mut saver: ResMut<Saver>,
    household: Res<Household>,
    mut focus: MessageReader<WindowFocused>,
    mut lifecycle: MessageReader<AppLifecycle>,
    mut exits: MessageReader<AppExit>,
) {
    let departures = focus.read().filter(|change| !change.focused).count()
        + lifecycle.read().filter(|stage| **stage == AppLifecycle::WillSuspend).count()
        + exits.read().count();
    if departures > 0 {
        let _ = saver.save_now(&household);
    }
}
