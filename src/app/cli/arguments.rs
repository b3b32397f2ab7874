//! The commands and their flags. The comments here are the text of `--help`.

use std::path::PathBuf;

use bevy::math::Vec3;
use clap::{Args, Parser, Subcommand};

use crate::{
    base::local_time::LocalTime,
    game::household::MOST_DRAGONS,
    platform::quest_hands::HandQuality,
    tools::{bench::BenchPart, soak::Soak},
};

/// A small dragon that lives in your room. Without a command, opens the simulator.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub game: GameOptions,
    /// The window's size
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_size)]
    pub size: [u32; 2],
    /// How loud the game is, from 0 for silence to 100
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u8).range(0..=100))]
    pub volume: Option<u8>,
    /// Play in a headset, through this computer's OpenXR runtime
    #[arg(long, conflicts_with_all = ["size", "hands"])]
    pub xr: bool,
    /// Save the room that the headset supplies, for --room
    #[arg(long, value_name = "FILE", requires = "xr", conflicts_with = "room")]
    pub export_room: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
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
    /// Print a scan's summary as JSON
    Room {
        /// A Quest room scan [default: the built-in living room]
        file: Option<PathBuf>,
        /// Draw the furniture and the navmesh from above
        #[arg(long, value_name = "FILE")]
        png: Option<PathBuf>,
    },
    /// Play many random throws, and check each one
    Soak(Soak),
    /// Measure frame times, draws and memory against their targets; use a release build
    Bench {
        /// A Quest room scan [default: the built-in living room]
        #[arg(long, value_name = "FILE")]
        room: Option<PathBuf>,
        /// Run just this part; may be repeated [default: headset, depth and changes]
        #[arg(long, value_name = "PART")]
        only: Vec<BenchPart>,
        /// For the benchmark itself, which weighs each room in a new process
        #[arg(long, hide = true)]
        bake_once: bool,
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
        /// Draw the four stages of life, and dragons that were raised differently
        #[arg(long, value_name = "FILE", conflicts_with_all = ["clips", "portraits"])]
        stages: Option<PathBuf>,
    },
}

#[derive(Args)]
pub struct GameOptions {
    /// A Quest room scan [default: the built-in living room]
    #[arg(long, value_name = "FILE")]
    pub room: Option<PathBuf>,
    /// Seeds the dragon's choices [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How well the hands are tracked [default: ideal]
    #[arg(long, value_name = "KIND")]
    pub hands: Option<HandQuality>,
    /// How many dragons are in the room [default: as saved, or 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MOST_DRAGONS as i64))]
    pub pets: Option<u8>,
    /// Begin with an egg if there is no save, as a launch without --seed or --pets does anyway
    #[arg(long)]
    pub egg: bool,
    /// The local date and time at the start, such as 2027-01-05T18:00:00Z [default: the clock's; none for a replay]
    #[arg(long, value_name = "TIME")]
    pub now: Option<LocalTime>,
    /// Makes every toy, food, trick and hat available for this run, without saving that
    #[arg(long)]
    pub unlocked: bool,
    /// The folder of the save [default: the user's data folder; none for a replay]
    #[arg(long, value_name = "DIR")]
    pub save: Option<PathBuf>,
    /// Overrides tuning values; the simulator reloads it when it changes
    #[arg(long, value_name = "FILE")]
    pub tuning: Option<PathBuf>,
    /// Write one line of JSON for each game frame
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Save the run, for `replay` to play again
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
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
