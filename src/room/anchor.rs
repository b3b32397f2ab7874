//! A room as a headset reports it, and its file form. The game reads the headset's room back from
//! that form, so a saved copy is exactly the room that was played in.

use base64::{Engine, engine::general_purpose::STANDARD};
use bevy::prelude::*;
use serde_json::{Value, json};

/// In the Quest's axes: planes lie in local XY and face +Z, and volumes have +Z up.
#[derive(Debug, Default)]
pub struct Anchor {
    /// Comma-separated.
    pub labels: String,
    pub pose: Transform,
    pub plane: Option<Rect>,
    pub boundary: Vec<Vec2>,
    /// A corner and the size.
    pub volume: Option<(Vec3, Vec3)>,
    pub vertices: Vec<Vec3>,
    pub indices: Vec<u32>,
}

/// An MRUK high-fidelity scene. JSON cannot hold a number that is not finite, so a part with one
/// is left out.
pub fn anchors_to_json(anchors: &[Anchor]) -> Value {
    let entities = anchors.iter().filter(|anchor| anchor.pose.is_finite()).enumerate().map(|(index, anchor)| {
        let [x, y, z, w] = anchor.pose.rotation.to_array();
        let mut entity = json!({
            "uuid": format!("00000000-0000-0000-0000-{index:012x}"),
            "semanticLabelMETA": anchor.labels,
            "locatableMETA": {"position": point(anchor.pose.translation), "orientation": {"x": x, "y": y, "z": z, "w": w}},
        });
        if let Some(plane) = anchor.plane.filter(|plane| plane.size().is_finite()) {
            entity["bounded2DMETA"] = json!({"offset": {"x": plane.min.x, "y": plane.min.y}, "extent": {"width": plane.width(), "height": plane.height()}});
        }
        if anchor.boundary.len() >= 3 {
            entity["boundary2DMETA"] = json!({"vertices": base64(anchor.boundary.iter().flat_map(Vec2::to_array).map(f32::to_bits))});
        }
        if let Some((corner, size)) = anchor.volume.filter(|(corner, size)| (corner + size).is_finite()) {
            entity["bounded3DMETA"] = json!({"offset": point(corner), "extent": {"width": size.x, "height": size.y, "depth": size.z}});
        }
        if !anchor.indices.is_empty() {
            entity["triangleMeshMETA"] = json!({
                "vertices": base64(anchor.vertices.iter().flat_map(Vec3::to_array).map(f32::to_bits)),
                "indices": base64(anchor.indices.iter().copied()),
            });
        }
        entity
    });
    json!({"type": "scene_META", "version": 1, "spatialEntities": entities.collect::<Vec<_>>()})
}

fn point(point: Vec3) -> Value {
    json!({"x": point.x, "y": point.y, "z": point.z})
}

fn base64(words: impl Iterator<Item = u32>) -> String {
    STANDARD.encode(words.flat_map(u32::to_le_bytes).collect::<Vec<u8>>())
}
