//! A script: how the game is set up, and its steps.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::*;
use serde::{Deserialize, de::IgnoredAny};
use serde_json::Value;

use super::step::{Step, check_position};
use crate::{
    base::{
        files::{self, Warnings, in_any_case},
        local_time::LocalTime,
    },
    game::household::{MOST_DRAGONS, Stage},
    platform::quest_hands::HandQuality,
    world::home::Home,
};

/// The most values in one step. Parsing copies a step twice, so a huge one could fill the memory.
const MOST_IN_A_STEP: usize = 100_000;

pub struct Script {
    pub start: Option<Vec2>,
    pub seated: bool,
    /// The room that the script asks for. The command line overrides this.
    pub room: Option<PathBuf>,
    pub seed: Option<u64>,
    pub hands: Option<HandQuality>,
    pub pets: Option<u8>,
    /// Of the dragons, if there is no save.
    pub stage: Option<Stage>,
    pub unlocked: bool,
    /// Whether the player has a depth camera.
    pub depth: bool,
    /// Whether the game has only a plain floor, and depth alone shows it the room.
    pub unscanned: bool,
    /// The time at the start, in seconds since 1970.
    pub now: Option<LocalTime>,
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
    stage: Option<Stage>,
    #[serde(default)]
    unlocked: bool,
    #[serde(default)]
    depth: bool,
    #[serde(default)]
    unscanned: bool,
    #[serde(default, deserialize_with = "in_any_case")]
    hands: Option<HandQuality>,
    #[expect(dead_code, reason = "only its type is checked here")]
    steps: Vec<IgnoredAny>,
}

impl Script {
    /// The rooms that its steps load.
    pub fn room_files(&self) -> impl Iterator<Item = &Path> {
        self.steps.iter().filter_map(|step| match step {
            Step::LoadRoom { room, .. } => Some(room.as_ref()?.source.as_path()),
            _ => None,
        })
    }

    /// A file that the script names is looked for in `folder`, and then in the current folder.
    pub fn from_json(
        mut json: Value,
        folder: &Path,
        warnings: &mut Warnings,
    ) -> Result<Self, String> {
        let find = |file: &PathBuf| {
            Some(folder.join(file)).filter(|path| path.exists()).unwrap_or(file.clone())
        };
        if json.get("steps").is_none() {
            let keys: Vec<_> =
                json.as_object().into_iter().flat_map(|fields| fields.keys()).collect();
            return Err(format!(r#"not a script: it has no "steps" among its fields {keys:?}"#));
        }
        let steps = json["steps"].as_array_mut().map(std::mem::take).unwrap_or_default();
        let file: ScriptFile = files::from_json_with_warnings(json, warnings)?;
        check_position("start", file.start.unwrap_or_default().extend(0.0))?;
        let mut rooms = HashMap::new();
        let steps = steps.into_iter().enumerate().map(|(index, mut json)| {
            if files::count_values(&json) > MOST_IN_A_STEP {
                return Err(format!("step {index}: it has more than {MOST_IN_A_STEP} values"));
            }
            files::whole_floats_to_integers(&mut json);
            let mut step =
                Step::parse(&json).map_err(|cause| format!("step {index}: {cause}, in {json}"))?;
            if let Step::LoadRoom { file, room } = &mut step {
                // A file that many steps name is read, and held, once.
                let path = find(file);
                if !rooms.contains_key(&path) {
                    let loaded =
                        Home::load(&path).map_err(|error| format!("step {index}: {error}"))?;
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
        let ScriptFile {
            start, seated, seed, hands, pets, stage, unlocked, depth, unscanned, ..
        } = file;
        if pets.is_some_and(|pets| !(1..=MOST_DRAGONS).contains(&pets.into())) {
            return Err(format!("`pets` must be from 1 to {MOST_DRAGONS}"));
        }
        let (room, steps) =
            (file.room.as_ref().map(find), steps.collect::<Result<Vec<_>, String>>()?);
        let depth = depth || unscanned || steps.iter().any(Step::needs_depth);
        Ok(Self {
            start,
            seated,
            room,
            seed,
            hands,
            pets,
            stage,
            unlocked,
            depth,
            unscanned,
            now: None,
            steps,
        })
    }
}
