//! Whatever else a scan has that the dragon bumps into, such as a chair or a bag, as soft blocks.

use std::collections::BTreeMap;

use bevy::{math::bounding::Aabb3d, prelude::*};
use pathfinding::directed::bfs::bfs_reach;

use crate::{
    base::geometry::{closest_on_segment, split, yaw_of},
    world::room::{Pieces, Room, Volume, built_in::joinery::Furnishing},
};

/// The colours of clutter, which things take in turn.
const COLOURS: [Srgba; 3] =
    [Srgba::rgb(0.8, 0.77, 0.78), Srgba::rgb(0.72, 0.77, 0.74), Srgba::rgb(0.84, 0.77, 0.7)];
/// The side of the cells that the scan is gathered in. Smaller keeps more of its noise.
const CELL_M: f32 = 0.07;
/// Only what is between these heights above the floor is clutter.
const HEIGHTS_M: std::ops::Range<f32> = 0.07..1.9;
/// The scan this near a wall is that wall.
const WALL_M: f32 = 0.16;
/// The scan this near a drawn piece of furniture is that piece.
const PIECE_M: f32 = 0.1;
/// A block of fewer cells than this is a shard of the scan, and is left out.
const FEWEST_CELLS: usize = 9;
/// A block is cut in two if the halves fill less than this share of it.
const TIGHTER: f32 = 0.66;
/// The most times that one thing is cut.
const MOST_CUTS: u8 = 4;
/// A block that hangs less than this above the floor or the furniture rests on it.
const RESTS_M: f32 = 0.24;
/// A block that hangs higher, and is smaller than this, is a shard too.
const SHARD_M3: f32 = 0.012;
/// The side of the post under any other block that hangs.
const POST_M: f32 = 0.05;

/// A cell of the grid that the scan passes through.
struct ClutterCell {
    index: IVec3,
    /// A point of the scan inside it.
    point: Vec3,
}

pub fn build(room: &Room, drawn: &[Volume], model: &mut Pieces) {
    // The grid follows the longest wall, as most things in a room do.
    let walls = room.floor.outer_edges();
    let along = walls.iter().map(|[from, to]| (to - from).xz());
    let longest = along.max_by(|a, b| a.length().total_cmp(&b.length()));
    let frame = Quat::from_rotation_y(yaw_of(longest.unwrap_or(Vec2::X)));
    let mut cells = BTreeMap::new();
    for &triangle in room.scan.iter().filter(|_| room.unscanned_volumes().is_empty()) {
        split(triangle, CELL_M, &mut |piece| {
            let point = frame.inverse() * piece.centroid();
            cells.insert((point / CELL_M).floor().as_ivec3().to_array(), point);
        });
    }
    cells.retain(|_, point| is_clutter(room, &walls, drawn, frame * *point));

    for colour in COLOURS.into_iter().cycle() {
        let Some(thing) = take_thing(&mut cells) else {
            return;
        };
        let mut blocks = Vec::new();
        cut(thing, MOST_CUTS, &mut blocks);
        blocks.sort_by(|a, b| a.min.y.total_cmp(&b.min.y));
        let mut thing = Furnishing::at(model, Transform::from_rotation(frame));
        for block in &blocks {
            let size = Vec3::from(block.max - block.min);
            let foot = Vec3::from(block.min.midpoint(block.max)).with_y(block.min.y);
            let under =
                blocks.iter().filter(|other| other.min.y < foot.y && footprints_meet(block, other));
            let ground =
                under.map(|other| other.max.y).fold(support(room, drawn, frame * foot), f32::max);
            let gap = foot.y - ground;
            if gap >= RESTS_M && size.element_product() < SHARD_M3 {
                continue;
            }
            let sunk = if gap < RESTS_M { gap.max(0.0) } else { 0.0 };
            thing.finish(colour, 0.03).trim(size + Vec3::Y * sunk, foot - Vec3::Y * sunk);
            if gap >= RESTS_M {
                thing.finish(colour, 0.0).trim(vec3(POST_M, gap, POST_M), foot - Vec3::Y * gap);
            }
        }
    }
}

