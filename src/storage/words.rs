//! The taught words, in a folder beside the save. Each has a file, so a damaged one costs only itself.

use std::{
    collections::BTreeMap,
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
    pub fn read(&self) -> (Vocabulary, Vec<(Word, FileError)>) {
        let (mut words, mut errors) = (BTreeMap::new(), Vec::new());
        for word in Word::all() {
            let file = self.file_of(&word.to_string());
            if file.exists() {
                match files::read(&file, FileKind::Save, |text, _| parse(text)) {
                    Ok(voices) => _ = words.insert(word.into(), voices),
                    Err(error) => errors.push((word, error)),
                }
            }
        }
        (Vocabulary(words), errors)
    }

    pub fn write(&self, label: &str, voices: &[Template]) -> Result<(), FileError> {
        let pack = |bytes: Vec<u8>| (STANDARD.encode(&bytes), crc32fast::hash(&bytes));
        let voices = voices.iter().map(Template::to_bytes).map(pack).collect();
        let text = serde_json::to_string(&WordFile { version: VERSION, voices })
            .expect("a word is plain data");
        fs::create_dir_all(&self.0).map_err(|error| FileError::unwritable(&self.0, error))?;
        files::write_atomically(&self.file_of(label), text + "\n")
    }

    pub fn remove(&self, word: Word) -> Result<(), FileError> {
        let file = self.file_of(&word.to_string());
        match fs::remove_file(&file) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(FileError::new(&file, format!("cannot remove it: {error}")))
            }
            _ => Ok(()),
        }
    }

    fn file_of(&self, label: &str) -> PathBuf {
        self.0.join(format!("{label}.json"))
    }
}

fn parse(text: &str) -> Result<Vec<Template>, String> {
    let json = files::parse_json(text)?;
    if json["version"].as_u64().is_some_and(|version| version > VERSION) {
        return Err("it is from a newer Hearthling".into());
    }
    let unpack = |(text, sum): (String, u32)| {
        Template::from_bytes(
            &STANDARD.decode(text).ok().filter(|bytes| crc32fast::hash(bytes) == sum)?,
        )
    };
    let voices: Option<Vec<Template>> =
        files::from_json::<WordFile>(&json)?.voices.into_iter().map(unpack).collect();
    voices.filter(|voices| !voices.is_empty()).ok_or("it is damaged".into())
}
