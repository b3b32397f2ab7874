//! The script format, and its checks.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::*;
use serde::{
    Deserialize, Deserializer,
    de::{Error, IgnoredAny},
};
use serde_json::Value;

use super::headset::LostPose;
use crate::{
    events::EventName,
    files::{self, FileError, Warnings, from_json},
    household::MOST_DRAGONS,
    items::ItemKind,
    menu::Button,
    pet::StateName,
    platform::{hand_model::GripStyle, quest_hands::HandQuality, sight::Target},
    player::{BodyPart, Side, Trick},
    room::Room,
};

const FARTHEST_M: f32 = 1000.0;
const FASTEST_M_S: f32 = 30.0;
const LONGEST_S: f64 = 86_400.0;

pub struct Script {
    pub start: Option<Vec2>,
    pub seated: bool,
    /// What it asks to be played with, unless the command line says otherwise.
    pub room: Option<PathBuf>,
    pub seed: Option<u64>,
    pub hands: Option<HandQuality>,
    pub pets: Option<u8>,
    pub steps: Vec<Step>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Step {
    Wait {
        seconds: f64,
    },
    Walk {
        to: Vec2,
    },
    Look {
        at: LookTarget,
    },
    Grab {
        target: Target,
        #[serde(default)]
        hand: Side,
        #[serde(default)]
        grip: GripStyle,
    },
    Throw {
        velocity: Vec3,
        #[serde(default)]
        dropout: f64,
        #[serde(default)]
        late: f64,
        #[serde(default)]
        hand: Side,
    },
    Drop {
        at: Vec3,
        #[serde(default)]
        hand: Side,
    },
    Sweep {
        gap: f32,
        speed: f32,
        #[serde(default)]
        hand: Side,
    },
    Stroke {
        seconds: f64,
        #[serde(default)]
        part: BodyPart,
        #[serde(default)]
        hand: Side,
    },
    Beckon {
        #[serde(default)]
        hand: Side,
        /// How long the palm stays out after the dragon has come.
        #[serde(default)]
        seconds: f64,
    },
    Scoop {
        #[serde(default)]
        both_hands: bool,
        #[serde(default)]
        hand: Side,
    },
    Sign {
        trick: Trick,
        #[serde(default)]
        hand: Side,
    },
    Menu {
        #[serde(default)]
        press: Vec<Button>,
        #[serde(default)]
        hand: Side,
    },
    LoseTracking {
        seconds: f64,
        #[serde(default)]
        hand: Side,
        #[serde(default)]
        reports: LostPose,
        /// The next step begins at once.
        #[serde(default)]
        meanwhile: bool,
    },
    Unfocus {
        seconds: f64,
    },
    Recenter {
        #[serde(default)]
        yaw_degrees: f32,
        #[serde(default)]
        offset: Vec2,
    },
    LoadRoom {
        file: PathBuf,
        #[serde(skip)]
        room: Option<Arc<Room>>,
    },
    WaitFor {
        #[serde(default)]
        events: Vec<EventName>,
        state: Option<StateName>,
        timeout: f64,
    },
}

#[derive(Debug, Clone, Copy)]
pub enum LookTarget {
    Point(Vec3),
    Pet,
}

impl<'de> Deserialize<'de> for LookTarget {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            name if name == "pet" => Ok(Self::Pet),
            point => Vec3::deserialize(point)
                .map(Self::Point)
                .map_err(|_| D::Error::custom(r#"`at` must be [x, y, z] or "pet""#)),
        }
    }
}

impl<'de> Deserialize<'de> for Target {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename_all = "lowercase")]
        enum Name {
            Ball,
            Food,
            Pet,
        }
        Ok(match Name::deserialize(deserializer)? {
            Name::Ball => Self::Item(ItemKind::Ball),
            Name::Food => Self::Item(ItemKind::Food),
            Name::Pet => Self::Pet(0),
        })
    }
}

#[derive(Deserialize)]
struct ScriptFile {
    start: Option<Vec2>,
    #[serde(default)]
    seated: bool,
    room: Option<PathBuf>,
    seed: Option<u64>,
    pets: Option<u8>,
    hands: Option<HandQuality>,
    steps: Vec<Value>,
    #[serde(flatten)]
    unknown: BTreeMap<String, IgnoredAny>,
}

impl Script {
    pub fn load(path: &Path) -> Result<Self, FileError> {
        let folder = path.parent().unwrap_or(path);
        files::read(path, |text, warnings| {
            Self::from_json(&files::parse_json(text)?, folder, warnings)
        })
    }

