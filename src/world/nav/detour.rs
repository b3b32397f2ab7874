//! Reshapes shortest paths: wide of corners, and round things that the navmesh does not know.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{NavMesh, NavPoint, Route, route::entry};
use crate::base::geometry::{Disc, least_by};

/// How far out from a corner a route swings, where there is room.
const CORNER_SWING_M: f32 = 0.1;
/// The largest angle that one straight leg of an arc round a disc spans. Larger cuts into the disc.
const ARC_STEP_RAD: f32 = 0.4;

impl NavMesh {
    /// Moves each corner outwards, so that a walker who cuts it stays on the mesh.
    pub fn widen(&self, route: &Route, start: NavPoint) -> Route {
        let mut points = route.points().to_vec();
        for (index, corner) in route.points().windows(3).enumerate() {
            let [before, at, after] = [corner[0], corner[1], corner[2]];
            let outwards = ((at - before).normalize_or_zero() + (at - after).normalize_or_zero())
                .normalize_or_zero();
            let across = self
                .walk_straight(self.nearest_from(start, at), at + outwards * 2.0 * CORNER_SWING_M);
            // In a narrow gap, that is its middle.
            points[index + 1] = at.midpoint(across.xz());
        }
        Route::new(points)
    }

    /// `route`, bent round `disc` on the shorter side that is walkable.
    pub fn skirt(&self, route: &Route, start: NavPoint, disc: Disc) -> Option<Route> {
        let Some((first, last)) = route.legs_in(disc) else {
            return Some(route.clone());
        };
        let points = route.points();
        let enter = entry(points[first], points[first + 1], disc) - disc.centre;
        let leave = entry(points[last + 1], points[last], disc) - disc.centre;
        let turn =
            enter.try_normalize().zip(leave.try_normalize()).map_or(0.0, |(a, b)| a.angle_to(b));
        let detours = [turn, turn - TAU.copysign(turn)].into_iter().filter_map(|turn| {
            let steps = (turn.abs() / ARC_STEP_RAD).ceil().max(1.0);
            let rim = enter.normalize_or(leave.normalize_or(Vec2::X)) * disc.radius;
            let arc = (0..=steps as u8).map(|step| {
                disc.centre + Vec2::from_angle(turn * f32::from(step) / steps).rotate(rim)
            });
            // A walker who starts inside the disc spirals out of it.
            let arc = arc.skip(usize::from(disc.contains(points[0])));
            let bend: Vec<Vec2> = arc.collect();
            let mut place = self.nearest_from(start, disc.centre + enter);
            for &point in &bend {
                place = self.walk_straight(place, point);
                if place.xz().distance(point) > 0.01 {
                    return None;
                }
            }
            Some(Route::new([&points[..=first], &bend, &points[last + 1..]].concat()))
        });
        least_by(detours, Route::length)
    }
}
