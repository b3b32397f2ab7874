//! Finds scanned furniture that has gone, because depth sees past where it stood.

use std::{collections::BTreeMap, ops::Range};

use bevy::{platform::collections::HashSet, prelude::*};

use super::{
    classifier::HIGHEST_M,
    columns::{self, CELL_M, Column, Columns, Span, voxel_at},
    evidence::{FARTHEST_M, STAYING_S, Streak, tolerance},
    image::{DepthImage, around},
};
use crate::{
    base::geometry::{area_vector, closest_from_above, split},
    world::{
        home::{Home, changes::GONE_SHARE},
        room::{Room, Volume},
        solid::Solid,
    },
};

/// The heights above the floor at which furniture is watched. Lower, it looks like the floor.
const WATCHED_M: Range<f32> = 0.18..HIGHEST_M;
/// The scan this near a wall is that wall, and stays even where depth sees through a window.
const WALL_M: f32 = 0.12;
/// A surface counts only while it faces the camera by this cosine. Edge on, pixels may miss it.
const FACING: f32 = 0.3;
/// How many of the nine pixels round a sample the scan must fill. They may all miss a thin shelf.
const FEWEST_PIXELS: usize = 5;
/// A smaller group of columns is a flaw of the scan, or of the camera.
const FEWEST_COLUMNS: usize = 5;
/// How far below the floor a cleared column begins, so that it leaves no lip.
const SUNK_M: f32 = 0.05;

/// A point on the scanned furniture.
#[derive(Default)]
struct ScanSample {
    point: Vec3,
    normal: Vec3,
    is_gone: bool,
    /// The sightings that contradict `is_gone`.
    contradiction: Streak,
    /// When it was first seen to be gone, or last seen to be there.
    since: f64,
}

/// The samples in one column, from the lowest up.
struct Stack {
    floor: f32,
    samples: Vec<ScanSample>,
}

pub struct Removals(BTreeMap<Column, Stack>);

impl Removals {
    pub fn new(home: &Home) -> Self {
        let (mut floors, mut stacks) = (BTreeMap::new(), BTreeMap::new());
        let mut taken = HashSet::new();
        for (index, room) in home.rooms.iter().enumerate() {
            let boxes = room.unscanned_volumes().iter().flat_map(Volume::triangles);
            let mesh = room.scan.iter().filter(|triangle| !room.stairs.contains(triangle));
            let (lowest, highest) = (room.floor.lowest(), room.floor.highest());
            let is_watched = |triangle: &Triangle3d| {
                triangle.vertices.iter().any(|corner| corner.y > lowest + WATCHED_M.start)
                    && triangle.vertices.iter().any(|corner| corner.y < highest + WATCHED_M.end)
            };
            for triangle in mesh.copied().chain(boxes).filter(is_watched) {
                let normal = area_vector(&triangle).normalize_or_zero();
                split(triangle, CELL_M / 2.0, &mut |piece| {
                    let (point, column) = (piece.centroid(), Column::at(index, piece.centroid()));
                    let floor = *floors.entry(column).or_insert_with(|| open_floor(room, column));
                    if let Some(floor) =
                        floor.filter(|floor| WATCHED_M.contains(&(point.y - floor)))
                        && taken.insert(voxel_at(point))
                    {
                        let stack =
                            stacks.entry(column).or_insert(Stack { floor, samples: vec![] });
                        let sample = ScanSample { point, normal, since: f64::MIN, ..default() };
                        stack.samples.push(sample);
                    }
                });
            }
        }
        for stack in stacks.values_mut() {
            stack.samples.sort_by(|a, b| a.point.y.total_cmp(&b.point.y));
        }
        Self(stacks)
    }

    pub fn update(&mut self, image: &DepthImage, scan: &Solid, now: f64) {
        for sample in self.0.values_mut().flat_map(|stack| &mut stack.samples) {
            let Some(is_gone) = sample.looks_gone(image, scan) else {
                continue;
            };
            if is_gone == sample.is_gone {
                sample.contradiction = default();
                sample.since = if is_gone { sample.since } else { now };
                continue;
            }
            sample.contradiction.extend(now);
            if sample.contradiction.has_lasted(STAYING_S) {
                sample.since = if is_gone { sample.contradiction.first } else { now };
                (sample.is_gone, sample.contradiction) = (is_gone, default());
            }
        }
    }

