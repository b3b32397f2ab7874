//! Sources of the head, the hands and the room. Each builds an app around the same game, which
//! cannot tell them apart.

#[cfg(target_os = "android")]
pub mod android;
pub mod clock;
pub mod depth_copy;
#[cfg(not(target_os = "android"))]
pub mod desktop_gpu;
pub mod engine;
pub mod frame_times;
pub mod hearing;
pub mod live_room;
#[cfg(not(target_os = "android"))]
pub mod microphone;
pub mod placeholder;
#[cfg(not(target_os = "android"))]
pub mod quest_hands;
pub mod sight;
#[cfg(not(target_os = "android"))]
pub mod simulated_depth;
#[cfg(not(target_os = "android"))]
pub mod simulator;
#[cfg(not(target_os = "android"))]
pub mod speakers;
#[cfg(any(not(windows), feature = "windows-xr"))]
pub mod xr;

use bevy::prelude::*;

use crate::{
    base::files::FileError,
    storage::{recording::Recorder, save::Saver, trace::Trace},
};

/// The files that a run writes as it goes.
#[derive(Default)]
pub struct Records {
    pub trace: Option<Trace>,
    pub recorder: Option<Recorder>,
    pub saver: Option<Saver>,
}

impl Records {
    /// Call after the game has been added.
    pub fn add_to(self, app: &mut App) {
        self.trace.into_iter().for_each(|trace| trace.add_to(app));
        self.recorder.into_iter().for_each(|recorder| recorder.add_to(app));
        self.saver.into_iter().for_each(|saver| saver.add_to(app));
    }
}

/// Whether an app has ended on a fault. A signal asks for an ordinary end.
pub fn is_fault(exit: &AppExit) -> bool {
    // What Bevy's handler of signals exits with.
    exit.is_error() && *exit != AppExit::from_code(130)
}

/// Why a run did not succeed.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{0}")]
    Run(String),
}
