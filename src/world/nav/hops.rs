//! Joins the navmesh's islands with short flights: onto furniture, and from one piece to another.

use bevy::prelude::*;

use super::{Hop, NavMesh, NavPoint, graph::components};
use crate::{
    base::geometry::{at_height, least_by},
    world::{physique::Physique, solid::Solid},
};

/// The spacing of the hops along an island's edge. Closer bakes slower.
const SPACING_M: f32 = 0.45;
/// How far beyond an edge a hop aims, at size 1.
const AIM_M: f32 = 0.55;
/// How far from where it aims a hop may land.
const OFF_AIM_M: f32 = 0.35;
/// The most that a hop rises or falls.
const HIGHEST_M: f32 = 1.3;
/// How far a hop's arc goes above its higher end.
const ARC_M: f32 = 0.1;
/// No hop starts or ends on an island smaller than this.
const SMALLEST_M2: f32 = 0.04;
/// The most places in a room that are tried, which bounds the baking time.
const MOST_TRIED: usize = 400;

impl NavMesh {
    pub(super) fn add_hops(&mut self, solid: &Solid, physique: Physique) {
        let mut joined = vec![Vec::new(); self.islands.len()];
        for room in 0..self.rooms.len() {
            for Hop { from, to } in self.find_hops(room, solid, physique) {
                for (from, to) in [(from, to), (to, from)] {
                    self.polygons[from.polygon].hops.push(Hop { from, to });
                    joined[from.island.number].push(to.island.number);
                }
            }
        }
        self.clusters = vec![0; joined.len()];
        let clusters = components(joined.len(), |island| joined[island].iter().copied());
        for (cluster, islands) in clusters.into_iter().enumerate() {
            islands.into_iter().for_each(|island| self.clusters[island] = cluster);
        }
    }

    /// Between two islands of floor the dragon flies all the way, as a hop would only slow it.
    fn find_hops(&self, room: usize, solid: &Solid, physique: Physique) -> Vec<Hop> {
        let own = &self.rooms[room];
        let polygons = (own.floor.start..own.furniture.end)
            .filter(|&polygon| self.island_area(self.polygons[polygon].island) > SMALLEST_M2);
        let mut starts: Vec<(NavPoint, Vec2)> = Vec::new();
        for polygon in
            polygons.clone().filter(|&polygon| self.polygons[polygon].island.is_furniture)
        {
            for [from, to] in self.open_edges(polygon) {
                let count = (from.distance(to) / SPACING_M).ceil();
                for index in 0..count as usize {
                    let start = self.place(polygon, from.lerp(to, (index as f32 + 0.5) / count));
                    let outwards = (to - from).xz().perp().normalize_or_zero();
                    let is_new = starts.iter().all(|(other, way)| {
                        other.point.distance(start.point) > 0.6 * SPACING_M
                            || way.dot(outwards) < 0.5
                    });
                    if is_new && starts.len() < MOST_TRIED {
                        starts.push((start, outwards));
                    }
                }
            }
        }
        let hops = starts.into_iter().filter_map(|(from, outwards)| {
            let aim = from.xz() + outwards * physique.scaled(AIM_M);
            // Looking from two heights finds both the floor and a piece beside this one.
            let ends = [0.0, HIGHEST_M].into_iter().filter_map(|above| {
                let others = polygons
                    .clone()
                    .filter(|&polygon| self.polygons[polygon].island != from.island);
                self.nearest_among(others, at_height(aim, from.point.y + above))
            });
            let ends = ends.filter(|to| {
                to.xz().distance(aim) < OFF_AIM_M && (to.point.y - from.point.y).abs() < HIGHEST_M
            });
            let to = least_by(ends, |to| to.point.distance(from.point))?;
            Some(Hop { from, to }).filter(|hop| hop.is_clear(solid, physique))
        });
        hops.collect()
    }
}

impl Hop {
    fn is_clear(&self, solid: &Solid, physique: Physique) -> bool {
        let [from, to] = [self.from, self.to].map(|end| end.footing(solid) + physique.middle());
        let top = from.y.max(to.y) + ARC_M;
        let arc = [from, from.with_y(top), to.with_y(top), to];
        arc.windows(2).all(|leg| solid.sweeps_clear(leg[0], leg[1], physique.flight_radius()))
    }
}
