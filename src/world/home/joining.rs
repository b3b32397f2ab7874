//! Opens the rooms of a home to each other. Each was scanned as a closed box with a closed mesh.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Doorway, Home, stairs};
use crate::{
    base::{
        files::Warnings,
        geometry::{area_vector, fan, footprint, overlap},
    },
    world::room::{Label, Room, RoomSurface},
};

/// How much farther than the walls' hole the mesh is cleared, as it may show a shut door.
const MESH_REACH_M: f32 = 0.1;
/// A threshold's inner edge is sunk this far, so that it does not flicker with the floor.
const SUNK_M: f32 = 0.001;
/// A mesh's triangle is in another room if it is this far from its own room's floor.
const STRAY_M: f32 = 0.02;
/// A surface whose normal has more than this along a doorway's direction lies across it.
const ACROSS: f32 = 0.7;

impl Home {
    /// The home with its stairwells open, and each doorway that two rooms share or that the player
    /// has walked through, unless its door has been seen shut.
    pub fn joined(&self, warnings: &mut Warnings) -> Self {
        if self.rooms.len() == 1 {
            return self.clone();
        }
        let doorways = Doorway::find_all(&self.rooms, &self.passages);
        let mut rooms: Vec<Room> = self.rooms.iter().map(|room| Room::clone(room)).collect();
        let (stairwells, mut left_out) = stairs::open(&mut rooms, &doorways);
        let (shut_doorways, doorways): (Vec<_>, Vec<_>) =
            doorways.into_iter().partition(|doorway| {
                self.changes.shut_doors.iter().any(|&door| doorway.opening().contains(door, 0.0))
            });
        for (index, room) in rooms.iter_mut().enumerate() {
            left_out += self.trim_mesh(index, room);
            for doorway in doorways.iter().filter_map(|doorway| doorway.seen_from(index)) {
                left_out += open(room, &doorway);
                add_lining(room, &doorway);
            }
        }
        if left_out > 0 {
            warnings.push(
                "left out the parts of each room's mesh that shut a doorway or lie in another room"
                    .into(),
            );
        }
        let rooms = rooms.into_iter().map(Arc::new).collect();
        Self { rooms, doorways, shut_doorways, stairwells, ..self.clone() }
    }

    /// Cuts one more doorway into a home that has been joined.
    pub fn open(&mut self, doorway: &Doorway) {
        for own in doorway.rooms.into_iter().filter_map(|room| doorway.seen_from(room)) {
            let room = Arc::make_mut(&mut self.rooms[own.rooms[0]]);
            open(room, &own);
            add_lining(room, &own);
        }
        self.doorways.push(doorway.clone());
    }

    /// Removes the part of a room's mesh that lies in another room, which has its own scan. Returns
    /// how many triangles went.
    fn trim_mesh(&self, index: usize, room: &mut Room) -> usize {
        let (own, before) = (&self.rooms[index], room.scan.len());
        let reach = footprint(room.scan.iter().flat_map(|triangle| triangle.vertices));
        let heights = own.floor.lowest() - 0.3..own.top + 0.3;
        for (_, other) in self.rooms.iter().enumerate().filter(|(other, _)| *other != index) {
            let bounds = other.floor.bounds();
            if overlap(reach, bounds) {
                room.scan.retain(|triangle| {
                    let centre = triangle.centroid();
                    !(bounds.contains(centre.xz())
                        && other.encloses(centre)
                        && (!heights.contains(&centre.y)
                            || own.floor.distance(centre.xz()) > STRAY_M))
                        || room.stairs.contains(triangle)
                });
            }
        }
        before - room.scan.len()
    }
}

/// Cuts a doorway out of a room's walls and mesh. Returns how many of the mesh's triangles were
/// cut.
fn open(room: &mut Room, doorway: &Doorway) -> usize {
    let mut hole = doorway.opening();
    let is_across = |triangle: &Triangle3d| {
        area_vector(triangle).normalize_or_zero().xz().dot(doorway.onwards).abs() > ACROSS
    };
    for surfaces in [&mut room.walls, &mut room.planes] {
        surfaces.retain_mut(|surface| {
            hole.cut_out_of(&mut surface.triangles, is_across);
            !surface.triangles.is_empty()
        });
    }
    hole.size.z += 2.0 * MESH_REACH_M;
    let is_furniture = |point| room.volumes.iter().any(|volume| volume.contains(point, 0.0));
    hole.cut_out_of(&mut room.scan, |triangle| !is_furniture(triangle.centroid()))
}

/// Gives the room's half of a doorway a floor, sides and a top, as a scan has none in a wall.
fn add_lining(room: &mut Room, doorway: &Doorway) {
    let [own, other] = doorway.sills;
    let (near, middle) = if doorway.is_level() {
        (own, own.midpoint(other))
    } else {
        (doorway.sill(), doorway.sill())
    };
    let face = -(doorway.depth / 2.0).max(SUNK_M);
    let inside = -doorway.reach() - if room.scan.is_empty() { 0.0 } else { MESH_REACH_M };
    let strip = |(from, low): (f32, f32), (to, high): (f32, f32)| {
        fan(&[(from, -1.0, low), (from, 1.0, low), (to, 1.0, high), (to, -1.0, high)]
            .map(|(along, side, height)| doorway.point(along, side, height)))
    };
    room.thresholds.extend(strip((face, near), (0.0, middle)));
    if near == own {
        room.thresholds.extend(strip((inside, own - SUNK_M), (face, own)));
    }
    let (face, bottom) = (face - doorway.skew, doorway.opening().point(Vec3::NEG_Y).y);
    let jamb = |side: f32| {
        let corners = [(face, bottom), (face, doorway.top), (0.0, doorway.top), (0.0, bottom)];
        let triangles = fan(&corners.map(|(along, height)| doorway.point(along, side, height)));
        triangles
            .into_iter()
            .map(move |triangle| if side > 0.0 { triangle } else { triangle.reversed() })
    };
    let lintel = strip((0.0, doorway.top), (face, doorway.top));
    let triangles = jamb(-1.0).chain(jamb(1.0)).chain(lintel).collect();
    room.planes.push(RoomSurface { label: Label::DoorFrame, triangles });
}