    /// A file that it names is looked for in `folder`, and then from the current one.
    pub fn from_json(json: &Value, folder: &Path, warnings: &mut Warnings) -> Result<Self, String> {
        let find = |file: &PathBuf| {
            Some(folder.join(file)).filter(|path| path.exists()).unwrap_or(file.clone())
        };
        if json.get("steps").is_none() {
            return Err(r#"not a script: it has no "steps""#.into());
        }
        let file: ScriptFile = from_json(json)?;
        warnings
            .extend(file.unknown.keys().map(|key| format!("ignoring the unknown field `{key}`")));
        check_position("start", file.start.unwrap_or_default().extend(0.0))?;
        let steps = file.steps.iter().enumerate().map(|(index, json)| {
            let mut step =
                Step::parse(json).map_err(|cause| format!("step {index}: {cause}, in {json}"))?;
            if let Step::LoadRoom { file, room } = &mut step {
                *room = Some(
                    Room::load(&find(file))
                        .map_err(|error| format!("step {index}: {error}"))?
                        .into(),
                );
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

impl Step {
    fn parse(json: &Value) -> Result<Self, String> {
        if !json.is_object() {
            return Err(r#"expected an object with a "do" field"#.into());
        }
        let step = Self::deserialize(json).map_err(|error| error.to_string())?;
        match &step {
            Self::Wait { seconds }
            | Self::Beckon { seconds, .. }
            | Self::Stroke { seconds, .. }
            | Self::LoseTracking { seconds, .. }
            | Self::Unfocus { seconds } => check_duration("seconds", *seconds),
            Self::Walk { to } => check_position("to", to.extend(0.0)),
            Self::Look { at: LookTarget::Point(at) } | Self::Drop { at, .. } => {
                check_position("at", *at)
            }
            Self::Throw { velocity, .. } if velocity.length() > FASTEST_M_S => {
                Err(format!("`velocity` must be at most {FASTEST_M_S} m/s"))
            }
            Self::Sweep { gap, speed, .. }
                if !(-0.2..=1.0).contains(gap) || !(0.02..=2.4).contains(speed) =>
            {
                Err("`gap` must be from -0.2 to 1 m, and `speed` from 0.02 to 2.4 m/s".into())
            }
            Self::Throw { late, .. } if !(0.0..=1.0).contains(late) => {
                Err("`late` must be from 0 to 1".into())
            }
            Self::Throw { dropout, .. } => check_duration("dropout", *dropout),
            Self::Recenter { yaw_degrees, offset } => {
                check_position("offset", offset.extend(yaw_degrees % 360.0))
            }
            Self::WaitFor { events, state: None, .. } if events.is_empty() => {
                Err("expected `events` or `state`".into())
            }
            Self::WaitFor { timeout, .. } => check_duration("timeout", *timeout),
            Self::Look { .. }
            | Self::Grab { .. }
            | Self::Sweep { .. }
            | Self::Scoop { .. }
            | Self::Sign { .. }
            | Self::Menu { .. }
            | Self::LoadRoom { .. } => Ok(()),
        }?;
        Ok(step)
    }

    fn fields(&self) -> &'static [&'static str] {
        match self {
            Self::Wait { .. } => &["seconds"],
            Self::Walk { .. } => &["to"],
            Self::Look { .. } => &["at"],
            Self::Grab { .. } => &["target", "hand", "grip"],
            Self::Throw { .. } => &["velocity", "dropout", "late", "hand"],
            Self::Beckon { .. } => &["hand", "seconds"],
            Self::Scoop { .. } => &["both_hands", "hand"],
            Self::Sign { .. } => &["trick", "hand"],
            Self::Menu { .. } => &["press", "hand"],
            Self::LoseTracking { .. } => &["seconds", "hand", "reports", "meanwhile"],
            Self::Unfocus { .. } => &["seconds"],
            Self::Recenter { .. } => &["yaw_degrees", "offset"],
            Self::LoadRoom { .. } => &["file"],
            Self::Drop { .. } => &["at", "hand"],
            Self::Stroke { .. } => &["seconds", "part", "hand"],
            Self::Sweep { .. } => &["gap", "speed", "hand"],
            Self::WaitFor { .. } => &["events", "state", "timeout"],
        }
    }
}

fn check_duration(field: &str, seconds: f64) -> Result<(), String> {
    (0.0..=LONGEST_S)
        .contains(&seconds)
        .then_some(())
        .ok_or(format!("`{field}` must be from 0 to {LONGEST_S}"))
}

fn check_position(field: &str, point: Vec3) -> Result<(), String> {
    (point.abs().max_element() <= FARTHEST_M)
        .then_some(())
        .ok_or(format!("`{field}` must be within {FARTHEST_M} m of the origin"))
}
