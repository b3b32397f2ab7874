//! Reads the files that the flags name, and opens those that a run writes.

use std::path::{Path, PathBuf};

use super::arguments::GameOptions;
use crate::{
    base::{
        files::{self, FileError},
        tuning::Tuning,
    },
    game::GamePlugin,
    platform::Records,
    storage::{recording::Recorder, save::Saver, trace::Trace},
    world::room::Room,
};

impl GameOptions {
    pub fn load(&self) -> Result<GamePlugin, FileError> {
        let tuning = self.tuning.as_deref().map(Tuning::load).transpose()?;
        let room = self.room.as_deref().map(Room::load).transpose()?;
        Ok(GamePlugin::new(room, self.seed.unwrap_or_default(), tuning.unwrap_or_default()))
    }

    /// For the sources that have no room of their own.
    pub fn load_furnished(&self) -> Result<GamePlugin, FileError> {
        let mut game = self.load()?;
        game.room.get_or_insert_with(Room::built_in);
        Ok(game)
    }

    /// Also gives the game its household: the saved one, with as many dragons as were asked for.
    pub fn open_records(
        &self,
        script: Option<&Path>,
        game: &mut GamePlugin,
        usual_save: Option<PathBuf>,
    ) -> Result<Records, FileError> {
        let save_files =
            self.save.as_ref().or(usual_save.as_ref()).map(|folder| Saver::files_in(folder));
        let mut inputs = vec![script, self.room.as_deref(), self.tuning.as_deref()];
        inputs.extend(save_files.iter().flatten().map(|file| Some(file.as_path())));
        let trace = self
            .trace
            .as_deref()
            .map(|path| refuse_to_overwrite(path, &inputs).and_then(|()| Trace::create(path)))
            .transpose()?;
        inputs.push(self.trace.as_deref());
        let recorder = self
            .record
            .as_deref()
            .map(|path| {
                refuse_to_overwrite(path, &inputs)?;
                refuse_to_overwrite(&Recorder::previous(path), &inputs)?;
                Recorder::create(path, game.seed)
            })
            .transpose()?;
        let chosen = self.save.as_deref().map(Saver::open).transpose()?;
        let (saver, household) =
            chosen.or_else(|| usual_save.map(|folder| Saver::open_or_explain(&folder))).unzip();
        if let Some(household) = household.flatten() {
            game.household = household;
        }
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

pub fn refuse_to_overwrite(output: &Path, inputs: &[Option<&Path>]) -> Result<(), FileError> {
    let Ok(existing) = output.canonicalize() else {
        return Ok(());
    };
    let is_output = |input: &&Path| input.canonicalize().is_ok_and(|input| input == existing);
    if inputs.iter().flatten().any(is_output) {
        return Err(FileError::new(output, "is also an input, so it will not be overwritten"));
    }
    Ok(())
}

/// Has the game save and exit when the system ends it. Bevy's own handler is left out if any one
/// signal is ignored, as happens in a program that was started in the background.
pub fn save_on_shutdown() {
    if let Err(error) = ctrlc::set_handler(bevy::app::TerminalCtrlCHandlerPlugin::gracefully_exit) {
        files::warn(format_args!("the game will not save at a shutdown: {error}"));
    }
}
