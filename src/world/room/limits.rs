//! Limits on a room's size. Each is far beyond any real scan, and is checked before the work that
//! it bounds.

use bevy::prelude::*;

use super::{Floor, Pieces, Volume};
use crate::base::geometry::area_vector;

/// The most anchors in a room file.
const MOST_ANCHORS: usize = 5_000;
/// The most triangles in all of a file's meshes together.
const MOST_TRIANGLES: usize = 1_000_000;
/// The most corners in all of a file's outlines together.
const MOST_CORNERS: usize = 50_000;
/// The most triangles in the labelled floor, which a floor height query searches.
const MOST_FLOOR_TRIANGLES: usize = 4_000;
/// The widest floor. The navmesh is one tile, and its cost grows with the square of the width.
const WIDEST_M: f32 = 60.0;
/// The most height between a room's lowest floor and its highest.
const TALLEST_M: f32 = 30.0;
/// The most surface area in a room. Baking visits every surface, however many overlap.
const MOST_SURFACE_M2: usize = 50_000;
/// A sliver triangle counts as a strip this wide, as it costs as much to bake.
const NARROWEST_M: f32 = 0.01;

/// What a file holds, counted before any of it is turned into triangles.
pub struct PieceCounts {
    pub anchors: usize,
    pub triangles: usize,
    pub corners: usize,
}

pub fn check_counts(counts: impl IntoIterator<Item = PieceCounts>) -> Result<(), String> {
    let (mut anchors, mut triangles, mut corners) = (0, 0, 0);
    for count in counts {
        anchors += count.anchors;
        triangles += count.triangles;
        corners += count.corners;
    }
    at_most(anchors, MOST_ANCHORS, "anchors")?;
    at_most(triangles, MOST_TRIANGLES, "triangles")?;
    at_most(corners, MOST_CORNERS, "corners in its outlines")
}

/// Checks pieces that have not come through a room file, such as those of a recording.
pub fn check_pieces(pieces: &Pieces) -> Result<(), String> {
    // One anchor can give both a surface and a volume, and each open edge of the floor a wall.
    let anchors = pieces.volumes.len().max(pieces.surfaces.len() / 4);
    let corners = pieces.surfaces.iter().map(|surface| surface.triangles.len()).sum();
    check_counts([PieceCounts { anchors, triangles: pieces.scan.len(), corners }])
}

pub fn check_floor(floor: &Floor) -> Result<(), String> {
    at_most(floor.triangles().len(), MOST_FLOOR_TRIANGLES, "triangles in its labelled floor")?;
    let sizes = [
        (floor.bounds().size().max_element(), WIDEST_M, "across"),
        (floor.highest() - floor.lowest(), TALLEST_M, "from its lowest floor to its highest"),
    ];
    match sizes.into_iter().find(|(size, limit, _)| size > limit) {
        Some((size, limit, way)) => {
            Err(format!("the room is {size:.0} m {way}, and the limit is {limit} m"))
        }
        None => Ok(()),
    }
}

pub fn check_surface(
    floor: &Floor,
    surfaces: impl Iterator<Item = Triangle3d>,
    volumes: &[Volume],
) -> Result<(), String> {
    // A stray triangle that is larger than the room costs only as much as the room.
    let most = floor.bounds().size().max_element().powi(2);
    let area = |triangle: Triangle3d| {
        (area_vector(&triangle).length().max(triangle.perimeter() * NARROWEST_M / 2.0)).min(most)
    };
    let total: f64 =
        surfaces.chain(volumes.iter().flat_map(Volume::triangles)).map(area).map(f64::from).sum();
    at_most(total as usize, MOST_SURFACE_M2, "square metres of surface")
}

fn at_most(count: usize, limit: usize, what: &str) -> Result<(), String> {
    (count <= limit)
        .then_some(())
        .ok_or_else(|| format!("the room has {count} {what}, and the limit is {limit}"))
}
