//! The command line, and the exit status of each outcome.

use std::{
    io::Write,
    path::{Path, PathBuf},
    process::ExitCode,
};

use bevy::math::Vec3;
use clap::{Args, Parser, Subcommand};

#[cfg(any(not(windows), feature = "windows-xr"))]
use crate::platform::xr::run as run_xr;
use crate::{
    files::{FileError, JsonLines},
    game::GamePlugin,
    platform::{
        Failure,
        quest_hands::HandQuality,
        replay::{self, Replay, Script},
        simulator,
    },
    playground::Playground,
    recording::{Recorder, Recording},
    room::Room,
    soak::Soak,
    studio, survey,
    trace::Trace,
    tuning::Tuning,
    view::{PoseLog, model::DragonModel},
};

/// A small dragon that lives in your room. Without a command, opens the simulator.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    game: GameOptions,
    /// The window's size
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_size)]
    size: [u32; 2],
    /// How loud the game is, from 0 for silence to 100
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u8).range(0..=100))]
    volume: Option<u8>,
    /// Play in a headset, through this computer's OpenXR runtime
    #[arg(long, conflicts_with_all = ["size", "hands"])]
    xr: bool,
    /// Save the room that the headset supplies, for --room
    #[arg(long, value_name = "FILE", requires = "xr", conflicts_with = "room")]
    export_room: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a script or a recording, with no window
    Replay {
        /// The steps to play as JSON, or a file from --record
        script: PathBuf,
        /// Save pictures of the player's view in this folder
        #[arg(long, value_name = "DIR")]
        frames: Option<PathBuf>,
        /// Game frames from one picture to the next; there are 72 in a second
        #[arg(long, value_name = "N", default_value_t = 12, requires = "frames",
              value_parser = clap::value_parser!(u32).range(1..=7200))]
        frames_every: u32,
        /// Film the dragon from this far off it, in metres, instead of from the player's eyes
        #[arg(long, value_name = "X,Y,Z", requires = "frames", allow_hyphen_values = true,
              value_parser = parse_offset)]
        follow: Option<Vec3>,
        /// Write the animated skeleton and the sounds as one line of JSON for each game frame
        #[arg(long, value_name = "FILE")]
        poses: Option<PathBuf>,
        #[command(flatten)]
        game: GameOptions,
    },
    /// Print a room's summary as JSON
    Room {
        /// A Quest room scan [default: the built-in living room]
        file: Option<PathBuf>,
        /// Draw the furniture and the navmesh from above
        #[arg(long, value_name = "FILE")]
        png: Option<PathBuf>,
    },
    /// Play many random throws, and check each one
    Soak {
        /// A Quest room scan, or `built-in`; may be repeated [default: the built-in living room]
        #[arg(long, value_name = "FILE")]
        room: Vec<PathBuf>,
        /// Shared among the rooms
        #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
        throws: u32,
        /// Games to play at once [default: one for each core]
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
        jobs: Option<u16>,
        /// Seeds the throws
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
        /// How well the hands are tracked
        #[arg(long, value_name = "KIND", default_value = "ideal")]
        hands: HandQuality,
        /// Where to write a script for each throw that fails
        #[arg(long, value_name = "DIR", default_value = "soak-failures")]
        failures: PathBuf,
    },
    /// Check a dragon model, and print its summary as JSON
    Model {
        /// A .glb file [default: the game's own dragon]
        file: Option<PathBuf>,
        /// Draw every clip from two sides
        #[arg(long, value_name = "FILE")]
        clips: Option<PathBuf>,
        /// Draw close-ups, and each colour
        #[arg(long, value_name = "FILE", conflicts_with = "clips")]
        portraits: Option<PathBuf>,
    },
}

#[derive(Args)]
struct GameOptions {
    /// A Quest room scan [default: the built-in living room]
    #[arg(long, value_name = "FILE")]
    room: Option<PathBuf>,
    /// Seeds the dragon's choices [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How well the hands are tracked [default: ideal]
    #[arg(long, value_name = "KIND")]
    hands: Option<HandQuality>,
    /// Overrides tuning values; the simulator reloads it when it changes
    #[arg(long, value_name = "FILE")]
    tuning: Option<PathBuf>,
    /// Write one line of JSON for each game frame
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Save the run, for `replay` to play again
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

impl GameOptions {
    fn load(&self) -> Result<GamePlugin, FileError> {
        let tuning = self.tuning.as_deref().map(Tuning::load).transpose()?;
        Ok(GamePlugin {
            room: self.room.as_deref().map(Room::load).transpose()?,
            seed: self.seed.unwrap_or_default(),
            tuning: tuning.unwrap_or_default(),
        })
    }

