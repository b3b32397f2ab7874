//! High-fidelity scenes from Meta's Mixed Reality Utility Kit: `"type": "scene_META"`.

use std::collections::HashSet;

use super::spatial_entity::{EntityScene, SpatialEntity};
use crate::{
    base::files::Warnings,
    world::room::{Label, Pieces, RoomSurface, limits::check_counts},
};

pub fn read(scene: EntityScene, warnings: &mut Warnings) -> Result<Vec<Pieces>, String> {
    let entities = &scene.spatial_entities;
    check_counts(entities.iter().map(SpatialEntity::count))?;
    let rooms = entities.iter().filter_map(|room| {
        let uuids: HashSet<&String> = room.container.as_ref()?.uuids.iter().collect();
        Some(entities.iter().filter(|entity| uuids.contains(&entity.uuid)).chain([room]).collect())
    });
    let mut rooms: Vec<Vec<&SpatialEntity>> = rooms.collect();
    if rooms.len() <= 1 {
        rooms = vec![entities.iter().collect()];
    }
    // An entity counts again for each room that lists it.
    check_counts(rooms.iter().flatten().map(|entity| entity.count()))?;
    Ok(rooms.into_iter().map(|members| read_room(&members, warnings)).collect())
}

fn read_room(entities: &[&SpatialEntity], warnings: &mut Warnings) -> Pieces {
    let mut pieces = Pieces::default();
    let mut faces = Vec::new();
    for entity in entities {
        let Some(to_world) = entity.locate(warnings) else {
            continue;
        };
        entity.add_solids(to_world, &mut pieces, warnings);
        let label = entity.label();
        if let Some(boundary) = &entity.boundary {
            let ring = boundary.vertices.points();
            pieces.surfaces.push(RoomSurface::polygon(label, to_world, &[ring]));
        } else if let Some(area) = entity.rectangle() {
            pieces.surfaces.push(RoomSurface::rectangle(label, to_world, area));
        }
        if let Some(mesh) = &entity.room_mesh {
            let vertices = mesh.vertices.points::<3, _>();
            for face in &mesh.faces {
                let surface = RoomSurface {
                    label: Label::parse(&face.semantic_label),
                    triangles: super::triangles(to_world, &vertices, &face.indices, warnings),
                };
                pieces
                    .anchors
                    .extend(face.uuid.as_str().map(|uuid| (uuid.into(), surface.middle())));
                faces.push(surface);
            }
        }
    }
    // A floor that is both a plane and a face must count once.
    if faces.iter().any(|face| face.label == Label::Floor) {
        pieces.surfaces.retain(|plane| plane.label != Label::Floor);
    }
    pieces.surfaces.extend(faces);
    pieces
}
