//! The files of a save, and what is done when one is damaged, too new or in use.
//!
//! Nothing here reads a clock, so a clock that jumps cannot matter.

use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
};

use super::format::{self, Save};
use crate::{
    base::files::{self, FileError, Kind},
    game::household::Household,
};

/// The names of the save and its backup, in the order that they are read and written.
pub const FILES: [&str; 2] = ["save.json", "save.backup.json"];

pub struct SaveFolder {
    /// The same text goes to each file in turn, so an interrupted write leaves one intact.
    files: Vec<PathBuf>,
    /// The operating system releases this lock however the game ends.
    _lock: File,
}

#[derive(Default)]
pub struct Opened {
    /// There is none if nothing may be written.
    pub folder: Option<SaveFolder>,
    pub household: Option<Household>,
    /// What the player must be told.
    pub notices: Vec<String>,
}

enum Found {
    Nothing,
    Whole(Household),
    Damaged(FileError),
    /// The file may be a good save, and must not be changed.
    Untouchable(String),
}

impl SaveFolder {
    pub fn open(folder: &Path) -> Result<Opened, FileError> {
        let lock = fs::create_dir_all(folder)
            .and_then(|()| File::options().create(true).append(true).open(folder.join("lock")))
            .map_err(|error| FileError::unwritable(folder, error))?;
        // Android has no such locks, and runs only one copy.
        let in_use = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        let mut files = FILES.map(|name| folder.join(name)).to_vec();
        let mut opened = Opened::default();
        let mut damaged = false;
        for file in &files {
            match find(file) {
                Found::Nothing => {}
                Found::Whole(household) => {
                    opened.household = Some(household);
                    break;
                }
                Found::Damaged(_) if in_use => {}
                Found::Damaged(error) => {
                    let aside = reserve_name(folder, "damaged")?;
                    fs::rename(file, &aside)
                        .map_err(|error| FileError::unwritable(&aside, error))?;
                    files::warn(&error);
                    opened
                        .notices
                        .push(format!("A damaged save was set aside as {}.", name(&aside)));
                    damaged = true;
                }
                Found::Untouchable(why) => {
                    opened
                        .notices
                        .push(format!("{why}. It is left as it is, and this game is not saved."));
                    return Ok(opened);
                }
            }
        }
        if damaged {
            let next = if opened.household.is_some() {
                "The last good one is used."
            } else {
                "There is no good one, so a new game starts."
            };
            opened.notices.push(next.into());
        }
        if in_use {
            files = vec![reserve_name(folder, "copy")?];
            opened.notices.push(format!(
                "Hearthling is already running, so this copy saves to {}.",
                name(&files[0])
            ));
        }
        Ok(Opened { folder: Some(Self { files, _lock: lock }), ..opened })
    }

    pub fn write(&self, household: &Household) -> Result<(), FileError> {
        let text = format::write(household);
        self.files.iter().try_for_each(|file| match find_quietly(file) {
            Some(Save::Newer(_)) => Err(FileError::new(file, "is from a newer Hearthling")),
            _ => files::write_atomically(file, &text),
        })
    }
}

impl Opened {
    /// For a folder that cannot be written to, such as one on a full disk.
    pub fn read_only(folder: &Path, error: &FileError) -> Self {
        let household = FILES.into_iter().find_map(|file| match find(&folder.join(file)) {
            Found::Whole(household) => Some(household),
            _ => None,
        });
        Self { folder: None, household, notices: vec![format!("This game is not saved. {error}")] }
    }
}

fn find(file: &Path) -> Found {
    match File::open(file) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Found::Nothing,
        Err(error) => return Found::Untouchable(format!("{} cannot be read: {error}", name(file))),
        Ok(_) => {}
    }
    match files::read(file, Kind::Save, format::read) {
        Ok(Save::Readable(household)) => Found::Whole(household),
        Ok(Save::Newer(version)) => {
            Found::Untouchable(format!("The save is from a newer Hearthling (format {version})"))
        }
        Err(error) => Found::Damaged(error),
    }
}

fn find_quietly(file: &Path) -> Option<Save> {
    format::read(&files::read_text(file, Kind::Save).ok()?, &mut Vec::new()).ok()
}

/// Makes an empty file under the first free name, which no other copy of the game can then take.
fn reserve_name(folder: &Path, kind: &str) -> Result<PathBuf, FileError> {
    let mut number = 0;
    loop {
        number += 1;
        let path = folder.join(format!("save.{kind}-{number}.json"));
        match File::create_new(&path) {
            Ok(_) => return Ok(path),
            Err(error) if error.kind() == std::io::ErrorKind::AlreadyExists => {}
            Err(error) => return Err(FileError::unwritable(&path, error)),
        }
    }
}

fn name(file: &Path) -> impl std::fmt::Display {
    file.file_name().unwrap_or_default().display()
}
