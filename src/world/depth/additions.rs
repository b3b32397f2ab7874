//! What depth sees that the scan lacks.

use std::collections::BTreeMap;

use bevy::{platform::collections::HashMap, prelude::*};

use super::{
    classifier::{Pixel, PixelClassifier},
    columns::{self, CELL_M, Column, Columns, Span, voxel_at},
    evidence::{FARTHEST_M, STAYING_S, Streak, tolerance},
    image::{DepthImage, around},
};
use crate::world::room::Volume;

/// A voxel is emptied once it has been seen empty for this long.
const LEAVING_S: f32 = 1.0;
/// A smaller group of voxels is noise.
const FEWEST_VOXELS: usize = 6;
/// Something lower than this is taken to stand on what is under it, as depth misses thin legs.
const STANDS_M: f32 = 1.1;
/// Something that begins higher than this is in nobody's way, and may be a low ceiling.
const OVERHEAD_M: f32 = 1.8;
/// How many of the latest points a voxel's mean follows.
const MEAN_OF: f32 = 12.0;

#[derive(Default)]
struct AddedVoxel {
    room: usize,
    /// The running mean of the points that were seen in it.
    mean: Vec3,
    points: f32,
    seen: Streak,
    missed: Streak,
    is_solid: bool,
}

#[derive(Default)]
pub struct Additions(HashMap<IVec3, AddedVoxel>);

impl Additions {
    pub fn update(&mut self, image: &DepthImage, pixels: &[Pixel], now: f64) {
        for pixel in pixels {
            let Pixel::New(point, room) = *pixel else {
                continue;
            };
            let new = AddedVoxel { room, mean: point, ..default() };
            let voxel = self.0.entry(voxel_at(point)).or_insert(new);
            voxel.points = (voxel.points + 1.0).min(MEAN_OF);
            voxel.mean += (point - voxel.mean) / voxel.points;
            voxel.seen.extend(now);
            voxel.missed = default();
            voxel.is_solid |= voxel.seen.has_lasted(STAYING_S);
        }
        self.0.retain(|_, voxel| {
            let is_missed = voxel.seen.last < now && is_seen_empty(voxel.mean, image, pixels);
            if is_missed {
                voxel.missed.extend(now);
            }
            if voxel.is_solid {
                !voxel.missed.has_lasted(LEAVING_S)
            } else {
                !is_missed && !voxel.seen.has_lapsed(now)
            }
        });
    }

    pub fn forget(&mut self, within: &Volume) {
        self.0.retain(|_, voxel| !within.contains(voxel.mean, CELL_M));
    }

    pub fn columns(&self, classifier: &PixelClassifier, cleared: &Columns) -> Columns {
        let (mut columns, mut voxels) = (Columns::new(), BTreeMap::<Column, usize>::new());
        for voxel in self.0.values().filter(|voxel| voxel.is_solid) {
            let column = Column::at(voxel.room, voxel.mean);
            let own = Span { bottom: voxel.mean.y - CELL_M, top: voxel.mean.y };
            columns::cover(&mut columns, column, own);
            *voxels.entry(column).or_default() += 1;
        }
        columns::drop_specks(&mut columns, FEWEST_VOXELS, |column| voxels[&column]);
        columns.retain(|column, span| {
            let lowest = column.middle().extend(span.bottom + CELL_M).xzy();
            let floor = classifier.home.rooms[column.room].ground_height(lowest);
            let below = classifier.solid.as_ref().and_then(|solid| solid.below(lowest, STANDS_M));
            let support = below
                .map(|hit| hit.point.y)
                .filter(|&y| cleared.get(column).is_none_or(|gone| !gone.contains(y)))
                .unwrap_or(floor);
            if lowest.y - support < STANDS_M {
                span.bottom = span.bottom.min(support);
            }
            span.bottom - floor < OVERHEAD_M
        });
        columns::close_gaps(&mut columns);
        columns
    }
}

/// Whether the pixels round a point all reach it, and none stops at anything new there.
fn is_seen_empty(point: Vec3, image: &DepthImage, pixels: &[Pixel]) -> bool {
    let Some((pixel, own)) = image.project(point).filter(|&(_, depth)| depth < FARTHEST_M) else {
        return false;
    };
    let margin = tolerance(own) + CELL_M;
    around(pixel).all(|pixel| {
        image.index(pixel).zip(image.depth(pixel)).is_some_and(|(index, depth)| {
            match pixels[index] {
                Pixel::Scanned(_) => depth > own - margin,
                _ => depth > own + margin,
            }
        })
    })
}
