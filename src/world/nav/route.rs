//! A line to follow across the floor.

use bevy::prelude::*;

use crate::base::geometry::{Disc, closest_on_segment, least_by, path_length, point_along};

#[derive(Debug, Clone, Default)]
pub struct Route {
    points: Vec<Vec2>,
}

impl Route {
    pub fn new(points: Vec<Vec2>) -> Self {
        Self { points }
    }

    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    pub fn length(&self) -> f32 {
        path_length(&self.points)
    }

    /// The point at `distance` along it, or its end.
    pub fn point_at(&self, distance: f32) -> Option<Vec2> {
        point_along(&self.points, distance)
    }

    /// Drops the part that a walker at `position` has left behind.
    pub fn advance_to(&mut self, position: Vec2) {
        // Only the first legs count, as a later one may double back close by.
        let legs = self.points.windows(2).take(3).enumerate();
        let nearest = legs.map(|(leg, ends)| (leg, closest_on_segment(ends[0], ends[1], position)));
        if let Some((leg, point)) = least_by(nearest, |(_, point)| point.distance(position)) {
            self.points.splice(..=leg, [point]);
        }
    }

    /// Ends the route where it enters `disc` for the last time, if it ends inside.
    pub fn stop_at(&mut self, disc: Disc) {
        let Some(outside) = self.points.iter().rposition(|&point| !disc.contains(point)) else {
            return self.points.truncate(1);
        };
        if let Some(&inside) = self.points.get(outside + 1) {
            let entry = entry(self.points[outside], inside, disc);
            self.points.splice(outside + 1.., [entry]);
        }
    }

    /// Ends the route where it first enters `disc`.
    pub fn stop_before(&mut self, disc: Disc) {
        if let Some((leg, _)) = self.legs_in(disc) {
            let entry = entry(self.points[leg], self.points[leg + 1], disc);
            self.points.splice(leg + 1.., [entry]);
        }
    }

    /// The first and last legs that cut into `disc`, by the index of their starts. One that only
    /// leads out of it does not count.
    pub fn legs_in(&self, disc: Disc) -> Option<(usize, usize)> {
        let cuts = |leg: &[Vec2]| {
            let closest = closest_on_segment(leg[0], leg[1], disc.centre);
            disc.contains(closest) && closest != leg[0]
        };
        Some((self.points.windows(2).position(cuts)?, self.points.windows(2).rposition(cuts)?))
    }
}

/// Where the line from `from` to `to` enters a disc that it cuts; `from` if that is inside.
pub fn entry(from: Vec2, to: Vec2, disc: Disc) -> Vec2 {
    let direction = (to - from).normalize_or_zero();
    let to_centre = disc.centre - from;
    let half_chord = (disc.radius.powi(2) - direction.perp_dot(to_centre).powi(2)).max(0.0).sqrt();
    from + direction * (direction.dot(to_centre) - half_chord).max(0.0)
}
