//! Reads the files that the flags name, and opens those that a run writes.

use std::path::{Path, PathBuf};

use super::{arguments::GameOptions, overwriting::refuse_to_overwrite};
use crate::{
    base::{
        files::{self, FileError},
        tuning::Tuning,
    },
    game::{GamePlugin, household::Household},
    platform::{Records, clock::WallClock},
    storage::{recording::Recorder, save::Saver, trace::Trace},
    world::home::Home,
};

impl GameOptions {
    fn load(&self) -> Result<GamePlugin, FileError> {
        let tuning = self.tuning.as_deref().map(Tuning::load).transpose()?;
        let home = self.room.as_deref().map(Home::load).transpose()?;
        let mut game =
            GamePlugin::new(home, self.seed.unwrap_or_default(), tuning.unwrap_or_default());
        if self.egg {
            game.household = Household::with_egg(game.seed);
        }
        Ok(game)
    }

    /// For the simulator and the headset. A new player gets an egg with a fresh seed.
    pub fn load_for_play(&self, has_own_room: bool) -> Result<GamePlugin, FileError> {
        let mut game = if has_own_room { self.load()? } else { self.load_with_room()? };
        if self.seed.is_none() && (self.egg || self.pets.is_none()) {
            game.household = Household::with_egg(crate::app::fresh_seed());
        }
        Ok(game)
    }

    pub fn clock(&self) -> WallClock {
        self.now.map_or_else(WallClock::default, WallClock::starting_at)
    }

    pub fn save_folder(&self) -> Option<PathBuf> {
        self.save.clone().or_else(data_folder)
    }

    /// Falls back on the built-in room, for the simulator and replays.
    pub fn load_with_room(&self) -> Result<GamePlugin, FileError> {
        let mut game = self.load()?;
        game.home.get_or_insert_with(Home::built_in);
        Ok(game)
    }

    /// Also gives the game its household: the saved one, with as many dragons as were asked for.
    /// No file is opened for writing if that would overwrite another that the run uses.
    pub fn open_records(
        &self,
        other_inputs: &[&Path],
        other_output: Option<&Path>,
        game: &mut GamePlugin,
        usual_save: Option<PathBuf>,
    ) -> Result<Records, FileError> {
        let save = self.save.as_ref().or(usual_save.as_ref());
        let save_files = save.map(|folder| Saver::files_in(folder)).unwrap_or_default();
        let mut used = other_inputs.to_vec();
        used.extend(
            [&self.room, &self.tuning]
                .into_iter()
                .flatten()
                .chain(&save_files)
                .map(PathBuf::as_path),
        );
        let recording = self.record.clone().or(save.map(|folder| folder.join(Recorder::FILE)));
        let beside: Vec<PathBuf> =
            recording.iter().flat_map(|file| Recorder::files_beside(file)).collect();
        let outputs = [self.trace.as_deref(), recording.as_deref(), other_output];
        for output in outputs.into_iter().flatten().chain(beside.iter().map(PathBuf::as_path)) {
            refuse_to_overwrite(output, used.iter().copied())?;
            used.push(output);
        }
        let trace = self.trace.as_deref().map(Trace::create).transpose()?;
        let recorder = match &self.record {
            Some(file) => Some(Recorder::create(file, game.seed)?),
            None => recording.map(|file| Recorder::when_switched_on(&file, game.seed)),
        };
        let chosen = self.save.as_deref().map(Saver::open).transpose()?;
        let (saver, household) =
            chosen.or_else(|| usual_save.map(|folder| Saver::open_or_explain(&folder))).unzip();
        if let Some(household) = household.flatten() {
            game.household = household;
        }
        game.household.life.is_unlocked |= self.unlocked;
        if let Some(count) = self.pets {
            game.household.gather(count.into());
        }
        Ok(Records { trace, recorder, saver })
    }
}

/// Where this platform keeps a user's data.
pub fn data_folder() -> Option<PathBuf> {
    dirs::data_dir().map(|folder| folder.join("hearthling"))
}

/// Has the game save and exit when the system ends it. Bevy's own handler is left out if any one
/// signal is ignored, as happens in a program that was started in the background.
pub fn save_on_shutdown() {
    if let Err(error) = ctrlc::set_handler(bevy::app::TerminalCtrlCHandlerPlugin::gracefully_exit) {
        files::warn(format_args!("the game will not save at a shutdown: {error}"));
    }
}
