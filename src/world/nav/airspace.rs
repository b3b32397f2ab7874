//! Where the dragon can fly: a grid of the room's free air, and routes through it.

use bevy::{platform::collections::HashSet, prelude::*};
use pathfinding::directed::astar::astar;

use crate::{
    base::geometry::{Capsule, least_by},
    world::{
        physique::Physique,
        room::{Room, Solid},
    },
};

/// Routes keep this far from surfaces where they can, which leaves room for the wings.
const ROOMY_M: f32 = 0.24;
/// A grid cell's width, unless the room is large. Smaller finds tighter gaps, but bakes slower.
const CELL_M: f32 = 0.11;
/// Cells are widened to keep their count near this, which bounds memory and baking time.
const MOST_CELLS: f32 = 600_000.0;
/// How far the grid extends above the highest floor.
const CEILING_M: f32 = 2.8;
/// A smaller body of air is a pocket in the furniture, and is not flown in.
const SMALLEST_REGION_M3: f32 = 0.15;
/// A search looks at no more cells than this, so that it cannot stall a frame for long.
const LONGEST_SEARCH: usize = 12_000;
/// What a cell with no clearance at all adds to a step's cost, as a multiple of its length.
const CRAMPED_COST: f32 = 3.0;
/// The weight of A*'s estimate. At 1 a route is the cheapest, and the search is far slower.
const GREED: f32 = 1.5;

/// A body of air that is connected by flight.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Region(u32);

pub struct Airspace {
    /// The radius of the sphere that flies through it.
    radius: f32,
    /// The clearance that a route keeps where it can.
    roomy: f32,
    corner: Vec3,
    cell: f32,
    size: IVec3,
    /// For each cell: the distance to the nearest surface, up to a limit, and its region.
    clearances: Vec<f32>,
    regions: Vec<Option<Region>>,
}

impl Airspace {
    pub fn bake(room: &Room, solid: &Solid, physique: Physique) -> Self {
        let (radius, roomy) = (physique.flight_radius(), physique.scaled(ROOMY_M));
        let (bounds, lowest) = (room.floor.bounds(), room.floor.lowest());
        let extent =
            vec3(bounds.width(), room.floor.highest() - lowest + CEILING_M, bounds.height());
        let cell = CELL_M.max((extent.element_product() / MOST_CELLS).cbrt());
        let size = (extent / cell).ceil().as_ivec3().max(IVec3::ONE);
        let count = size.element_product() as usize;
        let corner = vec3(bounds.min.x, lowest + physique.middle().y, bounds.min.y);
        let mut air = Self {
            radius,
            roomy,
            corner,
            cell,
            size,
            clearances: vec![0.0; count],
            regions: vec![None; count],
        };
        for column in (0..size.x).flat_map(|x| (0..size.z).map(move |z| ivec3(x, 0, z))) {
            let foot = air.middle(column).xz();
            let ground = room.floor.nearest(foot);
            for cell in (0..size.y).map(|y| column.with_y(y)) {
                let (point, index) = (air.middle(cell), air.index(cell));
                if ground.xz().distance(foot) < 1e-3 && point.y > ground.y {
                    air.clearances[index] = solid.clearance(point, roomy.max(radius + air.cell));
                }
            }
        }
        air.find_regions();
        air
    }

    /// The air that a sphere at `point` can move off into.
    pub fn region_at(&self, solid: &Solid, point: Vec3) -> Option<Region> {
        self.entry(solid, point, None).and_then(|cell| self.regions[self.index(cell)])
    }

    pub fn reaches(&self, solid: &Solid, region: Region, point: Vec3) -> bool {
        self.entry(solid, point, Some(region)).is_some()
    }

    /// The nearest roomy point of a region within a distance, whatever is in the way.
    pub fn nearest_in(&self, region: Region, point: Vec3, within: f32) -> Option<Vec3> {
        // The point is usually close by, and a wide search is expensive.
        [within / 4.0, within / 2.0, within].into_iter().find_map(|distance| {
            let roomy =
                around(self.cell_at(point), (distance / self.cell).ceil() as i32).filter(|&cell| {
                    self.contains(cell)
                        && self.regions[self.index(cell)] == Some(region)
                        && self.clearances[self.index(cell)] >= self.roomy
                });
            least_by(roomy.map(|cell| self.middle(cell)), |middle| middle.distance(point))
                .filter(|middle| middle.distance(point) < distance)
        })
    }

