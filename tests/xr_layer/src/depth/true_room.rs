//! The room that the depth sensor sees, which need not be the one that was scanned.

use std::{path::Path, sync::Arc};

use glam::{Affine3A, BVec3, Vec2, Vec3};

use super::raster::{self, Camera, Face};
use crate::room_file::{self, Entity};

/// A box's corners, by face. A corner's three bits choose the far side in X, Y and Z.
const BOX_FACES: [[u8; 4]; 6] =
    [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];

#[derive(Default)]
pub struct TrueRoom {
    scan: Vec<Arc<Entity>>,
    /// It takes the scan's place.
    capture: Option<Vec<Arc<Entity>>>,
    boxes: Vec<[Vec3; 2]>,
    floor_rise_m: f32,
    /// The latest pictures, and where the cameras were. A test's head is mostly still.
    seen: Option<([Affine3A; 2], [Vec<f32>; 2])>,
}

impl TrueRoom {
    pub fn set_scan(&mut self, entities: &[Arc<Entity>]) {
        (self.scan, self.seen) = (entities.to_vec(), None);
    }

    pub fn set_capture(&mut self, path: &Path) {
        let entities = room_file::read(path, Vec3::ZERO).into_iter().map(Arc::new).collect();
        (self.capture, self.seen) = (Some(entities), None);
    }

    pub fn set_boxes(&mut self, boxes: Vec<[Vec3; 2]>) {
        (self.boxes, self.seen) = (boxes, None);
    }

    pub fn raise_floor(&mut self, metres: f32) {
        (self.floor_rise_m, self.seen) = (metres, None);
    }

    pub(super) fn seen_by(&mut self, cameras: &[Camera; 2]) -> &[Vec<f32>; 2] {
        let poses = cameras.each_ref().map(|camera| camera.pose);
        let seen = self.seen.take().filter(|(from, _)| *from == poses).unwrap_or_else(|| {
            let faces = self.faces();
            (poses, cameras.each_ref().map(|camera| raster::draw(camera, &faces)))
        });
        &self.seen.insert(seen).1
    }

    fn faces(&self) -> Vec<Face> {
        let extra = self.boxes.iter().flat_map(|&corners| box_faces(Affine3A::IDENTITY, corners));
        let mut faces: Vec<Face> = extra.collect();
        // Each room's own entity comes after its anchors.
        let entities = self.capture.as_ref().unwrap_or(&self.scan);
        for room in entities.split_inclusive(|entity| !entity.members.is_empty()) {
            let has_mesh = room.iter().any(|entity| entity.mesh.is_some());
            for entity in room {
                faces.extend(self.plane_face(entity));
                if let Some((offset, extent)) = entity.volume.filter(|_| !has_mesh) {
                    faces.extend(box_faces(entity.pose, [offset, offset + extent]));
                }
                if let Some((vertices, indices)) = &entity.mesh {
                    let corner = |&at: &u32| entity.pose.transform_point3(vertices[at as usize]);
                    faces.extend(indices.chunks(3).map(|face| face.iter().map(corner).collect()));
                }
            }
        }
        faces
    }

    fn plane_face(&self, entity: &Entity) -> Option<Face> {
        let (offset, extent) = entity.plane.filter(|_| entity.label != "INVISIBLE_WALL_FACE")?;
        let rise = if entity.label == "FLOOR" { Vec3::Y * self.floor_rise_m } else { Vec3::ZERO };
        let corner = |share: Vec2| {
            entity.pose.transform_point3((offset + extent * share).extend(0.0)) + rise
        };
        Some([Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(corner).into())
    }
}

fn box_faces(pose: Affine3A, [near, far]: [Vec3; 2]) -> [Face; 6] {
    let corner = |bits: u8| {
        let is_far = BVec3::from([1, 2, 4].map(|axis| bits & axis != 0));
        pose.transform_point3(Vec3::select(is_far, far, near))
    };
    BOX_FACES.map(|face| face.map(corner).into())
}
