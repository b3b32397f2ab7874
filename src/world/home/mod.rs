//! A home: all the scanned rooms, in one frame of reference.

pub mod changes;
mod corrections;
mod doorway;
mod joining;
mod passage;
mod selection;
mod stairs;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::*;
pub use changes::{Changes, CurrentChanges};
pub use corrections::{Intrusion, Seat};
pub use doorway::Doorway;
use pathfinding::directed::bfs::bfs;
use serde_json::Value;
pub use stairs::Stairwell;

use super::room::{FloorCircle, Room, formats};
use crate::base::{
    files::{self, FileError, Warnings},
    geometry::{closest_below, least_by},
};

/// A file's origin is on the floor where the headset stood, so the player was about here.
const AT_ORIGIN: Vec3 = Vec3::Y;

/// The home that the game is played in. A source replaces this resource to have a new one baked.
#[derive(Resource, Deref)]
pub struct CurrentHome(pub Arc<Home>);

#[derive(Debug, Clone)]
pub struct Home {
    /// The file that the home came from, for messages.
    pub source: PathBuf,
    /// Never empty. The player starts in the first.
    pub rooms: Vec<Arc<Room>>,
    /// A home as it was scanned has none of these. [`Home::joined`] finds and opens them.
    pub doorways: Vec<Doorway>,
    pub stairwells: Vec<Stairwell>,
    /// The doorways whose doors depth has seen shut. They are left as the scan has them.
    pub shut_doorways: Vec<Doorway>,
    /// Where the player's head has passed through a wall. [`Home::joined`] makes doorways there.
    pub passages: Vec<Vec3>,
    /// What live depth has shown since the scan. [`Home::changed`] applies it to the rooms.
    pub changes: Arc<Changes>,
}

impl Home {
    pub fn of_one(source: impl Into<PathBuf>, room: impl Into<Arc<Room>>) -> Self {
        let (source, rooms) = (source.into(), vec![room.into()]);
        let (doorways, stairwells, shut_doorways, passages, changes) = default();
        Self { source, rooms, doorways, stairwells, shut_doorways, passages, changes }
    }

    /// Leaves out any room that cannot be in one home with those before it.
    pub fn of_many(
        source: &Path,
        rooms: Vec<Arc<Room>>,
        warnings: &mut Warnings,
    ) -> Result<Self, String> {
        let mut rooms = rooms.into_iter();
        let mut home = Self::of_one(source, rooms.next().ok_or("the file holds no room")?);
        selection::admit(&mut home.rooms, rooms, warnings);
        Ok(home)
    }

    pub fn built_in() -> Self {
        Self::of_one("the built-in room", Room::built_in())
    }

    pub fn plain_floor(centre: Vec3, radius: f32) -> Result<Self, String> {
        Room::plain_floor(centre, radius).map(|room| Self::of_one("the plain floor", room))
    }

    pub fn load(path: &Path) -> Result<Self, FileError> {
        files::parse(path, |warnings| {
            let json = formats::parse(files::read_bytes(path, files::FileKind::Room)?)?;
            Self::from_json(path, &json, AT_ORIGIN, warnings)
        })
    }

    pub fn load_or_built_in(path: Option<&Path>) -> Result<Self, FileError> {
        path.map_or_else(|| Ok(Self::built_in()), Self::load)
    }

    /// Reads a room file. The room around `head` comes first.
    pub fn from_json(
        source: &Path,
        json: &Value,
        head: Vec3,
        warnings: &mut Warnings,
    ) -> Result<Self, String> {
        let rooms = selection::assemble(formats::read(json, warnings)?, head, warnings)?;
        Self::of_many(source, rooms.into_iter().map(Arc::new).collect(), warnings)
    }

    /// The home with its `changes` applied to its rooms.
    pub fn changed(mut self) -> Self {
        for (index, room) in self.rooms.iter_mut().enumerate() {
            self.changes.apply_to(index, room);
        }
        self
    }

    /// Whether the two are one scan, whatever has changed since.
    pub fn has_rooms_of(&self, other: &Self) -> bool {
        self.rooms.iter().map(Arc::as_ptr).eq(other.rooms.iter().map(Arc::as_ptr))
    }

