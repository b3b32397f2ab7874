//! `hearthling replay`: tells a script from a recording, and sets the game up for it.

use std::path::{Path, PathBuf};

use super::{arguments::GameOptions, setup::refuse_to_overwrite};
use crate::{
    base::files::{FileError, JsonLines},
    game::GamePlugin,
    platform::Failure,
    storage::recording::Recording,
    tools::replay::{self, Replay, Script},
    view::PoseLog,
};

pub fn run(
    path: &Path,
    mut options: GameOptions,
    pictures: Option<replay::Pictures>,
    poses: Option<PathBuf>,
) -> Result<(), Failure> {
    let open = |options: &GameOptions, mut game: GamePlugin| {
        let records = options.open_records(Some(path), &mut game, None)?;
        let poses = poses.map(|poses| {
            let others = [&options.room, &options.tuning, &options.trace, &options.record]
                .map(Option::as_deref);
            refuse_to_overwrite(&poses, &[&others[..], &[Some(path)]].concat())?;
            JsonLines::create(&poses).map(PoseLog)
        });
        Replay::new(game, replay::Outputs { records, pictures, poses: poses.transpose()? }, |_| {})
    };
    if let Some((game, recording)) = Recording::load(path)? {
        let GameOptions {
            room: None,
            seed: None,
            hands: None,
            tuning: None,
            record: None,
            pets: None,
            save: None,
            ..
        } = options
        else {
            return Err(FileError::new(
                path,
                "a recording takes no --room, --seed, --hands, --tuning, --pets, --save or --record",
            )
            .into());
        };
        return open(&options, game)?.play_recording(recording);
    }
    let script = Script::load(path)?;
    options.room = options.room.or(script.room.clone());
    options.seed = options.seed.or(script.seed);
    options.pets = options.pets.or(script.pets);
    let hands = options.hands.or(script.hands).unwrap_or_default();
    open(&options, options.load_furnished()?)?.play_script(script, hands)
}
