//! The same home on another day: in another frame of reference, and perhaps scanned again.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat};
use rand::{RngExt, rngs::ChaCha8Rng};

use super::{classic_room::ClassicRoom, *};

/// A turn about the vertical and a shift, as a headset has at each launch.
pub fn any_frame(rng: &mut ChaCha8Rng) -> Affine3A {
    let turn = Quat::from_rotation_y(rng.random_range(0.0..TAU));
    Affine3A::from_rotation_translation(turn, flat(within(3.0, rng)))
}

/// Up to this far, in any direction along the floor.
fn within(metres: f32, rng: &mut ChaCha8Rng) -> Vec2 {
    Vec2::from_angle(rng.random_range(0.0..TAU)) * rng.random_range(0.0..=metres)
}

pub fn flat(point: Vec2) -> Vec3 {
    vec3(point.x, 0.0, point.y)
}

/// A real scan's file in another frame. With any `error`, each labelled piece is also up to that
/// far off, in place and size together, and no UUID is the same.
pub fn real_scan(scan: &Value, frame: Affine3A, error: f32, rng: &mut ChaCha8Rng) -> Value {
    let mut scan = scan.clone();
    let turn = Quat::from_affine3a(&frame);
    for entity in scan["spatialEntities"].as_array_mut().unwrap() {
        let key = |name: &str| {
            let spellings = [format!("{name}META"), format!("{name}_META")];
            spellings.into_iter().find(|key| entity.get(key).is_some())
        };
        let is_mesh = key("triangleMesh").or(key("roomMesh")).is_some();
        let (pose, size) = (key("locatable").unwrap(), key("bounded3D"));
        let number = |part: &str, axis: &str| entity[&pose][part][axis].as_f64().unwrap() as f32;
        let position = Vec3::from(["x", "y", "z"].map(|axis| number("position", axis)));
        let rotation =
            Quat::from_array(["x", "y", "z", "w"].map(|axis| number("orientation", axis)));
        let slip = flat(within(if is_mesh { 0.2 } else { 0.75 } * error, rng));
        let ([x, y, z], rotation) =
            (frame.transform_point3(position + slip).into(), turn * rotation);
        entity[&pose] = json!({
            "position": {"x": x, "y": y, "z": z},
            "orientation": {"x": rotation.x, "y": rotation.y, "z": rotation.z, "w": rotation.w},
        });
        if let Some(size) = size {
            let width = &mut entity[&size]["extent"]["width"];
            *width = json!(width.as_f64().unwrap() as f32 + rng.random_range(0.0..=error / 4.0));
        }
    }
    if error > 0.0 {
        rename_uuids(&mut scan, false);
    }
    scan
}

fn rename_uuids(json: &mut Value, is_uuid: bool) {
    match json {
        Value::String(uuid) if is_uuid => *uuid = uuid.chars().rev().collect(),
        Value::Array(values) => values.iter_mut().for_each(|value| rename_uuids(value, is_uuid)),
        Value::Object(fields) => fields
            .iter_mut()
            .for_each(|(key, value)| rename_uuids(value, key.to_lowercase().contains("uuid"))),
        _ => {}
    }
}

/// A row of rooms along X, with a door between each two. Some are twins, and some are bare.
pub struct MadeUpHome {
    pub rooms: Vec<MadeUpRoom>,
}

#[derive(Clone)]
pub struct MadeUpRoom {
    pub min: Vec2,
    pub max: Vec2,
    /// Each one's label, its least corner from the room's, and its size.
    pub furniture: Vec<(&'static str, Vec2, Vec3)>,
}

impl MadeUpHome {
    pub fn at_random(rng: &mut ChaCha8Rng) -> Self {
        let mut rooms: Vec<MadeUpRoom> = Vec::new();
        for _ in 0..rng.random_range(2..=4) {
            let x = rooms.last().map_or(-2.0, |last| last.max.x + 0.25);
            let size = vec2(rng.random_range(3.0..5.0), rng.random_range(3.0..5.0));
            let pieces = [
                ("COUCH", vec2(0.3, 0.05), vec3(rng.random_range(1.4..2.0), 0.45, 0.8)),
                ("TABLE", size - vec2(1.4, 0.95), vec3(rng.random_range(0.8..1.2), 0.72, 0.7)),
            ];
            let furniture = pieces.into_iter().filter(|_| rng.random_bool(0.6)).collect();
            let own =
                MadeUpRoom { min: vec2(0.0, -size.y / 2.0), max: size * vec2(1.0, 0.5), furniture };
            let like = rooms.last().filter(|_| rng.random_bool(0.4)).cloned().unwrap_or(own);
            let shift = Vec2::X * (x - like.min.x);
            rooms.push(MadeUpRoom { min: like.min + shift, max: like.max + shift, ..like });
        }
        Self { rooms }
    }

    /// Each wall and each piece is up to `error` off.
    pub fn scan(&self, frame: Affine3A, error: f32, rng: &mut ChaCha8Rng) -> Vec<ClassicRoom> {
        let scans = self.rooms.iter().enumerate().map(|(index, room)| {
            let [min, max] = [room.min, room.max].map(|corner| corner + within(error, rng));
            let mut scan =
                ClassicRoom::with_outline(&[min, vec2(max.x, min.y), max, vec2(min.x, max.y)]);
            // The first room's outer door is off the middle, so no home is wholly symmetric.
            let shift = if index == 0 { 0.8 } else { 0.0 };
            scan = scan.door(vec2(min.x, shift + 0.4), vec2(min.x, shift - 0.4));
            if index + 1 < self.rooms.len() {
                scan = scan.door(vec2(max.x, -0.4), vec2(max.x, 0.4));
            }
            for &(label, corner, size) in &room.furniture {
                let corner = room.min + corner + within(0.75 * error, rng);
                scan = scan.furniture(label, corner, size + flat(within(error / 4.0, rng)), 0.0);
            }
            scan.in_frame(frame)
        });
        scans.collect()
    }
}
