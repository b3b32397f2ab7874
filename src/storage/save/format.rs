//! A save's text: the household as JSON, under a version.

use serde::Serialize;
use serde_json::Value;

use super::salvage::{Salvaged, UnknownFields, salvage};
use crate::{
    base::files::{self, FileKind, Warnings},
    game::household::Household,
    storage::migration::migrate,
};

/// The save format that this build writes. A save with a higher version is not loaded.
pub const VERSION: u64 = 4;
/// A longer save is written without indentation, which can multiply its size.
const LONGEST_INDENTED: usize = 1 << 16;

pub enum ParsedSave {
    Readable(Box<Salvaged>),
    /// A newer build wrote the save, with this version.
    Newer(u64),
}

#[derive(Serialize)]
struct VersionedSave<'a> {
    version: u64,
    #[serde(flatten)]
    household: &'a Household,
}

/// Fails rather than give a text that could not be read back.
pub fn write(household: &Household, unknown: &UnknownFields) -> Result<String, String> {
    let text = serde_json::to_string_pretty(&VersionedSave { version: VERSION, household })
        .expect("a household is plain data");
    if unknown.is_empty() && text.len() <= LONGEST_INDENTED {
        return Ok(text + "\n");
    }
    // By way of the text, a number keeps its shortest form.
    let mut json = files::parse_json(&text)?;
    unknown.put_back(&mut json);
    let compact = format!("{json}\n");
    FileKind::Save.check_size(compact.len() as u64)?;
    files::parse_json(&compact)?;
    let indented = (compact.len() <= LONGEST_INDENTED).then(|| format!("{json:#}\n"));
    Ok(indented.filter(|text| text.len() <= LONGEST_INDENTED).unwrap_or(compact))
}

pub fn read(text: &str, warnings: &mut Warnings) -> Result<ParsedSave, String> {
    let mut json = files::parse_json(text)?;
    let version = match version(&json) {
        Some(newer) if newer > VERSION => return Ok(ParsedSave::Newer(newer)),
        version => version.filter(|&version| version > 0),
    };
    json.as_object_mut().ok_or("not a save")?.remove("version");
    migrate(&mut json, version.unwrap_or(1));
    let mut salvaged = salvage(json, warnings)?;
    if version.is_none() {
        salvaged.losses.push("`version` is missing or wrong, so any format is accepted".into());
    }
    Ok(ParsedSave::Readable(salvaged.into()))
}

pub fn version_of(text: &str) -> Option<u64> {
    version(&files::parse_json(text).ok()?)
}

/// An editor may have written it as 1.0, or in quotes.
fn version(json: &Value) -> Option<u64> {
    let version = json.get("version")?;
    let number = version.as_f64().or_else(|| version.as_str()?.trim().parse().ok())?;
    Some(number.ceil() as u64)
}
