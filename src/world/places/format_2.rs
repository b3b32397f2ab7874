//! The nest's place as a save of format 2 has it: measured from the nearest furniture or wall. It
//! can be made into a [`SavedPlace`](super::SavedPlace) only once its room is there.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    base::geometry::{centroid, inverse, least_by, pose_at, yaw_of},
    world::{home::Home, room::Room},
};

/// A landmark in a new scan is the same one if no side differs by more than this...
const SAME_SIZE_M: f32 = 0.25;
/// ...and its distance from the middle of the room by no more than this.
const SAME_PLACE_M: f32 = 0.4;
/// A landmark that differs by less than this is from the very same scan.
const EXACT_M: f32 = 0.005;

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PlaceByLandmark {
    /// The landmark's size. With none, there is no place.
    width: f32,
    height: f32,
    depth: f32,
    /// From the middle of the floor to the landmark.
    from_middle: f32,
    /// The place, in the landmark's frame.
    x: f32,
    y: f32,
    z: f32,
}

pub struct Candidate {
    pub point: Vec3,
    /// Whether the landmark is from the very same scan. If not, the room may only be similar.
    pub is_exact: bool,
}

struct Reference {
    pose: Transform,
    size: Vec3,
    from_middle: f32,
}

impl PlaceByLandmark {
    pub fn is_set(&self) -> bool {
        self.size() != Vec3::ZERO
    }

    pub fn is_sound(&self) -> bool {
        let Self { width, height, depth, from_middle, x, y, z } = *self;
        super::fingerprint::are_in_range([width, height, depth, from_middle, x, y, z])
    }

    /// Where it may be, the likeliest first. `home` has its doorways cut, as it had then.
    pub fn find_in(&self, home: &Home) -> Vec<Candidate> {
        let mut found = Vec::new();
        for room in home.rooms.iter().filter(|room| room.plain.is_none()) {
            let all: Vec<Reference> = landmarks(room).collect();
            for (index, landmark) in all.iter().enumerate() {
                let resized = (landmark.size - self.size()).abs().max_element();
                let moved = (landmark.from_middle - self.from_middle).abs();
                if resized < SAME_SIZE_M && moved < SAME_PLACE_M {
                    // Its own landmark was the nearest to it, which a twin may not be.
                    let point = landmark.pose * vec3(self.x, self.y, self.z);
                    let nearest = least_by(0..all.len(), |&other| all[other].gap_to(point));
                    found.push((resized + moved, nearest != Some(index), point));
                }
            }
        }
        found.sort_by_key(|&(error, is_twin, _)| (is_twin, (error * 1e7) as u32));
        let candidates = found.into_iter().map(|(error, is_twin, point)| Candidate {
            point,
            is_exact: error < EXACT_M && !is_twin,
        });
        candidates.collect()
    }

    fn size(&self) -> Vec3 {
        vec3(self.width, self.height, self.depth)
    }
}

impl Reference {
    fn gap_to(&self, point: Vec3) -> f32 {
        ((inverse(self.pose) * point).abs() - self.size / 2.0).max(Vec3::ZERO).length()
    }
}

fn landmarks(room: &Room) -> impl Iterator<Item = Reference> {
    let middle = centroid(room.floor.triangles()).xz();
    let furniture = room.volumes.iter().map(|volume| {
        (Transform::from_translation(volume.centre).with_rotation(volume.rotation), volume.size)
    });
    let walls = room.walls.iter().map(|wall| {
        let pose = pose_at(wall.middle(), yaw_of(wall.area_vector().xz()));
        let reach = wall
            .corners()
            .fold(Vec3::ZERO, |reach, corner| reach.max((inverse(pose) * corner).abs()));
        (pose, 2.0 * reach)
    });
    furniture.chain(walls).map(move |(pose, size)| Reference {
        pose,
        size,
        from_middle: pose.translation.xz().distance(middle),
    })
}
