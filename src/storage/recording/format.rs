//! A recording's lines: a header, and then one for each step.

use std::{path::Path, sync::Arc};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    RecordedStep, Recording,
    packing::{pack, unpack},
    rooms::{ReadRooms, RoomLine, WrittenRooms},
};
use crate::{
    base::{
        files::{Warnings, from_json, parse_json},
        tuning::Tuning,
    },
    game::{GamePlugin, checkpoint::Checkpoint, household::Household},
    input::{HandJoints, JOINT_COUNT, Joint, PerHand, PlayerCommand, Side, Tracking},
    storage::migration::migrate,
    world::home::{Changes, Home, changes::MOST_BLOCKS},
};

/// The format's version, written in the header. A recording of any other version is refused.
const VERSION: u32 = 1;
/// The limit on a checkpoint's numbers. No timer or count reaches it; its square fits an `f32`.
const LARGEST_NUMBER: f64 = 1e12;

/// What a header holds after its version and its home.
#[derive(Serialize, Deserialize)]
pub struct Header {
    seed: u64,
    checkpoint: Option<Checkpoint>,
    tuning: String,
    household: Option<Household>,
    #[serde(default)]
    unlocked: bool,
    #[serde(default)]
    changes: Changes,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    passages: Vec<Vec3>,
}

#[derive(Serialize, Deserialize)]
pub struct StepLine {
    head: String,
    hands: [Option<String>; 2],
    reserved: [bool; 2],
    #[serde(default, skip_serializing_if = "is_neither")]
    pinching: [bool; 2],
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    commands: Vec<PlayerCommand>,
    #[serde(skip_serializing_if = "Option::is_none")]
    room: Option<RoomLine>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tuning: Option<String>,
    /// What depth has changed in `room`, or else in the last room that was recorded.
    #[serde(skip_serializing_if = "Option::is_none")]
    changes: Option<Changes>,
    /// Where the player has walked through a wall. Read only with `changes`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    passages: Vec<Vec3>,
}

/// A home that has just been baked.
pub struct NewHome {
    pub home: Arc<Home>,
    /// False if only what depth has changed is new. The rooms are then not written again.
    pub has_new_rooms: bool,
}

