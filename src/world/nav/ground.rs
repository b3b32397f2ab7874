//! Sorts a room's triangles into ground to walk on and obstacles to walk round.

use bevy::prelude::*;

use crate::world::{
    physique::Physique,
    room::{Label, Room, Volume},
};

/// A scan's surface higher than this above the floor is clutter, however gently it slopes.
const CLUTTER_HEIGHT_M: f32 = 0.1;
/// The spacing of the level cuts that fill a box. Must be less than the dragon's height.
const SHELF_SPACING_M: f32 = 0.2;

#[derive(Default)]
pub struct Terrain {
    pub ground: Vec<Triangle3d>,
    pub obstacles: Vec<Triangle3d>,
}

impl Terrain {
    pub fn of(room: &Room, physique: Physique) -> Self {
        let ceiling = room.floor.highest() + 2.0 * physique.height();
        let in_the_way =
            |triangle: &Triangle3d| triangle.vertices.iter().any(|vertex| vertex.y < ceiling);
        let mut terrain = Self::default();
        let scanned = room.scan_floor_offset.is_some();
        if !scanned {
            terrain.ground.extend(room.floor.triangles());
        }
        for triangle in room.scan.iter().filter(|triangle| in_the_way(triangle)) {
            let centre = triangle.centroid();
            if centre.y - room.ground_height(centre.xz()) < CLUTTER_HEIGHT_M {
                terrain.ground.push(*triangle);
            } else {
                terrain.obstacles.push(*triangle);
            }
        }
        terrain.obstacles.extend(room.enclosure().flat_map(|surface| &surface.triangles));
        terrain
            .obstacles
            .extend(room.floor.outer_edges().into_iter().flat_map(|edge| fence(edge, physique)));
        // A scan shows a table's legs truly, but often has floor under a couch or a bed.
        for volume in room.volumes.iter().filter(|volume| !scanned || volume.label != Label::Table)
        {
            terrain.obstacles.extend(volume.triangles().chain(shelves(
                volume,
                room.floor.lowest(),
                ceiling,
                physique.scaled(SHELF_SPACING_M),
            )));
        }
        terrain.obstacles.retain(in_the_way);
        terrain
    }
}

/// Closes the room along an edge of its floor, where a wall may be missing or start too high.
fn fence([from, to]: [Vec3; 2], physique: Physique) -> Vec<Triangle3d> {
    let rise = Vec3::Y * physique.height();
    vec![
        Triangle3d::new(from - rise, to - rise, to + rise),
        Triangle3d::new(from - rise, to + rise, from + rise),
    ]
}

/// Level cuts through a box between two heights. Without them its hollow inside is walkable.
fn shelves(
    volume: &Volume,
    lowest: f32,
    highest: f32,
    spacing: f32,
) -> impl Iterator<Item = Triangle3d> {
    (1..)
        .map(move |shelf| lowest + shelf as f32 * spacing)
        .take_while(move |&height| height < highest)
        .map(|height| (height - volume.centre.y) / (volume.size.y / 2.0))
        .filter(|level| level.abs() < 1.0)
        .flat_map(|level| {
            let [a, b, c, d] = volume.section(level);
            [Triangle3d::new(a, b, c), Triangle3d::new(a, c, d)]
        })
}
