//! How a recording holds a home. A scanned room is large, so each is written once in a file.

use std::{
    collections::{BTreeMap, HashMap},
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    path::Path,
    sync::Arc,
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::packing::{pack, unpack};
use crate::{
    base::files::Warnings,
    world::{
        home::Home,
        room::{FloorCircle, Label, Pieces, Room, RoomSurface, Volume},
    },
};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RoomLine {
    BuiltIn,
    Plain {
        centre: Vec3,
        radius: f32,
    },
    Scanned {
        surfaces: Vec<(String, String)>,
        volumes: Vec<(String, Vec3, Quat, Vec3)>,
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        anchors: BTreeMap<String, Vec3>,
        mesh: String,
    },
    /// The scanned room with this number, counted from the start of the file.
    Earlier(usize),
    /// Several scanned rooms.
    Home(Vec<RoomLine>),
}

/// The number of each scanned room that a file holds, by its hash.
#[derive(Default)]
pub struct WrittenRooms(HashMap<u64, usize>);

/// The scanned rooms that have been read from a file so far.
#[derive(Default)]
pub struct ReadRooms(Vec<Arc<Room>>);

impl WrittenRooms {
    pub fn line_for(&mut self, home: &Home) -> RoomLine {
        match &home.rooms[..] {
            [only] => self.line_for_room(only),
            rooms => RoomLine::Home(rooms.iter().map(|room| self.line_for_room(room)).collect()),
        }
    }

    fn line_for_room(&mut self, room: &Room) -> RoomLine {
        if let Some(FloorCircle { centre, radius }) = room.plain {
            return RoomLine::Plain { centre, radius };
        } else if room.is_built_in() {
            return RoomLine::BuiltIn;
        }
        let surfaces =
            room.surfaces().map(|surface| (surface.label.name(), packed(&surface.triangles)));
        let volumes = (room.volumes.iter())
            .map(|volume| (volume.label.name(), volume.centre, volume.rotation, volume.size));
        let line = RoomLine::Scanned {
            surfaces: surfaces.collect(),
            volumes: volumes.collect(),
            anchors: room.anchors.clone(),
            mesh: packed(&room.scan),
        };
        let (text, next) =
            (serde_json::to_string(&line).expect("a room is plain data"), self.0.len());
        match *self.0.entry(hash_of(&text)).or_insert(next) {
            number if number == next => line,
            number => RoomLine::Earlier(number),
        }
    }
}

impl ReadRooms {
    pub fn home_of(
        &mut self,
        line: RoomLine,
        path: &Path,
        warnings: &mut Warnings,
    ) -> Result<Home, String> {
        let lines = if let RoomLine::Home(lines) = line { lines } else { vec![line] };
        let rooms = lines.into_iter().map(|line| self.room_of(line, warnings));
        Home::of_many(path, rooms.collect::<Result<_, _>>()?, warnings)
    }

    fn room_of(&mut self, line: RoomLine, warnings: &mut Warnings) -> Result<Arc<Room>, String> {
        match line {
            RoomLine::Home(_) => Err("a damaged room".into()),
            RoomLine::Earlier(number) => self.0.get(number).cloned().ok_or("a damaged room".into()),
            RoomLine::BuiltIn => Ok(Room::built_in().into()),
            RoomLine::Plain { centre, radius } => Room::plain_floor(centre, radius).map(Arc::new),
            RoomLine::Scanned { surfaces, volumes, anchors, mesh } => {
                let surfaces = surfaces.iter().map(|(label, text)| {
                    Ok(RoomSurface { label: Label::parse(label), triangles: unpacked(text)? })
                });
                let volumes = volumes.into_iter().map(|(label, centre, rotation, size)| Volume {
                    label: Label::parse(&label),
                    centre,
                    rotation,
                    size,
                });
                let pieces = Pieces {
                    surfaces: surfaces.collect::<Result<_, String>>()?,
                    volumes: volumes.collect(),
                    scan: unpacked(&mesh)?,
                    anchors,
                    ..default()
                };
                let room = Arc::new(Room::assemble(pieces, warnings)?);
                self.0.push(Arc::clone(&room));
                Ok(room)
            }
        }
    }
}

pub fn hash_of(text: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(text)
}

fn packed(triangles: &[Triangle3d]) -> String {
    let corners = triangles.iter().flat_map(|triangle| triangle.vertices);
    pack(corners.flat_map(|corner| corner.to_array()))
}

fn unpacked(text: &str) -> Result<Vec<Triangle3d>, String> {
    let numbers = unpack(text).ok_or("a damaged room")?;
    let corners: Vec<Vec3> = numbers.as_chunks().0.iter().copied().map(Vec3::from_array).collect();
    Ok(corners.as_chunks().0.iter().map(|&vertices| Triangle3d { vertices }).collect())
}
