//! A save's text: the household as JSON, under a version.

use serde::Serialize;
use serde_json::Value;

use crate::{
    base::files::{self, Warnings},
    game::household::Household,
};

/// The save format that this build writes. A save with a higher version is not loaded.
const VERSION: u64 = 1;

pub enum Save {
    Readable(Household),
    /// A newer build wrote the save, with this version.
    Newer(u64),
}

#[derive(Serialize)]
struct File<'a> {
    version: u64,
    #[serde(flatten)]
    household: &'a Household,
}

pub fn write(household: &Household) -> String {
    serde_json::to_string_pretty(&File { version: VERSION, household })
        .expect("a household is plain data")
        + "\n"
}

pub fn read(text: &str, warnings: &mut Warnings) -> Result<Save, String> {
    let mut json = files::parse_json(text)?;
    let version = json.as_object_mut().and_then(|fields| fields.remove("version"));
    // Some editors would write 1.0.
    match version.as_ref().and_then(Value::as_f64).map(|version| version.ceil() as u64) {
        Some(VERSION) => {}
        Some(newer) if newer > VERSION => return Ok(Save::Newer(newer)),
        _ => return Err(r#"not a save: it has no "version""#.into()),
    }
    let household: Household = files::from_json_with_warnings(&json, warnings)?;
    household.checked().map(Save::Readable)
}
