//! Runs the game, and reads what it writes.

mod basics;
pub mod classic_room;
mod data;
#[cfg(target_os = "linux")]
pub mod desktop;
pub mod faces;
mod home;
pub mod imports;
pub mod invariants;
pub mod looks;
mod names;
mod poses;
pub mod rescans;
mod room;
pub mod samples;
pub mod scan;
#[cfg(target_os = "linux")]
pub mod simulator;
pub mod speech;
mod steps;
pub mod study;
mod sweeps;
mod trace;

use std::{
    path::{Path, PathBuf},
    process::{Command, Output},
};

pub use basics::*;
pub use data::{SCANS, data_file, data_path};
pub use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
pub use home::Home;
pub use poses::{Drawn, FEET, Film};
pub use room::{Room, Volume};
pub use serde_json::{Value, json};
pub use steps::*;
pub(crate) use sweeps::{data_sweeps, in_every_room, in_rooms, long_sweeps};
pub use trace::{Frame, Pet, Rebaked, Trace};

pub const UNLOCKED: &[&str] = &["--unlocked"];
pub const QUEST: &[&str] = &["--hands", "quest"];

pub fn hearthling() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hearthling"));
    // A test that names no save must not touch the real one.
    command.env("XDG_DATA_HOME", env!("CARGO_TARGET_TMPDIR"));
    // The light and the dragon's habits follow the hour, so a test that names no time plays at noon.
    let utc_hour = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs() / 3600 % 24;
    command.env("TZ", format!("NOON{:+}", utc_hour as i64 - 12));
    command
}

/// Runs it with at most this much memory for data, and this much CPU time.
#[cfg(target_os = "linux")]
pub fn capped(command: &Command, mib: u32, seconds: u32) -> Output {
    let caps = format!(r#"ulimit -d {}; ulimit -t {seconds}; exec "$@""#, mib * 1024);
    Command::new("sh")
        .args(["-c", &caps, "sh"])
        .arg(command.get_program())
        .args(command.get_args())
        .output()
        .unwrap()
}

/// A number of games or cases, which this variable may change. With none, nothing would be tested.
pub fn count_from_env(variable: &str, usual: u64) -> u64 {
    let count = std::env::var(variable).map_or(usual, |text| text.parse().unwrap());
    assert!(count > 0, "{variable} must be at least 1");
    count
}

pub fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into()
}
