//! Takes a scanned piece of furniture out of a room, and puts it down elsewhere.

use bevy::prelude::*;

use crate::{
    base::geometry::{closest_from_above, least_by},
    world::room::{Room, Volume},
};

/// A piece's mesh may reach this far out of its box.
const MARGIN_M: f32 = 0.1;
/// The mesh this near the floor or a wall is part of that.
const FLUSH_M: f32 = 0.06;
/// A box that begins within this of the floor stands on it.
const STANDING_M: f32 = 0.2;

/// A piece with whatever stands on it. Its middle is at the origin, on the floor.
#[derive(Clone)]
pub struct Furniture {
    volumes: Vec<Volume>,
    scan: Vec<Triangle3d>,
    scenery: Vec<(Triangle3d, Srgba)>,
}

impl Furniture {
    /// The pieces that stand on the floor.
    pub fn all_in(room: &Room) -> impl Iterator<Item = &Volume> {
        room.volumes
            .iter()
            .filter(|volume| room.floor.height_above(volume.point(Vec3::NEG_Y)) < STANDING_M)
    }

    pub fn take(room: &mut Room, at: Vec2) -> Option<Self> {
        let here = Self::all_in(room).filter(|volume| volume.is_under_or_over(at, MARGIN_M));
        let piece = *least_by(here, |volume| volume.centre.xz().distance(at))?;
        let base = piece.centre.with_y(room.ground_height(piece.centre));
        let goes_along = |other: &mut Volume| {
            piece.is_under_or_over(other.centre.xz(), 0.0)
                && other.point(Vec3::NEG_Y).y < piece.top() + STANDING_M
        };
        let volumes: Vec<Volume> = room.volumes.extract_if(.., goes_along).collect();
        let holds = |point| volumes.iter().any(|volume| volume.contains(point, MARGIN_M));
        let walls: Vec<Triangle3d> =
            room.walls.iter().flat_map(|wall| wall.triangles.clone()).collect();
        // The built-in room's pieces are apart from its floor and walls. A scan's run into them.
        let is_exact = room.is_built_in();
        let is_flush = |corner: Vec3| {
            let is_on =
                |wall| closest_from_above(wall, corner.xz()).xz().distance(corner.xz()) < FLUSH_M;
            corner.y < base.y + FLUSH_M || walls.iter().any(is_on)
        };
        // A triangle that only begins at the floor would stay behind as a spike.
        let is_part = |Triangle3d { vertices }: &mut Triangle3d| {
            vertices.iter().copied().all(holds)
                && (is_exact || !vertices.iter().copied().all(is_flush))
        };
        let scan = room.scan.extract_if(.., is_part).collect();
        let is_drawn_part =
            |(triangle, _): &mut (Triangle3d, _)| triangle.vertices.into_iter().all(holds);
        let scenery = room.scenery.extract_if(.., is_drawn_part).collect();
        room.planes.retain(|plane| !holds(plane.middle()));
        Some(Self { volumes, scan, scenery }.moved(Transform::from_translation(-base)))
    }

    pub fn put(self, room: &mut Room, pose: Transform) {
        let Self { volumes, scan, scenery } = self.moved(pose);
        room.volumes.extend(volumes);
        room.scan.extend(scan);
        room.scenery.extend(scenery);
    }

    fn moved(mut self, by: Transform) -> Self {
        for volume in &mut self.volumes {
            (volume.centre, volume.rotation) = (by * volume.centre, by.rotation * volume.rotation);
        }
        for triangle in
            self.scan.iter_mut().chain(self.scenery.iter_mut().map(|(triangle, _)| triangle))
        {
            triangle.vertices = triangle.vertices.map(|corner| by * corner);
        }
        self
    }
}
