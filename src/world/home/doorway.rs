//! Finds the doorways that rooms share. Each room has its own wall and its own door frame, a wall's
//! thickness apart. Rooms of an open plan have an invisible wall each instead.

use std::{ops::Range, sync::Arc};

use bevy::prelude::*;

use crate::{
    base::geometry::{at_height, yaw_of},
    world::room::{Label, Room, RoomSurface, Volume},
};

/// How far apart the two frames of a doorway may be. Scans that have drifted can cross.
const GAP_M: Range<f32> = -0.2..0.6;
/// The cosine of the widest angle between the two frames.
pub(super) const FACING: f32 = 0.9;
/// The least that the two frames must have in common: x is the width, and y the height.
const LEAST_M: Vec2 = vec2(0.35, 0.6);
/// A frame that ends this near the floor was meant to stand on it.
const ON_FLOOR_M: f32 = 0.35;
/// Between floors that differ by more than this, the doorway has a step and not a ramp.
const STEP_M: f32 = 0.1;
/// The opening keeps this far inside its frames, so as to spare a wall or ceiling that they touch.
const INSET_M: f32 = 0.015;
/// How far the opening reaches past each frame, as a frame is not quite in its wall.
const REACH_M: f32 = 0.12;
/// A point this near to an opening is at that doorway, as a scan is not exact.
const AT_M: f32 = 0.3;
/// The most frames of one room that are looked at.
const MOST_FRAMES: usize = 64;

#[derive(Debug, Clone)]
pub struct Doorway {
    pub rooms: [usize; 2],
    /// Half way through the wall.
    pub centre: Vec2,
    /// The direction from the first room to the second.
    pub onwards: Vec2,
    pub width: f32,
    /// The wall's thickness.
    pub depth: f32,
    /// How much nearer or farther the frames are at their sides than in the middle.
    pub skew: f32,
    /// The height of the ground on each side.
    pub sills: [f32; 2],
    pub top: f32,
}

impl Doorway {
    pub(super) fn find_labelled(rooms: &[Arc<Room>]) -> Vec<Self> {
        let frames = rooms.iter().enumerate().flat_map(|(index, room)| {
            let surfaces = room.planes.iter().chain(&room.walls);
            surfaces.filter_map(move |it| DoorFrame::of(it, index, room)).take(MOST_FRAMES)
        });
        let frames: Vec<DoorFrame> = frames.collect();
        let pairs = frames.iter().flat_map(|one| {
            frames.iter().filter(|other| one.room < other.room).map(move |other| [one, other])
        });
        let mut found: Vec<Self> =
            pairs.filter_map(|pair| Self::between(pair, rooms, GAP_M.end)).collect();
        // A door frame may stand in an invisible wall.
        found.sort_by(|a, b| b.width.total_cmp(&a.width));
        found.into_iter().fold(Vec::new(), |mut kept: Vec<Self>, doorway| {
            if !kept.iter().any(|wider| wider.opening().contains(doorway.opening().centre, 0.0)) {
                kept.push(doorway);
            }
            kept
        })
    }

    pub(super) fn between(
        [one, other]: [&DoorFrame; 2],
        rooms: &[Arc<Room>],
        thickest: f32,
    ) -> Option<Self> {
        (one.inwards.dot(other.inwards) < -FACING).then_some(())?;
        let onwards = (other.inwards - one.inwards).normalize();
        let across = onwards.perp();
        let [own, others] = [one, other].map(|frame| frame.span(across));
        let (left, right) = (own.start.max(others.start), own.end.min(others.end));
        let ends = [one, other].map(|frame| frame.point_at(across, left.midpoint(right)));
        let gap = (ends[1] - ends[0]).dot(onwards);
        let bottom = one.heights.start.max(other.heights.start);
        let top = [one, other].map(|frame| frame.heights.end.min(rooms[frame.room].top));
        let top = top[0].min(top[1]);
        ((GAP_M.start..thickest).contains(&gap)
            && right - left > LEAST_M.x
            && top - bottom > LEAST_M.y)
            .then_some(())?;
        let sills = [(one, ends[0]), (other, ends[1])].map(|(frame, end)| {
            let inside = at_height(end + frame.inwards * REACH_M, bottom + ON_FLOOR_M);
            let (ground, own) = (rooms[frame.room].ground_height(inside), frame.heights.start);
            if own - ground < ON_FLOOR_M { ground } else { own }
        });
        Some(Self {
            rooms: [one.room, other.room],
            centre: ends[0].midpoint(ends[1]),
            onwards,
            width: right - left - 2.0 * INSET_M,
            depth: gap.abs(),
            skew: (right - left) / 2.0 * one.inwards.perp_dot(onwards).abs(),
            sills,
            top: top - INSET_M,
        })
    }

