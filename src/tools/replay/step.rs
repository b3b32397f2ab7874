//! The steps of a script, and their checks.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;
use serde::{Deserialize, Deserializer, de::Error};
use serde_json::{Value, json};

use super::{
    headset::LostPose,
    names::{EventName, StateName},
    sound_file::SoundFile,
};
use crate::{
    base::{files::to_lower_case, local_time::LocalTime},
    game::{
        household::{Gift, GiftKind, SetTheme},
        item_kinds::ItemKind,
        menu::Button,
        tricks::Trick,
        words::Word,
    },
    input::{BodyPart, Gesture, Side, hand_model::GripStyle},
    world::home::Home,
};

/// The largest coordinate that a script may give, on any axis.
const FARTHEST_M: f32 = 1000.0;
/// The fastest throw that a script may ask for.
const FASTEST_M_S: f32 = 30.0;
/// The longest duration that a step may give: one day.
const LONGEST_S: f64 = 86_400.0;

/// In a script, the field `do` names the variant.
#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "snake_case")]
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
        target: GrabTarget,
        /// Which of several of its kind, from 0.
        #[serde(default)]
        which: usize,
        #[serde(default)]
        hand: Side,
        #[serde(default)]
        grip: GripStyle,
    },
    Throw {
        velocity: Vec3,
        #[serde(default)]
        dropout: f64,
        late: Option<f64>,
        #[serde(default)]
        hand: Side,
    },
    Drop {
        at: Vec3,
        #[serde(default)]
        hand: Side,
    },
    Hold {
        at: Vec3,
        seconds: f64,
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
    Wave {
        #[serde(default)]
        hand: Side,
    },
    Clap {},
    Gesture {
        name: Gesture,
        #[serde(default)]
        hand: Side,
    },
    Hat {
        /// Without one, the player takes the dragon's hat off.
        what: Option<Gift>,
        #[serde(default)]
        hand: Side,
    },
    Admire {
        seconds: f64,
        /// The player then puts it on the dragon's head.
        #[serde(default)]
        wear: bool,
        furnishing: Option<SetTheme>,
        #[serde(default)]
        hand: Side,
    },
    Tug {
        seconds: f64,
        #[serde(default)]
        pull: Pull,
        #[serde(default)]
        hand: Side,
    },
    BlowBubbles {
        seconds: f64,
        #[serde(default)]
        hand: Side,
    },
    HideAndSeek {
        #[serde(default)]
        hand: Side,
    },
    SetClock {
        #[serde(deserialize_with = "local_time")]
        to: LocalTime,
    },
    TouchEgg {
        #[serde(default)]
        how: EggTouch,
        #[serde(default)]
        seconds: f64,
        #[serde(default)]
        hand: Side,
    },
    Type {
        text: String,
    },
    Say {
        file: SoundFile,
    },
    Teach {
        word: Word,
        files: Vec<SoundFile>,
    },
    /// The game is told that it has heard the word, with no sound.
    Hear {
        word: Word,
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
        room: Option<Arc<Home>>,
    },
    AddFurniture {
        at: Vec2,
        /// The size of a crate. Without a size, the piece is a chair.
        size: Option<Vec3>,
        #[serde(default)]
        yaw_degrees: f32,
    },
    MoveFurniture {
        from: Vec2,
        to: Vec2,
        #[serde(default)]
        yaw_degrees: f32,
    },
    RemoveFurniture {
        at: Vec2,
    },
    Visitor {
        from: Vec2,
        to: Vec2,
        #[serde(default = "strolling_m_s")]
        speed: f32,
        /// How long they stand at the end.
        #[serde(default)]
        seconds: f64,
    },
    LookAround {
        seconds: f64,
    },
    WaitFor {
        #[serde(default)]
        events: Vec<EventName>,
        /// Only the events about this kind of item count.
        item: Option<ItemKind>,
        state: Option<StateName>,
        timeout: f64,
    },
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EggTouch {
    #[default]
    Tap,
    Stroke,
    Cup,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pull {
    Limp,
    #[default]
    Gentle,
    Hard,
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

/// What a script names to be taken.
#[derive(Debug, Clone, Copy)]
pub enum GrabTarget {
    Item(ItemKind),
    Pet,
}

impl<'de> Deserialize<'de> for GrabTarget {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            name if name == "pet" => Ok(Self::Pet),
            kind => ItemKind::deserialize(kind)
                .map(Self::Item)
                .map_err(|error| D::Error::custom(format!("{error}, or `pet`"))),
        }
    }
}

impl Step {
    pub fn parse(json: &Value, unknown_fields: &mut Vec<String>) -> Result<Self, String> {
        let mut fields = with_tidy_names(json);
        let Some(Value::String(name)) = fields.as_object_mut().and_then(|step| step.remove("do"))
        else {
            return Err(r#"expected an object with a "do" field"#.into());
        };
        // With `tag = "do"`, serde would not report the fields that it passes over.
        let tagged = json!({ name: fields });
        let step: Self =
            serde_ignored::deserialize(tagged, |key| unknown_fields.push(key.to_string()))
                .map_err(|error| error.to_string())?;
        step.check().map(|()| step)
    }

    fn check(&self) -> Result<(), String> {
        match self {
            Self::Wait { seconds }
            | Self::Beckon { seconds, .. }
            | Self::Stroke { seconds, .. }
            | Self::Tug { seconds, .. }
            | Self::Admire { seconds, .. }
            | Self::BlowBubbles { seconds, .. }
            | Self::TouchEgg { seconds, .. }
            | Self::LoseTracking { seconds, .. }
            | Self::LookAround { seconds }
            | Self::Unfocus { seconds } => check_duration("seconds", *seconds),
            Self::AddFurniture { size: Some(size), .. }
                if size.min_element() < 0.02 || size.max_element() > 5.0 =>
            {
                Err("each of `size` must be from 0.02 to 5 m".into())
            }
            Self::AddFurniture { at, yaw_degrees, .. } => {
                check_position("at", at.extend(yaw_degrees % 360.0))
            }
            Self::MoveFurniture { from, to, yaw_degrees } => {
                check_position("from", from.extend(0.0))
                    .and(check_position("to", to.extend(yaw_degrees % 360.0)))
            }
            Self::RemoveFurniture { at } => check_position("at", at.extend(0.0)),
            Self::Visitor { speed, .. } if !(0.1..=5.0).contains(speed) => {
                Err("`speed` must be from 0.1 to 5 m/s".into())
            }
            Self::Visitor { from, to, seconds, .. } => check_position("from", from.extend(0.0))
                .and(check_position("to", to.extend(0.0)))
                .and(check_duration("seconds", *seconds)),
            Self::Hold { at, seconds, .. } => {
                check_position("at", *at).and(check_duration("seconds", *seconds))
            }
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
            Self::Throw { late: Some(late), .. } if !(0.0..=1.0).contains(late) => {
                Err("`late` must be from 0 to 1".into())
            }
            Self::Throw { dropout, .. } => check_duration("dropout", *dropout),
            Self::Recenter { yaw_degrees, offset } => {
                check_position("offset", offset.extend(yaw_degrees % 360.0))
            }
            Self::WaitFor { events, state: None, .. } if events.is_empty() => {
                Err("expected `events` or `state`".into())
            }
            Self::Teach { files, .. } if files.is_empty() => {
                Err("`files` must list the takes".into())
            }
            Self::WaitFor { timeout, .. } => check_duration("timeout", *timeout),
            Self::Hat { what: Some(what), .. } if what.kind() != GiftKind::Hat => {
                Err("`what` must be a hat".into())
            }
            _ => Ok(()),
        }
    }

    pub fn sounds(&mut self) -> &mut [SoundFile] {
        match self {
            Self::Say { file } => std::slice::from_mut(file),
            Self::Teach { files, .. } => files,
            _ => &mut [],
        }
    }

    /// Whether the step changes the true room, which only depth can show to the game.
    pub fn needs_depth(&self) -> bool {
        matches!(
            self,
            Self::AddFurniture { .. }
                | Self::MoveFurniture { .. }
                | Self::RemoveFurniture { .. }
                | Self::Visitor { .. }
        )
    }
}

fn strolling_m_s() -> f32 {
    1.0
}

fn local_time<'de, D: Deserializer<'de>>(deserializer: D) -> Result<LocalTime, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
}

fn check_duration(field: &str, seconds: f64) -> Result<(), String> {
    let is_sound = (0.0..=LONGEST_S).contains(&seconds);
    is_sound.then_some(()).ok_or(format!("`{field}` must be from 0 to {LONGEST_S}"))
}

pub fn check_position(field: &str, point: Vec3) -> Result<(), String> {
    let is_near = point.abs().max_element() <= FARTHEST_M;
    is_near.then_some(()).ok_or(format!("`{field}` must be within {FARTHEST_M} m of the origin"))
}

/// Names may be typed in any case. A file's name and typed text are kept as they are.
fn with_tidy_names(step: &Value) -> Value {
    let mut step = step.clone();
    for (key, value) in step.as_object_mut().into_iter().flatten() {
        if !["file", "files", "text", "state"].contains(&key.as_str()) {
            to_lower_case(value);
        }
    }
    step
}
