//! The three JSON formats that Quest rooms are saved in, told apart by their content.

mod iwer;
mod mruk_classic;
mod mruk_scene;
mod numbers;
mod spatial_entity;

use bevy::{math::Affine3A, prelude::*};
use serde_json::Value;

use super::Pieces;
use crate::base::files::{self, Warnings, from_json};

/// For a player who has picked another kind of scan, such as an OBJ or a RoomPlan file.
const FORMATS: &str = concat!(
    r#"a room is Quest scene JSON: an IWER capture ("type": "scene"), "#,
    r#"an MRUK scene ("type": "scene_META") or a classic MRUK file (a "Rooms" key)"#
);

pub fn parse(bytes: Vec<u8>) -> Result<Value, String> {
    files::decode(&bytes)
        .and_then(|text| files::parse_json(&text))
        .map_err(|cause| format!("{cause}; {FORMATS}"))
}

/// The pieces of each room in a file.
pub fn read(json: &Value, warnings: &mut Warnings) -> Result<Vec<Pieces>, String> {
    let kind = json.get("type").and_then(Value::as_str).map(|kind| kind.trim().to_lowercase());
    match kind.as_deref() {
        Some("scene") => Ok(vec![iwer::read(from_json(json)?, warnings)?]),
        Some("scene_meta") => mruk_scene::read(from_json(json)?, warnings),
        _ if json.get("Rooms").is_some() => mruk_classic::read(from_json(json)?, warnings),
        _ => Err(format!("not a room file: {FORMATS}")),
    }
}

/// The triangles of an indexed mesh, less any with a bad index.
fn triangles(
    to_world: Affine3A,
    vertices: &[Vec3],
    indices: &[u32],
    warnings: &mut Warnings,
) -> Vec<Triangle3d> {
    let vertex =
        |index: u32| vertices.get(index as usize).map(|&vertex| to_world.transform_point3(vertex));
    let triangle =
        |&[a, b, c]: &[u32; 3]| Some(Triangle3d::new(vertex(a)?, vertex(b)?, vertex(c)?));
    let triangles: Vec<Triangle3d> = indices.as_chunks().0.iter().filter_map(triangle).collect();
    let dropped = indices.len().div_ceil(3) - triangles.len();
    if dropped > 0 {
        warnings.push(format!("dropped {dropped} triangle(s) with a bad index"));
    }
    triangles
}