    /// The same doorway with this room as its first, if it is one of that room's.
    pub fn seen_from(&self, room: usize) -> Option<Self> {
        let ([first, second], [near, far]) = (self.rooms, self.sills);
        let turned =
            Self { rooms: [second, first], onwards: -self.onwards, sills: [far, near], ..*self };
        [self.clone(), turned].into_iter().find(|doorway| doorway.rooms[0] == room)
    }

    /// Half way through the wall, and half way up.
    pub fn middle(&self) -> Vec3 {
        self.opening().centre
    }

    /// Whether `point` is in the opening, or as near as a scan may be wrong.
    pub fn is_at(&self, point: Vec3) -> bool {
        self.opening().contains(point, AT_M)
    }

    /// The nearest point of its sill, if `feet` are on its storey.
    pub fn foothold(&self, feet: Vec3) -> Option<Vec3> {
        let (offset, sill) = (feet.xz() - self.centre, self.sill());
        let along = offset.dot(self.onwards).clamp(-self.reach(), self.reach());
        let side = (offset.dot(self.onwards.perp()) * 2.0 / self.width).clamp(-1.0, 1.0);
        ((feet.y - sill).abs() < ON_FLOOR_M).then(|| self.point(along, side, sill))
    }

    /// The height of the higher sill.
    pub fn sill(&self) -> f32 {
        self.sills[0].max(self.sills[1])
    }

    /// Whether it can be walked through.
    pub fn is_level(&self) -> bool {
        (self.sills[0] - self.sills[1]).abs() < STEP_M
    }

    /// The point `onwards` metres past the middle of the wall. `side` runs from -1 to 1 across the
    /// width.
    pub fn point(&self, onwards: f32, side: f32, height: f32) -> Vec3 {
        let aside = self.onwards.perp() * side * self.width / 2.0;
        at_height(self.centre + self.onwards * onwards + aside, height)
    }

    /// How far the hole in the labelled walls reaches from the middle of the wall.
    pub fn reach(&self) -> f32 {
        self.depth / 2.0 + self.skew + REACH_M
    }

    /// The hole in the labelled walls. Under a step, the lower room's wall stays as the riser.
    pub fn opening(&self) -> Volume {
        let sill = self.sill();
        let bottom = sill - if self.is_level() { 2.0 * STEP_M } else { 0.0 };
        self.section(-self.reach()..self.reach(), bottom..self.top)
    }

    /// A box of its width, between two distances on from the middle of the wall and two heights.
    pub fn section(&self, along: Range<f32>, heights: Range<f32>) -> Volume {
        let (onwards, height) =
            (along.start.midpoint(along.end), heights.start.midpoint(heights.end));
        Volume {
            label: Label::DoorFrame,
            centre: self.point(onwards, 0.0, height),
            rotation: Quat::from_rotation_y(yaw_of(self.onwards)),
            size: vec3(self.width, heights.end - heights.start, along.end - along.start),
        }
    }
}

/// One room's side of what may be a doorway.
pub(super) struct DoorFrame {
    pub room: usize,
    pub ends: [Vec2; 2],
    pub inwards: Vec2,
    pub heights: Range<f32>,
}

impl DoorFrame {
    pub fn of(surface: &RoomSurface, index: usize, room: &Room) -> Option<Self> {
        matches!(surface.label, Label::DoorFrame | Label::InvisibleWallFace).then_some(())?;
        let normal = surface.area_vector().try_normalize()?;
        let facing = Some(normal.xz()).filter(|facing| facing.length() > FACING)?.normalize();
        let area = surface.corners().fold(Rect::EMPTY, |area, corner| {
            area.union_point(vec2(corner.xz().dot(facing.perp()), corner.y))
        });
        let plane = facing * surface.triangles[0].centroid().xz().dot(facing);
        let ends = [area.min.x, area.max.x].map(|along| plane + facing.perp() * along);
        // The floor tells the inside more surely than the frame's winding does.
        let off_floor = |side: f32| {
            room.floor.distance(ends[0].midpoint(ends[1]) + facing * side * GAP_M.end / 2.0)
        };
        let inwards = if off_floor(1.0) <= off_floor(-1.0) { facing } else { -facing };
        Some(Self { room: index, ends, inwards, heights: area.min.y..area.max.y })
    }

    pub fn span(&self, across: Vec2) -> Range<f32> {
        let [one, other] = self.ends.map(|end| end.dot(across));
        one.min(other)..one.max(other)
    }

    pub fn point_at(&self, across: Vec2, distance: f32) -> Vec2 {
        let [one, other] = self.ends.map(|end| end.dot(across));
        self.ends[0].lerp(self.ends[1], f32::inverse_lerp(one, other, distance))
    }
}
