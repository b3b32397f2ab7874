//! Sorts a room's triangles into ground to walk on and obstacles to walk round.

use std::ops::Range;

use bevy::prelude::*;

use crate::{
    base::geometry::{area_vector, fan, footprint, overlap, shifted},
    world::{
        home::{Doorway, Home},
        physique::Physique,
        room::{Label, Room, Volume},
    },
};

/// The lowest and the highest above the floor that the dragon stands on furniture.
pub const FURNITURE_HEIGHTS_M: Range<f32> = 0.25..1.2;
/// A scan's surface higher than this above the floor is clutter, however gently it slopes.
const CLUTTER_HEIGHT_M: f32 = 0.1;
/// The spacing of the level cuts that fill a box. Must be less than the dragon's height.
const SHELF_SPACING_M: f32 = 0.2;
/// How far the terrain extends beyond the floor's bounds, and below its lowest point.
const MARGIN_M: f32 = 0.3;
/// The mesh within this distance of a piece's box belongs to that piece.
const ON_PIECE_M: f32 = 0.08;
/// The least upward share of a normal on furniture. Lower, and the dragon climbs a couch's back.
const FURNITURE_UPRIGHT: f32 = 0.65;
/// How near to the edge of furniture the dragon's middle goes. Its feet are just within this.
const FOOTHOLD_M: f32 = 0.08;
/// A triangle whose normal has less upward share than this is a wall to the dragon's body.
const STEEP: f32 = 0.5;
/// How much lower the copy that thickens a wall is than the wall.
const SUNK_M: f32 = 0.1;

pub struct Terrain {
    /// The area that is baked, from the height `bottom` up.
    pub bounds: Rect,
    pub bottom: f32,
    /// How far the navmesh keeps from the edges of the ground.
    pub inset: f32,
    pub ground: Vec<Triangle3d>,
    pub obstacles: Vec<Triangle3d>,
}

pub fn is_walkable(volume: &Volume) -> bool {
    matches!(volume.label, Label::Couch | Label::Bed | Label::Table | Label::Storage)
}

/// How far a room's ground goes on past the middle of a doorway. The baker keeps away from an edge.
pub fn apron_length(physique: Physique) -> f32 {
    physique.walking_radius() + 0.12
}

impl Terrain {
    pub fn of_floor(home: &Home, index: usize, physique: Physique) -> Self {
        let room = &home.rooms[index];
        let ceiling = room.floor.highest() + 2.0 * physique.height();
        let in_the_way =
            |triangle: &Triangle3d| triangle.vertices.iter().any(|vertex| vertex.y < ceiling);
        let (bounds, bottom) =
            (room.floor.bounds().inflate(MARGIN_M), room.floor.lowest() - MARGIN_M);
        let (ground, obstacles) = (Vec::new(), Vec::new());
        let mut terrain =
            Self { bounds, bottom, inset: physique.walking_radius(), ground, obstacles };
        let scanned = room.scan_floor_offset.is_some();
        if !scanned {
            terrain.ground.extend(room.floor.triangles());
        }
        for triangle in room.scan.iter().filter(|triangle| in_the_way(triangle)) {
            let centre = triangle.centroid();
            if centre.y - room.ground_height(centre + Vec3::Y * CLUTTER_HEIGHT_M) < CLUTTER_HEIGHT_M
            {
                terrain.ground.push(*triangle);
            } else {
                terrain.obstacles.push(*triangle);
            }
        }
        let mut fences =
            room.floor.outer_edges().into_iter().flat_map(|edge| fence(edge, physique)).collect();
        for doorway in home.doorways.iter().filter_map(|doorway| doorway.seen_from(index)) {
            if doorway.is_level() {
                terrain.add_apron(&doorway, &mut fences, physique);
            }
        }
        terrain.obstacles.extend(fences);
        // A scan shows a table's legs truly, but often has floor under a couch or a bed.
        let is_solid = |volume: &Volume| !scanned || volume.label != Label::Table;
        terrain.add_labelled(home, index, is_solid, room.floor.lowest()..ceiling, physique);
        terrain.obstacles.retain(in_the_way);
        terrain
    }