    /// The corners of a route for the sphere's middle. Every leg has been swept against the room.
    pub fn route(&self, solid: &Solid, from: Vec3, to: Vec3, shun: Capsule) -> Option<Vec<Vec3>> {
        // A route may start or end inside the capsule that it otherwise avoids.
        let margin = shun.distance(from).min(shun.distance(to)).min(0.0) - 0.01;
        let shun = Capsule { radius: shun.radius + margin, ..shun };
        let is_open = |a: Vec3, b: Vec3| {
            let mut along = (0..=16).map(|step| a.lerp(b, step as f32 / 16.0));
            along.all(|point| shun.distance(point) > 0.0)
                && solid.fits_sphere(a, b, self.roomy, self.radius)
        };
        if is_open(from, to) {
            return Some(vec![from, to]);
        }
        let start = self.entry(solid, from, None)?;
        let goal = self.entry(solid, to, self.regions[self.index(start)])?;
        let cells = self.search(start, goal, shun)?;
        let points: Vec<Vec3> = [from]
            .into_iter()
            .chain(cells.into_iter().map(|cell| self.middle(cell)))
            .chain([to])
            .collect();
        let (mut corners, mut last) = (vec![from], 0);
        while last + 1 < points.len() {
            // Sweeps are expensive, so the far end of each shortcut is found by binary search.
            let (mut open, mut shut) = (last + 1, points.len());
            while shut - open > 1 {
                let between = open.midpoint(shut);
                if is_open(points[last], points[between]) { open = between } else { shut = between }
            }
            last = open;
            corners.push(points[last]);
        }
        Some(corners)
    }

    /// A*, weighted towards the goal as the shortest route is not needed.
    fn search(&self, start: IVec3, goal: IVec3, shun: Capsule) -> Option<Vec<IVec3>> {
        // The crate needs costs that have a total order.
        let whole = |cells: f32| (cells * 1000.0) as u32;
        let mut expanded = HashSet::new();
        let successors = |&here: &IVec3| {
            // With a weighted estimate, a cell would otherwise be expanded again and again.
            let goes_on = expanded.len() < LONGEST_SEARCH && expanded.insert(here);
            let next = goes_on.then(|| self.neighbours(here)).into_iter().flatten();
            next.filter(move |&next| next == goal || shun.distance(self.middle(next)) >= 0.0).map(
                move |next| {
                    let cramped = (1.0 - self.clearances[self.index(next)] / self.roomy).max(0.0);
                    (next, whole((next - here).as_vec3().length() * (1.0 + CRAMPED_COST * cramped)))
                },
            )
        };
        let estimate = |&cell: &IVec3| whole(GREED * (goal - cell).as_vec3().length());
        astar(&start, successors, estimate, |&cell| cell == goal).map(|(cells, _)| cells)
    }

    /// The nearest free cell that a sphere at `point` can go straight to.
    fn entry(&self, solid: &Solid, point: Vec3, region: Option<Region>) -> Option<IVec3> {
        let is_wanted = |&cell: &IVec3| {
            self.contains(cell)
                && self.regions[self.index(cell)]
                    .is_some_and(|own| region.is_none_or(|wanted| own == wanted))
        };
        let mut near: Vec<IVec3> = around(self.cell_at(point), 3).filter(is_wanted).collect();
        near.sort_by_key(|&cell| (self.middle(cell).distance_squared(point) * 1e5) as u32);
        near.into_iter()
            .take(32)
            .find(|&cell| solid.fits_sphere(point, self.middle(cell), self.radius, 0.0))
    }

    fn find_regions(&mut self) {
        let mut seen = vec![false; self.regions.len()];
        for (number, seed) in (0..).zip(self.cells().collect::<Vec<_>>()) {
            if seen[self.index(seed)] || self.clearances[self.index(seed)] < self.radius {
                continue;
            }
            seen[self.index(seed)] = true;
            let (mut members, mut next) = (vec![seed], 0);
            while let Some(&cell) = members.get(next) {
                let unseen = |cell: &IVec3| !std::mem::replace(&mut seen[self.index(*cell)], true);
                members.extend(self.neighbours(cell).filter(unseen));
                next += 1;
            }
            if members.len() as f32 * self.cell.powi(3) >= SMALLEST_REGION_M3 {
                for cell in members {
                    let index = self.index(cell);
                    self.regions[index] = Some(Region(number));
                }
            }
        }
    }

    /// Those with room enough at both ends that no surface can come near the line between.
    fn neighbours(&self, cell: IVec3) -> impl Iterator<Item = IVec3> {
        let own = self.clearances[self.index(cell)];
        around(cell, 1).filter(move |&next| {
            let half_step = (next - cell).length_squared() as f32 * self.cell.powi(2) / 4.0;
            self.contains(next)
                && own.min(self.clearances[self.index(next)]).powi(2)
                    >= self.radius.powi(2) + half_step
        })
    }

    fn cells(&self) -> impl Iterator<Item = IVec3> {
        let size = self.size;
        (0..size.element_product())
            .map(move |at| ivec3(at / (size.y * size.z), at % size.y, at / size.y % size.z))
    }

    fn contains(&self, cell: IVec3) -> bool {
        cell.cmpge(IVec3::ZERO).all() && cell.cmplt(self.size).all()
    }

    fn index(&self, cell: IVec3) -> usize {
        ((cell.x * self.size.z + cell.z) * self.size.y + cell.y) as usize
    }

    fn cell_at(&self, point: Vec3) -> IVec3 {
        ((point - self.corner) / self.cell).round().as_ivec3()
    }

    fn middle(&self, cell: IVec3) -> Vec3 {
        self.corner + cell.as_vec3() * self.cell
    }
}

fn around(cell: IVec3, reach: i32) -> impl Iterator<Item = IVec3> {
    let side = 2 * reach + 1;
    (0..side.pow(3))
        .map(move |at| cell + ivec3(at / (side * side), at % side, at / side % side) - reach)
}
