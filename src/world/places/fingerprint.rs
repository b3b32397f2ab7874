//! What a room is recognised by: its anchors' UUIDs, its walls, and what stands and hangs in it.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    base::geometry::{centroid, closest_on_segment, heading, pose_at, yaw_of},
    world::{
        home::Home,
        room::{Label, Room, RoomSurface},
    },
};

/// The most walls, other landmarks, anchors and neighbours that are kept of one room. This bounds
/// the size of a save, and the time to compare two rooms.
const MOST: usize = 48;
/// The longest text that is taken for a UUID.
const LONGEST_UUID: usize = 64;
/// Two walls are not one wall if the cosine of the angle between them is less than this.
const PARALLEL: f32 = 0.9;
/// How many pieces of furniture a door or a window counts for. Furniture gets moved.
const BUILT_IN_WEIGHT: f32 = 4.0;
/// No number of a real room is this large.
const LARGEST: f32 = 4000.0;

/// Its coordinates are those of the launch in which it was made, and differ from any other's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RoomFingerprint {
    /// The middle of the floor.
    pub middle: Vec3,
    pub area: f32,
    pub walls: Vec<Landmark>,
    /// Furniture, doors, windows and pictures.
    #[serde(default)]
    pub things: Vec<Landmark>,
    /// Where each anchor is, by its UUID.
    #[serde(default)]
    pub anchors: BTreeMap<String, Vec3>,
    /// The middles of the home's other rooms. They tell twin rooms apart.
    #[serde(default)]
    pub neighbours: Vec<Vec3>,
}

/// An upright box. A flat one has no depth, and faces along its yaw.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Landmark {
    #[serde(deserialize_with = "Label::deserialize_loosely")]
    pub label: Label,
    pub centre: Vec3,
    pub yaw: f32,
    pub size: Vec3,
}

impl RoomFingerprint {
    /// `home` is as it was scanned, before any doorway has been cut.
    pub fn of(home: &Home, index: usize) -> Self {
        let room = &home.rooms[index];
        let furniture = room.volumes.iter().map(|volume| {
            let yaw = yaw_of((volume.rotation * Vec3::NEG_Z).xz());
            Landmark::new(volume.label, volume.centre, yaw, volume.size)
        });
        let fittings = room.planes.iter().filter(|plane| {
            matches!(plane.label, Label::DoorFrame | Label::WindowFrame | Label::WallArt)
        });
        let anchors = room.anchors.iter().filter(|(uuid, point)| {
            (1..=LONGEST_UUID).contains(&uuid.len()) && are_in_range(point.to_array())
        });
        let others = home.rooms.iter().enumerate().filter(|(other, _)| *other != index);
        Self {
            middle: middle_of(room),
            area: rounded(room.floor.area()),
            walls: largest(room.walls.iter().filter_map(Landmark::of_upright).collect()),
            things: largest(furniture.chain(fittings.filter_map(Landmark::of_upright)).collect()),
            anchors: anchors
                .map(|(uuid, point)| (uuid.to_lowercase().replace('-', ""), point.map(rounded)))
                .take(MOST)
                .collect(),
            neighbours: others.map(|(_, other)| middle_of(other)).take(MOST).collect(),
        }
    }

    /// Whether it could have come from a room, and so is safe to compute with.
    pub fn is_sound(&self) -> bool {
        let landmarks = self.walls.iter().chain(&self.things);
        let points = landmarks
            .flat_map(|landmark| [landmark.centre, landmark.size, Vec3::splat(landmark.yaw)])
            .chain(self.anchors.values().chain(&self.neighbours).copied())
            .chain([self.middle, Vec3::splat(self.area)]);
        let counts =
            [self.walls.len(), self.things.len(), self.anchors.len(), self.neighbours.len()];
        counts.iter().all(|&count| count <= MOST)
            && are_in_range(points.flat_map(|point| point.to_array()))
    }
}

impl Landmark {
    fn new(label: Label, centre: Vec3, yaw: f32, size: Vec3) -> Self {
        Self { label, centre: centre.map(rounded), yaw: rounded(yaw), size: size.map(rounded) }
    }

    fn of_upright(surface: &RoomSurface) -> Option<Self> {
        let normal = surface.area_vector().try_normalize()?;
        let yaw = yaw_of(Some(normal.xz()).filter(|facing| facing.length() > PARALLEL)?);
        let rotation = Quat::from_rotation_y(yaw);
        let (min, max) = surface
            .corners()
            .map(|corner| rotation.inverse() * corner)
            .fold((Vec3::MAX, Vec3::MIN), |(min, max), corner| (min.min(corner), max.max(corner)));
        Some(Self::new(surface.label, rotation * min.midpoint(max), yaw, (max - min).with_z(0.0)))
    }

    /// How much it says about which room this is. A wall counts by its length.
    pub fn weight(&self) -> f32 {
        match self.label {
            label if label.is_wall() => self.size.x.max(0.0),
            Label::DoorFrame | Label::WindowFrame => BUILT_IN_WEIGHT,
            _ => 1.0,
        }
    }

    pub fn pose(&self) -> Transform {
        pose_at(self.centre, self.yaw)
    }

    /// From its middle to where it is in another scan, if that may be `other`. A scan may split a
    /// wall in two, so any point along the other wall will do.
    pub fn offset_to(&self, other: &Self) -> Option<Vec2> {
        let own = self.centre.xz();
        if !self.label.is_wall() {
            return (self.label == other.label).then(|| other.centre.xz() - own);
        }
        let facing = heading(other.yaw);
        let half = facing.perp() * other.size.x / 2.0;
        (facing.dot(heading(self.yaw)) > PARALLEL).then(|| {
            closest_on_segment(other.centre.xz() - half, other.centre.xz() + half, own) - own
        })
    }

    /// How far the sides of one box are from the other's. A scan may swap a box's width and depth.
    pub fn size_difference(&self, other: &Self) -> f32 {
        let differences = [other.size, other.size.zyx()].map(|size| size.xz() - self.size.xz());
        differences[0].length().min(differences[1].length()) / 2.0
    }
}

/// The widest landmarks, in their first order.
fn largest(mut landmarks: Vec<Landmark>) -> Vec<Landmark> {
    let mut widths: Vec<f32> = landmarks.iter().map(|own| own.size.xz().length()).collect();
    widths.sort_by(|a, b| b.total_cmp(a));
    let least = widths.get(MOST - 1).copied().unwrap_or(0.0);
    landmarks.retain(|landmark| landmark.size.xz().length() >= least);
    landmarks.truncate(MOST);
    landmarks
}

fn middle_of(room: &Room) -> Vec3 {
    centroid(room.floor.triangles()).map(rounded)
}

pub(super) fn are_in_range(numbers: impl IntoIterator<Item = f32>) -> bool {
    numbers.into_iter().all(|number| number.abs() < LARGEST)
}

/// To thousandths, which keeps a save short.
pub(super) fn rounded(number: f32) -> f32 {
    (number * 1000.0).round() / 1000.0
}
