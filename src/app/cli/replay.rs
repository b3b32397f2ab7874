//! `hearthling replay`: tells a script from a recording, and sets the game up for it.

use std::path::{Path, PathBuf};

use super::arguments::GameOptions;
use crate::{
    base::files::{self, FileError, FileKind, JsonLines},
    game::GamePlugin,
    platform::Failure,
    storage::recording::Recording,
    tools::replay::{self, Replay, Script},
    view::PoseLog,
};

enum Played {
    Script(Script),
    Recording(Box<(GamePlugin, Recording)>),
}

pub fn run(
    path: &Path,
    mut options: GameOptions,
    pictures: Option<replay::Pictures>,
    poses: Option<PathBuf>,
) -> Result<(), Failure> {
    let open = |options: &GameOptions, mut game: GamePlugin, inputs: &[&Path]| {
        let records = options.open_records(inputs, poses.as_deref(), &mut game, None)?;
        let poses = poses.as_deref().map(|poses| JsonLines::create(poses).map(PoseLog));
        Replay::new(game, replay::Outputs { records, pictures, poses: poses.transpose()? }, |_| {})
    };
    let mut script = match load(path)? {
        Played::Script(script) => script,
        Played::Recording(played) => {
            let (game, recording) = *played;
            let GameOptions {
                room: None,
                seed: None,
                hands: None,
                tuning: None,
                record: None,
                pets: None,
                save: None,
                egg: false,
                now: None,
                unlocked: false,
                ..
            } = options
            else {
                let cause = "a recording takes no --room, --seed, --hands, --tuning, --pets, --egg, \
                             --now, --unlocked, --save or --record";
                return Err(FileError::new(path, cause).into());
            };
            return open(&options, game, &[path])?.play_recording(recording);
        }
    };
    options.room = options.room.or(script.room.clone());
    options.seed = options.seed.or(script.seed);
    options.pets = options.pets.or(script.pets);
    options.unlocked |= script.unlocked;
    let hands = options.hands.or(script.hands).unwrap_or_default();
    let inputs: Vec<&Path> =
        script.files.iter().chain(&script.room).map(PathBuf::as_path).chain([path]).collect();
    let mut game = options.load_with_room()?;
    options.pets.into_iter().for_each(|count| game.household.gather(count.into()));
    script.stage.into_iter().for_each(|stage| game.household.set_stage(stage));
    let mut replay = open(&options, game, &inputs)?;
    script.now = options.now;
    replay.play_script(script, hands)
}

/// The file is read only once, as it may be a pipe.
fn load(path: &Path) -> Result<Played, FileError> {
    files::parse(path, |warnings| {
        let bytes = files::read_bytes(path, FileKind::Recording)?;
        let text = files::decode(&bytes);
        if let Ok(text) = &text
            && let Some(recording) = Recording::parse(path, text, warnings)?
        {
            return Ok(Played::Recording(Box::new(recording)));
        }
        FileKind::Script.check_size(bytes.len() as u64)?;
        let folder = path.parent().unwrap_or(path);
        Script::from_json(files::parse_json(&text?)?, folder, warnings).map(Played::Script)
    })
}
