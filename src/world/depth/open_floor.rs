//! Without a scan, how far the floor has been seen to reach.

use std::f32::consts::TAU;

use bevy::{platform::collections::HashSet, prelude::*};

use super::{
    classifier::Pixel,
    columns::{CELL_M, Column, Columns},
};
use crate::{
    base::geometry::{at_height, heading},
    world::{
        home::changes::{LONGEST_SPOKE_M, SHORTEST_SPOKE_M, SPOKES},
        room::FloorCircle,
    },
};

/// The floor goes on across a stretch this long that has not been seen.
const LONGEST_GAP_M: f32 = 0.5;
/// Something this tall, with nothing seen beyond it, is a wall.
const WALL_M: f32 = 1.4;
/// A spoke that changes by less than this has not changed.
const SLACK_M: f32 = 0.3;

pub struct OpenFloor {
    centre: Vec3,
    /// The plain floor's radius, which is used wherever depth shows nothing.
    radius: f32,
    seen: HashSet<Column>,
}

impl OpenFloor {
    pub fn new(FloorCircle { centre, radius }: FloorCircle) -> Self {
        Self { centre, radius, seen: default() }
    }

    pub fn update(&mut self, pixels: &[Pixel]) {
        self.seen.extend(pixels.iter().filter_map(|pixel| match *pixel {
            Pixel::Scanned(point) => Some(Column::at(0, point)),
            _ => None,
        }));
    }

    pub fn spokes(&self, added: &Columns) -> Vec<f32> {
        (0..SPOKES).map(|spoke| self.reach(spoke as f32 * TAU / SPOKES as f32, added)).collect()
    }

    fn reach(&self, yaw: f32, added: &Columns) -> f32 {
        let (mut reach, mut is_walled) = (0.0_f32, false);
        for distance in (1..=(LONGEST_SPOKE_M / CELL_M) as u8).map(|cell| f32::from(cell) * CELL_M)
        {
            let column = Column::at(0, self.centre + at_height(heading(yaw) * distance, 0.0));
            let is_tall = |near: Column| {
                added.get(&near).is_some_and(|span| span.top > self.centre.y + WALL_M)
            };
            if distance > reach.max(if is_walled { 0.0 } else { self.radius }) + LONGEST_GAP_M {
                break;
            } else if added.contains_key(&column) || self.seen.contains(&column) {
                (reach, is_walled) = (distance, column.around(2).any(is_tall));
            }
        }
        (if is_walled { reach } else { reach.max(self.radius) })
            .clamp(SHORTEST_SPOKE_M, LONGEST_SPOKE_M)
    }

    /// How much two outlines differ, in cells along their spokes. An empty one is the circle.
    pub fn difference(&self, one: &[f32], other: &[f32]) -> f32 {
        let length = |spokes: &[f32], spoke: usize| *spokes.get(spoke).unwrap_or(&self.radius);
        let gaps = (0..SPOKES).map(|spoke| (length(one, spoke) - length(other, spoke)).abs());
        gaps.filter(|&gap| gap > SLACK_M).sum::<f32>() / CELL_M
    }
}
