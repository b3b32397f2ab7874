//! The files of a save, and what is done when one is damaged, too new or in use.
//!
//! Nothing here reads a clock, so a clock that jumps cannot matter.

use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
};

use super::{
    format::{self, ParsedSave},
    salvage::{Salvaged, UnknownFields},
};
use crate::{
    base::files::{self, FileError, FileKind},
    game::household::Household,
};

/// The names of the save and its backup, in the order that they are read and written.
pub const FILES: [&str; 2] = ["save.json", "save.backup.json"];
/// The file that a running game keeps locked.
pub const LOCK: &str = "lock";

pub struct SaveFolder {
    /// The same text goes to each file in turn, so an interrupted write leaves one intact.
    files: Vec<PathBuf>,
    unknown: UnknownFields,
    /// The operating system releases this lock however the game ends.
    _lock: File,
}

#[derive(Default)]
pub struct Opened {
    /// `None` if nothing may be written.
    pub folder: Option<SaveFolder>,
    pub household: Option<Household>,
    /// What the player must be told.
    pub notices: Vec<String>,
    /// A notice about the fields that were dropped or reset. The log already has each in full.
    pub loss_notice: Option<String>,
}

/// What a look at one of the save's files has found.
enum SaveFile {
    Missing,
    Readable(Box<Salvaged>),
    Damaged(FileError),
    /// The file may be a good save, and must not be changed.
    Untouchable(String),
}

impl SaveFolder {
    pub fn open(folder: &Path) -> Result<Opened, FileError> {
        let lock = fs::create_dir_all(folder)
            .and_then(|()| File::options().create(true).append(true).open(folder.join(LOCK)))
            .map_err(|error| FileError::unwritable(folder, error))?;
        // Android has no such locks, and runs only one copy.
        let in_use = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        let mut files = FILES.map(|name| folder.join(name)).to_vec();
        let mut opened = Opened::default();
        let (mut damaged, mut unknown) = (false, UnknownFields::default());
        for (index, file) in files.iter().enumerate() {
            match inspect(file) {
                SaveFile::Missing => {}
                SaveFile::Readable(salvaged) => {
                    let Salvaged { household, unknown: kept, losses } = *salvaged;
                    (opened.household, unknown) = (Some(household), kept);
                    if !losses.is_empty() {
                        // A second copy of the game writes over neither file.
                        let kept_as = if in_use {
                            Ok(file.clone())
                        } else {
                            copy_aside(folder, &files[index..])
                        };
                        opened.loss_notice =
                            Some(report(file, &losses, kept_as.as_ref().unwrap_or(file)));
                        if let Err(error) = kept_as {
                            opened.notices.push(format!("This game is not saved. {error}"));
                            return Ok(opened);
                        }
                    }
                    break;
                }
                SaveFile::Damaged(_) if in_use => {}
                SaveFile::Damaged(error) => {
                    let aside = reserve_name(folder, "damaged")?;
                    fs::rename(file, &aside)
                        .map_err(|error| FileError::unwritable(&aside, error))?;
                    files::warn(&error);
                    let notice = format!("A damaged save was set aside as {}.", name(&aside));
                    opened.notices.push(notice);
                    damaged = true;
                }
                SaveFile::Untouchable(why) => {
                    let notice = format!("{why}. It is left as it is, and this game is not saved.");
                    opened.notices.push(notice);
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
            let copy = name(&files[0]).to_string();
            opened
                .notices
                .push(format!("Hearthling is already running, so this copy saves to {copy}."));
        }
        Ok(Opened { folder: Some(Self { files, unknown, _lock: lock }), ..opened })
    }

    pub fn path(&self) -> Option<&Path> {
        self.files[0].parent()
    }

    pub fn write(&self, household: &Household) -> Result<(), FileError> {
        let text = format::write(household, &self.unknown)
            .map_err(|cause| FileError::unwritable(&self.files[0], cause))?;
        self.files.iter().try_for_each(|file| {
            protect(file)?;
            files::write_atomically(file, &text)
        })
    }
}

impl Opened {
    /// For a folder that cannot be written to, such as one on a full disk.
    pub fn read_only(folder: &Path, error: &FileError) -> Self {
        let household = FILES.into_iter().find_map(|file| match inspect(&folder.join(file)) {
            SaveFile::Readable(salvaged) => Some(salvaged.household),
            _ => None,
        });
        let notices = vec![format!("This game is not saved. {error}")];
        Self { household, notices, ..Default::default() }
    }
}

fn inspect(file: &Path) -> SaveFile {
    if file.try_exists().is_ok_and(|exists| !exists) {
        return SaveFile::Missing;
    }
    // A file that is too large to read may be from a newer version.
    let bytes = match files::read_bytes(file, FileKind::Save) {
        Ok(bytes) => bytes,
        Err(cause) => return SaveFile::Untouchable(format!("{}: {cause}", name(file))),
    };
    match files::parse(file, |warnings| format::read(&files::decode(&bytes)?, warnings)) {
        Ok(ParsedSave::Readable(salvaged)) => SaveFile::Readable(salvaged),
        Ok(ParsedSave::Newer(version)) => {
            SaveFile::Untouchable(format!("The save is from a newer Hearthling (format {version})"))
        }
        Err(error) => SaveFile::Damaged(error),
    }
}

/// Copies each file that differs from those before it, and returns the copy of the first. The
/// backup may hold what has been edited out of the save, and is about to be written over too.
fn copy_aside(folder: &Path, files: &[PathBuf]) -> Result<PathBuf, FileError> {
    let copy = |bytes: &[u8], kind| {
        let aside = reserve_name(folder, kind)?;
        files::write_atomically(&aside, bytes).map(|()| aside)
    };
    let read = |file| files::read_bytes(file, FileKind::Save);
    let own = read(&files[0]).map_err(|cause| FileError::new(&files[0], cause))?;
    let aside = copy(&own, "damaged")?;
    if let Some(backup) =
        files.get(1).and_then(|file| read(file).ok()).filter(|backup| *backup != own)
    {
        copy(&backup, "backup")?;
    }
    Ok(aside)
}

/// Logs each loss, and returns the words for a card.
fn report(file: &Path, losses: &[String], kept_as: &Path) -> String {
    for loss in losses {
        files::warn(FileError::new(file, format!("{loss}; see {} for what it was", name(kept_as))));
    }
    let what = match losses.len() {
        1 => "One part of the save was".into(),
        count => format!("{count} parts of the save were"),
    };
    let copy = name(kept_as);
    format!("{what} not right, and had to be reset. The file as it was is kept as {copy}.")
}

/// Runs before a save is overwritten. Refuses if a newer build has written it since this game
/// began, and keeps a copy of a save in an earlier format.
fn protect(file: &Path) -> Result<(), FileError> {
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    FileKind::Save.check_size(size).map_err(|cause| FileError::new(file, cause))?;
    let (Some(folder), Ok(bytes)) = (file.parent(), files::read_bytes(file, FileKind::Save)) else {
        return Ok(());
    };
    let version = match files::decode(&bytes).ok().and_then(|text| format::version_of(&text)) {
        Some(older @ 1..format::VERSION) => older,
        Some(newer) if newer > format::VERSION => {
            return Err(FileError::new(file, "is from a newer Hearthling"));
        }
        _ => return Ok(()),
    };
    let usual = folder.join(format!("save.v{version}.json"));
    let copy = match fs::read(&usual) {
        Ok(kept) if kept == bytes => return Ok(()),
        Ok(_) => reserve_name(folder, &format!("v{version}"))?,
        Err(_) => usual,
    };
    files::write_atomically(&copy, &bytes)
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
