//! Bakes one room's walkable triangles. Each room and each group of furniture has a tile of its
//! own, so a home costs the sum of its rooms and not the square of its length.

use bevy::prelude::*;

use super::{
    graph::components,
    links,
    terrain::{Terrain, apron_length, is_walkable},
    tile,
};
use crate::{
    base::geometry::{area_vector, overlap},
    world::{home::Home, physique::Physique, room::Room},
};

/// How far a tile of furniture reaches beyond its boxes.
const MARGIN_M: f32 = 0.1;
/// The most groups of furniture in a room that are baked.
const MOST_GROUPS: usize = 24;
/// A wider group of furniture is only perched on.
const WIDEST_GROUP_M: f32 = 8.0;
/// How far from a doorway's sill the navmesh through it may be.
const SILL_M: f32 = 0.3;

/// One room's walkable triangles, before they are joined into the navmesh.
#[derive(Default)]
pub struct NavLayers {
    pub(super) floor: Vec<Triangle3d>,
    pub(super) furniture: Vec<Triangle3d>,
}

impl NavLayers {
    pub fn bake(home: &Home, index: usize, physique: Physique) -> Self {
        let room = &home.rooms[index];
        let mut floor = tile::bake(&Terrain::of_floor(home, index, physique), physique);
        // The next room's floor takes over in the middle of the wall.
        for doorway in home.doorways.iter().filter_map(|doorway| doorway.seen_from(index)) {
            let sill = doorway.sills[0];
            let beyond = doorway.section(0.0..apron_length(physique), sill - SILL_M..sill + SILL_M);
            beyond.cut_out_of(&mut floor, |_| doorway.is_level());
        }
        let furniture = groups(room).flat_map(|bounds| {
            tile::bake(&Terrain::of_furniture(home, index, bounds, physique), physique)
        });
        Self { floor: indoors(floor, room), furniture: indoors(furniture.collect(), room) }
    }

    pub fn floor_area(&self) -> f32 {
        self.floor.iter().map(|triangle| area_vector(triangle).y.abs()).sum()
    }
}

/// The areas of the furniture that can be walked on. Pieces that touch share one.
fn groups(room: &Room) -> impl Iterator<Item = Rect> {
    let mut groups: Vec<Rect> = Vec::new();
    for volume in room.volumes.iter().filter(|volume| is_walkable(volume)) {
        let mut bounds = volume.footprint().inflate(MARGIN_M);
        while let Some(touching) = groups.iter().position(|&other| overlap(bounds, other)) {
            bounds = bounds.union(groups.remove(touching));
        }
        groups.push(bounds);
    }
    groups.retain(|bounds| bounds.size().max_element() < WIDEST_GROUP_M);
    groups.into_iter().take(MOST_GROUPS)
}

/// Drops the islands of scanned ground that lie wholly beyond the walls.
fn indoors(triangles: Vec<Triangle3d>, room: &Room) -> Vec<Triangle3d> {
    let links = links::between(&triangles, &[]);
    let islands = components(triangles.len(), |index| links[index].iter().map(|link| link.to));
    let is_indoors = |&index: &usize| room.floor.contains(triangles[index].centroid().xz());
    let kept = islands.into_iter().filter(|island| island.iter().any(is_indoors));
    kept.flatten().map(|index| triangles[index]).collect()
}
