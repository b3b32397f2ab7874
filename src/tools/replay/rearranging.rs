//! Steps that change the true room behind the scan's back, and the look round that notices.

use super::prelude::*;
use crate::{
    base::geometry::{at_height, heading},
    platform::simulated_depth::{Movable, RealObject, TrueRoom, Visit},
};

/// A player who looks round has their gaze on the floor this far off.
const GAZE_M: f32 = 2.5;

impl StepContext<'_, '_, '_> {
    pub(super) fn add_furniture(
        &mut self,
        at: Vec2,
        size: Option<Vec3>,
        yaw_degrees: f32,
    ) -> StepResult {
        let (head, shape) =
            (self.puppet.head(), size.map_or_else(RealObject::chair, RealObject::crate_of));
        self.true_room()
            .put(Movable::Brought(shape), at, yaw_degrees.to_radians(), head)
            .map(|()| true)
    }

    /// Without a place and a turn to go `to`, the piece leaves the room.
    pub(super) fn move_furniture(&mut self, from: Vec2, to: Option<(Vec2, f32)>) -> StepResult {
        let (head, room) = (self.puppet.head(), self.true_room());
        let piece = room.take(from, head).ok_or(format!("there is no furniture at {from}"))?;
        to.map_or(Ok(()), |(to, degrees)| room.put(piece, to, degrees.to_radians(), head))
            .map(|()| true)
    }

    pub(super) fn send_visitor(
        &mut self,
        [from, to]: [Vec2; 2],
        speed: f32,
        seconds: f64,
    ) -> StepResult {
        let head = self.puppet.head();
        self.true_room().send_visitor(
            Visit { from, to, speed, stays_s: seconds as f32, walks_back: false },
            head,
        );
        Ok(true)
    }

    fn true_room(&mut self) -> &mut TrueRoom {
        self.true_room.as_deref_mut().expect("a script with such a step has depth")
    }

    /// One whole turn on the spot.
    pub(super) fn look_around(&mut self, seconds: f64) -> StepResult {
        let puppet = &self.puppet;
        if self.action.frames == 1 {
            self.action.first_yaw = puppet.yaw;
        }
        let yaw = self.action.first_yaw + TAU * (self.seconds() / seconds as f32).min(1.0);
        let floor = self.sight.baked_home.home.ground_height(puppet.head());
        self.goals.look_at = Some(at_height(puppet.feet + heading(yaw) * GAZE_M, floor));
        Ok(self.has_lasted(seconds))
    }
}