    pub fn first(&self) -> &Room {
        &self.rooms[0]
    }

    pub fn is_built_in(&self) -> bool {
        self.first().is_built_in()
    }

    /// The plain floor, if that stands in for a scan.
    pub fn plain(&self) -> Option<FloorCircle> {
        self.first().plain
    }

    /// The index of the room that `point` is in, or else of the nearest on its storey.
    pub fn room_index(&self, point: Vec3) -> usize {
        if self.rooms.len() == 1 {
            return 0;
        }
        let rooms = self.rooms.iter().enumerate();
        let around = rooms.clone().filter(|(_, room)| room.encloses(point));
        // A room with no ceiling reaches into the one above.
        let around = least_by(around, |(_, room)| -room.floor.lowest()).map(|(index, _)| index);
        let floors = rooms.flat_map(|(index, room)| {
            room.floor.triangles().iter().map(move |triangle| (index, triangle))
        });
        around.unwrap_or_else(|| closest_below(floors, point).unwrap_or_default().0)
    }

    pub fn room_at(&self, point: Vec3) -> &Room {
        &self.rooms[self.room_index(point)]
    }

    /// The height of the floor that things stand on, under or nearest to `point`.
    pub fn ground_height(&self, point: Vec3) -> f32 {
        self.room_at(point).ground_height(point)
    }

    /// The nearest point that a person with their feet here could step to.
    pub fn foothold(&self, feet: Vec3) -> Vec3 {
        /// The highest that a person steps up.
        const STEP_M: f32 = 0.4;
        let footholds = self.rooms.iter().flat_map(|room| {
            room.floor.triangles().iter().chain(&room.thresholds).chain(&room.stairs)
        });
        let from = feet + Vec3::Y * STEP_M;
        closest_below(footholds.enumerate(), from).unwrap_or_default().1
    }

    /// How far `point` is beyond every floor that it could be on, along the ground.
    pub fn distance_outside(&self, point: Vec3) -> f32 {
        let beside =
            self.rooms.iter().filter(|room| (room.floor.lowest()..room.top).contains(&point.y));
        beside
            .map(|room| room.floor.distance(point.xz()))
            .fold(self.room_at(point).floor.distance(point.xz()), f32::min)
    }

    /// Whether `point` is in a room or in an opening between two.
    pub fn contains(&self, point: Vec3) -> bool {
        self.distance_outside(point) < 1e-3
            || self.openings().any(|opening| opening.contains(point, 0.0))
    }

    /// Every doorway, open or shut.
    pub fn all_doorways(&self) -> impl Iterator<Item = &Doorway> {
        self.doorways.iter().chain(&self.shut_doorways)
    }

    pub fn openings(&self) -> impl Iterator<Item = super::room::Volume> {
        let doorways = self.doorways.iter().map(Doorway::opening);
        doorways.chain(self.stairwells.iter().map(|stairwell| stairwell.opening))
    }

    /// The rooms that open straight off this one.
    pub fn neighbours(&self, room: usize) -> impl Iterator<Item = usize> {
        let doorways = self.doorways.iter().map(|doorway| doorway.rooms);
        let pairs = doorways.chain(self.stairwells.iter().map(|stairwell| stairwell.rooms));
        pairs.filter(move |pair| pair.contains(&room)).map(move |[one, other]| one + other - room)
    }

    /// The fewest rooms that lead from one to another, both included.
    pub fn way_between(&self, from: usize, to: usize) -> Option<Vec<usize>> {
        bfs(&from, |&room| self.neighbours(room), |&room| room == to)
    }

    /// Whether openings lead from the room of one point to the room of another.
    pub fn are_joined(&self, one: Vec3, other: Vec3) -> bool {
        self.way_between(self.room_index(one), self.room_index(other)).is_some()
    }

    /// The height of the lowest floor of all.
    pub fn lowest(&self) -> f32 {
        self.rooms.iter().map(|room| room.floor.lowest()).fold(f32::INFINITY, f32::min)
    }

    pub fn bounds(&self) -> Rect {
        self.rooms.iter().fold(Rect::EMPTY, |bounds, room| bounds.union(room.floor.bounds()))
    }
}
