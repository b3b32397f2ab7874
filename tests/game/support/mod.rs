//! Runs the game, and reads what it writes.

pub mod classic_room;
#[cfg(target_os = "linux")]
pub mod desktop;
mod home;
mod invariants;
mod poses;
mod room;
mod steps;
pub mod study;
mod trace;

use std::{
    path::{Path, PathBuf},
    process::{Command, Output},
    sync::atomic::{AtomicU32, Ordering},
};

pub use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
pub use home::Home;
pub use poses::{Drawn, FEET, Film};
pub use room::{Room, Volume, data_file, in_every_room, scan_file};
pub use serde_json::{Value, json};
pub use steps::*;
pub use trace::{Frame, Trace};

pub const STEP: f32 = 1.0 / 72.0;

pub const QUEST: &[&str] = &["--hands", "quest"];

pub fn hearthling() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hearthling"));
    // A test that names no save must not touch the real one.
    command.env("XDG_DATA_HOME", env!("CARGO_TARGET_TMPDIR"));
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

pub fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into()
}

/// An empty folder, which is removed afterwards unless the test fails.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let name = format!("{} é {}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        std::fs::create_dir_all(&folder).unwrap();
        Self(folder)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        std::fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }

    pub fn script(&self, steps: &[Value]) -> PathBuf {
        self.write("script.json", json!({ "steps": steps }).to_string())
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("the test's files are in {}", self.0.display());
        } else {
            std::fs::remove_dir_all(&self.0).unwrap();
        }
    }
}

#[track_caller]
pub fn assert_within(what: &str, value: f32, range: std::ops::RangeInclusive<f32>) {
    assert!(range.contains(&value), "{what} is {value}, outside {range:?}");
}
