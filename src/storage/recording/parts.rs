//! The two files of a recording: the part that is being written, and the one before it.
//!
//! A part begins with the home, which can outweigh minutes of play. So a new part takes over the
//! file of the last but one, and keeps the home that is already written there.

use std::{
    fs::{self, File},
    io::{self, Seek, Write},
    path::{Path, PathBuf},
};

use super::{
    format::{self, Header, StepLine},
    rooms::{WrittenRooms, hash_of},
};
use crate::{
    base::files::{self, FileError},
    world::home::Home,
};

pub struct PartFiles {
    path: PathBuf,
    file: File,
    /// A hash of what each file begins with: the current part's, and the previous one's.
    openings: [Option<u64>; 2],
    rooms: WrittenRooms,
}

impl PartFiles {
    pub fn create(path: &Path) -> Result<Self, FileError> {
        let file = File::create(path).map_err(|error| FileError::unwritable(path, error))?;
        Ok(Self { path: path.into(), file, openings: [None, None], rooms: Default::default() })
    }

    /// Keeps any recording that is at `path` as the previous part.
    pub fn following_on(path: &Path) -> Result<Self, FileError> {
        if path.is_file() {
            let previous = Self::previous(path);
            fs::rename(path, &previous).map_err(|error| FileError::unwritable(&previous, error))?;
        }
        Self::create(path)
    }

    pub fn previous(path: &Path) -> PathBuf {
        path.with_added_extension("previous")
    }

    pub fn begin(&mut self, home: &Home, start: &Header) -> Result<(), FileError> {
        self.rooms = WrittenRooms::default();
        let opening = format::opening(home, &mut self.rooms);
        let written = self.open_with(&opening);
        let written =
            written.and_then(|()| self.file.write_all(format::rest_of_header(start).as_bytes()));
        written.map_err(|error| FileError::unwritable(&self.path, error))
    }

    /// Nothing is buffered, as a headset can stop the app at any time.
    pub fn write(
        &mut self,
        line: impl FnOnce(&mut WrittenRooms) -> StepLine,
    ) -> Result<(), FileError> {
        let text = serde_json::to_string(&line(&mut self.rooms)).map_err(io::Error::from);
        text.and_then(|text| self.file.write_all((text + "\n").as_bytes()))
            .map_err(|error| FileError::unwritable(&self.path, error))
    }

    fn open_with(&mut self, opening: &str) -> io::Result<()> {
        let hash = hash_of(opening);
        let (path, previous) = (&self.path, Self::previous(&self.path));
        // A pipe or a device cannot be set aside.
        if self.openings[0].is_some() && path.is_file() {
            let can_reuse = self.openings[1] == Some(hash) && previous.is_file();
            self.openings.swap(0, 1);
            if can_reuse {
                let spare = files::draft_of(path);
                for (from, to) in [(&previous, &spare), (path, &previous), (&spare, path)] {
                    fs::rename(from, to)?;
                }
                self.file = File::options().write(true).open(path)?;
                self.file.set_len(opening.len() as u64)?;
                return self.file.seek(io::SeekFrom::End(0)).map(drop);
            }
            fs::rename(path, previous)?;
            self.file = File::create(path)?;
        }
        self.openings[0] = Some(hash);
        self.file.write_all(opening.as_bytes())
    }
}
