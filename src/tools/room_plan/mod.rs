//! `hearthling room`: what the game makes of a room, in figures and as a plan.

mod plan;

use bevy::prelude::*;
pub use plan::save_plan;
use serde_json::{Value, json};

use crate::world::playground::Playground;

pub fn summary(playground: &Playground) -> Value {
    let Playground { room, nav, spots, .. } = playground;
    let rounded = |value: f32| (f64::from(value) * 1000.0).round() / 1000.0;
    let volumes = room.volumes.iter().map(|volume| {
        json!({
            "label": volume.label,
            "centre": volume.centre.to_array().map(rounded),
            "size": volume.size.to_array().map(rounded),
            "yaw_degrees": rounded(volume.rotation.to_euler(EulerRot::YXZ).0.to_degrees()),
        })
    });
    json!({
        "floor_area_m2": rounded(room.floor.area()),
        "walkable_area_m2": rounded(nav.area()),
        "furniture": room.volumes.len(),
        "mesh_triangles": room.scan.len(),
        "walls": room.walls.len(),
        "start": spots.start(nav).to_array().map(rounded),
        "volumes": volumes.collect::<Vec<_>>(),
    })
}
