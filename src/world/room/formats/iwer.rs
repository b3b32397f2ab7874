//! Captures for Meta's Immersive Web Emulation Runtime: `"type": "scene"`.
//!
//! Their floor is only a bounding rectangle, so the outline is traced along the walls.

use std::f32::consts::FRAC_PI_2;

use bevy::{math::Affine3A, prelude::*};

use super::spatial_entity::{EntityScene, SpatialEntity};
use crate::{
    base::{
        files::Warnings,
        geometry::{area_vector, least_by},
    },
    world::room::{Label, Pieces, RoomSurface, limits::check_counts},
};

/// An outline that fills less of the floor's rectangle than this has walls missing.
const LEAST_FILL: f32 = 0.3;
/// Walls whose ends are nearer than this meet.
const CORNER_GAP_M: f32 = 0.15;

pub fn read(scene: EntityScene, warnings: &mut Warnings) -> Result<Pieces, String> {
    check_counts(scene.spatial_entities.iter().map(SpatialEntity::count))?;
    let mut pieces = Pieces::default();
    let mut wall_feet = Vec::new();
    let mut floor = None;
    for entity in &scene.spatial_entities {
        let Some(to_world) = entity.locate(warnings) else {
            continue;
        };
        entity.add_solids(to_world, &mut pieces, warnings);
        let Some(area) = entity.rectangle() else {
            continue;
        };
        // Planes lie in local XZ, with +Y into the surface.
        let to_world = to_world * Affine3A::from_rotation_x(FRAC_PI_2);
        let surface = RoomSurface::rectangle(entity.label(), to_world, area);
        if surface.label.is_wall() && surface.is_usable() {
            let foot = [area.min.x, area.max.x]
                .map(|x| to_world.transform_point3(vec3(x, area.min.y, 0.0)));
            wall_feet.push(foot);
        }
        match surface.label {
            Label::Floor if surface.is_usable() => floor = Some((surface, to_world.translation.y)),
            _ => pieces.surfaces.push(surface),
        }
    }
    let height = floor.as_ref().map(|(_, y)| *y).or(wall_feet.first().map(|[start, _]| start.y));
    let traced = height.and_then(|height| trace_floor(wall_feet, height));
    pieces.surfaces.extend(match (traced, floor) {
        (Some(traced), Some((bounds, _))) if area(&traced) < LEAST_FILL * area(&bounds) => {
            Some(bounds)
        }
        (traced, floor) => traced.or(floor.map(|(bounds, _)| bounds)),
    });
    Ok(pieces)
}

fn area(surface: &RoomSurface) -> f32 {
    surface.triangles.iter().map(|triangle| area_vector(triangle).length()).sum()
}

/// The largest ring of walls is the outline, and the others are pillars.
fn trace_floor(mut wall_feet: Vec<[Vec3; 2]>, height: f32) -> Option<RoomSurface> {
    let mut rings: Vec<Vec<Vec2>> = std::iter::from_fn(|| take_ring(&mut wall_feet)).collect();
    rings.retain(|ring| ring.len() >= 3);
    rings.sort_by(|a, b| ring_area(b).total_cmp(&ring_area(a)));
    let to_world = Affine3A::from_cols(Vec3A::X, Vec3A::Z, Vec3A::Y, Vec3A::Y * height);
    (!rings.is_empty()).then(|| RoomSurface::polygon(Label::Floor, to_world, &rings))
}

/// Follows each wall's end to the nearest wall's start, until the ring closes.
fn take_ring(wall_feet: &mut Vec<[Vec3; 2]>) -> Option<Vec<Vec2>> {
    let mut ring = wall_feet.pop()?.map(Vec3::xz).to_vec();
    loop {
        let end = ring[ring.len() - 1];
        let gap = |wall: &usize| wall_feet[*wall][0].xz().distance(end);
        let to_close = end.distance(ring[0]);
        // One short wall is not a ring, however near its own start its end is.
        let next = least_by(0..wall_feet.len(), gap)
            .filter(|next| gap(next) < to_close || ring.len() == 2);
        let Some(next) = next else {
            if to_close < CORNER_GAP_M {
                ring.pop();
            }
            return Some(ring);
        };
        let [start, next_end] = wall_feet.swap_remove(next).map(Vec3::xz);
        if start.distance(end) > CORNER_GAP_M {
            ring.push(start);
        }
        ring.push(next_end);
    }
}

fn ring_area(ring: &[Vec2]) -> f32 {
    let edges = ring.iter().zip(ring.iter().cycle().skip(1));
    edges.map(|(from, to)| from.perp_dot(*to)).sum::<f32>().abs() / 2.0
}
