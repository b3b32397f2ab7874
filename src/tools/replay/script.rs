//! A script: how the game is set up, and its steps.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::*;
use serde::Deserialize;
use serde_json::Value;

use super::{
    sound_file::SoundFile,
    step::{Step, check_position},
};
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

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Script {
    pub start: Option<Vec2>,
    pub seated: bool,
    /// The room that the script asks for. The command line overrides this.
    pub room: Option<PathBuf>,
    pub seed: Option<u64>,
    #[serde(deserialize_with = "in_any_case")]
    pub hands: Option<HandQuality>,
    pub pets: Option<u8>,
    /// The dragons' stage of life, if there is no save.
    #[serde(deserialize_with = "in_any_case")]
    pub stage: Option<Stage>,
    pub unlocked: bool,
    /// Whether the player has a depth camera.
    pub depth: bool,
    /// Whether the game has only a plain floor, and depth alone shows it the room.
    pub unscanned: bool,
    /// The time at the start, which only the command line gives.
    #[serde(skip)]
    pub now: Option<LocalTime>,
    /// Parsed one by one, so that a message can number them.
    #[serde(skip)]
    pub steps: Vec<Step>,
    /// The rooms and the sounds that the steps name.
    #[serde(skip)]
    pub files: Vec<PathBuf>,
}

impl Script {
    /// A file that the script names is looked for in `folder`, and then in the current folder.
    pub fn from_json(
        mut json: Value,
        folder: &Path,
        warnings: &mut Warnings,
    ) -> Result<Self, String> {
        let find = |file: &PathBuf| {
            Some(folder.join(file)).filter(|path| path.exists()).unwrap_or(file.clone())
        };
        let steps = match json.as_object_mut().and_then(|fields| fields.remove("steps")) {
            Some(Value::Array(steps)) => steps,
            Some(_) => return Err("`steps` must be a list".into()),
            None => {
                let keys: Vec<_> =
                    json.as_object().into_iter().flat_map(|all| all.keys()).collect();
                return Err(format!(
                    r#"not a script: it has no "steps" among its fields {keys:?}"#
                ));
            }
        };
        let mut script: Self = files::from_json_with_warnings(json, warnings)?;
        check_position("start", script.start.unwrap_or_default().extend(0.0))?;
        if script.pets.is_some_and(|pets| !(1..=MOST_DRAGONS).contains(&pets.into())) {
            return Err(format!("`pets` must be from 1 to {MOST_DRAGONS}"));
        }
        // A file that many steps name is read, and held, once.
        let (mut rooms, mut sounds) = (HashMap::new(), HashMap::new());
        for (index, mut json) in steps.into_iter().enumerate() {
            if files::count_values(&json) > MOST_IN_A_STEP {
                return Err(format!("step {index}: it has more than {MOST_IN_A_STEP} values"));
            }
            files::whole_floats_to_integers(&mut json);
            let mut unknown = Vec::new();
            let mut step = Step::parse(&json, &mut unknown)
                .map_err(|cause| format!("step {index}: {cause}, in {json}"))?;
            for key in unknown {
                warnings.push(format!("step {index}: ignoring the unknown field `{key}`"));
            }
            if let Step::LoadRoom { file, room } = &mut step {
                let load = |path: &PathBuf| Home::load(path).map(Arc::new);
                let loaded = rooms.entry(find(file)).or_insert_with_key(load);
                *room = Some(loaded.clone().map_err(|error| format!("step {index}: {error}"))?);
            }
            for sound in step.sounds() {
                let loaded = sounds
                    .entry(find(&sound.path))
                    .or_insert_with_key(|path| SoundFile::load(path));
                *sound = loaded.clone().map_err(|error| format!("step {index}: {error}"))?;
            }
            script.steps.push(step);
        }
        script.files = rooms.into_keys().chain(sounds.into_keys()).collect();
        script.room = script.room.as_ref().map(find);
        script.depth |= script.unscanned || script.steps.iter().any(Step::needs_depth);
        Ok(script)
    }
}
