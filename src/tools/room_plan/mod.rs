//! `hearthling room`: what the game makes of a home, in figures and as a plan.

mod plan;

use bevy::prelude::*;
pub use plan::save_plan;
use serde_json::{Value, json};

use crate::world::baked_home::BakedHome;

/// The first room's figures, and under `home` those of them all.
pub fn summary(baked_home: &BakedHome) -> Value {
    let BakedHome { home, given, nav, .. } = baked_home;
    let doorways = home.doorways.iter().map(|doorway| {
        json!({
            "rooms": doorway.rooms,
            "centre": doorway.point(0.0, 0.0, doorway.sill()).to_array().map(rounded),
            "width": rounded(doorway.width),
        })
    });
    let stairwells = home.stairwells.iter().map(|stairwell| {
        json!({"rooms": stairwell.rooms, "centre": stairwell.opening.centre.xz().to_array().map(rounded)})
    });
    let rooms = 0..home.rooms.len();
    let mut summary = describe(baked_home, 0);
    summary["start"] = json!(baked_home.start().xz().to_array().map(rounded));
    summary["home"] = json!({
        "floor_area_m2": rounded(given.rooms.iter().map(|room| room.floor.area()).sum()),
        "walkable_area_m2": rounded(rooms.clone().map(|room| nav.area(room, |island| !island.is_furniture)).sum()),
        "rooms": rooms.map(|room| describe(baked_home, room)).collect::<Vec<_>>(),
        "doorways": doorways.collect::<Vec<_>>(),
        "stairwells": stairwells.collect::<Vec<_>>(),
    });
    summary
}

/// Counts are from before the doorways are cut, but less whatever could not be believed.
fn describe(BakedHome { home, given, nav, .. }: &BakedHome, index: usize) -> Value {
    let (room, whole) = (&home.rooms[index], &given.rooms[index]);
    let volumes = room.volumes.iter().map(|volume| {
        json!({
            "label": volume.label,
            "centre": volume.centre.to_array().map(rounded),
            "size": volume.size.to_array().map(rounded),
            "yaw_degrees": rounded(volume.rotation.to_euler(EulerRot::YXZ).0.to_degrees()),
        })
    });
    json!({
        "floor_area_m2": rounded(whole.floor.area()),
        "floor_height_m": rounded(whole.floor.lowest()),
        "walkable_area_m2": rounded(nav.area(index, |island| !island.is_furniture)),
        "walkable_furniture_m2": rounded(nav.area(index, |island| island.is_furniture)),
        "furniture": room.volumes.len(),
        "mesh_triangles": if room.scan.is_empty() { 0 } else { whole.scan.len() },
        "walls": whole.walls.len(),
        "volumes": volumes.collect::<Vec<_>>(),
    })
}

fn rounded(value: f32) -> f64 {
    (f64::from(value) * 1000.0).round() / 1000.0
}
