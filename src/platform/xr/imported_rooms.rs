//! The scanned rooms that have been read out of the headset, and when one must be read again.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    entities::Uuid,
    frame::Locator,
    scene::{HeadsetScene, ScannedRoom},
};
use crate::world::room::SceneAnchor;

/// A room that the player enters is read again if its floor has moved this far. The headset may only
/// have guessed where it was from next door.
const DRIFT_M: f32 = 0.05;
/// Rooms are left out once those before them have this many triangles, as a file's total is limited.
const MOST_TRIANGLES: usize = 900_000;

pub struct ImportedRooms {
    rooms: Vec<ImportedRoom>,
    /// Which of them the player was last in. The headset knows the anchors near it best.
    current: usize,
    /// How many scans the player had made.
    captures: u32,
    pub usable: bool,
}

#[derive(Clone)]
struct ImportedRoom {
    identity: Vec<Uuid>,
    /// How many of its anchors had been located.
    located: usize,
    floor: Uuid,
    /// The floor anchor's pose in the game's frame.
    floor_pose: Transform,
    anchors: Arc<Vec<SceneAnchor>>,
}

/// Rooms that have been read for the next home. A mesh may have 90,000 triangles, so one room is
/// read in each frame.
#[derive(Default)]
pub struct FreshRooms(Vec<ImportedRoom>);

/// Compares the headset's rooms, as they are in this frame, with those already imported.
pub struct RoomImporter<'a, 't, 'w> {
    pub scene: &'a HeadsetScene,
    pub locator: &'a Locator<'w>,
    /// The tracking origin's pose in the game's frame.
    pub origin: Transform,
    pub imported: Option<&'t ImportedRooms>,
}

impl ImportedRooms {
    /// The floor anchor of the player's room, and its pose in the game's frame.
    pub fn pin(&self) -> (Uuid, Transform) {
        let room = &self.rooms[self.current];
        (room.floor, room.floor_pose)
    }

    /// For each room, with the player's first.
    pub fn anchors(&self) -> Vec<Arc<Vec<SceneAnchor>>> {
        self.rooms.iter().map(|room| Arc::clone(&room.anchors)).collect()
    }

    pub fn enter(&mut self, room: &ScannedRoom) {
        self.current = self.index_of(room).unwrap_or(self.current);
    }

    fn index_of(&self, room: &ScannedRoom) -> Option<usize> {
        let identity = room.identity();
        self.rooms.iter().position(|imported| imported.identity == identity)
    }
}

impl FreshRooms {
    fn of(&self, room: &ScannedRoom) -> Option<&ImportedRoom> {
        let identity = room.identity();
        self.0.iter().find(|fresh| fresh.identity == identity)
    }
}

impl<'a> RoomImporter<'a, '_, '_> {
    /// Of rooms that overlap, a new scan wins, and then the one that is being played in.
    pub fn room_around(&self, head: Vec3) -> Option<&'a ScannedRoom> {
        let head = self.origin.to_isometry().inverse_transform_point(head).into();
        let rooms = self.scene.rooms.iter();
        let around = rooms.filter(|room| room.encloses(head, &self.scene.api, self.locator));
        around.min_by_key(|room| {
            self.imported
                .and_then(|imported| imported.index_of(room).map(|index| index != imported.current))
        })
    }

    /// Whether the home must be put together again, for a player who is in `own`.
    pub fn needs_import(&self, own: &ScannedRoom) -> bool {
        let Some(imported) = self.imported else {
            return true;
        };
        let listed = self.scene.rooms.iter().filter(|room| imported.index_of(room).is_some());
        listed.count() < imported.rooms.len()
            || (!imported.usable && imported.index_of(own) != Some(imported.current))
            || self.scene.rooms.iter().any(|room| self.is_changed(room, own))
    }

    /// Reads one more of the rooms that are new. Returns false once there is none left.
    pub fn read_next(&self, own: &ScannedRoom, fresh: &mut FreshRooms) -> bool {
        let is_unread =
            |room: &&ScannedRoom| self.is_changed(room, own) && fresh.of(room).is_none();
        let read = self.scene.rooms.iter().filter(is_unread).find_map(|room| self.read(room));
        read.map(|room| fresh.0.push(room)).is_some()
    }

    /// A room that could not be located stays as it was.
    pub fn import(&self, own: &ScannedRoom, fresh: &FreshRooms) -> Option<ImportedRooms> {
        let take = |room: &ScannedRoom| fresh.of(room).or_else(|| self.earlier(room)).cloned();
        let others = self.scene.rooms.iter().filter(|room| room.uuid != own.uuid);
        let mut rooms: Vec<ImportedRoom> =
            [take(own)?].into_iter().chain(others.filter_map(take)).collect();
        let mut triangles = 0;
        for (index, room) in rooms.iter_mut().enumerate() {
            triangles += room.anchors.iter().map(|anchor| anchor.indices.len() / 3).sum::<usize>();
            if index > 0 && triangles > MOST_TRIANGLES {
                warn!("left out a room, as the home's meshes have over {MOST_TRIANGLES} triangles");
                room.anchors = default();
            }
        }
        Some(ImportedRooms { rooms, current: 0, captures: self.scene.captures, usable: true })
    }

    fn earlier(&self, room: &ScannedRoom) -> Option<&ImportedRoom> {
        self.imported.and_then(|imported| Some(&imported.rooms[imported.index_of(room)?]))
    }

    /// Whether a room is new, or must be read again. One in another building cannot be located, and
    /// so never is.
    fn is_changed(&self, room: &ScannedRoom, own: &ScannedRoom) -> bool {
        let Some((_, floor)) = room.floor(self.locator) else {
            return false;
        };
        self.imported.zip(self.earlier(room)).is_none_or(|(imported, earlier)| {
            let has_moved =
                (self.origin * floor).translation.distance(earlier.floor_pose.translation)
                    > DRIFT_M;
            let is_entered =
                room.uuid == own.uuid && imported.index_of(room) != Some(imported.current);
            imported.captures != self.scene.captures
                || (is_entered && (has_moved || earlier.anchors.is_empty()))
                || (earlier.located < room.members.len()
                    && earlier.located < room.located_members(self.locator))
        })
    }

    fn read(&self, room: &ScannedRoom) -> Option<ImportedRoom> {
        let (floor, pose) = room.floor(self.locator)?;
        Some(ImportedRoom {
            identity: room.identity(),
            located: room.located_members(self.locator),
            floor,
            floor_pose: self.origin * pose,
            anchors: Arc::new(room.read(self.origin, &self.scene.api, self.locator)),
        })
    }
}
