//! A recording's lines: a header, and then one for each step. Numbers go in as their exact bits.

use std::{path::Path, sync::Arc};

use base64::{Engine, engine::general_purpose::STANDARD};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Recording, Step};
use crate::{
    base::{
        files::{Warnings, parse_json},
        tuning::Tuning,
    },
    game::{GamePlugin, checkpoint::Checkpoint, household::Household},
    input::{HandJoints, JOINT_COUNT, Joint, PerHand, PlayerCommand, Side, Tracking},
    world::{
        home::{Changes, Home},
        room::{Label, Pieces, Room, Surface, Volume},
    },
};

/// The format's version, written in the header. A recording of any other version is refused.
const VERSION: u32 = 1;
/// A packed number of this size or more marks a pose or a room as corrupt.
const FARTHEST_M: f32 = 2000.0;
/// The limit on a checkpoint's numbers. No timer or count reaches it; its square fits an `f32`.
const LARGEST_NUMBER: f64 = 1e12;

#[derive(Serialize, Deserialize)]
pub struct Header {
    recording: u32,
    seed: u64,
    checkpoint: Option<Checkpoint>,
    tuning: String,
    room: RoomLine,
    household: Option<Household>,
    #[serde(default)]
    unlocked: bool,
    #[serde(default)]
    changes: Changes,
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
    /// Without `room`, they are to the room that was last given.
    #[serde(skip_serializing_if = "Option::is_none")]
    changes: Option<Changes>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum RoomLine {
    BuiltIn,
    Plain {
        centre: Vec3,
        radius: f32,
    },
    Scanned {
        surfaces: Vec<(String, String)>,
        volumes: Vec<(String, Vec3, Quat, Vec3)>,
        mesh: String,
    },
    /// Several scanned rooms.
    Home(Vec<RoomLine>),
}

/// A home that has just been baked.
pub struct NewHome {
    pub home: Arc<Home>,
    /// Otherwise only its changes differ from the last one's, and the rooms are not written again.
    pub has_new_rooms: bool,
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
            recording: VERSION,
            seed,
            checkpoint,
            tuning: tuning.to_toml(),
            room: RoomLine::of_home(home),
            household: Some(household.clone()),
            unlocked: household.life.is_unlocked,
            changes: Changes::clone(&home.changes),
        }
    }
}

impl StepLine {
    pub fn new(
        tracking: &Tracking,
        commands: Vec<PlayerCommand>,
        home: Option<&NewHome>,
        tuning: Option<&Tuning>,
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
            room: home.filter(|new| new.has_new_rooms).map(|new| RoomLine::of_home(&new.home)),
            changes: home.map(|new| Changes::clone(&new.home.changes)),
            tuning: tuning.map(Tuning::to_toml),
        }
    }

    /// `latest` is the home before this step, and becomes the one after.
    fn into_step(
        self,
        latest: &mut Home,
        path: &Path,
        warnings: &mut Warnings,
    ) -> Result<Step, String> {
        let pose = |text: &str, count: usize| {
            let numbers = unpack(text)
                .filter(|numbers| numbers.len() == 4 + count)
                .ok_or("a damaged pose")?;
            let rotation =
                Some(Quat::from_slice(&numbers)).filter(|turn| (turn.length() - 1.0).abs() < 0.01);
            Ok::<_, String>((rotation.ok_or("a damaged pose")?, numbers[4..].to_vec()))
        };
        let (rotation, at) = pose(&self.head, 3)?;
        let mut hands = PerHand::default();
        for (side, text) in Side::BOTH.into_iter().zip(&self.hands) {
            hands[side] = text.as_deref().map(|text| pose(text, 4 * JOINT_COUNT)).transpose()?.map(
                |(rotation, numbers)| {
                    HandJoints(std::array::from_fn(|index| {
                        let joint = Vec4::from_slice(&numbers[4 * index..]);
                        Joint { position: joint.xyz(), rotation, radius: joint.w }
                    }))
                },
            );
        }
        let head = Transform::from_translation(Vec3::from_slice(&at)).with_rotation(rotation);
        let has_new_home = self.room.is_some() || self.changes.is_some();
        if let Some(room) = self.room {
            *latest = room.into_home(path, warnings)?;
        }
        if let Some(changes) = self.changes {
            latest.changes = checked(changes)?;
        }
        Ok(Step {
            tracking: Tracking {
                head,
                hands,
                reserved: self.reserved.into(),
                pinching: self.pinching.into(),
            },
            commands: self.commands,
            home: has_new_home.then(|| latest.clone()),
            tuning: self.tuning.map(|text| Tuning::parse(&text, warnings)).transpose()?,
        })
    }
}

impl RoomLine {
    fn of_home(home: &Home) -> Self {
        match &home.rooms[..] {
            [only] => Self::new(only),
            rooms => Self::Home(rooms.iter().map(|room| Self::new(room)).collect()),
        }
    }

    fn into_home(self, path: &Path, warnings: &mut Warnings) -> Result<Home, String> {
        let lines = if let Self::Home(lines) = self { lines } else { vec![self] };
        let rooms =
            lines.into_iter().map(|line| line.into_room(warnings)).collect::<Result<_, _>>()?;
        Home::of_many(path, rooms, warnings)
    }

