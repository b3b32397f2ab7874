//! The taught words, in a folder beside the save. Each has a file, so a damaged one costs only itself.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use base64::{Engine, engine::general_purpose::STANDARD};
use serde::{Deserialize, Serialize};

use crate::{
    base::files::{self, FileError, FileKind},
    game::words::Word,
    speech::{Template, Vocabulary},
};

/// The format of a word's file. It changes with the model, or with how a template is made.
const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct WordFile {
    version: u64,
    /// Each voice's template in Base64, with its bytes' CRC-32.
    voices: Vec<(String, u32)>,
}

pub struct WordFolder(PathBuf);

impl WordFolder {
    pub fn beside_save(folder: &Path) -> Self {
        Self(folder.join("words"))
    }

    /// Also returns an error for each word that cannot be read. Its file is left as it is.
    pub fn read(&self) -> (Vocabulary<Word>, Vec<(Word, FileError)>) {
        let (mut words, mut errors) = (Vocabulary::default(), Vec::new());
        for word in Word::all().filter(|&word| self.file_of(word).exists()) {
            match self.voices_of(word) {
                Ok(voices) => _ = words.0.insert(word, voices),
                Err(error) => errors.push((word, error)),
            }
        }
        (words, errors)
    }

    pub fn voices_of(&self, word: Word) -> Result<Vec<Template>, FileError> {
        files::read(&self.file_of(word), FileKind::Save, |text, _| parse(text))
    }

    /// Replaces a damaged file, but not one from a newer Hearthling.
    pub fn write(&self, word: Word, voices: &[Template]) -> Result<(), FileError> {
        let file = self.file_of(word);
        if let Ok(json) = files::read(&file, FileKind::Save, |text, _| files::parse_json(text)) {
            check_version(&json).map_err(|cause| FileError::new(&file, cause))?;
        }
        let pack = |bytes: Vec<u8>| (STANDARD.encode(&bytes), crc32fast::hash(&bytes));
        let voices = voices.iter().map(Template::to_bytes).map(pack).collect();
        let text = serde_json::to_string(&WordFile { version: VERSION, voices })
            .expect("a word is plain data");
        fs::create_dir_all(&self.0).map_err(|error| FileError::unwritable(&self.0, error))?;
        files::write_atomically(&file, text + "\n")
    }

    pub fn remove(&self, word: Word) -> Result<(), FileError> {
        let file = self.file_of(word);
        match fs::remove_file(&file) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(FileError::new(&file, format!("cannot remove it: {error}")))
            }
            _ => Ok(()),
        }
    }

    fn file_of(&self, word: Word) -> PathBuf {
        self.0.join(format!("{word}.json"))
    }
}

fn check_version(json: &serde_json::Value) -> Result<(), String> {
    match json["version"].as_u64() {
        Some(version) if version > VERSION => Err("it is from a newer Hearthling".into()),
        _ => Ok(()),
    }
}

fn parse(text: &str) -> Result<Vec<Template>, String> {
    let json = files::parse_json(text)?;
    check_version(&json)?;
    let unpack = |(text, sum): (String, u32)| {
        Template::from_bytes(
            &STANDARD.decode(text).ok().filter(|bytes| crc32fast::hash(bytes) == sum)?,
        )
    };
    let voices: Option<Vec<Template>> =
        files::from_json::<WordFile>(&json)?.voices.into_iter().map(unpack).collect();
    voices.filter(|voices| !voices.is_empty()).ok_or("it is damaged".into())
}
