//! A script: how the game is set up, and its steps.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::*;
use serde::Deserialize;
use serde_json::Value;

use super::step::{Step, check_position};
use crate::{
    base::files::{self, FileError, Kind, Warnings, in_any_case},
    game::household::MOST_DRAGONS,
    platform::quest_hands::HandQuality,
    world::room::Room,
};

pub struct Script {
    pub start: Option<Vec2>,
    pub seated: bool,
    /// The room that the script asks for. The command line overrides this.
    pub room: Option<PathBuf>,
    pub seed: Option<u64>,
    pub hands: Option<HandQuality>,
    pub pets: Option<u8>,
    pub steps: Vec<Step>,
}

#[derive(Deserialize)]
struct ScriptFile {
    start: Option<Vec2>,
    #[serde(default)]
    seated: bool,
    room: Option<PathBuf>,
    seed: Option<u64>,
    pets: Option<u8>,
    #[serde(default, deserialize_with = "in_any_case")]
    hands: Option<HandQuality>,
    steps: Vec<Value>,
}

impl Script {
    pub fn load(path: &Path) -> Result<Self, FileError> {
        let folder = path.parent().unwrap_or(path);
        files::read(path, Kind::Script, |text, warnings| {
            Self::from_json(&files::parse_json(text)?, folder, warnings)
        })
    }

    /// A file that the script names is looked for in `folder`, and then in the current folder.
    pub fn from_json(json: &Value, folder: &Path, warnings: &mut Warnings) -> Result<Self, String> {
        let find = |file: &PathBuf| {
            Some(folder.join(file)).filter(|path| path.exists()).unwrap_or(file.clone())
        };
        if json.get("steps").is_none() {
            let keys: Vec<_> =
                json.as_object().into_iter().flat_map(|fields| fields.keys()).collect();
            return Err(format!(r#"not a script: it has no "steps" among its fields {keys:?}"#));
        }
        let file: ScriptFile = files::from_json_with_warnings(json, warnings)?;
        check_position("start", file.start.unwrap_or_default().extend(0.0))?;
        let mut rooms = HashMap::new();
        let steps = file.steps.iter().enumerate().map(|(index, json)| {
            let mut step =
                Step::parse(json).map_err(|cause| format!("step {index}: {cause}, in {json}"))?;
            if let Step::LoadRoom { file, room } = &mut step {
                // A file that many steps name is read, and held, once.
                let path = find(file);
                if !rooms.contains_key(&path) {
                    let loaded =
                        Room::load(&path).map_err(|error| format!("step {index}: {error}"))?;
                    rooms.insert(path.clone(), Arc::new(loaded));
                }
                *room = rooms.get(&path).cloned();
            }
            let keys = json.as_object().into_iter().flat_map(|fields| fields.keys());
            let unknown = keys.filter(|key| *key != "do" && !step.fields().contains(&key.as_str()));
            warnings.extend(
                unknown.map(|key| format!("step {index}: ignoring the unknown field `{key}`")),
            );
            Ok(step)
        });
        let ScriptFile { start, seated, seed, hands, pets, .. } = file;
        if pets.is_some_and(|pets| !(1..=MOST_DRAGONS).contains(&pets.into())) {
            return Err(format!("`pets` must be from 1 to {MOST_DRAGONS}"));
        }
        let (room, steps) = (file.room.as_ref().map(find), steps.collect::<Result<_, String>>()?);
        Ok(Self { start, seated, room, seed, hands, pets, steps })
    }
}
