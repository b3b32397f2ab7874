//! Where the dragon can fly, and routes through it.

use bevy::prelude::*;

use super::{
    air_grid::{AirGrid, around},
    roadmap::{Region, Roadmap},
};
use crate::{
    base::geometry::{Capsule, least_by},
    world::{home::Home, physique::Physique, solid::Solid},
};

/// Routes keep this far from surfaces where they can, which leaves room for the wings.
const ROOMY_M: f32 = 0.24;
/// How much less clearance than its ends a shortcut may have.
const SLACK_M: f32 = 0.02;
/// How many points ahead a shortcut is looked for.
const SHORTCUT_POINTS: usize = 32;
/// The most sweeps that one search for a way into the grid makes.
const MOST_SWEEPS: usize = 3;
/// Where a point's way into the grid is looked for: (cells to each side, the most that are tried).
const ENTRIES: [(i32, usize); 2] = [(1, 4), (3, 28)];

pub struct Airspace {
    /// The radius of the sphere that flies through it.
    radius: f32,
    /// The clearance that a route keeps where it can.
    roomy: f32,
    grid: AirGrid,
    roadmap: Roadmap,
}

impl Airspace {
    pub fn bake(home: &Home, solid: &Solid, physique: Physique) -> Self {
        let (radius, roomy) = (physique.flight_radius(), physique.scaled(ROOMY_M));
        let grid = AirGrid::bake(home, solid, physique, roomy);
        Self { radius, roomy, roadmap: Roadmap::bake(&grid, radius, roomy), grid }
    }

    /// The air that a sphere at `point` can move off into.
    pub fn region_at(&self, solid: &Solid, point: Vec3) -> Option<Region> {
        self.entry(solid, point, None).and_then(|cell| self.roadmap.region(cell))
    }

    pub fn reaches(&self, solid: &Solid, region: Region, point: Vec3) -> bool {
        self.entry(solid, point, Some(region)).is_some()
    }

    /// Like [`Solid::sweeps_clear`], but far cheaper in the open.
    pub fn sweeps_clear(&self, solid: &Solid, from: Vec3, to: Vec3, radius: f32) -> bool {
        self.grid.proves_clear(from, to, radius, 0.0) || solid.sweeps_clear(from, to, radius)
    }

    /// Like [`Solid::clearance`], but far cheaper in the open.
    pub fn clearance(&self, solid: &Solid, point: Vec3, limit: f32) -> f32 {
        if self.grid.clearance_near(point).least >= limit {
            limit
        } else {
            solid.clearance(point, limit)
        }
    }

    /// False if the grid alone shows that the sphere does not fit at `point`.
    pub fn may_fit(&self, point: Vec3) -> bool {
        let near = self.grid.clearance_near(point);
        near.of_cell == 0.0 || 2.0 * near.of_cell - near.least >= self.radius
    }

    /// The nearest roomy point of a region that `suits`, within a distance, whatever is in the way.
    pub fn nearest_in(
        &self,
        region: Region,
        point: Vec3,
        within: f32,
        suits: impl Fn(Vec3) -> bool,
    ) -> Option<Vec3> {
        let grid = &self.grid;
        // The point is usually close by, and a wide search is expensive.
        [within / 4.0, within / 2.0, within].into_iter().find_map(|distance| {
            let roomy =
                around(grid.cell_at(point), (distance / grid.cell).ceil() as i32).filter(|&cell| {
                    grid.index(cell).is_some_and(|index| {
                        grid.clearances[index] >= self.roomy
                            && self.roadmap.region(index) == Some(region)
                    })
                });
            let near = roomy
                .map(|cell| grid.middle(cell))
                .filter(|middle| middle.distance(point) < distance);
            least_by(near.filter(|&middle| suits(middle)), |middle| middle.distance(point))
        })
    }

