//! `oxidized_navigation`, used as a library. It uses an older Bevy, whose types stay in this file.

use std::f32::consts::FRAC_PI_3;

use bevy::prelude::*;
use oxidized_navigation::{
    Area, NavMeshSettings, build_tile_sync,
    conversion::{GeometryCollection, GeometryToConvert},
    query::find_path,
    tiles::{Link, NavMeshTiles},
};

use super::ground::Terrain;
use crate::{
    base::geometry::at_height,
    world::{physique::Physique, room::Room},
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
/// How far the tile extends beyond the floor's bounds, and below its lowest point.
const MARGIN_M: f32 = 0.3;

pub struct Polygon {
    pub triangle: Triangle3d,
    /// The polygon across each edge.
    pub neighbours: [Option<usize>; 3],
}

/// One tile that covers the whole room, as several leave gaps at their seams.
pub struct Tile {
    tiles: NavMeshTiles,
    settings: NavMeshSettings,
    /// The middle of the room, which is the tile's origin.
    centre: Vec2,
}

impl Tile {
    pub fn bake(room: &Room, physique: Physique) -> (Self, Vec<Polygon>) {
        let bounds = room.floor.bounds().inflate(MARGIN_M);
        let settings =
            settings(bounds.size().max_element(), room.floor.lowest() - MARGIN_M, physique);
        let origin = at_height(bounds.center(), 0.0);
        let terrain = Terrain::of(room, physique);
        let geometry = vec![
            collection(&terrain.ground, origin, Some(Area(0))),
            collection(&terrain.obstacles, origin, None),
        ];
        let mut tile = build_tile_sync(geometry, nav_math::UVec2::ZERO, Box::default(), &settings);

        let mut polygons = Vec::new();
        for (index, polygon) in tile.polygons.iter_mut().enumerate() {
            // With an area of its own, each polygon can be given its own cost.
            polygon.area = Area(index as u16);
            let mut neighbours = [None; 3];
            for link in &polygon.links {
                if let Link::Internal { edge, neighbour_polygon } = *link {
                    neighbours[usize::from(edge)] = Some(usize::from(neighbour_polygon));
                }
            }
            let vertices = polygon
                .indices
                .map(|vertex| Vec3::from(tile.vertices[vertex as usize].to_array()) + origin);
            polygons.push(Polygon { triangle: Triangle3d { vertices }, neighbours });
        }
        // The ground is one layer. Flattened, a query cannot snap to the wrong height.
        tile.vertices.iter_mut().for_each(|vertex| vertex.y = 0.0);
        let mut tiles = NavMeshTiles::default();
        tiles.tiles.insert(nav_math::UVec2::ZERO, tile);
        (Self { tiles, settings, centre: bounds.center() }, polygons)
    }

    /// The corners of the cheapest path. `costs` has a factor for each polygon.
    pub fn find_path(&self, from: Vec2, to: Vec2, costs: Option<&[f32]>) -> Option<Vec<Vec2>> {
        let local =
            |point: Vec2| nav_math::Vec3::from(at_height(point - self.centre, 0.0).to_array());
        let path =
            find_path(&self.tiles, &self.settings, local(from), local(to), Some(CELL_M), costs)
                .ok()?;
        let corners: Vec<Vec2> =
            path.iter().map(|point| vec2(point.x, point.z) + self.centre).collect();
        // An unreachable goal gives a partial path, not an error.
        (corners.last()?.distance(to) < CELL_M).then_some(corners)
    }
}

fn settings(width: f32, bottom: f32, physique: Physique) -> NavMeshSettings {
    let cells = |length: f32, cell: f32| (length / cell).round() as u16;
    let cell_width = if width > HALL_M { HALL_CELL_M } else { CELL_M };
    let tile_width = cells(width, cell_width);
    NavMeshSettings {
        cell_width,
        cell_height: CELL_HEIGHT_M,
        tile_width,
        world_half_extents: f32::from(tile_width) * cell_width / 2.0,
        // Half a cell off, so that a level floor does not flicker between two layers of cells.
        world_bottom_bound: bottom - CELL_HEIGHT_M / 2.0,
        max_traversable_slope_radians: FRAC_PI_3,
        walkable_height: cells(physique.height(), CELL_HEIGHT_M) + 1,
        walkable_radius: cells(physique.walking_radius(), cell_width),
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
