//! What can be walked on, in every room: its islands, and places and movement on it.

use std::{ops::Range, sync::Arc};

use bevy::prelude::*;

use super::{
    NavLayers,
    graph::components,
    links::{self, Link},
};
use crate::{
    base::geometry::{
        area_vector, at_height, closest_among, closest_below, closest_from_above,
        closest_on_segment, height_at, least_by,
    },
    world::{home::Home, physique::Physique, solid::Solid},
};

/// How far above or below a piece's real surface its navmesh may be.
const ON_FURNITURE_M: f32 = 0.1;

/// A stretch of floor, or the top of some furniture, that is connected on foot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Island {
    pub(super) number: usize,
    pub is_furniture: bool,
}

/// A point on the navmesh. Its height is good to a few centimetres.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct NavPoint {
    pub point: Vec3,
    pub island: Island,
    pub(super) polygon: usize,
}

impl NavPoint {
    pub fn xz(&self) -> Vec2 {
        self.point.xz()
    }

    /// The point of the real surface.
    pub fn footing(&self, solid: &Solid) -> Vec3 {
        let found = solid.below(self.point + Vec3::Y * 0.15, 0.3);
        self.point.with_y(found.map_or(self.point.y, |hit| hit.point.y))
    }

    /// What [`NavMesh::restore`] needs. [`NavMesh::nearest`] would round the point differently.
    pub fn store(&self) -> (usize, Vec3) {
        (self.polygon, self.point)
    }
}

/// A short flight from one island to another.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hop {
    pub from: NavPoint,
    pub to: NavPoint,
}

pub(super) struct Polygon {
    pub triangle: Triangle3d,
    pub island: Island,
    pub links: Vec<Link>,
    /// The hops that start here.
    pub hops: Vec<Hop>,
}

/// The indices of one room's polygons.
pub(super) struct RoomPolygons {
    pub floor: Range<usize>,
    pub furniture: Range<usize>,
}

pub struct NavMesh {
    pub(super) home: Arc<Home>,
    pub(super) polygons: Vec<Polygon>,
    pub(super) rooms: Vec<RoomPolygons>,
    /// The indices of each island's polygons.
    pub(super) islands: Vec<Vec<usize>>,
    island_areas: Vec<f32>,
    /// For each island, a number that it shares with all that can be reached by hops.
    pub(super) clusters: Vec<usize>,
}

impl NavMesh {
    /// Joins one [`NavLayers`] for each room. There is none if the dragon has no floor to stand on.
    pub fn join(
        home: Arc<Home>,
        layers: Vec<NavLayers>,
        solid: &Solid,
        physique: Physique,
    ) -> Option<Self> {
        layers.iter().any(|layers| !layers.floor.is_empty()).then_some(())?;
        let mut triangles = Vec::new();
        let mut add = |layer: Vec<Triangle3d>| {
            let start = triangles.len();
            triangles.extend(layer);
            start..triangles.len()
        };
        let room =
            |own: NavLayers| RoomPolygons { floor: add(own.floor), furniture: add(own.furniture) };
        let rooms: Vec<RoomPolygons> = layers.into_iter().map(room).collect();
        let links = links::between(&triangles, &home.doorways);
        let islands = components(triangles.len(), |index| links[index].iter().map(|link| link.to));
        let mut numbers = vec![0; triangles.len()];
        for (number, members) in islands.iter().enumerate() {
            members.iter().for_each(|&member| numbers[member] = number);
        }
        let polygons = links.into_iter().enumerate().map(|(index, links)| {
            let is_furniture = rooms.iter().any(|room| room.furniture.contains(&index));
            let island = Island { number: numbers[index], is_furniture };
            Polygon { triangle: triangles[index], island, links, hops: Vec::new() }
        });
        let area = |members: &Vec<usize>| {
            members.iter().map(|&index| area_vector(&triangles[index]).y.abs()).sum()
        };
        let (polygons, island_areas) = (polygons.collect(), islands.iter().map(area).collect());
        let mut mesh = Self { home, polygons, rooms, islands, island_areas, clusters: Vec::new() };
        mesh.add_hops(solid, physique);
        Some(mesh)
    }

    pub fn island_area(&self, island: Island) -> f32 {
        self.island_areas[island.number]
    }

    /// A room's triangles: those of its floor, and then those on its furniture.
    pub fn triangles(&self, room: usize) -> impl Iterator<Item = (Triangle3d, Island)> {
        let RoomPolygons { floor, furniture } = &self.rooms[room];
        let polygons = &self.polygons[floor.start..furniture.end];
        polygons.iter().map(|polygon| (polygon.triangle, polygon.island))
    }

    /// The area of a room's triangles on the islands that `counts`.
    pub fn area(&self, room: usize, counts: impl Fn(Island) -> bool) -> f32 {
        let counted = self.triangles(room).filter(|(_, island)| counts(*island));
        counted.fold(0.0, |area, (triangle, _)| area + area_vector(&triangle).y.abs())
    }

    /// The island that has the most of a room's floor, if the room has any to stand on.
    pub fn main_island(&self, room: usize) -> Option<Island> {
        let floor = &self.polygons[self.rooms[room].floor.clone()];
        let mut islands: Vec<Island> = floor.iter().map(|polygon| polygon.island).collect();
        islands.dedup();
        least_by(islands, |&island| -self.area(room, |own| own == island))
    }

