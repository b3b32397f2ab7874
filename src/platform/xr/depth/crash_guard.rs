//! A file that exists only while depth is starting or its shaders are being compiled.
//! If a launch finds it, depth has killed the game.

use std::path::PathBuf;

use bevy::prelude::*;

/// The file's name in the save's folder.
const FILE: &str = "depth-starting";

#[derive(Default)]
pub struct CrashGuard {
    /// There is none if the game is not saved.
    file: Option<PathBuf>,
    is_set: bool,
}

impl CrashGuard {
    pub fn in_folder(folder: Option<&std::path::Path>) -> Self {
        let file = folder.map(|folder| folder.join(FILE));
        Self { is_set: file.as_ref().is_some_and(|file| file.exists()), file }
    }

    pub fn is_set(&self) -> bool {
        self.is_set
    }

    pub fn set(&mut self, is_set: bool) {
        if std::mem::replace(&mut self.is_set, is_set) != is_set
            && let Some(file) = &self.file
            && let Err(error) =
                if is_set { std::fs::write(file, "") } else { std::fs::remove_file(file) }
        {
            warn_once!("{}: {error}", file.display());
        }
    }
}
