//! A room as a headset reports it, and its file form. The game reads the headset's room back from
//! that form, so a saved copy is exactly the room that was played in.

use base64::{Engine, engine::general_purpose::STANDARD};
use bevy::prelude::*;
use serde_json::{Value, json};

/// In the Quest's axes: planes lie in local XY and face +Z, and volumes have +Z up.
#[derive(Debug, Default)]
pub struct SceneAnchor {
    /// A made-up anchor has none.
    pub uuid: Option<u128>,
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

/// An MRUK high-fidelity scene. A number that is not finite becomes `null`, and the reader
/// drops its piece with a warning.
pub fn anchors_to_json(rooms: &[impl AsRef<[SceneAnchor]>]) -> Value {
    let mut entities = Vec::new();
    for (number, anchors) in rooms.iter().map(AsRef::as_ref).enumerate() {
        // A file needs a name for each anchor, to say which room it is in.
        let uuid = |index: usize| match anchors.get(index).and_then(|anchor| anchor.uuid) {
            Some(uuid) => format!("{uuid:032x}"),
            None => format!("{number:08x}-0000-0000-0000-{index:012x}"),
        };
        entities
            .extend(anchors.iter().enumerate().map(|(index, anchor)| entity(anchor, uuid(index))));
        if rooms.len() > 1 {
            let mut room = entity(&SceneAnchor::default(), uuid(anchors.len()));
            room["spaceContainerMETA"] =
                json!({"uuids": (0..anchors.len()).map(uuid).collect::<Vec<_>>()});
            entities.push(room);
        }
    }
    json!({"type": "scene_META", "version": 1, "spatialEntities": entities})
}

fn entity(anchor: &SceneAnchor, uuid: String) -> Value {
    let [x, y, z, w] = anchor.pose.rotation.to_array();
    let mut entity = json!({
        "uuid": uuid,
        "semanticLabelMETA": anchor.labels,
        "locatableMETA": {"position": point(anchor.pose.translation), "orientation": {"x": x, "y": y, "z": z, "w": w}},
    });
    if let Some(plane) = anchor.plane {
        entity["bounded2DMETA"] = json!({"offset": {"x": plane.min.x, "y": plane.min.y}, "extent": {"width": plane.width(), "height": plane.height()}});
    }
    if anchor.boundary.len() >= 3 {
        entity["boundary2DMETA"] = json!({"vertices": base64(anchor.boundary.iter().flat_map(Vec2::to_array).map(f32::to_bits))});
    }
    if let Some((corner, size)) = anchor.volume {
        entity["bounded3DMETA"] = json!({"offset": point(corner), "extent": {"width": size.x, "height": size.y, "depth": size.z}});
    }
    if !anchor.indices.is_empty() {
        entity["triangleMeshMETA"] = json!({
            "vertices": base64(anchor.vertices.iter().flat_map(Vec3::to_array).map(f32::to_bits)),
            "indices": base64(anchor.indices.iter().copied()),
        });
    }
    entity
}

fn point(point: Vec3) -> Value {
    json!({"x": point.x, "y": point.y, "z": point.z})
}

fn base64(words: impl Iterator<Item = u32>) -> String {
    STANDARD.encode(words.flat_map(u32::to_le_bytes).collect::<Vec<u8>>())
}
