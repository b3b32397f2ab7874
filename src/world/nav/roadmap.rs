//! A coarse graph of the air, so that no flight has to search the grid's cells.
//!
//! Each connected part of a block of cells has a hub, and every cell knows the way to its own.
//! A search goes from hub to hub. Its estimate comes from distances to a few landmarks, which are
//! measured once for all dragons (the ALT algorithm), so a wall in the way does not make it flood.

use bevy::{platform::collections::HashSet, prelude::*};
use pathfinding::directed::{astar::astar, dijkstra::dijkstra_reach};

use super::{
    air_grid::{AirGrid, BLOCK, BLOCK_CELLS, around},
    graph::{components, millimetres},
};
use crate::base::geometry::Capsule;

/// A smaller body of air is a pocket in the furniture, and is not flown in.
const SMALLEST_REGION_M3: f32 = 0.15;
/// What no clearance at all adds to an edge's cost, as a multiple of its length.
const CRAMPED_COST: f32 = 3.0;
/// What each metre inside a capsule that is to be avoided adds to an edge's cost, in metres.
const SHUNNED_COST: f32 = 8.0;
/// The weight of A*'s estimate. At 1 a route is the cheapest, and the search is far slower.
const GREED: f32 = 1.5;
/// How many landmarks each region has. More make a search quicker, and the bake slower.
const LANDMARKS: usize = 6;
/// A search visits no more hubs than this.
const LONGEST_SEARCH: usize = 1500;
/// Marks a cell that is not flown through.
const NO_HUB: u32 = u32::MAX;

/// A body of air that is connected by flight.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Region(usize);

/// Cells are named by their index in the grid.
pub struct Roadmap {
    hubs: Vec<Hub>,
    cells: Vec<CellLink>,
}

#[derive(Clone, Copy)]
struct CellLink {
    hub: u32,
    /// The next cell on the way to the hub.
    next: u32,
}

/// A move to a neighbouring cell.
struct CellMove {
    step: IVec3,
    length: f32,
    /// The clearance at both ends that keeps every surface off the line between them.
    needed: f32,
}

struct Hub {
    cell: usize,
    point: Vec3,
    cells: usize,
    region: Option<Region>,
    edges: Vec<Edge>,
    /// The cost from each landmark of its region.
    landmarks: [f32; LANDMARKS],
}

#[derive(Clone, Copy)]
struct Edge {
    to: u32,
    /// The two cells where it passes from one hub's cells to the other's.
    crossing: [u32; 2],
    cost: f32,
}

impl Roadmap {
    pub fn bake(grid: &AirGrid, radius: f32, roomy: f32) -> Self {
        let cells = vec![CellLink { hub: NO_HUB, next: 0 }; grid.clearances.len()];
        let mut map = Self { hubs: Vec::new(), cells };
        let steps: Vec<CellMove> = around(IVec3::ZERO, 1)
            .map(|step| (step, step.as_vec3().length() * grid.cell))
            .map(|(step, length)| CellMove { step, length, needed: radius.hypot(length / 2.0) })
            .collect();
        let mut depths = vec![0.0; grid.clearances.len()];
        for block in 0..grid.corners.len() {
            map.add_hubs(grid, block, &steps, radius, &mut depths);
        }
        // The steps before the middle one are the opposites of those after it.
        map.add_edges(grid, &steps[..steps.len() / 2], roomy, &depths);
        map.find_regions(grid);
        map
    }

    fn add_hubs(
        &mut self,
        grid: &AirGrid,
        block: usize,
        steps: &[CellMove],
        radius: f32,
        depths: &mut [f32],
    ) {
        let (own, centre) =
            (block * BLOCK_CELLS..(block + 1) * BLOCK_CELLS, grid.corners[block] + BLOCK / 2);
        let mut free: Vec<usize> =
            own.clone().filter(|&cell| grid.clearances[cell] >= radius).collect();
        while let Some(&seed) = free.iter().max_by_key(|&&cell| {
            (millimetres(grid.clearances[cell]), -grid.cell_of(cell).distance_squared(centre))
        }) {
            let hub = self.hubs.len() as u32;
            let (mut members, mut next) = (vec![seed], 0);
            self.cells[seed] = CellLink { hub, next: seed as u32 };
            while let Some(&cell) = members.get(next).filter(|_| members.len() < free.len()) {
                let (at, clearance) = (grid.cell_of(cell), grid.clearances[cell]);
                for &CellMove { step, length, needed } in steps {
                    if let Some(other) = grid.index(at + step)
                        && own.contains(&other)
                        && self.cells[other].hub == NO_HUB
                        && clearance.min(grid.clearances[other]) >= needed
                    {
                        self.cells[other] = CellLink { hub, next: cell as u32 };
                        depths[other] = depths[cell] + length;
                        members.push(other);
                    }
                }
                next += 1;
            }
            free.retain(|&cell| self.cells[cell].hub == NO_HUB);
            self.hubs.push(Hub {
                cell: seed,
                point: grid.middle(grid.cell_of(seed)),
                cells: members.len(),
                region: None,
                edges: Vec::new(),
                landmarks: [0.0; LANDMARKS],
            });
        }
    }

