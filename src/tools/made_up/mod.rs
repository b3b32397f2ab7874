//! Made-up homes for the soak and the benchmark, written as a headset would report them.

mod builder;
mod furnishing;

use std::{f32::consts::TAU, ops::Range};

use bevy::prelude::*;
use rand::{RngExt, rngs::ChaCha8Rng, seq::IndexedRandom};
use serde_json::Value;

use self::builder::{HEIGHT_M, RoomBuilder};
use crate::world::room::anchors_to_json;

/// A room's length and width.
const ROOM_M: Range<f32> = 2.9..5.0;
/// The gap between two rooms' walls.
const WALL_M: Range<f32> = 0.1..0.3;
/// A door's width.
const DOOR_M: Range<f32> = 0.7..1.0;
/// The height of the upper storey's floor.
const UPSTAIRS_M: f32 = 2.8;
/// The width of the stairs, and the length of the landing at each end.
const STAIRS_M: f32 = 1.2;
/// The most that one room's scan is shifted from the others'.
const DRIFT_M: f32 = 0.012;
/// The most that one room's scan is turned from the others'.
const DRIFT_RAD: f32 = 0.008;
/// Rooms lie on a grid of this many a side.
const GRID: i32 = 3;

pub struct Design {
    pub rooms: usize,
    /// Needs at least three rooms, of which one holds the stairs.
    pub has_upstairs: bool,
    /// The edge of the mesh's triangles, if the rooms have a mesh.
    pub mesh_m: Option<f32>,
}

impl Design {
    /// Two to six rooms in turn. Half have meshes, and half of those that can have an upstairs.
    pub fn numbered(number: usize) -> Self {
        let rooms = 2 + number % 5;
        Self {
            rooms,
            has_upstairs: rooms > 2 && number % 4 >= 2,
            mesh_m: (number % 2 == 1).then_some(0.3),
        }
    }

    /// Builds the home as a room file. The origin is in the first room.
    pub fn build(&self, rng: &mut ChaCha8Rng) -> Value {
        let wall = rng.random_range(WALL_M);
        let mut edges = vec![Vec2::ZERO];
        for index in 0..GRID as usize {
            let size = Vec2::from([(); 2].map(|()| rng.random_range(ROOM_M)));
            edges.push(edges[index] + size + wall);
        }
        let area = |cell: IVec3| {
            let corner = |cell: IVec3| vec2(edges[cell.x as usize].x, edges[cell.z as usize].y);
            Rect::from_corners(corner(cell), corner(cell + 1) - wall)
        };
        let room = |cell: IVec3| RoomBuilder::new(area(cell), cell.y as f32 * UPSTAIRS_M, HEIGHT_M);
        let mut cells = vec![IVec3::ZERO];
        cells.extend(self.has_upstairs.then_some(ivec3(0, 1, 1)));
        let mut rooms: Vec<RoomBuilder> = cells.iter().copied().map(room).collect();
        while cells.len() + usize::from(self.has_upstairs) < self.rooms {
            let from = rng.random_range(0..cells.len());
            let side = *[IVec3::X, IVec3::Z, IVec3::NEG_X, IVec3::NEG_Z]
                .choose(rng)
                .expect("there are sides");
            let cell = cells[from] + side;
            if cell.min_element() < 0 || cell.max_element() >= GRID || cells.contains(&cell) {
                continue;
            }
            let (side, mut next) = (side.xz().as_vec2(), room(cell));
            let (along, width) = (side.perp().abs(), rng.random_range(DOOR_M));
            let slack = area(cell).half_size().dot(along) - width;
            let middle = area(cell).center() + along * rng.random_range(-slack..slack);
            rooms[from].door(side, middle, width, 0.0);
            next.door(-side, middle, width, 0.0);
            cells.push(cell);
            rooms.push(next);
        }
        // A door to nowhere.
        rooms[0].door(Vec2::NEG_Y, area(IVec3::ZERO).center(), DOOR_M.start, 0.0);
        let stairs = self.has_upstairs.then(|| {
            let length = area(ivec3(0, 1, 1)).max.y;
            let well = Rect::new(-wall - STAIRS_M, 0.0, -wall, length);
            let mut stairs = RoomBuilder::new(well, 0.0, UPSTAIRS_M + HEIGHT_M);
            for (room, along, height) in
                [(0, STAIRS_M / 2.0, 0.0), (1, length - STAIRS_M / 2.0, UPSTAIRS_M)]
            {
                stairs.door(Vec2::X, Vec2::Y * along, DOOR_M.start, height);
                rooms[room].door(Vec2::NEG_X, Vec2::Y * along, DOOR_M.start, 0.0);
            }
            stairs.stairs(STAIRS_M, UPSTAIRS_M);
            stairs
        });
        rooms.iter_mut().for_each(|room| furnishing::furnish(room, rng));
        let place = Transform::from_rotation(Quat::from_rotation_y(rng.random_range(0.0..TAU)))
            * Transform::from_translation(-area(IVec3::ZERO).center().extend(0.0).xzy());
        let scans = rooms.iter().chain(&stairs).map(|room| {
            let shift = Vec3::from([(); 3].map(|()| rng.random_range(-DRIFT_M..DRIFT_M)));
            let mut drift = Transform::from_translation(shift);
            let turn = Quat::from_rotation_y(rng.random_range(-DRIFT_RAD..DRIFT_RAD));
            drift.rotate_around(room.middle(), turn);
            room.anchors(place * drift, self.mesh_m)
        });
        anchors_to_json(&scans.collect::<Vec<_>>())
    }
}

/// A room 8 m square about the origin, with a wall along x = 0 that leaves a gap only at -Z.
pub fn partitioned_room() -> Value {
    let mut room = RoomBuilder::new(Rect::new(-4.0, -4.0, 4.0, 4.0), 0.0, HEIGHT_M);
    room.partition(vec2(0.0, 4.0), vec2(0.0, -3.1));
    anchors_to_json(&[room.anchors(Transform::IDENTITY, None)])
}
