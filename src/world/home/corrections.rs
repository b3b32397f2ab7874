//! Corrects the scan from where the player has been. Nothing is solid where their head was, and a
//! couch's box that they sit in is cut down to the seat.

use std::{f32::consts::TAU, sync::Arc};

use bevy::prelude::*;

use super::Home;
use crate::{
    base::{
        files,
        geometry::{Disc, at_height, closest_from_above, fan, footprint, heading},
    },
    world::room::{Label, Pieces, Room, RoomSurface, Volume},
};

/// A head lower than this above the floor may be a seated player's.
const SEATED_HEAD_M: f32 = 1.4;
/// How far a seat is below a seated player's head.
const HEAD_TO_SEAT_M: f32 = 0.72;
/// A box that the player sits in is never cut down to less than this height.
const LOWEST_SEAT_M: f32 = 0.25;
/// A seated player has left once they are this far from the box.
const OFF_SEAT_M: f32 = 0.2;
/// How deep in a box a head must be, as a box is larger than what it stands for.
const DEEP_M: f32 = 0.05;
/// How many level rays look for the mesh round a head. All but one must meet it from behind.
const RAYS: u8 = 8;
/// A head this near a labelled wall is in that wall, which is never removed.
const WALL_M: f32 = 0.15;
/// How far the rays that look for the mesh go.
const WIDEST_M: f32 = 1.0;
/// The least radius that is cleared, as a person's body is wider than their head.
const BODY_M: f32 = 0.45;
/// The heights above the floor that are cleared.
const CLEARED_M: std::ops::Range<f32> = 0.03..2.15;

/// A box without a mesh, whose top is above the lap of the player who sits in it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Seat {
    room: usize,
    volume: usize,
}

impl Seat {
    /// A scan's mesh shows the real seat, so only boxes need this.
    pub fn under(home: &Home, head: Vec3) -> Option<Self> {
        let index = home.room_index(head);
        let room = &home.rooms[index];
        let volume = room.unscanned_volumes().iter().position(|seat| {
            matches!(seat.label, Label::Couch | Label::Bed)
                && seat.is_under_or_over(head.xz(), 0.0)
                && room.floor.height_above(head) < SEATED_HEAD_M
                && seat.top() > head.y - HEAD_TO_SEAT_M + DEEP_M
        })?;
        Some(Self { room: index, volume })
    }

    pub fn is_near(self, home: &Home, head: Vec3) -> bool {
        home.rooms[self.room].volumes[self.volume].is_under_or_over(head.xz(), OFF_SEAT_M)
    }
}

/// A place where the player's head has been inside something that the scan has as solid.
#[derive(Debug, Clone, Copy)]
pub struct Intrusion {
    pub head: Vec3,
    /// What is cleared of the mesh, seen from above, if the mesh enclosed the head.
    column: Option<Disc>,
}

impl Intrusion {
    /// `inside` gives the point where a line first meets the home, if it meets it from behind.
    pub fn at(
        home: &Home,
        head: Vec3,
        inside: impl Fn(Vec3, Vec3) -> Option<Vec3>,
    ) -> Option<Self> {
        let room = Some(home.room_at(head)).filter(|room| !room.is_built_in())?;
        if room.unscanned_volumes().iter().any(|volume| holds(volume, head)) {
            return Some(Self { head, column: None });
        }
        (!room.scan.is_empty()).then_some(())?;
        let (mut hits, mut misses) = (Vec::new(), 0);
        for ray in 0..RAYS {
            let along = heading(f32::from(ray) * TAU / f32::from(RAYS)) * WIDEST_M;
            match inside(head, head + at_height(along, 0.0)) {
                Some(hit) => hits.push(hit),
                None if misses == 0 => misses += 1,
                None => return None,
            }
        }
        let bounds = footprint(hits);
        let radius = BODY_M.max(bounds.half_size().length() + DEEP_M);
        let column = Some(Disc { centre: bounds.center(), radius });
        let is_in_wall = |wall: &RoomSurface| {
            wall.triangles.iter().any(|triangle| {
                closest_from_above(triangle, head.xz()).xz().distance(head.xz()) < WALL_M
            })
        };
        (room.encloses(head) && !room.walls.iter().any(is_in_wall)).then_some(Self { head, column })
    }

    /// Whether the solid is probably a person who stood there during the scan: it is tall, and has
    /// no label.
    pub fn is_in_a_figure(&self, home: &Home) -> bool {
        let room = home.room_at(self.head);
        room.floor.height_above(self.head) > 1.0
            && !room.volumes.iter().any(|volume| volume.contains(self.head, DEEP_M))
    }

    fn clear(&self, room: &Room, pieces: &mut Pieces) {
        pieces.volumes.retain(|volume| !holds(volume, self.head));
        let Some(Disc { centre, radius }) = self.column else {
            return;
        };
        let ground = room.ground_height(self.head);
        let cleared = pieces.scan.extract_if(.., |triangle| {
            triangle.vertices.iter().all(|corner| corner.xz().distance(centre) < radius + DEEP_M)
                && CLEARED_M.contains(&(triangle.centroid().y - ground))
                && !pieces.volumes.iter().any(|volume| volume.contains(triangle.centroid(), DEEP_M))
        });
        // The scan has no floor under the solid, so the hole is patched.
        let corners = cleared.flat_map(|triangle| triangle.vertices);
        let Rect { min, max } = footprint(corners.filter(|corner| corner.y < ground + BODY_M));
        if min.x < max.x && room.scan_floor_offset.is_some() {
            let patch = [min, vec2(min.x, max.y), max, vec2(max.x, min.y)];
            pieces.scan.extend(fan(&patch.map(|corner| at_height(corner, ground))));
        }
    }
}

/// Whether a box holds the head. A table does not count, as a head can be under one.
fn holds(volume: &Volume, head: Vec3) -> bool {
    volume.label != Label::Table && volume.contains(head, -DEEP_M)
}

impl Home {
    /// The home without the solids that the player has been inside. `seat` comes with the position
    /// of the player's head.
    pub fn corrected(&self, seat: Option<(Seat, Vec3)>, intrusions: &[Intrusion]) -> Self {
        let mut home = self.clone();
        let mut amend = |index: usize, warning: String, change: &dyn Fn(&Room, &mut Pieces)| {
            let room = &home.rooms[index];
            if let Ok(amended) = room.amended(|pieces| change(room, pieces)) {
                files::warn_once(&self.source, &warning);
                home.rooms[index] = Arc::new(amended);
            }
        };
        if let Some((Seat { room, volume }, head)) = seat {
            let label = self.rooms[room].volumes[volume].label.name();
            let warning = format!(
                "the player sits inside a {label}, so its box ends at the seat while they do"
            );
            amend(room, warning, &|_, pieces| cut_down(&mut pieces.volumes[volume], head));
        }
        for intrusion in intrusions {
            let Vec3 { x, z, .. } = intrusion.head;
            let warning = format!(
                "left out a solid at x {x:.1}, z {z:.1}, as the player's head has been inside it"
            );
            amend(self.room_index(intrusion.head), warning, &|room, pieces| {
                intrusion.clear(room, pieces)
            });
        }
        home
    }
}

fn cut_down(seat: &mut Volume, head: Vec3) {
    let bottom = seat.point(Vec3::NEG_Y).y;
    seat.size.y = (head.y - HEAD_TO_SEAT_M - bottom).max(LOWEST_SEAT_M).min(seat.size.y);
    seat.centre.y = bottom + seat.size.y / 2.0;
}
