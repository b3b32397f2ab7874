//! The distance to the nearest surface, on a grid that has cells only where the home has air.

use std::ops::Range;

use bevy::prelude::*;

use crate::{
    base::geometry::at_height,
    world::{home::Home, physique::Physique, solid::Solid},
};

/// Cells are stored in cubes of this many a side. The indexing below shifts and masks by it.
pub const BLOCK: i32 = 4;
/// The cells in one block.
pub const BLOCK_CELLS: usize = (BLOCK * BLOCK * BLOCK) as usize;
/// A cell's width, unless the home is large. Smaller finds tighter gaps, but bakes slower.
const CELL_M: f32 = 0.11;
/// Cells are widened to keep their count near this, which bounds memory and baking time.
const MOST_CELLS: f32 = 600_000.0;
/// Marks a block that is not stored.
const EMPTY: u32 = u32::MAX;

pub struct AirGrid {
    pub cell: f32,
    origin: Vec3,
    /// In blocks.
    size: IVec3,
    /// For each block of the home's bounds, its place among the stored ones.
    blocks: Vec<u32>,
    /// The first cell of each stored block.
    pub corners: Vec<IVec3>,
    /// Block after block. Zero outside the rooms, and never more than `limit`.
    pub clearances: Vec<f32>,
    limit: f32,
}

pub struct GridClearance {
    pub of_cell: f32,
    /// The least that the point itself can have.
    pub least: f32,
}

impl AirGrid {
    /// Clearances are measured up to `roomy`, or as far as it takes to join two cells.
    pub fn bake(home: &Home, solid: &Solid, physique: Physique, roomy: f32) -> Self {
        let volumes = home.rooms.iter().map(|room| {
            room.floor.bounds().size().element_product() * (room.top - room.floor.lowest())
        });
        let cell = CELL_M.max((volumes.sum::<f32>() / MOST_CELLS).cbrt());
        // One layer of cells is level with the middle of a dragon on the first room's floor.
        let (bounds, level) = (home.bounds(), home.first().floor.lowest());
        let layers_below = ((level - home.lowest()) / cell).ceil();
        let origin = at_height(bounds.min, level + physique.middle().y - layers_below * cell);
        let top = home.rooms.iter().map(|room| room.top).fold(origin.y, f32::max);
        let size = ((at_height(bounds.max, top) - origin) / cell).ceil().as_ivec3() / BLOCK + 1;
        let mut grid = Self {
            cell,
            origin,
            size,
            blocks: vec![EMPTY; size.element_product() as usize],
            corners: Vec::new(),
            clearances: Vec::new(),
            limit: roomy.max(physique.flight_radius() + cell),
        };
        for room in &home.rooms {
            grid.fill(solid, room.floor.bounds(), |foot| {
                Some(room.floor.lowest_at(foot)?..room.top)
            });
        }
        for opening in home.openings() {
            let heights = opening.point(Vec3::NEG_Y).y..opening.top();
            grid.fill(solid, opening.footprint(), |foot| {
                opening.is_under_or_over(foot, 0.0).then(|| heights.clone())
            });
        }
        grid
    }

    /// `heights` gives the air over each point of `area` that has any.
    fn fill(&mut self, solid: &Solid, area: Rect, heights: impl Fn(Vec2) -> Option<Range<f32>>) {
        let [min, max] = [area.min, area.max].map(|corner| self.cell_at(at_height(corner, 0.0)));
        for column in (min.x..=max.x).flat_map(|x| (min.z..=max.z).map(move |z| ivec3(x, 0, z))) {
            let Some(heights) = heights(self.middle(column).xz()) else {
                continue;
            };
            let [bottom, top] = [heights.start, heights.end]
                .map(|y| ((y - self.origin.y) / self.cell).ceil() as i32);
            for cell in (bottom..top).map(|y| column.with_y(y)) {
                if let Some(index) = self.make(cell) {
                    self.clearances[index] = solid.clearance(self.middle(cell), self.limit);
                }
            }
        }
    }

    fn make(&mut self, cell: IVec3) -> Option<usize> {
        let block = self.block_of(cell)?;
        if self.blocks[block] == EMPTY {
            self.blocks[block] = self.corners.len() as u32;
            self.corners.push(cell / BLOCK * BLOCK);
            self.clearances.extend([0.0; BLOCK_CELLS]);
        }
        self.index(cell)
    }

    #[inline]
    fn block_of(&self, cell: IVec3) -> Option<usize> {
        let [x, y, z] = [cell.x >> 2, cell.y >> 2, cell.z >> 2];
        let size = self.size;
        let is_inside = (x | y | z) >= 0 && x < size.x && y < size.y && z < size.z;
        is_inside.then(|| ((x * size.z + z) * size.y + y) as usize)
    }

    #[inline]
    pub fn index(&self, cell: IVec3) -> Option<usize> {
        let block = self.blocks[self.block_of(cell)?];
        let within = ((cell.x & 3) << 4 | (cell.z & 3) << 2 | cell.y & 3) as usize;
        (block != EMPTY).then(|| block as usize * BLOCK_CELLS + within)
    }

    /// The inverse of [`AirGrid::index`].
    #[inline]
    pub fn cell_of(&self, index: usize) -> IVec3 {
        let within = index as i32;
        self.corners[index / BLOCK_CELLS] + ivec3(within >> 4 & 3, within & 3, within >> 2 & 3)
    }

    #[inline]
    pub fn cell_at(&self, point: Vec3) -> IVec3 {
        ((point - self.origin) / self.cell + 0.5).floor().as_ivec3()
    }

    #[inline]
    pub fn middle(&self, cell: IVec3) -> Vec3 {
        self.origin + cell.as_vec3() * self.cell
    }

    /// What the nearest cell says of the clearance at `point`.
    #[inline]
    pub fn clearance_near(&self, point: Vec3) -> GridClearance {
        let cell = self.cell_at(point);
        let of_cell = self.index(cell).map_or(0.0, |index| self.clearances[index]);
        GridClearance { of_cell, least: of_cell - self.middle(cell).distance(point) }
    }

    /// Whether the grid alone proves that a sphere can be swept between two points, through cells
    /// that all have the clearance `wanted`. It cannot in a tight place, even if the sphere fits.
    pub fn proves_clear(&self, from: Vec3, to: Vec3, radius: f32, wanted: f32) -> bool {
        let samples = (from.distance(to) / self.cell * 2.0).ceil().max(1.0);
        // A surface could otherwise come near the line between two samples.
        let needed = radius.hypot(self.cell / 4.0);
        (0..=samples as usize).all(|sample| {
            let near = self.clearance_near(from.lerp(to, sample as f32 / samples));
            near.of_cell >= wanted && near.least >= needed
        })
    }
}

/// The cube of cells within `reach` of one.
pub fn around(cell: IVec3, reach: i32) -> impl Iterator<Item = IVec3> {
    let span = move || -reach..=reach;
    span().flat_map(move |x| span().flat_map(move |z| span().map(move |y| cell + ivec3(x, y, z))))
}
