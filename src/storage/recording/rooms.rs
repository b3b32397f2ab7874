//! How a recording holds a home. A mesh is large, so each is written once in a file.

use std::{
    collections::{BTreeMap, HashMap},
    hash::{DefaultHasher, Hash, Hasher},
    path::Path,
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::packing::{pack, unpack};
use crate::{
    base::files::Warnings,
    world::{
        home::Home,
        room::{Label, Pieces, Room, Surface, Volume},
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
        mesh: MeshLine,
    },
    /// Several scanned rooms.
    Home(Vec<RoomLine>),
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum MeshLine {
    Packed(String),
    /// The packed mesh with this number, counted from the start of the file.
    Earlier(usize),
}

/// The number of each mesh that a file holds, by its hash.
#[derive(Default, Clone, PartialEq)]
pub struct WrittenMeshes(HashMap<u64, usize>);

/// The meshes that have been read from a file so far.
#[derive(Default)]
pub struct ReadMeshes(Vec<Vec<Triangle3d>>);

impl WrittenMeshes {
    fn line_for(&mut self, mesh: &[Triangle3d]) -> MeshLine {
        let (mut hasher, next) = (DefaultHasher::new(), self.0.len());
        numbers_of(mesh).for_each(|number| number.to_bits().hash(&mut hasher));
        match *self.0.entry(hasher.finish()).or_insert(next) {
            number if number == next => MeshLine::Packed(pack(numbers_of(mesh))),
            number => MeshLine::Earlier(number),
        }
    }
}

impl ReadMeshes {
    fn mesh_of(&mut self, line: MeshLine) -> Result<Vec<Triangle3d>, String> {
        let number = match line {
            MeshLine::Earlier(number) => number,
            MeshLine::Packed(text) => {
                self.0.push(triangles_of(&text)?);
                self.0.len() - 1
            }
        };
        self.0.get(number).cloned().ok_or("a damaged room".into())
    }
}

impl RoomLine {
    pub fn of_home(home: &Home, meshes: &mut WrittenMeshes) -> Self {
        match &home.rooms[..] {
            [only] => Self::new(only, meshes),
            rooms => Self::Home(rooms.iter().map(|room| Self::new(room, meshes)).collect()),
        }
    }

    pub fn into_home(
        self,
        path: &Path,
        meshes: &mut ReadMeshes,
        warnings: &mut Warnings,
    ) -> Result<Home, String> {
        let lines = if let Self::Home(lines) = self { lines } else { vec![self] };
        let rooms = lines.into_iter().map(|line| line.into_room(meshes, warnings));
        Home::of_many(path, rooms.collect::<Result<_, _>>()?, warnings)
    }

    fn new(room: &Room, meshes: &mut WrittenMeshes) -> Self {
        if let Some((centre, radius)) = room.plain {
            return Self::Plain { centre, radius };
        } else if room.is_built_in() {
            return Self::BuiltIn;
        }
        let surfaces = (room.surfaces())
            .map(|surface| (surface.label.name(), pack(numbers_of(&surface.triangles))));
        let volumes = (room.volumes.iter())
            .map(|volume| (volume.label.name(), volume.centre, volume.rotation, volume.size));
        Self::Scanned {
            surfaces: surfaces.collect(),
            volumes: volumes.collect(),
            anchors: room.anchors.clone(),
            mesh: meshes.line_for(&room.scan),
        }
    }

    fn into_room(self, meshes: &mut ReadMeshes, warnings: &mut Warnings) -> Result<Room, String> {
        match self {
            Self::Home(_) => Err("a damaged room".into()),
            Self::BuiltIn => Ok(Room::built_in()),
            Self::Plain { centre, radius } => Room::plain_floor(centre, radius),
            Self::Scanned { surfaces, volumes, anchors, mesh } => {
                let surfaces = surfaces.iter().map(|(label, text)| {
                    Ok(Surface { label: Label::parse(label), triangles: triangles_of(text)? })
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
                    scan: meshes.mesh_of(mesh)?,
                    anchors,
                    ..default()
                };
                Room::assemble(pieces, warnings)
            }
        }
    }
}

fn numbers_of(triangles: &[Triangle3d]) -> impl Iterator<Item = f32> {
    triangles.iter().flat_map(|triangle| triangle.vertices).flat_map(|corner| corner.to_array())
}

fn triangles_of(text: &str) -> Result<Vec<Triangle3d>, String> {
    let numbers = unpack(text).ok_or("a damaged room")?;
    let corners: Vec<Vec3> = numbers.as_chunks().0.iter().copied().map(Vec3::from_array).collect();
    Ok(corners.as_chunks().0.iter().map(|&vertices| Triangle3d { vertices }).collect())
}
