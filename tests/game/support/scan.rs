//! Reads the mesh in a room's file, independently of the game.

use base64::{Engine, engine::general_purpose::STANDARD};
use bevy_rapier3d::prelude::Collider;
use glam::Quat;

use super::*;

type Mesh = (Vec<Vec3>, Vec<[u32; 3]>);

/// Fails if it finds none, as the rules about the triangles would otherwise go unchecked.
pub fn read(file: &Path) -> Collider {
    let json: Value = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
    let (vertices, triangles) = from_entities(&json)
        .or_else(|| from_classic(&json))
        .unwrap_or_else(|| panic!("the tests cannot read the mesh in {}", file.display()));
    Collider::trimesh(vertices, triangles).unwrap()
}

fn from_entities(json: &Value) -> Option<Mesh> {
    let component = |entity: &Value, name: &str| {
        entity.get(format!("{name}META")).or(entity.get(format!("{name}_META"))).cloned()
    };
    let entities = json["spatialEntities"].as_array()?;
    let (mesh, pose) = entities
        .iter()
        .find_map(|entity| component(entity, "triangleMesh").zip(component(entity, "locatable")))?;
    let triples = |key: &str| -> Vec<[u32; 3]> {
        let bytes = STANDARD.decode(mesh[key].as_str().unwrap()).unwrap();
        let words: Vec<u32> = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
        words.as_chunks().0.to_vec()
    };
    let number = |part: &str, axis: &str| pose[part][axis].as_f64().unwrap() as f32;
    let rotation = Quat::from_array(["x", "y", "z", "w"].map(|axis| number("orientation", axis)));
    let position = Vec3::from(["x", "y", "z"].map(|axis| number("position", axis)));
    let vertices = triples("vertices")
        .into_iter()
        .map(|bits| rotation * Vec3::from(bits.map(f32::from_bits)) + position);
    Some((vertices.collect(), triples("indices")))
}

/// As `ClassicRoom` writes it: in Unity's axes, and about the origin.
fn from_classic(json: &Value) -> Option<Mesh> {
    let anchors = json["Rooms"][0]["Anchors"].as_array()?;
    let mesh = anchors.iter().find_map(|anchor| anchor.get("GlobalMesh"))?;
    assert_eq!(json["CoordinateSystem"], "Unity");
    let points: Vec<Vec3> = serde_json::from_value(mesh["Positions"].clone()).unwrap();
    let indices: Vec<u32> = serde_json::from_value(mesh["Indices"].clone()).unwrap();
    let vertices = points.into_iter().map(|point| point.with_z(-point.z));
    Some((vertices.collect(), indices.as_chunks().0.to_vec()))
}

/// The point of open floor that is at most 0.4 m below this one.
pub fn floor_below(scan: &Collider, point: Vec3) -> Option<Vec3> {
    let drop = scan.cast_ray(Vec3::ZERO, Quat::IDENTITY, point, Vec3::NEG_Y, 0.4, false)?;
    Some(point - Vec3::Y * drop).filter(|&floor| is_open_floor(scan, floor))
}

/// Whether a ball would lie still there, and a hand could come down to it past any table.
fn is_open_floor(scan: &Collider, point: Vec3) -> bool {
    let is_level = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].into_iter().all(|side| {
        let above = point + (side + Vec3::Y) * 0.1;
        let drop = scan.cast_ray(Vec3::ZERO, Quat::IDENTITY, above, Vec3::NEG_Y, 1.0, false);
        drop.is_some_and(|drop| (drop - 0.1).abs() < 0.015)
    });
    let overhead = point + Vec3::Y * 0.7;
    let nearest = scan.project_point(Vec3::ZERO, Quat::IDENTITY, overhead, false).point;
    is_level && nearest.distance(overhead) > 0.2
}
