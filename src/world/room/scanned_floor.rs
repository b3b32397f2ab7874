//! Finds the floor in a scan's mesh, which is better evidence than the labelled floor's height.

use bevy::prelude::*;

use super::{Floor, RoomSurface};
use crate::base::{
    files::Warnings,
    geometry::{area_vector, shifted},
};

/// The farthest from the labelled floor that the mesh's floor is looked for.
const FARTHEST_M: f32 = 0.33;
/// Level triangles within this height of each other are one floor. A labelled floor that is farther
/// than this from the mesh's is moved.
const TOLERANCE_M: f32 = 0.1;
/// The least share of the labelled floor that the mesh must show.
const LEAST_SHARE: f32 = 0.1;

/// Returns the height of the mesh's floor above the labelled one, if the mesh shows enough of it.
/// Also turns an inside-out mesh the right way.
pub fn align(
    scan: &mut [Triangle3d],
    floor: &mut Floor,
    walls: &mut [RoomSurface],
    warnings: &mut Warnings,
) -> Option<f32> {
    let offset = measure(scan, floor)?;
    if offset.abs() <= TOLERANCE_M {
        return Some(offset);
    }
    let side = if offset < 0.0 { "above" } else { "below" };
    warnings.push(format!(
        "the floor plane is {:.0} cm {side} the scanned floor, so it is moved there",
        offset.abs() * 100.0
    ));
    // The walls must still reach the floor.
    let corners = walls.iter_mut().flat_map(|wall| &mut wall.triangles);
    for corner in corners.flat_map(|triangle| &mut triangle.vertices) {
        if floor.height_above(*corner).abs() < TOLERANCE_M {
            corner.y += offset.min(0.0);
        }
    }
    let moved = floor.triangles().iter().map(|triangle| shifted(triangle, Vec3::Y * offset));
    *floor = Floor::new(moved.collect())?;
    measure(scan, floor)
}

fn measure(scan: &mut [Triangle3d], floor: &Floor) -> Option<f32> {
    let mut patches: Vec<(f32, f32)> = scan
        .iter()
        .filter(|triangle| Floor::is_level(triangle))
        .map(|triangle| {
            let centre = triangle.centroid();
            (centre.y - floor.below(centre + Vec3::Y * FARTHEST_M).y, area_vector(triangle).y)
        })
        .filter(|(height, _)| height.abs() < FARTHEST_M)
        .collect();
    patches.sort_by(|a, b| a.0.total_cmp(&b.0));
    let level = |height: f32| {
        let index = |limit: f32| patches.partition_point(|(own, _)| *own < limit);
        &patches[index(height - TOLERANCE_M)..index(height + TOLERANCE_M)]
    };
    let area = |level: &[(f32, f32)]| level.iter().map(|(_, area)| area.abs()).sum::<f32>();
    // The lowest broad level, as a higher one may be a low bed.
    let levels = (-7..=7).map(|step| level(step as f32 * TOLERANCE_M / 2.0));
    let broadest = levels.clone().map(area).fold(0.0, f32::max);
    let lowest = levels.clone().find(|level| area(level) >= broadest / 2.0)?;
    let patches = level(median(lowest)?);
    if patches.iter().map(|(_, area)| area).sum::<f32>() < 0.0 {
        scan.iter_mut().for_each(Triangle3d::reverse);
    }
    median(patches).filter(|_| area(patches) >= LEAST_SHARE * floor.area())
}

/// The median of (height, area) pairs that are sorted by height, weighted by area.
fn median(patches: &[(f32, f32)]) -> Option<f32> {
    let mut left = patches.iter().map(|(_, area)| area.abs()).sum::<f32>() / 2.0;
    patches.iter().find_map(|&(height, area)| {
        left -= area.abs();
        (left <= 0.0).then_some(height)
    })
}
