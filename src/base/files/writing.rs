//! Writing pictures, whole files and logs.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use serde::Serialize;

use super::FileError;

pub fn save_png(picture: &tiny_skia::Pixmap, path: &Path) -> Result<(), FileError> {
    let png = picture.encode_png().map_err(|error| FileError::unwritable(path, error))?;
    std::fs::write(path, png).map_err(|error| FileError::unwritable(path, error))
}

/// If the write is interrupted, the file holds either all its old text or all the new.
pub fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), FileError> {
    let draft = draft_of(path);
    let written = File::create(&draft).and_then(|mut file| {
        file.write_all(contents.as_ref())?;
        file.sync_all()?;
        drop(file);
        std::fs::rename(&draft, path)
    });
    written.map_err(|error| {
        // A partial temporary file would only waste space on a full disk.
        let _ = std::fs::remove_file(&draft);
        FileError::unwritable(path, error)
    })
}

/// Where [`write_atomically`] writes first.
pub fn draft_of(path: &Path) -> PathBuf {
    path.with_added_extension("part")
}

/// A file of JSON Lines that a system can write to, and whose errors are collected later.
pub struct JsonLines {
    path: PathBuf,
    file: BufWriter<File>,
    error: Option<io::Error>,
}

impl JsonLines {
    pub fn create(path: &Path) -> Result<Self, FileError> {
        let file = File::create(path).map_err(|error| FileError::unwritable(path, error))?;
        Ok(Self { path: path.into(), file: BufWriter::new(file), error: None })
    }

    pub fn write(&mut self, line: &impl Serialize) {
        let written = serde_json::to_string(line)
            .map_err(io::Error::from)
            .and_then(|text| writeln!(self.file, "{text}"));
        if let Err(error) = written {
            self.error.get_or_insert(error);
        }
    }

    /// Writes out what is buffered, and reports any line that could not be written.
    pub fn flush(&mut self) -> Result<(), FileError> {
        let flushed = self.error.take().map_or_else(|| self.file.flush(), Err);
        flushed.map_err(|error| FileError::unwritable(&self.path, error))
    }
}