fn footprints_meet(a: &Aabb3d, b: &Aabb3d) -> bool {
    a.min.max(b.min).xz().cmplt(a.max.min(b.max).xz()).all()
}

fn is_clutter(room: &Room, walls: &[[Vec3; 2]], drawn: &[Volume], point: Vec3) -> bool {
    let is_by = |&[from, to]: &[Vec3; 2]| {
        closest_on_segment(from.xz(), to.xz(), point.xz()).distance(point.xz()) < WALL_M
    };
    HEIGHTS_M.contains(&(point.y - room.ground_height(point)))
        && room.floor.contains(point.xz())
        && !walls.iter().any(is_by)
        && !room.walls.iter().flat_map(|wall| &wall.triangles).any(|wall| {
            let [a, b, c] = wall.vertices;
            [[a, b], [b, c]].iter().any(is_by)
        })
        && !drawn.iter().any(|piece| piece.contains(point, PIECE_M))
}

/// The height of the floor or the furniture under a point.
fn support(room: &Room, drawn: &[Volume], point: Vec3) -> f32 {
    let under = drawn
        .iter()
        .filter(|piece| piece.is_under_or_over(point.xz(), 0.0) && piece.top() < point.y);
    under.map(Volume::top).fold(room.ground_height(point) - 0.02, f32::max)
}

/// Removes one cell and all that are joined to it.
fn take_thing(cells: &mut BTreeMap<[i32; 3], Vec3>) -> Option<Vec<ClutterCell>> {
    let neighbours = |&cell: &[i32; 3]| {
        let steps = (0..27).map(|step| ivec3(step % 3, step / 3 % 3, step / 9) - 1);
        steps
            .map(move |step| (IVec3::from(cell) + step).to_array())
            .filter(|next| cells.contains_key(next))
    };
    let joined: Vec<[i32; 3]> = bfs_reach(*cells.first_key_value()?.0, neighbours).collect();
    let take =
        |cell: [i32; 3]| Some(ClutterCell { index: cell.into(), point: cells.remove(&cell)? });
    Some(joined.into_iter().filter_map(take).collect())
}

/// Cuts a thing wherever that leaves the least air inside its blocks.
fn cut(cells: Vec<ClutterCell>, cuts_left: u8, blocks: &mut Vec<Aabb3d>) {
    let Some(whole) = bounds(cells.iter()).filter(|_| cells.len() >= FEWEST_CELLS) else {
        return;
    };
    let volume = |block: Aabb3d| (block.max - block.min).element_product();
    let planes = (0..3).flat_map(|axis| {
        let [from, to] =
            [whole.min, whole.max].map(|corner| (corner[axis] / CELL_M).floor() as i32);
        (from + 1..=to).map(move |at| (axis, at))
    });
    let filled = planes.filter(|_| cuts_left > 0).filter_map(|(axis, at)| {
        let half = |is_low| bounds(cells.iter().filter(|cell| (cell.index[axis] < at) == is_low));
        Some((volume(half(true)?) + volume(half(false)?), axis, at))
    });
    match filled.min_by(|(a, ..), (b, ..)| a.total_cmp(b)) {
        Some((filled, axis, at)) if filled < TIGHTER * volume(whole) => {
            let (low, high) = cells.into_iter().partition(|cell| cell.index[axis] < at);
            [low, high].into_iter().for_each(|half| cut(half, cuts_left - 1, blocks));
        }
        _ => blocks.push(whole),
    }
}

fn bounds<'a>(cells: impl Iterator<Item = &'a ClutterCell>) -> Option<Aabb3d> {
    let corners = cells.map(|cell| (cell.point, cell.point));
    let (min, max) = corners.reduce(|(min, max), (point, _)| (min.min(point), max.max(point)))?;
    Some(Aabb3d::new(min.midpoint(max), (max - min + CELL_M) / 2.0))
}
