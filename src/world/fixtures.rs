//! Small rooms for unit tests.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    baked_home::BakedHome,
    home::Home,
    physique::Physique,
    room::{Label, Room, Volume},
};

/// A round floor, 4 m across, about the origin. Each box is its place on the floor and its size.
pub fn floor_with(boxes: &[(Vec2, Vec3)], physique: Physique) -> BakedHome {
    let mut room = Room::plain_floor(Vec3::ZERO, 2.0).unwrap();
    room.volumes.extend(boxes.iter().map(|&(at, size)| Volume {
        label: Label::Storage,
        centre: vec3(at.x, size.y / 2.0, at.y),
        rotation: Quat::IDENTITY,
        size,
    }));
    BakedHome::bake(Arc::new(Home::of_one("a fixture", room)), physique).unwrap()
}
