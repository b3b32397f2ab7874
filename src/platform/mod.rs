//! Sources of the head, the hands and the room. Each builds an app around the same game, which
//! cannot tell them apart.

pub mod darkroom;
mod hand_model;
pub mod quest_hands;
mod renderer;
pub mod replay;
pub mod sight;
pub mod simulator;
mod stand_in;
#[cfg(any(not(windows), feature = "windows-xr"))]
pub mod xr;

use crate::files::FileError;

/// Why a run did not succeed.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{0}")]
    Run(String),
}