    /// Keeps the cheapest crossing between each two hubs.
    fn add_edges(&mut self, grid: &AirGrid, steps: &[CellMove], roomy: f32, depths: &[f32]) {
        for (cell, link) in self.cells.iter().enumerate().filter(|(_, link)| link.hub != NO_HUB) {
            let (at, own) = (grid.cell_of(cell), link.hub);
            for &CellMove { step, length, needed } in steps {
                let Some(other) =
                    grid.index(at + step).filter(|&other| self.cells[other].hub != own)
                else {
                    continue;
                };
                let clearance = grid.clearances[cell].min(grid.clearances[other]);
                if clearance < needed {
                    continue;
                }
                let cramped = (1.0 - clearance / roomy).max(0.0);
                let cost = (depths[cell] + length + depths[other]) * (1.0 + CRAMPED_COST * cramped);
                let (to, crossing) = (self.cells[other].hub, [cell as u32, other as u32]);
                let edge = Edge { to, crossing, cost };
                if self.hubs[own as usize].offer(edge) {
                    let back = Edge { to: own, crossing: [crossing[1], crossing[0]], cost };
                    self.hubs[to as usize].offer(back);
                }
            }
        }
    }

    fn find_regions(&mut self, grid: &AirGrid) {
        let next = |hub: usize| self.hubs[hub].edges.iter().map(|edge| edge.to as usize);
        for (number, members) in components(self.hubs.len(), next).into_iter().enumerate() {
            let cells: usize = members.iter().map(|&hub| self.hubs[hub].cells).sum();
            if cells as f32 * grid.cell.powi(3) >= SMALLEST_REGION_M3 {
                members.iter().for_each(|&hub| self.hubs[hub].region = Some(Region(number)));
                self.add_landmarks(&members);
            }
        }
    }

    /// Each landmark is the hub that is farthest from those before it.
    fn add_landmarks(&mut self, members: &[usize]) {
        let mut landmark = members[members.len() - 1];
        for slot in 0..LANDMARKS {
            let next = |&hub: &usize| {
                self.hubs[hub].edges.iter().map(|edge| (edge.to as usize, millimetres(edge.cost)))
            };
            let costs: Vec<_> = dijkstra_reach(&landmark, next)
                .map(|found| (found.node, found.total_cost))
                .collect();
            for (hub, cost) in costs {
                self.hubs[hub].landmarks[slot] = cost as f32 / 1000.0;
            }
            let remoteness = |&hub: &usize| {
                self.hubs[hub].landmarks[..=slot].iter().copied().map(millimetres).min()
            };
            landmark = members.iter().copied().max_by_key(remoteness).unwrap_or(landmark);
        }
    }

    pub fn region(&self, cell: usize) -> Option<Region> {
        self.hubs.get(self.cells[cell].hub as usize)?.region
    }

    /// The cells of a way between two that are in one region.
    pub fn path(&self, from: usize, to: usize, shun: Capsule) -> Option<Vec<usize>> {
        let [start, goal] = [from, to].map(|cell| self.cells[cell].hub as usize);
        let mut visited = HashSet::new();
        let successors = |&hub: &usize| {
            // With a weighted estimate, a hub would otherwise be visited again and again.
            let goes_on = visited.len() < LONGEST_SEARCH && visited.insert(hub);
            let Hub { point, edges, .. } = &self.hubs[hub];
            edges.iter().take(if goes_on { usize::MAX } else { 0 }).map(move |edge| {
                let end = self.hubs[edge.to as usize].point;
                let depth = -shun.distance(end).min(shun.distance(point.midpoint(end))).min(0.0);
                (edge.to as usize, millimetres(edge.cost + SHUNNED_COST * depth))
            })
        };
        let estimate =
            |&hub: &usize| millimetres(GREED * self.hubs[hub].least_cost(&self.hubs[goal]));
        let (hubs, _) = astar(&start, successors, estimate, |&hub| hub == goal)?;
        let (mut cells, mut entry) = (Vec::new(), from);
        for pair in hubs.windows(2) {
            let edge = self.hubs[pair[0]].edges.iter().find(|edge| edge.to as usize == pair[1])?;
            cells.extend(self.across_hub(entry, edge.crossing[0] as usize));
            entry = edge.crossing[1] as usize;
        }
        cells.extend(self.across_hub(entry, to));
        Some(cells)
    }

    /// From one cell towards their hub, and out again to another.
    fn across_hub(&self, from: usize, to: usize) -> Vec<usize> {
        let hub = self.hubs[self.cells[from].hub as usize].cell;
        let inwards = |start: usize| {
            std::iter::successors(Some(start), move |&cell| {
                (cell != hub).then(|| self.cells[cell].next as usize)
            })
        };
        let mut outwards: Vec<usize> = inwards(to).collect();
        let mut cells = Vec::new();
        for cell in inwards(from) {
            if let Some(shared) = outwards.iter().position(|&other| other == cell) {
                outwards.truncate(shared + 1);
                break;
            }
            cells.push(cell);
        }
        cells.extend(outwards.into_iter().rev());
        cells
    }
}

impl Hub {
    /// Returns whether the edge was the cheapest so far to its hub.
    fn offer(&mut self, edge: Edge) -> bool {
        match self.edges.iter_mut().find(|known| known.to == edge.to) {
            Some(known) if known.cost <= edge.cost => return false,
            Some(known) => *known = edge,
            None => self.edges.push(edge),
        }
        true
    }

    fn least_cost(&self, other: &Self) -> f32 {
        let differences =
            self.landmarks.iter().zip(other.landmarks).map(|(own, its)| (own - its).abs());
        differences.fold(self.point.distance(other.point), f32::max)
    }
}