/// The start of a header, which is the same in every part that begins in this home.
pub fn opening(home: &Home, rooms: &mut WrittenRooms) -> String {
    let room = serde_json::to_string(&rooms.line_for(home));
    format!(r#"{{"recording":{VERSION},"room":{},"#, room.expect("a room is plain data"))
}

pub fn rest_of_header(start: &Header) -> String {
    let object = serde_json::to_string(start).expect("a header is plain data");
    format!("{}\n", &object["{".len()..])
}

impl Header {
    pub fn new(
        seed: u64,
        checkpoint: Option<Checkpoint>,
        tuning: &Tuning,
        home: &Home,
        household: &Household,
    ) -> Self {
        Self {
            seed,
            checkpoint,
            tuning: tuning.to_toml(),
            household: Some(household.clone()),
            unlocked: household.life.is_unlocked,
            changes: Changes::clone(&home.changes),
            passages: home.passages.clone(),
        }
    }
}

impl StepLine {
    pub fn new(
        tracking: &Tracking,
        commands: Vec<PlayerCommand>,
        home: Option<&NewHome>,
        tuning: Option<&Tuning>,
        rooms: &mut WrittenRooms,
    ) -> Self {
        let head = tracking.head;
        // Of the joints' rotations, the game reads only the palm's.
        let hand = |hand: HandJoints| {
            let joints =
                hand.0.into_iter().flat_map(|joint| joint.position.extend(joint.radius).to_array());
            pack(hand.palm().rotation.to_array().into_iter().chain(joints))
        };
        Self {
            head: pack(head.rotation.to_array().into_iter().chain(head.translation.to_array())),
            hands: Side::BOTH.map(|side| tracking.hands[side].map(hand)),
            reserved: Side::BOTH.map(|side| tracking.reserved[side]),
            pinching: Side::BOTH.map(|side| tracking.pinching[side]),
            commands,
            room: home.filter(|new| new.has_new_rooms).map(|new| rooms.line_for(&new.home)),
            changes: home.map(|new| Changes::clone(&new.home.changes)),
            passages: home.map(|new| new.home.passages.clone()).unwrap_or_default(),
            tuning: tuning.map(Tuning::to_toml),
        }
    }

    /// `latest` is the home before this step, and becomes the one after.
    fn into_step(
        self,
        latest: &mut Home,
        rooms: &mut ReadRooms,
        path: &Path,
        warnings: &mut Warnings,
    ) -> Result<RecordedStep, String> {
        let pose = |text: &str, count: usize| {
            let numbers = unpack(text)
                .filter(|numbers| numbers.len() == 4 + count)
                .ok_or("a damaged pose")?;
            let rotation =
                Some(Quat::from_slice(&numbers)).filter(|turn| (turn.length() - 1.0).abs() < 0.01);
            Ok::<_, String>((rotation.ok_or("a damaged pose")?, numbers[4..].to_vec()))
        };
        let (rotation, at) = pose(&self.head, 3)?;
        let hand = |text: &String| {
            let (rotation, numbers) = pose(text, 4 * JOINT_COUNT)?;
            Ok::<_, String>(HandJoints(std::array::from_fn(|index| {
                let joint = Vec4::from_slice(&numbers[4 * index..]);
                Joint { position: joint.xyz(), rotation, radius: joint.w }
            })))
        };
        let [left, right] = self.hands.map(|text| text.as_ref().map(hand).transpose());
        let hands = PerHand::from([left?, right?]);
        let head = Transform::from_translation(Vec3::from_slice(&at)).with_rotation(rotation);
        let has_new_home = self.room.is_some() || self.changes.is_some();
        if let Some(room) = self.room {
            *latest = rooms.home_of(room, path, warnings)?;
        }
        if let Some(changes) = self.changes {
            (latest.changes, latest.passages) = checked(changes, self.passages)?;
        }
        let [reserved, pinching] = [self.reserved, self.pinching].map(PerHand::from);
        Ok(RecordedStep {
            tracking: Tracking { head, hands, reserved, pinching },
            commands: self.commands,
            home: has_new_home.then(|| latest.clone()),
            tuning: self.tuning.map(|text| Tuning::parse(&text, warnings)).transpose()?,
        })
    }
}

/// The size of a step's line, to within a few per cent. A new scan does not count.
pub fn estimate_bytes(tracking: &Tracking, home: Option<&NewHome>) -> usize {
    const BARE_LINE: usize = 96;
    const BLOCK: usize = 90;
    let changes = home.map(|new| &new.home.changes);
    let blocks = changes.map_or(0, |changes| changes.added.len() + changes.cleared.len());
    let hands = Side::BOTH.into_iter().filter(|&side| tracking.hands[side].is_some()).count();
    let numbers = hands * (4 + 4 * JOINT_COUNT);
    BARE_LINE + blocks * BLOCK + numbers * size_of::<f32>() * 4 / 3
}

pub fn read(
    path: &Path,
    text: &str,
    warnings: &mut Warnings,
) -> Result<(GamePlugin, Recording), String> {
    let mut lines = text.split_inclusive('\n');
    let first = lines.next().unwrap_or_default();
    let on_line_1 = |cause: String| format!("line 1: {cause}");
    let mut header = parse_json(first).map_err(on_line_1)?;
    if header["recording"] != VERSION {
        return Err(format!(
            "this is a recording of version {}, and the game plays version {VERSION}",
            header["recording"]
        ));
    }
    if header["household"].is_object() {
        migrate(&mut header["household"], 1);
    }
    let Header { seed, checkpoint, tuning, household, unlocked, changes, passages } =
        from_json(&header).map_err(on_line_1)?;
    if checkpoint.as_ref().is_some_and(|checkpoint| !checkpoint.is_finite())
        || !is_bounded(&header["checkpoint"]["memory"])
    {
        return Err("line 1: a damaged checkpoint".into());
    }
    if checkpoint.as_ref().is_some_and(Checkpoint::is_rough) {
        warnings
            .push("it begins in the middle of play, so it may not play exactly as it was".into());
    }
    let room: RoomLine = from_json(&header["room"]).map_err(on_line_1)?;
    let mut rooms = ReadRooms::default();
    let mut home = rooms.home_of(room, path, warnings)?;
    (home.changes, home.passages) = checked(changes, passages).map_err(on_line_1)?;
    let mut game = GamePlugin {
        home: Some(home.clone()),
        seed,
        tuning: Tuning::parse(&tuning, warnings)?,
        household: household.map_or(Ok(Household::new(seed)), Household::checked)?,
    };
    game.household.life.is_unlocked = unlocked;
    let mut steps = Vec::new();
    for (number, line) in (2..).zip(lines).filter(|(_, line)| !line.trim().is_empty()) {
        match serde_json::from_str::<StepLine>(line) {
            // The game was stopped, or the file copied, in the middle of this line.
            Err(error) if error.is_eof() && !line.ends_with('\n') => {
                warnings.push("its last line is cut off".into())
            }
            parsed => {
                let step = parsed
                    .map_err(|error| error.to_string())
                    .and_then(|line| line.into_step(&mut home, &mut rooms, path, warnings));
                steps.push(step.map_err(|cause| format!("line {number}: {cause}"))?);
            }
        }
    }
    Ok((game, Recording { checkpoint, steps }))
}

fn checked(changes: Changes, passages: Vec<Vec3>) -> Result<(Arc<Changes>, Vec<Vec3>), String> {
    let is_sound = changes.are_sound() && passages.len() <= MOST_BLOCKS;
    is_sound.then(|| (Arc::new(changes), passages)).ok_or("damaged changes to the room".into())
}

/// Whether every number in `json` is small enough to compute with.
fn is_bounded(json: &Value) -> bool {
    match json {
        Value::Array(values) => values.iter().all(is_bounded),
        Value::Object(fields) => fields.values().all(is_bounded),
        _ => json.as_f64().is_none_or(|number| number.abs() < LARGEST_NUMBER),
    }
}

fn is_neither(flags: &[bool; 2]) -> bool {
    *flags == [false; 2]
}
