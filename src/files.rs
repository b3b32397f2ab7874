//! Reading and writing files, with one-line errors that name the file and the cause.

use std::{
    fmt::Display,
    fs::File,
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
};

use serde::{
    Deserialize, Deserializer, Serialize,
    de::{DeserializeOwned, IntoDeserializer},
};
use serde_json::{Value, error::Category};

const MAX_FILE_MIB: u64 = 256;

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

/// The parts of a file that were passed over.
pub type Warnings = Vec<String>;

/// Reads a text file with `parse`. Its warnings are printed only if it succeeds.
pub fn read<T>(
    path: &Path,
    parse: impl FnOnce(&str, &mut Warnings) -> Result<T, String>,
) -> Result<T, FileError> {
    let mut warnings = Warnings::new();
    let value = read_text(path)
        .and_then(|text| parse(&text, &mut warnings))
        .map_err(|cause| FileError::new(path, cause))?;
    for warning in warnings {
        eprintln!("hearthling: warning: {}", one_line(path, &warning));
    }
    Ok(value)
}

pub fn parse_json(text: &str) -> Result<Value, String> {
    if text.trim().is_empty() {
        return Err("the file is empty".into());
    }
    serde_json::from_str(text).map_err(|error| match error.classify() {
        Category::Eof => format!("the file is cut off: {error}"),
        _ => format!("not valid JSON: {error}"),
    })
}

/// Converts JSON to `T`. An error says where in the JSON it is.
pub fn from_json<T: DeserializeOwned>(json: &Value) -> Result<T, String> {
    serde_path_to_error::deserialize(json).map_err(|error| error.to_string())
}

/// The same, with a warning for each key that `T` does not have.
pub fn from_json_with_warnings<T: DeserializeOwned>(
    json: &Value,
    warnings: &mut Warnings,
) -> Result<T, String> {
    let mut warn =
        |key: serde_ignored::Path| warnings.push(format!("ignoring the unknown field `{key}`"));
    serde_path_to_error::deserialize(serde_ignored::Deserializer::new(json, &mut warn))
        .map_err(|error| error.to_string())
}

/// Reads a lower-case name that may have been typed in any case.
pub fn in_any_case<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    deserializer: D,
) -> Result<T, D::Error> {
    T::deserialize(String::deserialize(deserializer)?.trim().to_lowercase().into_deserializer())
}

pub fn read_text(path: &Path) -> Result<String, String> {
    read_bytes(path).and_then(decode)
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>, String> {
    let limit = MAX_FILE_MIB << 20;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| format!("cannot read it: {error}"))?;
    if bytes.len() as u64 > limit {
        return Err(format!("the file is larger than {MAX_FILE_MIB} MiB"));
    }
    Ok(bytes)
}

/// Windows editors and shells save with a byte-order mark, and some in UTF-16.
fn decode(bytes: Vec<u8>) -> Result<String, String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16(&units).ok()
    };
    match bytes.as_slice() {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] => String::from_utf8(rest.to_vec()).ok(),
        _ => String::from_utf8(bytes).ok(),
    }
    .ok_or_else(|| "not a text file in UTF-8 or UTF-16".into())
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

pub fn save_png(picture: &tiny_skia::Pixmap, path: &Path) -> Result<(), FileError> {
    let png = picture.encode_png().map_err(|error| FileError::unwritable(path, error))?;
    std::fs::write(path, png).map_err(|error| FileError::unwritable(path, error))
}

/// Whenever this is cut short, the file is whole: as it was, or as it is meant to be.
pub fn write_atomically(path: &Path, text: &str) -> Result<(), FileError> {
    let draft = path.with_added_extension("part");
    let written = File::create(&draft).and_then(|mut file| {
        file.write_all(text.as_bytes())?;
        file.sync_all()?;
        drop(file);
        std::fs::rename(&draft, path)
    });
    written.map_err(|error| {
        // Half a draft would only hold on to the space of a full disk.
        let _ = std::fs::remove_file(&draft);
        FileError::unwritable(path, error)
    })
}

/// A file of JSON Lines that a system can write to, and whose errors are collected later.
pub struct JsonLines {
    path: PathBuf,
    file: BufWriter<File>,
    bytes: usize,
    error: Option<io::Error>,
}

impl JsonLines {
    pub fn create(path: &Path) -> Result<Self, FileError> {
        let file = File::create(path).map_err(|error| FileError::unwritable(path, error))?;
        Ok(Self { path: path.into(), file: BufWriter::new(file), bytes: 0, error: None })
    }

    pub fn write(&mut self, line: &impl Serialize) {
        let written = serde_json::to_string(line).map_err(io::Error::from).and_then(|text| {
            self.bytes += text.len() + 1;
            writeln!(self.file, "{text}")
        });
        if let Err(error) = written {
            self.error.get_or_insert(error);
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Writes out what is buffered, and reports any line that could not be written.
    pub fn flush(&mut self) -> Result<(), FileError> {
        self.error
            .take()
            .map_or_else(|| self.file.flush(), Err)
            .map_err(|error| FileError::unwritable(&self.path, error))
    }
}
