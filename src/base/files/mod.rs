//! Reading and writing files, with one-line errors that name the file and the cause.

mod json;
mod writing;

use std::{
    fmt::Display,
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
pub use json::{from_json, from_json_with_warnings, in_any_case, parse_json, to_lower_case};
pub use writing::{JsonLines, save_png, write_atomically};

#[derive(Debug, Clone, Copy)]
pub enum Kind {
    Room,
    Script,
    Recording,
    Model,
    Tuning,
    Save,
}

impl Kind {
    fn largest_mib(self) -> u64 {
        match self {
            Self::Room | Self::Recording | Self::Model => 256,
            Self::Script => 32,
            Self::Tuning | Self::Save => 1,
        }
    }
}

/// A file that cannot be read, understood or written.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{}", one_line(.path, .cause))]
pub struct FileError {
    path: PathBuf,
    cause: String,
}

impl FileError {
    pub fn new(path: &Path, cause: impl Display) -> Self {
        Self { path: path.to_owned(), cause: cause.to_string() }
    }

    pub fn unwritable(path: &Path, cause: impl Display) -> Self {
        Self::new(path, format!("cannot write it: {cause}"))
    }
}

/// The parts of a file that were skipped.
pub type Warnings = Vec<String>;

/// To standard error, which works before a log exists, or to the log on a headset.
pub fn warn(warning: impl std::fmt::Display) {
    if cfg!(target_os = "android") {
        bevy::log::warn!("{warning}");
    } else {
        eprintln!("hearthling: warning: {warning}");
    }
}

/// Reads a text file with `parse`. Warnings are printed only if parsing succeeds.
pub fn read<T>(
    path: &Path,
    kind: Kind,
    parse: impl FnOnce(&str, &mut Warnings) -> Result<T, String>,
) -> Result<T, FileError> {
    let mut warnings = Warnings::new();
    let value = read_text(path, kind)
        .and_then(|text| parse(&text, &mut warnings))
        .map_err(|cause| FileError::new(path, cause))?;
    for warning in warnings {
        warn(one_line(path, &warning));
    }
    Ok(value)
}

pub fn read_text(path: &Path, kind: Kind) -> Result<String, String> {
    read_bytes(path, kind).and_then(decode)
}

pub fn read_bytes(path: &Path, kind: Kind) -> Result<Vec<u8>, String> {
    let unreadable = |error| format!("cannot read it: {error}");
    let (file, limit) = (File::open(path).map_err(unreadable)?, kind.largest_mib() << 20);
    let mut bytes = Vec::new();
    // A pipe or a device states no length, so it is read up to the limit.
    let stated = file.metadata().map_or(0, |metadata| metadata.len());
    if stated > limit
        || file.take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 > limit
    {
        return Err(format!("the file is larger than {} MiB", kind.largest_mib()));
    }
    Ok(bytes)
}

/// A byte-order mark overrules the encoding that is given here.
fn decode(bytes: Vec<u8>) -> Result<String, String> {
    // The file formats promise UTF-16 without a mark too. Each begins with an ASCII character.
    let unmarked = match bytes[..] {
        [1..0x80, 0, ..] => UTF_16LE,
        [0, 1..0x80, ..] => UTF_16BE,
        _ => UTF_8,
    };
    let (text, _, is_malformed) = unmarked.decode(&bytes);
    if is_malformed { Err("not a text file in UTF-8 or UTF-16".into()) } else { Ok(text.into()) }
}

/// Causes quote the file, so they may be long or hold line breaks and terminal escapes.
fn one_line(path: &Path, cause: &str) -> String {
    const LONGEST_CAUSE: usize = 400;
    let mut line = format!("{}: ", path.display());
    line.extend(cause.chars().take(LONGEST_CAUSE));
    if cause.chars().nth(LONGEST_CAUSE).is_some() {
        line.push_str("...");
    }
    line.replace(char::is_control, " ")
}