    fn new(room: &Room) -> Self {
        let corners = |triangles: &[Triangle3d]| {
            pack(
                triangles
                    .iter()
                    .flat_map(|triangle| triangle.vertices)
                    .flat_map(|corner| corner.to_array()),
            )
        };

        if let Some((centre, radius)) = room.plain {
            return Self::Plain { centre, radius };
        } else if room.is_built_in() {
            return Self::BuiltIn;
        }
        let surfaces =
            room.surfaces().map(|surface| (surface.label.name(), corners(&surface.triangles)));
        Self::Scanned {
            surfaces: surfaces.collect(),
            volumes: room
                .volumes
                .iter()
                .map(|volume| (volume.label.name(), volume.centre, volume.rotation, volume.size))
                .collect(),
            mesh: corners(&room.scan),
        }
    }

    fn into_room(self, warnings: &mut Warnings) -> Result<Room, String> {
        let triangles = |text: &str| {
            let numbers = unpack(text).ok_or("a damaged room")?;
            let corners: Vec<Vec3> =
                numbers.as_chunks().0.iter().copied().map(Vec3::from_array).collect();
            Ok::<_, String>(
                corners.as_chunks().0.iter().map(|&vertices| Triangle3d { vertices }).collect(),
            )
        };
        match self {
            Self::Home(_) => Err("a damaged room".into()),
            Self::BuiltIn => Ok(Room::built_in()),
            Self::Plain { centre, radius } => Room::plain_floor(centre, radius),
            Self::Scanned { surfaces, volumes, mesh } => {
                let surfaces = surfaces.iter().map(|(label, text)| {
                    Ok(Surface { label: Label::parse(label), triangles: triangles(text)? })
                });
                let volumes = volumes.into_iter().map(|(label, centre, rotation, size)| Volume {
                    label: Label::parse(&label),
                    centre,
                    rotation,
                    size,
                });
                let (surfaces, scan) =
                    (surfaces.collect::<Result<_, String>>()?, triangles(&mesh)?);
                Room::assemble(
                    Pieces { surfaces, volumes: volumes.collect(), scan, ..default() },
                    warnings,
                )
            }
        }
    }
}

/// The size of a step's line, to within a few per cent.
pub fn estimate_bytes(tracking: &Tracking, home: Option<&NewHome>) -> usize {
    const BARE_LINE: usize = 96;
    const BLOCK: usize = 90;
    let changes = home.map(|new| &new.home.changes);
    let blocks = changes.map_or(0, |changes| changes.added.len() + changes.cleared.len());
    let home = home.filter(|new| new.has_new_rooms).map(|new| &new.home);
    let hands = Side::BOTH.into_iter().filter(|&side| tracking.hands[side].is_some()).count();
    let rooms = home.into_iter().flat_map(|home| &home.rooms).filter(|room| !room.is_built_in());
    let triangles: usize = rooms.map(|room| room.scan.len()).sum();
    let numbers = hands * (4 + 4 * JOINT_COUNT) + triangles * 9;
    BARE_LINE + blocks * BLOCK + numbers * size_of::<f32>() * 4 / 3
}

pub fn read(
    path: &Path,
    text: &str,
    warnings: &mut Warnings,
) -> Result<(GamePlugin, Recording), String> {
    let mut lines = text.split_inclusive('\n');
    let first = lines.next().unwrap_or_default();
    let header = parse_json(first).map_err(|error| format!("line 1: {error}"))?;
    if header["recording"] != VERSION {
        return Err(format!(
            "this is a recording of version {}, and the game plays version {VERSION}",
            header["recording"]
        ));
    }
    let Header { seed, checkpoint, tuning, room, household, unlocked, changes, .. } =
        serde_json::from_str(first).map_err(|error| format!("line 1: {error}"))?;
    if checkpoint.as_ref().is_some_and(|checkpoint| !checkpoint.is_finite())
        || !is_modest(&header["checkpoint"]["memory"])
    {
        return Err("line 1: a damaged checkpoint".into());
    }
    let changes = checked(changes).map_err(|cause| format!("line 1: {cause}"))?;
    let mut home = Home { changes, ..room.into_home(path, warnings)? };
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
                    .and_then(|line| line.into_step(&mut home, path, warnings));
                steps.push(step.map_err(|cause| format!("line {number}: {cause}"))?);
            }
        }
    }
    Ok((game, Recording { checkpoint, steps }))
}

fn checked(changes: Changes) -> Result<Arc<Changes>, String> {
    changes.are_sound().then(|| Arc::new(changes)).ok_or("damaged changes to the room".into())
}

/// Whether every number in `json` is small enough to compute with.
fn is_modest(json: &Value) -> bool {
    match json {
        Value::Array(values) => values.iter().all(is_modest),
        Value::Object(fields) => fields.values().all(is_modest),
        _ => json.as_f64().is_none_or(|number| number.abs() < LARGEST_NUMBER),
    }
}

fn is_neither(flags: &[bool; 2]) -> bool {
    *flags == [false; 2]
}

fn pack(numbers: impl Iterator<Item = f32>) -> String {
    STANDARD.encode(numbers.flat_map(f32::to_le_bytes).collect::<Vec<u8>>())
}

fn unpack(text: &str) -> Option<Vec<f32>> {
    let bytes = STANDARD.decode(text).ok()?;
    let numbers = bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes);
    numbers.map(|number| (number.abs() < FARTHEST_M).then_some(number)).collect()
}
