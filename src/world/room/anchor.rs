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

/// An MRUK high-fidelity scene. A number that is not finite becomes `null`, and the reader
/// drops its piece with a warning.
pub fn anchors_to_json(anchors: &[Anchor]) -> Value {
    let entities = anchors.iter().enumerate().map(|(index, anchor)| {
        let [x, y, z, w] = anchor.pose.rotation.to_array();
        let mut entity = json!({
            "uuid": format!("00000000-0000-0000-0000-{index:012x}"),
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
    });
    json!({"type": "scene_META", "version": 1, "spatialEntities": entities.collect::<Vec<_>>()})
}

fn point(point: Vec3) -> Value {
    json!({"x": point.x, "y": point.y, "z": point.z})
}

fn base64(words: impl Iterator<Item = u32>) -> String {
    STANDARD.encode(words.flat_map(u32::to_le_bytes).collect::<Vec<u8>>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::room::Room;

    #[test]
    fn a_headsets_broken_pieces_are_dropped_with_warnings() {
        let level = Transform::from_rotation(Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2));
        let anchor = |labels: &str| Anchor { labels: labels.into(), pose: level, ..default() };
        let anchors = [
            Anchor { plane: Some(Rect::new(-2.0, -2.0, 2.0, 2.0)), ..anchor("FLOOR") },
            Anchor { volume: Some((Vec3::ZERO, Vec3::ONE)), ..anchor("BED") },
            Anchor { volume: Some((Vec3::ZERO, Vec3::NAN)), ..anchor("COUCH") },
            Anchor {
                volume: Some((Vec3::ZERO, Vec3::ONE)),
                pose: level.with_translation(Vec3::NAN),
                ..anchor("LAMP")
            },
            Anchor { plane: Some(Rect { min: Vec2::ZERO, max: Vec2::NAN }), ..anchor("WALL_FACE") },
            Anchor { boundary: vec![Vec2::ZERO, Vec2::X, Vec2::NAN], ..anchor("TABLE") },
            Anchor {
                vertices: vec![Vec3::X, Vec3::Y, Vec3::Z, Vec3::INFINITY],
                indices: vec![0, 1, 2, 0, 1, 3, 0, 1, 9],
                ..anchor("GLOBAL_MESH")
            },
        ];
        let mut warnings = Vec::new();
        let room = Room::from_json("".as_ref(), &anchors_to_json(&anchors), &mut warnings).unwrap();
        assert_eq!((room.volumes.len(), room.planes.len(), room.scan.len()), (1, 0, 1));
        assert_eq!(
            warnings,
            [
                "dropped 1 triangle(s) with a bad index",
                "dropped 5 piece(s) with impossible coordinates"
            ]
        );
    }
}
