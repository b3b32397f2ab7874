//! Reading and writing files, with one-line errors that name the file and the cause.

mod json;
mod writing;

use std::{
    collections::BTreeSet,
    fmt::Display,
    fs::File,
    io::{Read, Write},
    path::{Path, PathBuf},
    sync::Mutex,
};

pub use json::{
    count_values, from_json, from_json_with_warnings, in_any_case, parse_json, to_lower_case,
    whole_floats_to_integers,
};
pub use writing::{JsonLines, draft_of, save_png, write_atomically};

/// Each kind of file has its own limit on size.
#[derive(Debug, Clone, Copy)]
pub enum FileKind {
    Room,
    Script,
    Recording,
    Model,
    Sound,
    Tuning,
    Save,
}

impl FileKind {
    fn largest_mib(self) -> u64 {
        match self {
            Self::Room | Self::Recording | Self::Model | Self::Sound => 256,
            Self::Script => 32,
            Self::Save => 8,
            Self::Tuning => 1,
        }
    }

    pub fn check_size(self, bytes: u64) -> Result<(), String> {
        let limit = self.largest_mib();
        (bytes <= limit << 20).then_some(()).ok_or(format!("the file is larger than {limit} MiB"))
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

/// A message for each part of a file that was skipped or repaired.
pub type Warnings = Vec<String>;

/// Warns on standard error, which works before a log exists, or in the log on a headset.
pub fn warn(warning: impl Display) {
    if cfg!(target_os = "android") {
        bevy::log::warn!("{warning}");
    } else {
        complain(format_args!("warning: {warning}"));
    }
}

/// Gives each warning only once, as every bake of a room finds the same faults again.
pub fn warn_once(path: &Path, warning: &str) {
    static GIVEN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let line = one_line(path, warning);
    if GIVEN.lock().is_ok_and(|mut given| given.insert(line.clone())) {
        warn(line);
    }
}

/// Writes a line to standard error. `eprintln!` would panic if that is closed or its disk is full.
pub fn complain(message: impl Display) {
    let _ = writeln!(std::io::stderr(), "hearthling: {message}");
}

/// Reads a text file with `parser`.
pub fn read<T>(
    path: &Path,
    kind: FileKind,
    parser: impl FnOnce(&str, &mut Warnings) -> Result<T, String>,
) -> Result<T, FileError> {
    let text = read_bytes(path, kind).and_then(|bytes| decode(&bytes));
    parse(path, |warnings| parser(&text?, warnings))
}

/// Names the file in the parser's error, or prints the parser's warnings if it succeeds.
pub fn parse<T>(
    path: &Path,
    parser: impl FnOnce(&mut Warnings) -> Result<T, String>,
) -> Result<T, FileError> {
    let mut warnings = Warnings::new();
    let value = parser(&mut warnings).map_err(|cause| FileError::new(path, cause))?;
    for warning in warnings {
        warn(one_line(path, &warning));
    }
    Ok(value)
}

pub fn read_bytes(path: &Path, kind: FileKind) -> Result<Vec<u8>, String> {
    let unreadable = |error| format!("cannot read it: {error}");
    let (file, mut bytes) = (File::open(path).map_err(unreadable)?, Vec::new());
    kind.check_size(file.metadata().map_or(0, |metadata| metadata.len()))?;
    // A pipe or a device states no length, so it is read up to the limit.
    let length = file.take((kind.largest_mib() << 20) + 1).read_to_end(&mut bytes);
    kind.check_size(length.map_err(unreadable)? as u64).map(|()| bytes)
}

/// Reads UTF-8, or the encoding that a byte-order mark names.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    // A zero byte is valid UTF-8, but no text has one.
    if is_malformed || text.contains('\0') {
        return Err("not a text file in UTF-8, or in UTF-16 with a byte-order mark. \
                    If it is text, save it again as UTF-8"
            .into());
    }
    Ok(text.into())
}

/// A cause may quote the file, so it may be long or hold line breaks and terminal escapes.
fn one_line(path: &Path, cause: &str) -> String {
    const LONGEST_CAUSE: usize = 400;
    let mut line = format!("{}: ", path.display());
    line.extend(cause.chars().take(LONGEST_CAUSE));
    if cause.chars().nth(LONGEST_CAUSE).is_some() {
        line.push_str("...");
    }
    line.replace(char::is_control, " ")
}
