//! Notices someone who walks by: something upright and narrow, not in the scan, that keeps moving one way.
//! It then follows them through a pause or a turn.

use std::{collections::VecDeque, ops::Range};

use bevy::prelude::*;

use super::{
    classifier::Pixel,
    columns::{Column, Columns},
};
use crate::{base::geometry::at_height, world::home::Home};

/// Anything lower than this above the floor may be a toy, or a cat.
const LOWEST_M: f32 = 0.25;
/// A figure's points lie within this distance of its middle, along the floor.
const FIGURE_M: f32 = 0.35;
/// It has at least this many, over at least this height.
const LEAST_PIXELS: usize = 12;
const LEAST_HEIGHT_M: f32 = 0.3;
/// It must have walked through this many images. A new piece of furniture seems to move for one or
/// two, as more of it comes into view.
const IMAGES: usize = 4;
/// The speeds at which people walk.
const WALKING_M_S: Range<f32> = 0.35..3.0;

/// Someone who has stood still for this long is only an obstacle.
const LONGEST_PAUSE_S: f64 = 12.0;

#[derive(Default)]
pub struct Passers {
    /// When the figure was last seen to walk.
    walked_at: Option<f64>,
    /// Where the figure stood in the latest images, and when.
    track: VecDeque<(Vec3, f64)>,
}

impl Passers {
    pub fn update(&mut self, pixels: &[Pixel], home: &Home, standing: &Columns, now: f64) {
        self.walked_at.take_if(|then| now > *then + LONGEST_PAUSE_S);
        let followed =
            self.track.front().filter(|_| self.walked_at.is_some()).map(|(feet, _)| feet.xz());
        let is_them =
            |point: Vec3| followed.is_some_and(|feet| feet.distance(point.xz()) < 2.0 * FIGURE_M);
        let points = pixels.iter().filter_map(|pixel| match *pixel {
            Pixel::New(point, room)
                if is_them(point) || !standing.contains_key(&Column::at(room, point)) =>
            {
                (point.y - home.rooms[room].ground_height(point) > LOWEST_M).then_some(point)
            }
            _ => None,
        });
        match figure(points.collect()) {
            Some(middle) => {
                self.track.push_front((middle.with_y(home.ground_height(middle)), now));
                self.track.truncate(IMAGES);
            }
            None => *self = default(),
        }
        self.walked_at = self.steady_velocity().map(|_| now).or(self.walked_at);
    }

    /// Their feet, and their velocity along the floor.
    pub fn walker(&self) -> Option<(Vec3, Vec2)> {
        self.walked_at?;
        Some((self.track.front()?.0, self.steady_velocity().unwrap_or_default()))
    }

    fn steady_velocity(&self) -> Option<Vec2> {
        let velocity = |from: usize, to: usize| {
            let ((start, then), (end, now)) = (self.track.get(from)?, self.track.get(to)?);
            Some((*end - *start).xz() / (now - then) as f32)
        };
        let mean = velocity(IMAGES - 1, 0)?;
        let mut strides = (1..IMAGES).filter_map(|image| velocity(image, image - 1));
        let is_steady = strides.all(|stride| stride.distance(mean) < 0.7 * mean.length());
        (is_steady && WALKING_M_S.contains(&mean.length())).then_some(mean)
    }
}

/// The median ignores the stray points that any image has.
fn figure(mut points: Vec<Vec3>) -> Option<Vec3> {
    (points.len() >= LEAST_PIXELS).then_some(())?;
    let half = points.len() / 2;
    let [x, z] = [0, 2].map(|axis| {
        points.select_nth_unstable_by(half, |a, b| a[axis].total_cmp(&b[axis])).1[axis]
    });
    points.retain(|point| point.xz().distance(vec2(x, z)) < FIGURE_M);
    let heights = || points.iter().map(|point| point.y);
    let (low, high) = (heights().reduce(f32::min)?, heights().reduce(f32::max)?);
    (points.len() > half && high - low > LEAST_HEIGHT_M).then(|| at_height(vec2(x, z), high))
}