    /// For the sources that have no room of their own.
    fn load_furnished(&self) -> Result<GamePlugin, FileError> {
        let mut game = self.load()?;
        game.room.get_or_insert_with(Room::built_in);
        Ok(game)
    }

    fn open_trace(&self, script: Option<&Path>) -> Result<Option<Trace>, FileError> {
        let Some(path) = &self.trace else {
            return Ok(None);
        };
        refuse_to_overwrite(path, &[script, self.room.as_deref(), self.tuning.as_deref()])?;
        Trace::create(path).map(Some)
    }

    fn open_recorder(
        &self,
        script: Option<&Path>,
        seed: u64,
    ) -> Result<Option<Recorder>, FileError> {
        let Some(path) = &self.record else {
            return Ok(None);
        };
        let inputs = [script, self.room.as_deref(), self.tuning.as_deref(), self.trace.as_deref()];
        refuse_to_overwrite(path, &inputs)?;
        refuse_to_overwrite(&Recorder::previous(path), &inputs)?;
        Recorder::create(path, seed).map(Some)
    }
}

/// Runs the command in this process's arguments.
///
/// The status is 0 for success, 1 when a replay step or a soak fails or the game cannot start, and 2 for bad
/// input. The cause goes to standard error.
pub fn run() -> ExitCode {
    let Err(failure) = execute(Cli::parse()) else {
        return ExitCode::SUCCESS;
    };
    eprintln!("hearthling: {failure}");
    match failure {
        Failure::File(_) => ExitCode::from(2),
        Failure::Run(_) => ExitCode::FAILURE,
    }
}

fn execute(cli: Cli) -> Result<(), Failure> {
    let with_volume = |mut game: GamePlugin| {
        let sound = &mut game.tuning.sound;
        sound.volume_percent = cli.volume.map_or(sound.volume_percent, f32::from);
        game
    };
    match cli.command {
        None if cli.xr => {
            if let Some(export) = &cli.export_room {
                refuse_to_overwrite(export, &[cli.game.tuning.as_deref()])?;
            }
            let game = with_volume(cli.game.load()?);
            let (trace, recorder) =
                (cli.game.open_trace(None)?, cli.game.open_recorder(None, game.seed)?);
            run_xr(game, trace, recorder, cli.export_room)
        }
        None => {
            let game = with_volume(cli.game.load_furnished()?);
            let trace = cli.game.open_trace(None)?;
            let (hands, recorder) =
                (cli.game.hands.unwrap_or_default(), cli.game.open_recorder(None, game.seed)?);
            simulator::run(game, cli.size.into(), cli.game.tuning, hands, trace, recorder)
        }
        Some(Command::Replay { script, frames, frames_every, follow, poses, game }) => {
            let pictures =
                frames.map(|folder| replay::Pictures { folder, every: frames_every, follow });
            run_replay(&script, game, pictures, poses)
        }
        Some(Command::Soak { room, throws, jobs, seed, hands, failures }) => {
            let is_built_in = |file: &PathBuf| file.as_os_str() == "built-in" && !file.exists();
            let files = if room.is_empty() {
                vec![None]
            } else {
                room.into_iter().map(|file| (!is_built_in(&file)).then_some(file)).collect()
            };
            let rooms =
                files.into_iter().map(|file| load_room(file.as_deref()).map(|room| (file, room)));
            let cores = std::thread::available_parallelism().map_or(1, usize::from);
            let (throws, jobs) = (throws as usize, jobs.map_or(cores, usize::from));
            let report = Soak {
                rooms: rooms.collect::<Result<_, _>>()?,
                throws,
                jobs,
                seed,
                hands,
                failures,
            }
            .run()?;
            print_summary(&report)?;
            let failures = report.failures();
            failures
                .is_empty()
                .then_some(())
                .ok_or(Failure::Run(format!("the soak failed:\n{}", failures.join("\n"))))
        }
        Some(Command::Room { file, png }) => {
            let playground = Playground::bake(load_room(file.as_deref())?.into())?;
            if let Some(png) = png {
                refuse_to_overwrite(&png, &[file.as_deref()])?;
                survey::save_plan(&playground, &png)?;
            }
            print_summary(survey::summary(&playground))
        }
        Some(Command::Model { file, clips, portraits }) => {
            let model =
                file.as_deref().map_or_else(|| Ok(DragonModel::default()), DragonModel::load)?;
            if let Some(png) = clips {
                refuse_to_overwrite(&png, &[file.as_deref()])?;
                studio::save_clips(&model, &png)?;
            } else if let Some(png) = portraits {
                refuse_to_overwrite(&png, &[file.as_deref()])?;
                studio::save_portraits(&model, &png)?;
            }
            print_summary(studio::summary(&model))
        }
    }
}

fn run_replay(
    path: &Path,
    mut options: GameOptions,
    pictures: Option<replay::Pictures>,
    poses: Option<PathBuf>,
) -> Result<(), Failure> {
    let open = |options: &GameOptions, game: GamePlugin| {
        let (trace, recorder) =
            (options.open_trace(Some(path))?, options.open_recorder(Some(path), game.seed)?);
        let poses = poses.map(|poses| {
            let others = [&options.room, &options.tuning, &options.trace, &options.record]
                .map(Option::as_deref);
            refuse_to_overwrite(&poses, &[&others[..], &[Some(path)]].concat())?;
            JsonLines::create(&poses).map(PoseLog)
        });
        Replay::new(
            game,
            replay::Outputs { trace, recorder, pictures, poses: poses.transpose()? },
            |_| {},
        )
    };
    if let Some((game, recording)) = Recording::load(path)? {
        let GameOptions { room: None, seed: None, hands: None, tuning: None, record: None, .. } =
            options
        else {
            return Err(FileError::new(
                path,
                "a recording takes no --room, --seed, --hands, --tuning or --record",
            )
            .into());
        };
        return open(&options, game)?.play_recording(recording);
    }
    let script = Script::load(path)?;
    options.room = options.room.or(script.room.clone());
    options.seed = options.seed.or(script.seed);
    let hands = options.hands.or(script.hands).unwrap_or_default();
    open(&options, options.load_furnished()?)?.play_script(script, hands)
}

fn load_room(file: Option<&Path>) -> Result<Room, FileError> {
    file.map_or_else(|| Ok(Room::built_in()), Room::load)
}

fn print_summary(summary: impl std::fmt::Display) -> Result<(), Failure> {
    writeln!(std::io::stdout(), "{summary}")
        .map_err(|error| Failure::Run(format!("cannot print the summary: {error}")))
}

#[cfg(all(windows, not(feature = "windows-xr")))]
fn run_xr(
    _: GamePlugin,
    _: Option<Trace>,
    _: Option<Recorder>,
    _: Option<PathBuf>,
) -> Result<(), Failure> {
    Err(Failure::Run("for --xr, install CMake and build with --features windows-xr".into()))
}

fn refuse_to_overwrite(output: &Path, inputs: &[Option<&Path>]) -> Result<(), FileError> {
    let Ok(existing) = output.canonicalize() else {
        return Ok(());
    };
    let is_output = |input: &&Path| input.canonicalize().is_ok_and(|input| input == existing);
    if inputs.iter().flatten().any(is_output) {
        return Err(FileError::new(output, "is also an input, so it will not be overwritten"));
    }
    Ok(())
}

fn parse_size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |text: &str| text.parse().ok().filter(|side| (200..=8192).contains(side));
    text.split_once('x')
        .and_then(|(width, height)| Some([side(width)?, side(height)?]))
        .ok_or("expected a size such as 1280x720, with sides from 200 to 8192")
}

fn parse_offset(text: &str) -> Result<Vec3, &'static str> {
    let numbers: Option<Vec<f32>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    numbers
        .and_then(|numbers| <[f32; 3]>::try_from(numbers).ok())
        .map(Vec3::from)
        .filter(|offset| (0.2..=20.0).contains(&offset.length()))
        .ok_or("expected an offset such as 0.8,0.5,-0.6, from 0.2 to 20 m long")
}