    /// The tops of the pieces within `bounds`.
    pub fn of_furniture(home: &Home, index: usize, bounds: Rect, physique: Physique) -> Self {
        let room = &home.rooms[index];
        let bottom = room.floor.lowest() + FURNITURE_HEIGHTS_M.start - ON_PIECE_M;
        let ceiling = room.floor.highest() + FURNITURE_HEIGHTS_M.end + 1.2 * physique.height();
        let is_near = |triangle: &Triangle3d| {
            overlap(bounds, footprint(triangle.vertices))
                && triangle.vertices.iter().any(|vertex| vertex.y > bottom)
                && triangle.vertices.iter().any(|vertex| vertex.y < ceiling)
        };
        let is_piece =
            |volume: &&Volume| is_walkable(volume) && overlap(bounds, volume.footprint());
        let pieces: Vec<&Volume> = room.volumes.iter().filter(is_piece).collect();
        let is_ground = |triangle: &Triangle3d| {
            area_vector(triangle).normalize_or_zero().y > FURNITURE_UPRIGHT
                && pieces.iter().any(|piece| piece.contains(triangle.centroid(), ON_PIECE_M))
                && FURNITURE_HEIGHTS_M.contains(&room.floor.height_above(triangle.centroid()))
        };
        let boxes = room.unscanned_volumes().iter().flat_map(Volume::triangles);
        let (ground, obstacles) =
            room.scan.iter().copied().chain(boxes).filter(is_near).partition(is_ground);
        let mut terrain =
            Self { bounds, bottom, inset: physique.scaled(FOOTHOLD_M), ground, obstacles };
        let is_solid = |volume: &Volume| room.scan_floor_offset.is_none() || !is_walkable(volume);
        terrain.add_labelled(home, index, is_solid, bottom..ceiling, physique);
        terrain.obstacles.retain(is_near);
        terrain.thicken_walls(physique.walking_radius() - terrain.inset);
        terrain
    }

    /// The baker keeps as far from a wall as from a drop, but a wall needs room for the whole body.
    /// So each steep triangle gets a copy in front. That is also lower, and so hides under a slope.
    fn thicken_walls(&mut self, by: f32) {
        let copies = self.obstacles.iter().filter_map(|triangle| {
            let normal = area_vector(triangle).normalize_or_zero();
            let shift = normal.with_y(0.0).try_normalize()? * by - Vec3::Y * SUNK_M;
            (normal.y < STEEP).then_some(shifted(triangle, shift))
        });
        self.obstacles.extend(copies.collect::<Vec<_>>());
    }

    /// The ground through a doorway, and a gap for it in the fences.
    fn add_apron(&mut self, doorway: &Doorway, fences: &mut Vec<Triangle3d>, physique: Physique) {
        let (sill, inside, beyond) =
            (doorway.sills[0], -doorway.reach() - MARGIN_M / 2.0, apron_length(physique));
        let tall = 2.0 * physique.height();
        doorway.section(inside..beyond, sill - tall..sill + tall).cut_out_of(fences, |_| true);
        let corners = |from: f32| {
            [(from, 1.0), (beyond, 1.0), (beyond, -1.0), (from, -1.0)]
                .map(|(along, side)| doorway.point(along, side, sill))
        };
        self.ground.extend(fan(&corners(inside)));
        self.obstacles
            .extend(corners(0.0).windows(2).flat_map(|edge| fence([edge[0], edge[1]], physique)));
        self.bounds = self.bounds.union(footprint(corners(0.0)));
    }

    /// The room's walls and solid boxes, and those of other rooms, which can reach through a wall.
    fn add_labelled(
        &mut self,
        home: &Home,
        index: usize,
        is_solid: impl Fn(&Volume) -> bool,
        heights: Range<f32>,
        physique: Physique,
    ) {
        let is_beside = |room: &Room| overlap(self.bounds.inflate(1.0), room.floor.bounds());
        for (own, room) in home.rooms.iter().enumerate().filter(|(_, room)| is_beside(room)) {
            self.obstacles.extend(room.enclosure().flat_map(|surface| &surface.triangles));
            let volumes = if own == index { &room.volumes[..] } else { room.unscanned_volumes() };
            let volumes = volumes.iter().filter(|volume| own != index || is_solid(volume));
            for volume in volumes.chain(&room.obstacles) {
                let spacing = physique.scaled(SHELF_SPACING_M);
                self.obstacles.extend(volume.triangles().chain(shelves(volume, &heights, spacing)));
            }
        }
    }
}

/// Closes the room along an edge of its floor, where a wall may be missing or start too high.
fn fence([from, to]: [Vec3; 2], physique: Physique) -> Vec<Triangle3d> {
    let rise = Vec3::Y * physique.height();
    fan(&[from - rise, to - rise, to + rise, from + rise])
}

/// Level cuts through a box between two heights. Without them its hollow inside is walkable.
fn shelves(
    volume: &Volume,
    heights: &Range<f32>,
    spacing: f32,
) -> impl Iterator<Item = Triangle3d> {
    (1..)
        .map(move |shelf| heights.start + shelf as f32 * spacing)
        .take_while(move |&height| height < heights.end)
        .map(|height| (height - volume.centre.y) / (volume.size.y / 2.0))
        .filter(|level| level.abs() < 1.0)
        .flat_map(|level| fan(&volume.section(level)))
}
