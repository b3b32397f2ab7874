//! The walkable floor: its islands, and places and movement on it.

use bevy::prelude::*;

use super::{
    Route,
    tile::{Polygon, Tile},
};
use crate::{
    base::geometry::{
        Disc, area_vector, closest_among, closest_from_above, closest_on_segment, least_by,
    },
    world::{physique::Physique, room::Room},
};

/// How many times more expensive it is to cross a polygon that a route should avoid.
const SHUNNED_COST: f32 = 30.0;

/// A stretch of floor that is connected on foot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Island(usize);

/// A point on the navmesh. Its height is good to a few centimetres.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Place {
    pub point: Vec3,
    pub island: Island,
    polygon: usize,
}

impl Place {
    pub fn xz(&self) -> Vec2 {
        self.point.xz()
    }

    /// What [`NavMesh::restore`] needs. [`NavMesh::nearest`] would round the point differently.
    pub fn store(&self) -> (usize, Vec3) {
        (self.polygon, self.point)
    }
}

pub struct NavMesh {
    tile: Tile,
    polygons: Vec<Polygon>,
    /// Each polygon's island. Scanned ground beyond the walls has none, and is never used.
    islands: Vec<Option<Island>>,
    island_areas: Vec<f32>,
}

impl NavMesh {
    /// There is none if the dragon has nowhere to stand.
    pub fn bake(room: &Room, physique: Physique) -> Option<Self> {
        let (tile, polygons) = Tile::bake(room, physique);
        let mut mesh =
            Self { islands: vec![None; polygons.len()], island_areas: Vec::new(), tile, polygons };
        for seed in 0..mesh.polygons.len() {
            let indoors = room.floor.contains(mesh.polygons[seed].triangle.centroid().xz());
            if indoors && mesh.islands[seed].is_none() {
                let members = mesh.spread(seed, |_| true);
                let area = |&polygon: &usize| area_vector(&mesh.polygons[polygon].triangle).y.abs();
                let (island, area) =
                    (Island(mesh.island_areas.len()), members.iter().map(area).sum());
                mesh.island_areas.push(area);
                members.into_iter().for_each(|polygon| mesh.islands[polygon] = Some(island));
            }
        }
        (!mesh.island_areas.is_empty()).then_some(mesh)
    }

    pub fn area(&self) -> f32 {
        self.island_areas.iter().sum()
    }

    pub fn island_area(&self, island: Island) -> f32 {
        self.island_areas[island.0]
    }

    pub fn largest_island(&self) -> Island {
        let islands = (0..self.island_areas.len()).map(Island);
        least_by(islands, |&island| -self.island_area(island)).expect("a navmesh has an island")
    }

    pub fn triangles(&self) -> impl Iterator<Item = (Triangle3d, Island)> {
        self.polygons
            .iter()
            .zip(&self.islands)
            .filter_map(|(polygon, island)| Some((polygon.triangle, (*island)?)))
    }

    /// The nearest place on any island.
    pub fn nearest(&self, point: Vec2) -> Place {
        self.nearest_among(0..self.polygons.len(), point)
    }

    /// A stored place, if it is on this navmesh.
    pub fn restore(&self, (polygon, point): (usize, Vec3)) -> Option<Place> {
        let island = (*self.islands.get(polygon)?)?;
        let nearest = closest_from_above(&self.polygons[polygon].triangle, point.xz());
        (nearest.distance(point) < 1e-3).then_some(Place { point, island, polygon })
    }

    pub fn nearest_on(&self, island: Island, point: Vec2) -> Place {
        self.nearest_among(
            (0..self.polygons.len()).filter(|&polygon| self.islands[polygon] == Some(island)),
            point,
        )
    }

    /// The distance from a place to the edge of the walkable floor.
    pub fn margin(&self, place: Place) -> f32 {
        let edges = self.polygons.iter().flat_map(|polygon| {
            let corners = polygon.triangle.vertices.map(Vec3::xz);
            (0..3)
                .filter(|&edge| polygon.neighbours[edge].is_none())
                .map(move |edge| (corners[edge], corners[(edge + 1) % 3]))
        });
        edges
            .map(|(from, to)| closest_on_segment(from, to, place.xz()).distance(place.xz()))
            .fold(f32::INFINITY, f32::min)
    }

    /// Takes a short step towards `target`, sliding along the edge rather than leaving the mesh.
    pub fn slide(&self, from: Place, target: Vec2) -> Place {
        let reach = from.xz().distance(target) + 1e-3;
        let nearby = self.spread(from.polygon, |triangle| {
            closest_from_above(triangle, target).xz().distance(target) <= reach
        });
        self.nearest_among(nearby, target)
    }

    /// The last place on the straight line to `target` before it leaves the mesh.
    pub fn walk_straight(&self, from: Place, target: Vec2) -> Place {
        const STRIDE_M: f32 = 0.04;
        let (mut place, mut point) = (from, from.xz());
        while point != target {
            point = point.move_towards(target, STRIDE_M);
            let next = self.slide(place, point);
            if next.xz().distance(point) > 0.005 {
                break;
            }
            place = next;
        }
        place
    }

    /// The shortest route, or with `shun` one that keeps off that disc's polygons if it can.
    pub fn route(&self, from: Place, to: Place, shun: Option<Disc>) -> Option<Route> {
        let costs: Option<Vec<f32>> = shun.map(|disc| {
            let touches = |polygon: &Polygon| {
                disc.contains(closest_from_above(&polygon.triangle, disc.centre).xz())
            };
            self.polygons
                .iter()
                .map(|polygon| if touches(polygon) { SHUNNED_COST } else { 1.0 })
                .collect()
        });
        // On an edge, the query could pick a neighbouring polygon.
        let inside = |place: Place| {
            place.xz().move_towards(self.polygons[place.polygon].triangle.centroid().xz(), 1e-3)
        };
        self.tile.find_path(inside(from), inside(to), costs.as_deref()).map(Route::new)
    }

    fn nearest_among(&self, polygons: impl IntoIterator<Item = usize>, point: Vec2) -> Place {
        let usable = polygons.into_iter().filter_map(|polygon| {
            Some(((polygon, self.islands[polygon]?), &self.polygons[polygon].triangle))
        });
        let ((polygon, island), point) =
            closest_among(usable, point).expect("every island has a polygon");
        Place { point, island, polygon }
    }

    /// `seed`, and the polygons that are joined to it through triangles that `admit` lets in.
    fn spread(&self, seed: usize, admit: impl Fn(&Triangle3d) -> bool) -> Vec<usize> {
        let mut found = vec![seed];
        let mut next = 0;
        while let Some(&polygon) = found.get(next) {
            for neighbour in self.polygons[polygon].neighbours.into_iter().flatten() {
                if !found.contains(&neighbour) && admit(&self.polygons[neighbour].triangle) {
                    found.push(neighbour);
                }
            }
            next += 1;
        }
        found
    }
}
