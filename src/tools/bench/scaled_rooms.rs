//! A home with ten times the triangles or ten times the floor, and any home as a file.

use std::{f32::consts::FRAC_PI_2, sync::Arc};

use bevy::prelude::*;
use serde_json::Value;

use crate::{
    base::geometry::inverse,
    world::{
        home::Home,
        room::{Floor, Label, Room, SceneAnchor, anchors_to_json},
    },
};

pub fn finer(home: &Home) -> Home {
    with_each_room(home, finer_room)
}

pub fn wider(home: &Home) -> Home {
    with_each_room(home, wider_room)
}

fn with_each_room(home: &Home, change: fn(&Room) -> Room) -> Home {
    Home { rooms: home.rooms.iter().map(|room| Arc::new(change(room))).collect(), ..home.clone() }
}

pub fn to_json(home: &Home) -> Value {
    anchors_to_json(&home.rooms.iter().map(|room| anchors(room)).collect::<Vec<_>>())
}

/// Each triangle of the scan becomes nine alike, and one of those is halved.
fn finer_room(room: &Room) -> Room {
    let tenths = |triangle: &Triangle3d| {
        let [a, b, c] = triangle.vertices;
        let at = |(along, across): (u8, u8)| {
            (a * f32::from(6 - along - across) + b * f32::from(along) + c * f32::from(across)) / 6.0
        };
        let upright =
            [(0, 0), (4, 0), (0, 2), (2, 2), (0, 4)].map(|(u, v)| [(u, v), (u + 2, v), (u, v + 2)]);
        let inverted =
            [(0, 0), (2, 0), (0, 2)].map(|(u, v)| [(u + 2, v), (u + 2, v + 2), (u, v + 2)]);
        let halves = [[(2, 0), (3, 0), (2, 2)], [(3, 0), (4, 0), (2, 2)]];
        let pieces = upright.into_iter().chain(inverted).chain(halves);
        pieces.map(|corners| Triangle3d { vertices: corners.map(at) }).collect::<Vec<_>>()
    };
    Room { scan: room.scan.iter().flat_map(tenths).collect(), ..room.clone() }
}

/// Stretched both ways along the floor, furniture and all.
fn wider_room(room: &Room) -> Room {
    let stretch = vec3(10_f32.sqrt(), 1.0, 10_f32.sqrt());
    let (mut room, mut floor) = (room.clone(), room.floor.triangles().to_vec());
    let flat =
        room.walls.iter_mut().chain(&mut room.planes).flat_map(|surface| &mut surface.triangles);
    for triangle in flat.chain(&mut room.scan).chain(&mut floor) {
        triangle.vertices = triangle.vertices.map(|corner| corner * stretch);
    }
    for volume in &mut room.volumes {
        (volume.centre, volume.size) = (volume.centre * stretch, volume.size * stretch);
    }
    Room { floor: Floor::new(floor).expect("it had a floor"), ..room }
}

fn anchors(room: &Room) -> Vec<SceneAnchor> {
    let flat = room.walls.iter().chain(&room.planes);
    let surfaces = flat.map(|surface| (surface.label, surface.triangles.as_slice()));
    let planes =
        surfaces.chain([(Label::Floor, room.floor.triangles())]).flat_map(|(label, triangles)| {
            triangles.iter().filter_map(move |triangle| {
                let pose = Transform::from_translation(triangle.vertices[0])
                    .with_rotation(Quat::from_rotation_arc(Vec3::Z, *triangle.normal().ok()?));
                let boundary = triangle.vertices.map(|corner| (inverse(pose) * corner).xy()).into();
                Some(SceneAnchor { labels: label.name(), pose, boundary, ..default() })
            })
        });
    let volumes = room.volumes.iter().map(|volume| SceneAnchor {
        labels: volume.label.name(),
        pose: Transform::from_translation(volume.centre)
            .with_rotation(volume.rotation * Quat::from_rotation_x(-FRAC_PI_2)),
        volume: Some((-volume.size.xzy() / 2.0, volume.size.xzy())),
        ..default()
    });
    let vertices: Vec<Vec3> = room.scan.iter().flat_map(|triangle| triangle.vertices).collect();
    let mesh = SceneAnchor { indices: (0..vertices.len() as u32).collect(), vertices, ..default() };
    planes.chain(volumes).chain([mesh]).collect()
}
