//! `hearthling bench`: measures the game against the budget of a Quest 2.

mod baseline;
mod depth;
mod drawing;
mod endurance;
mod frame_parts;
mod frames;
mod headset;
mod loading;
mod prelude;
mod report;
mod room_changes;
mod scaled_rooms;
mod scenario;
mod vulkan_spy;

use std::{path::Path, process::Command};

use clap::ValueEnum;
pub use loading::bake_once;

use self::scenario::Scenario;
use crate::{
    base::files,
    platform::{Failure, frame_times::Spread},
};

#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum BenchPart {
    /// CPU time a frame, during a fetch
    Frames,
    /// A headset's whole frame, with both eyes, and its parts
    Headset,
    /// What live depth adds to that frame
    Depth,
    /// The worst frame while a room loads or changes
    Changes,
    /// From a room's file to play, and for larger rooms
    Loading,
    /// Passes, draws, triangles and late pipelines
    Drawing,
    /// Memory and entities over 8 simulated hours
    Endurance,
}

/// What runs when no part is named.
const USUAL_PARTS: [BenchPart; 3] = [BenchPart::Headset, BenchPart::Depth, BenchPart::Changes];

pub fn run(room: Option<&Path>, parts: &[BenchPart]) -> Result<(), Failure> {
    let scenario = Scenario::new(room)?;
    if let [part] = parts {
        if cfg!(debug_assertions) {
            files::warn("this is not a release build, so its times mean little");
        }
        return match part {
            BenchPart::Frames => frames::measure(&scenario),
            BenchPart::Headset => headset::measure(&scenario),
            BenchPart::Depth => depth::measure(&scenario),
            BenchPart::Changes => room_changes::measure(&scenario),
            BenchPart::Loading => loading::measure(&scenario),
            BenchPart::Drawing => drawing::measure(&scenario),
            BenchPart::Endurance => endurance::measure(&scenario),
        };
    }
    // Each part runs in its own process, so that none is affected by what another left.
    for part in if parts.is_empty() { &USUAL_PARTS } else { parts } {
        let name = format!("{part:?}").to_lowercase();
        let status = in_new_process(room)?.args(["--only", &name]).status().map_err(cannot_run)?;
        if !status.success() {
            return Err(Failure::Run(format!("the benchmark's part `{name}` failed")));
        }
    }
    Ok(())
}

/// The median of three runs, so that one stall of the machine does not decide a figure.
fn middle_run(
    mut run: impl FnMut() -> Result<Spread, Failure>,
    by: fn(&Spread) -> f64,
) -> Result<Spread, Failure> {
    Ok(median_by([run()?, run()?, run()?].into(), by))
}

fn median_by<T>(mut runs: Vec<T>, measure: impl Fn(&T) -> f64) -> T {
    runs.sort_by(|a, b| measure(a).total_cmp(&measure(b)));
    runs.swap_remove(runs.len() / 2)
}

fn in_new_process(room: Option<&Path>) -> Result<Command, Failure> {
    let mut command = Command::new(std::env::current_exe().map_err(cannot_run)?);
    command.arg("bench").args(room.into_iter().flat_map(|room| ["--room".as_ref(), room]));
    Ok(command)
}

fn cannot_run(error: std::io::Error) -> Failure {
    Failure::Run(format!("cannot run the benchmark: {error}"))
}

fn resident_mib() -> f64 {
    memory_stats::memory_stats()
        .map_or(f64::NAN, |memory| memory.physical_mem as f64 / f64::from(1 << 20))
}
