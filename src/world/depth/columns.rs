//! Changes are kept as columns on a grid over the floor, each solid between two heights.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use pathfinding::directed::bfs::bfs_reach;

use crate::{
    base::geometry::at_height,
    world::home::changes::{Block, MOST_BLOCKS},
};

/// The side of a column, and of a voxel.
pub const CELL_M: f32 = 0.08;
/// Columns whose ends are within this of each other's share a block.
const LEVEL_M: f32 = 0.05;
/// What a change counts for if it only widens or heightens something that is known.
const FRINGE_SHARE: f32 = 0.25;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Column {
    pub room: usize,
    x: i32,
    z: i32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Span {
    pub bottom: f32,
    pub top: f32,
}

pub type Columns = BTreeMap<Column, Span>;

pub fn voxel_at(point: Vec3) -> IVec3 {
    (point / CELL_M).floor().as_ivec3()
}

impl Column {
    pub fn at(room: usize, point: Vec3) -> Self {
        let voxel = voxel_at(point);
        Self { room, x: voxel.x, z: voxel.z }
    }

    pub fn middle(self) -> Vec2 {
        (ivec2(self.x, self.z).as_vec2() + 0.5) * CELL_M
    }

    pub fn moved(self, by: IVec2) -> Self {
        Self { x: self.x + by.x, z: self.z + by.y, ..self }
    }

    /// Itself, and every column within this many cells.
    pub fn around(self, cells: i32) -> impl Iterator<Item = Self> {
        (-cells..=cells).flat_map(move |x| (-cells..=cells).map(move |z| self.moved(ivec2(x, z))))
    }
}

impl Span {
    pub fn contains(self, height: f32) -> bool {
        (self.bottom..=self.top).contains(&height)
    }

    pub fn union(self, other: Self) -> Self {
        Self { bottom: self.bottom.min(other.bottom), top: self.top.max(other.top) }
    }

    fn difference(self, other: Self) -> f32 {
        (self.bottom - other.bottom).abs().max((self.top - other.top).abs())
    }
}

/// Makes a column, or lengthens it, so that it holds `span`.
pub fn cover(columns: &mut Columns, column: Column, span: Span) {
    columns.entry(column).and_modify(|own| *own = own.union(span)).or_insert(span);
}

/// Drops each group of nearby columns whose weights add up to less than `least`.
pub fn drop_specks(columns: &mut Columns, least: usize, weight: impl Fn(Column) -> usize) {
    let mut left: BTreeSet<Column> = columns.keys().copied().collect();
    while let Some(&first) = left.first() {
        let near = |column: &Column| column.around(2).filter(|other| columns.contains_key(other));
        let group: Vec<Column> = bfs_reach(first, near).collect();
        let is_speck = group.iter().map(|&column| weight(column)).sum::<usize>() < least;
        for column in group {
            left.remove(&column);
            if is_speck {
                columns.remove(&column);
            }
        }
    }
}

/// Fills gaps of up to three cells, as pixels land far apart on a top that is seen aslant.
pub fn close_gaps(columns: &mut Columns) {
    for axis in IVec2::AXES {
        for (column, span) in columns.clone() {
            let next = (1..=4).find_map(|cells| {
                columns.get(&column.moved(axis * cells)).map(|&other| (cells, other))
            });
            let Some((cells, other)) = next else {
                continue;
            };
            let shared =
                Span { bottom: span.bottom.max(other.bottom), top: span.top.min(other.top) };
            for cell in (1..cells).filter(|_| shared.bottom < shared.top) {
                columns.insert(column.moved(axis * cell), shared);
            }
        }
    }
}

pub fn voxels(columns: &Columns) -> f32 {
    columns.values().map(|span| span.top - span.bottom).sum::<f32>() / CELL_M
}

/// How much two sets of columns differ, in voxels.
pub fn difference(one: &Columns, other: &Columns) -> f32 {
    let lacking = |from: &Columns, to: &Columns| -> f32 {
        let each = from.iter().map(|(column, span)| {
            let uncovered = |by: Option<&Span>| {
                let covered =
                    by.map_or(0.0, |by| span.top.min(by.top) - span.bottom.max(by.bottom));
                span.top - span.bottom - covered.max(0.0)
            };
            let own = uncovered(to.get(column));
            let beside = column.around(1).map(|near| uncovered(to.get(&near))).fold(own, f32::min);
            if own < CELL_M { 0.0 } else { beside.max(FRINGE_SHARE * own) / CELL_M }
        });
        each.sum()
    };
    lacking(one, other) + lacking(other, one)
}

/// Merges level neighbours into rectangles. If there are too many, the smallest are left out.
pub fn blocks(columns: &Columns) -> Vec<Block> {
    let (mut left, mut blocks) = (columns.clone(), Vec::new());
    while let Some((&first, &like)) = left.first_key_value() {
        let fits = |x, z| {
            left.get(&first.moved(ivec2(x, z))).is_some_and(|span| span.difference(like) < LEVEL_M)
        };
        let depth = (0..).take_while(|&z| fits(0, z)).count() as i32;
        let width = (0..).take_while(|&x| (0..depth).all(|z| fits(x, z))).count() as i32;
        let cells = (0..width).flat_map(|x| (0..depth).map(move |z| first.moved(ivec2(x, z))));
        let span = cells.filter_map(|column| left.remove(&column)).fold(like, Span::union);
        let corner = |column: Column| ivec2(column.x, column.z).as_vec2() * CELL_M;
        blocks.push(Block {
            room: first.room,
            min: at_height(corner(first), span.bottom),
            max: at_height(corner(first.moved(ivec2(width, depth))), span.top),
        });
    }
    let size = |block: &Block| (block.max - block.min).element_product();
    blocks.sort_by(|a, b| size(b).total_cmp(&size(a)));
    blocks.truncate(MOST_BLOCKS);
    blocks
}
