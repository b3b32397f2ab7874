//! Makes a doorway where the player has walked from one room into another, whatever the labels say.

use std::sync::Arc;

use bevy::prelude::*;

use super::doorway::{DoorFrame, Doorway, FACING};
use crate::{
    base::geometry::{closest_on_segment, least_by},
    world::room::{Label, Room},
};

/// The thickest wall that a walked doorway goes through.
const THICKEST_M: f32 = 1.5;
/// The width and the height of a doorway that no door frame gives the size of.
const USUAL_M: Vec2 = vec2(0.8, 2.0);
/// A head passes within this of the door frame, or of the stretch of wall, that it goes through.
const BESIDE_M: f32 = 0.25;
/// How far from an edge the floor is felt for, to tell its inside.
const PROBE_M: f32 = 0.05;

impl Doorway {
    /// The doorways that the labels show, and then one at each of the `passages` that has none.
    pub fn find_all(rooms: &[Arc<Room>], passages: &[Vec3]) -> Vec<Self> {
        let mut doorways = Self::find_labelled(rooms);
        for &head in passages {
            if !doorways.iter().any(|doorway| doorway.is_at(head)) {
                doorways.extend(Self::walked_at(head, rooms));
            }
        }
        doorways
    }

    /// `head` is where the player's head has been, in the wall between two rooms.
    pub fn walked_at(head: Vec3, rooms: &[Arc<Room>]) -> Option<Self> {
        let near = rooms.iter().enumerate().filter(|(_, room)| {
            (room.floor.lowest()..room.top).contains(&head.y)
                && room.floor.distance(head.xz()) < THICKEST_M
        });
        let edges: Vec<DoorFrame> =
            near.flat_map(|(index, room)| edges_by(head, index, room)).collect();
        let pairs = edges.iter().flat_map(|one| edges.iter().map(move |other| [one, other]));
        let facing = pairs.filter(|[one, other]| {
            one.room < other.room && one.inwards.dot(other.inwards) < -FACING
        });
        let pair = least_by(facing, |pair| pair.iter().map(|edge| gap(edge, head)).sum())?;

        // A door frame on either side gives the size of the whole doorway.
        let across = pair[0].inwards.perp();
        let doors = pair.iter().flat_map(|edge| {
            let room = &rooms[edge.room];
            let doors = room.planes.iter().filter(|plane| plane.label == Label::DoorFrame);
            doors.filter_map(|door| DoorFrame::of(door, edge.room, room))
        });
        let middle = head.xz().dot(across);
        let mut doors = doors.filter(|door| {
            let span = door.span(across);
            door.inwards.perp().dot(across).abs() > FACING
                && gap(door, head) < THICKEST_M
                && door.heights.contains(&head.y)
                && (span.start - BESIDE_M..span.end + BESIDE_M).contains(&middle)
        });
        let sill = pair[0].heights.start.max(pair[1].heights.start);
        let (span, heights) = doors.next().map_or_else(
            || (middle - USUAL_M.x / 2.0..middle + USUAL_M.x / 2.0, sill..sill + USUAL_M.y),
            |door| (door.span(across), door.heights),
        );
        let [one, other] = pair.map(|edge| {
            let own = edge.span(across);
            let ends = [span.start, span.end].map(|end| end.clamp(own.start, own.end));
            let ends = ends.map(|end| edge.point_at(across, end));
            DoorFrame { ends, heights: heights.clone(), ..*edge }
        });
        Self::between([&one, &other], rooms, THICKEST_M)
    }
}

/// The edges of a room's floor that `head` is opposite. Each begins at the height of its ground.
fn edges_by(head: Vec3, index: usize, room: &Room) -> impl Iterator<Item = DoorFrame> {
    room.floor.outer_edges().into_iter().filter_map(move |[from, to]| {
        let (ends, middle) = ([from.xz(), to.xz()], from.midpoint(to).xz());
        let along = (ends[1] - ends[0]).try_normalize()?;
        let is_inside = room.floor.contains(middle + along.perp() * PROBE_M);
        let inwards = if is_inside { along.perp() } else { -along.perp() };
        let beyond_end = (head.xz() - middle).dot(along).abs() - ends[0].distance(middle);
        let edge =
            DoorFrame { room: index, ends, inwards, heights: room.ground_height(head)..room.top };
        (beyond_end < BESIDE_M && gap(&edge, head) < THICKEST_M).then_some(edge)
    })
}

fn gap(frame: &DoorFrame, head: Vec3) -> f32 {
    closest_on_segment(frame.ends[0], frame.ends[1], head.xz()).distance(head.xz())
}