    /// The corners of a route for the sphere's middle, every leg of which is clear of the home.
    /// It enters `shun` only where the way round is far longer.
    pub fn route(&self, solid: &Solid, from: Vec3, to: Vec3, shun: Capsule) -> Option<Vec<Vec3>> {
        // A route may start or end inside the capsule that it otherwise avoids.
        let margin = shun.distance(from).min(shun.distance(to)).min(0.0) - 0.01;
        let shun = Capsule { radius: shun.radius + margin, ..shun };
        if shun.distance_to_line(from, to) > 0.0
            && (self.grid.proves_clear(from, to, self.radius, self.roomy)
                || solid.fits_sphere(from, to, self.roomy, self.radius))
        {
            return Some(vec![from, to]);
        }
        // In a nook, the nearest cell may be in a pocket of air and a farther one in the room's.
        // So either end may choose the region, or a dragon could fly in and find no way out.
        let join = |own: Vec3, other: Vec3| {
            let cell = self.entry(solid, own, None)?;
            Some((cell, self.entry(solid, other, self.roadmap.region(cell))?))
        };
        let (start, goal) =
            join(from, to).or_else(|| join(to, from).map(|(goal, start)| (start, goal)))?;
        let cells = self.roadmap.path(start, goal, shun)?;
        let middles = cells.into_iter().map(|cell| self.grid.middle(self.grid.cell_of(cell)));
        let points: Vec<Vec3> = [from].into_iter().chain(middles).chain([to]).collect();
        // The second pass joins legs that are longer than the first could see.
        Some(self.straighten(&self.straighten(&points, shun), shun))
    }

    /// Takes the shortcuts that the grid proves clear. In a tight place, the flight itself cuts the
    /// corners.
    fn straighten(&self, points: &[Vec3], shun: Capsule) -> Vec<Vec3> {
        let is_open = |from: Vec3, to: Vec3| {
            let [start, end] = [from, to].map(|point| self.grid.clearance_near(point).of_cell);
            let wanted = self.roomy.min(start).min(end) - SLACK_M;
            shun.distance_to_line(from, to) > 0.0
                && self.grid.proves_clear(from, to, self.radius, wanted)
        };
        let next = |&last: &usize| {
            let mut ahead = last + 2..points.len().min(last + SHORTCUT_POINTS);
            let shortcut = ahead.rfind(|&index| is_open(points[last], points[index]));
            Some(shortcut.unwrap_or(last + 1)).filter(|&index| index < points.len())
        };
        std::iter::successors(Some(0), next).map(|index| points[index]).collect()
    }

    /// A near, free cell that a sphere at `point` can go straight to.
    fn entry(&self, solid: &Solid, point: Vec3, region: Option<Region>) -> Option<usize> {
        let grid = &self.grid;
        let middle = |cell: usize| grid.middle(grid.cell_of(cell));
        let distance = |cell: usize| middle(cell).distance(point);
        let mut tried = Vec::new();
        ENTRIES.into_iter().find_map(|(reach, most)| {
            let is_wanted = |own: Region| region.is_none_or(|wanted| own == wanted);
            let mut near: Vec<usize> = around(grid.cell_at(point), reach)
                .filter_map(|cell| grid.index(cell))
                .filter(|&cell| self.roadmap.region(cell).is_some_and(is_wanted))
                .filter(|cell| !tried.contains(cell))
                .collect();
            near.sort_by_cached_key(|&cell| (distance(cell) * 1e4) as u32);
            near.truncate(most);
            let is_proven = |&cell: &usize| grid.clearances[cell] - distance(cell) >= self.radius;
            let proven = near.iter().copied().find(is_proven);
            tried.extend(&near);
            proven.or_else(|| {
                let seen = near.into_iter().filter(|&cell| solid.is_clear(point, middle(cell)));
                seen.take(MOST_SWEEPS)
                    .find(|&cell| solid.fits_sphere(point, middle(cell), self.radius, 0.0))
            })
        })
    }
}