    pub fn columns(&self, home: &Home) -> Columns {
        let proven = self.0.iter().filter_map(|(&column, stack)| {
            let gone = || stack.samples.iter().filter(|sample| sample.is_gone);
            let since = gone().map(|sample| sample.since).reduce(f64::min)?;
            let seen = Span { bottom: gone().next()?.point.y, top: gone().next_back()?.point.y };
            Some((column, (stack.widened(seen, since)?, since)))
        });
        let proven: BTreeMap<Column, (Span, f64)> = proven.collect();
        let mut columns: Columns = proven.iter().map(|(&at, &(span, _))| (at, span)).collect();
        columns::drop_specks(&mut columns, FEWEST_COLUMNS, |_| 1);
        // The rim of a thing is seen least, and would stay behind as slivers.
        for (column, span) in columns.clone() {
            let middle = span.bottom.midpoint(span.top);
            for rim in column.around(1).filter(|rim| !proven.contains_key(rim)) {
                let widened = self.0.get(&rim).map_or(Some(span), |stack| {
                    stack.widened(Span { bottom: middle, top: middle }, proven[&column].1)
                });
                if let Some(own) = widened.filter(|own| own.bottom <= span.bottom + CELL_M) {
                    columns.entry(rim).or_insert(own);
                }
            }
        }
        self.round_to_boxes(home, &mut columns);
        columns
    }

    /// In a room without a mesh, a box is gone whole or not at all.
    fn round_to_boxes(&self, home: &Home, columns: &mut Columns) {
        let seen = std::mem::take(columns);
        let has_mesh = |column: &Column| home.rooms[column.room].scan_floor_offset.is_some();
        columns.extend(seen.iter().filter(|(column, _)| has_mesh(column)));
        let boxes = home.rooms.iter().enumerate().flat_map(|(index, room)| {
            room.unscanned_volumes().iter().map(move |volume| (index, volume))
        });
        for (room, volume) in boxes.filter(|_| !seen.is_empty()) {
            let reach = (volume.size.xz().length() / 2.0 / CELL_M) as i32 + 1;
            let under = |margin| {
                let near = Column::at(room, volume.centre).around(reach);
                near.filter(move |column| volume.is_under_or_over(column.middle(), margin))
            };
            let is_clear = |column: &Column| {
                seen.get(column).is_some_and(|span| span.contains(volume.top() - CELL_M / 2.0))
            };
            if under(0.0).filter(is_clear).count() as f32 > GONE_SHARE * under(0.0).count() as f32 {
                let (bottom, top) = (volume.point(Vec3::NEG_Y).y - SUNK_M, volume.top() + SUNK_M);
                for column in under(CELL_M) {
                    columns::cover(columns, column, Span { bottom, top });
                }
            }
        }
    }
}

impl ScanSample {
    /// `None` if the point is out of view or hidden.
    fn looks_gone(&self, image: &DepthImage, scan: &Solid) -> Option<bool> {
        let (pixel, own) = image.project(self.point).filter(|&(_, depth)| depth < FARTHEST_M)?;
        let sight_line = (self.point - image.view.pose.translation).normalize();
        (sight_line.dot(self.normal).abs() > FACING).then_some(())?;
        if (image.depth(pixel)? - own).abs() < tolerance(own) {
            return Some(false);
        }
        let beyond = own + tolerance(own) + CELL_M / 2.0;
        let is_blocked = |&pixel: &IVec2| {
            !scan.is_clear(image.view.pose.translation, image.view.point(pixel, image.side, beyond))
        };
        let would_show =
            || self.is_gone || around(pixel).filter(is_blocked).count() >= FEWEST_PIXELS;
        (image.nearest_around(pixel)? > beyond && would_show()).then_some(true)
    }
}

impl Stack {
    /// Widens what is `gone` down and up, as far as nothing has been seen to be there `since`.
    fn widened(&self, gone: Span, since: f64) -> Option<Span> {
        let highest = self.samples.last()?.point.y.max(gone.top);
        let mut span = Span { bottom: self.floor - SUNK_M, top: highest + 1.5 * CELL_M };
        for there in self.samples.iter().filter(|sample| !sample.is_gone && sample.since > since) {
            match there.point.y {
                y if y < gone.bottom => span.bottom = span.bottom.max(y + CELL_M),
                y if y > gone.top => span.top = span.top.min(y - CELL_M),
                _ => return None,
            }
        }
        (span.top - span.bottom > CELL_M).then_some(span)
    }
}

/// The height of the floor in a column that is in the room and clear of its walls.
fn open_floor(room: &Room, column: Column) -> Option<f32> {
    let middle = column.middle();
    let mut walls = room.walls.iter().flat_map(|wall| &wall.triangles);
    let is_open = room.floor.contains(middle)
        && walls.all(|wall| closest_from_above(wall, middle).xz().distance(middle) > WALL_M);
    is_open.then(|| room.ground_height(room.floor.nearest(middle) + Vec3::Y))
}
