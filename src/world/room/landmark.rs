//! A place in a room, told by the furniture or the wall nearest to it. A headset's frame of
//! reference differs from one day to the next, so plain coordinates would not find it again.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Room;
use crate::base::geometry::{area_vector, centroid, inverse, least_by, yaw_of};

/// A landmark in a new scan is the same one if no side differs by more than this...
const SAME_SIZE_M: f32 = 0.12;
/// ...and its distance from the middle of the room by no more than this.
const SAME_PLACE_M: f32 = 0.4;

/// The default is no place.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RoomPlace {
    /// The landmark's size.
    width: f32,
    height: f32,
    depth: f32,
    /// From the middle of the floor to the landmark. It tells twins apart.
    from_middle: f32,
    /// The place, in the landmark's frame.
    x: f32,
    y: f32,
    z: f32,
}

struct Landmark {
    pose: Transform,
    size: Vec3,
    from_middle: f32,
}

impl RoomPlace {
    pub fn of(room: &Room, point: Vec3) -> Self {
        let gap = |landmark: &Landmark| {
            let offset = inverse(landmark.pose) * point;
            (offset.abs() - landmark.size / 2.0).max(Vec3::ZERO).length()
        };
        // A bare round floor has nothing to tell a place by.
        least_by(landmarks(room).filter(|_| room.plain.is_none()), gap).map_or_else(
            default,
            |Landmark { pose, size, from_middle }| {
                let [x, y, z] = (inverse(pose) * point).to_array();
                Self { width: size.x, height: size.y, depth: size.z, from_middle, x, y, z }
            },
        )
    }

    /// Where it may be in this room, the likeliest first.
    pub fn find_in(self, room: &Room) -> Vec<Vec3> {
        let size = vec3(self.width, self.height, self.depth);
        let errors = |landmark: &Landmark| {
            vec2(
                (landmark.size - size).abs().max_element(),
                (landmark.from_middle - self.from_middle).abs(),
            )
        };
        let mut alike: Vec<Landmark> = landmarks(room)
            .filter(|landmark| {
                size != Vec3::ZERO && errors(landmark).cmplt(vec2(SAME_SIZE_M, SAME_PLACE_M)).all()
            })
            .collect();
        alike.sort_by(|a, b| errors(a).element_sum().total_cmp(&errors(b).element_sum()));
        alike.iter().map(|landmark| landmark.pose * vec3(self.x, self.y, self.z)).collect()
    }
}

fn landmarks(room: &Room) -> impl Iterator<Item = Landmark> {
    let middle = centroid(room.floor.triangles()).xz();
    let furniture = room.volumes.iter().map(|volume| {
        (Transform::from_translation(volume.centre).with_rotation(volume.rotation), volume.size)
    });
    let walls = room.walls.iter().map(|wall| {
        let normal: Vec3 = wall.triangles.iter().map(area_vector).sum();
        let pose = Transform::from_translation(wall.middle())
            .with_rotation(Quat::from_rotation_y(yaw_of(normal.xz())));
        let corners = wall.triangles.iter().flat_map(|triangle| triangle.vertices);
        let reach =
            corners.fold(Vec3::ZERO, |reach, corner| reach.max((inverse(pose) * corner).abs()));
        (pose, 2.0 * reach)
    });
    furniture.chain(walls).map(move |(pose, size)| Landmark {
        pose,
        size,
        from_middle: pose.translation.xz().distance(middle),
    })
}