    /// The nearest place on the floor of the room that `point` is in, or else of any room.
    pub fn nearest(&self, point: Vec3) -> NavPoint {
        let everywhere = self.rooms.iter().flat_map(|room| room.floor.clone());
        self.nearest_in(self.home.room_index(point), point)
            .or_else(|| self.nearest_among(everywhere, point))
            .expect("a navmesh has some floor")
    }

    pub fn nearest_in(&self, room: usize, point: Vec3) -> Option<NavPoint> {
        self.nearest_among(self.rooms[room].floor.clone(), point)
    }

    /// The nearest place on an island, in the room that `point` is in if the island reaches there.
    pub fn nearest_on(&self, island: Island, point: Vec3) -> NavPoint {
        let RoomPolygons { floor, furniture } = &self.rooms[self.home.room_index(point)];
        let in_room = if island.is_furniture { furniture } else { floor };
        let in_room = in_room.clone().filter(|&index| self.polygons[index].island == island);
        self.nearest_among(in_room, point)
            .or_else(|| self.nearest_among(self.islands[island.number].iter().copied(), point))
            .expect("every island has a polygon")
    }

    /// Like [`Self::nearest_on`], for a point of a route from `start`. Such a point has no height.
    pub fn nearest_from(&self, start: NavPoint, point: Vec2) -> NavPoint {
        self.nearest_on(start.island, at_height(point, start.point.y + 0.5))
    }

    /// The place on furniture where these feet stand, if that part of it can be walked on.
    pub fn on_furniture(&self, feet: Vec3) -> Option<NavPoint> {
        self.rooms[self.home.room_index(feet)].furniture.clone().find_map(|polygon| {
            let point = closest_from_above(&self.polygons[polygon].triangle, feet.xz());
            let is_there =
                point.xz().distance(feet.xz()) < 0.005 && (point.y - feet.y).abs() < ON_FURNITURE_M;
            is_there.then(|| self.place(polygon, point))
        })
    }

    /// The middle of each of an island's triangles.
    pub fn places_on(&self, island: Island) -> impl Iterator<Item = NavPoint> {
        let members = self.islands[island.number].iter();
        members.map(|&polygon| self.place(polygon, self.polygons[polygon].triangle.centroid()))
    }

    /// A stored place, if it is on this navmesh.
    pub fn restore(&self, (polygon, point): (usize, Vec3)) -> Option<NavPoint> {
        let nearest = closest_from_above(&self.polygons.get(polygon)?.triangle, point.xz());
        (nearest.distance(point) < 1e-3).then(|| self.place(polygon, point))
    }

    /// The distance from a place to the edge of its island, up to `limit`.
    pub fn margin(&self, place: NavPoint, limit: f32) -> f32 {
        let near = self.spread(place.polygon, place.xz(), limit);
        let edges = near.into_iter().flat_map(|polygon| self.open_edges(polygon));
        let closest = edges.map(|[from, to]| closest_on_segment(from.xz(), to.xz(), place.xz()));
        closest.map(|point| point.distance(place.xz())).fold(limit, f32::min)
    }

    /// Takes a short step towards `target`, sliding along the edge rather than leaving the mesh.
    pub fn slide(&self, from: NavPoint, target: Vec2) -> NavPoint {
        if let Some(height) = height_at(&self.polygons[from.polygon].triangle, target) {
            return NavPoint { point: at_height(target, height), ..from };
        }
        let nearby = self.spread(from.polygon, target, from.xz().distance(target) + 1e-3);
        let triangles =
            nearby.into_iter().map(|polygon| (polygon, &self.polygons[polygon].triangle));
        closest_among(triangles, target).map_or(from, |(polygon, point)| self.place(polygon, point))
    }

    /// The last place on the straight line to `target` before it leaves the mesh.
    pub fn walk_straight(&self, from: NavPoint, target: Vec2) -> NavPoint {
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

    pub(super) fn place(&self, polygon: usize, point: Vec3) -> NavPoint {
        NavPoint { point, island: self.polygons[polygon].island, polygon }
    }

    pub(super) fn open_edges(&self, polygon: usize) -> impl Iterator<Item = [Vec3; 2]> {
        let Polygon { triangle, links, .. } = &self.polygons[polygon];
        (0..3)
            .filter(|&edge| links.iter().all(|link| link.edge != edge))
            .map(|edge| links::edge_of(triangle, edge))
    }

    pub(super) fn nearest_among(
        &self,
        polygons: impl Iterator<Item = usize> + Clone,
        point: Vec3,
    ) -> Option<NavPoint> {
        let triangles = polygons.map(|polygon| (polygon, &self.polygons[polygon].triangle));
        closest_below(triangles, point).map(|(polygon, point)| self.place(polygon, point))
    }

    /// `seed`, and the polygons that are joined to it by portals within `reach` of `centre`.
    fn spread(&self, seed: usize, centre: Vec2, reach: f32) -> Vec<usize> {
        let (mut found, mut next) = (vec![seed], 0);
        while let Some(&polygon) = found.get(next) {
            for &Link { to, portal: [a, b], .. } in &self.polygons[polygon].links {
                if !found.contains(&to)
                    && closest_on_segment(a.xz(), b.xz(), centre).distance(centre) <= reach
                {
                    found.push(to);
                }
            }
            next += 1;
        }
        found
    }
}
