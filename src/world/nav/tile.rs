//! `oxidized_navigation`, used as a library. It uses an older Bevy, whose types stay in this file.

use std::f32::consts::FRAC_PI_3;

use bevy::prelude::*;
use oxidized_navigation::{
    Area, NavMeshSettings, build_tile_sync,
    conversion::{GeometryCollection, GeometryToConvert},
};

use super::terrain::Terrain;
use crate::{
    base::geometry::{area_vector, at_height},
    world::physique::Physique,
};

/// The width of a voxel. Smaller finds narrower gaps, but bakes slower.
const CELL_M: f32 = 0.03;
/// A room wider than this is baked with [`HALL_CELL_M`], which bounds its baking time.
const HALL_M: f32 = 25.0;
/// The coarser voxel width for a hall.
const HALL_CELL_M: f32 = 0.05;
/// The height of a voxel, which limits how accurate the navmesh's heights are.
const CELL_HEIGHT_M: f32 = 0.025;
/// The highest step that the dragon walks over, such as a rug's edge.
const STEP_M: f32 = 0.05;
/// Longer edges of the navmesh's outline are split, which avoids long, thin triangles.
const LONGEST_EDGE_M: f32 = 1.2;
/// An isolated patch of floor smaller than this is left out of the navmesh.
const SMALLEST_REGION_M2: f32 = 0.05;
/// A region smaller than this is merged with a neighbour where possible.
const MERGE_BELOW_M2: f32 = 0.5;

/// The walkable triangles, facing up. One tile covers the terrain, as several leave gaps at their
/// seams.
pub fn bake(terrain: &Terrain, physique: Physique) -> Vec<Triangle3d> {
    if terrain.ground.is_empty() {
        return Vec::new();
    }
    let settings = settings(terrain, physique);
    let origin = at_height(terrain.bounds.center(), 0.0);
    let geometry = vec![
        collection(&terrain.ground, origin, Some(Area(0))),
        collection(&terrain.obstacles, origin, None),
    ];
    let tile = build_tile_sync(geometry, nav_math::UVec2::ZERO, Box::default(), &settings);
    let corner = |vertex: u32| Vec3::from(tile.vertices[vertex as usize].to_array()) + origin;
    let corners = tile.polygons.iter().map(|polygon| polygon.indices.map(corner));
    let mut triangles: Vec<_> = corners.map(|vertices| Triangle3d { vertices }).collect();
    // All are wound alike, and a sliver alone would not show which way.
    if triangles.iter().map(|triangle| area_vector(triangle).y).sum::<f32>() < 0.0 {
        triangles.iter_mut().for_each(Triangle3d::reverse);
    }
    triangles
}

fn settings(terrain: &Terrain, physique: Physique) -> NavMeshSettings {
    let width = terrain.bounds.size().max_element();
    let cells = |length: f32, cell: f32| (length / cell).round() as u16;
    let cell_width = if width > HALL_M { HALL_CELL_M } else { CELL_M };
    let tile_width = cells(width, cell_width);
    NavMeshSettings {
        cell_width,
        cell_height: CELL_HEIGHT_M,
        tile_width,
        world_half_extents: f32::from(tile_width) * cell_width / 2.0,
        // Half a cell off, so that a level floor does not flicker between two layers of cells.
        world_bottom_bound: terrain.bottom - CELL_HEIGHT_M / 2.0,
        max_traversable_slope_radians: FRAC_PI_3,
        walkable_height: cells(physique.height(), CELL_HEIGHT_M) + 1,
        walkable_radius: cells(terrain.inset, cell_width),
        step_height: cells(STEP_M, CELL_HEIGHT_M),
        min_region_area: cells(SMALLEST_REGION_M2, cell_width * cell_width).into(),
        max_region_area_to_merge_into: cells(MERGE_BELOW_M2, cell_width * cell_width).into(),
        max_edge_length: cells(LONGEST_EDGE_M, cell_width),
        max_contour_simplification_error: 1.1,
        max_tile_generation_tasks: None,
    }
}

fn collection(triangles: &[Triangle3d], origin: Vec3, area: Option<Area>) -> GeometryCollection {
    let vertices = triangles.iter().flat_map(|triangle| triangle.vertices);
    GeometryCollection {
        transform: nav_transform::components::Transform::IDENTITY,
        geometry_to_convert: GeometryToConvert::ParryTriMesh(
            vertices.map(|vertex| (vertex - origin).to_array().into()).collect(),
            (0..triangles.len() as u32).map(|n| [3 * n, 3 * n + 1, 3 * n + 2]).collect(),
        ),
        area,
    }
}
