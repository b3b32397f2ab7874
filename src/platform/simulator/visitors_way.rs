//! Finds a way for a visitor: from a door or from out of view, to a place where the player sees them whole.

use super::prelude::*;
use crate::{
    base::geometry::{closest_on_segment, ring},
    platform::simulated_depth::Visit,
    world::room::Label,
};

/// The distances from the player at which they may stop, the best first.
const STOPPING_M: [f32; 3] = [1.9, 1.6, 2.3];
/// With no door to come from, they begin this far from the player.
const STARTING_M: f32 = 1.6;
/// In how many directions from the player each is tried.
const BEARINGS: u8 = 24;
/// Their radius, and how near they pass the player.
const VISITOR_M: f32 = 0.22;
const PASSING_M: f32 = 0.7;
/// Depth needs a walk of this length to notice them.
const SHORTEST_M: f32 = 1.5;
/// The room that a dragon needs to hover round them.
const MEETING_M: f32 = 0.5;
/// Their speed, which is slow enough to watch, and how long they stay.
const WALKING_M_S: f32 = 0.7;
const STAYING_S: f32 = 8.5;

pub fn find(eyes: Vec3, yaw: f32, BakedHome { solid, home, .. }: &BakedHome) -> Option<Visit> {
    let (feet, floor, room) = (eyes.xz(), home.ground_height(eyes), home.room_at(eyes));
    let is_clear = |point: Vec2, radius: f32, from: f32| {
        let (low, head) = (at_height(point, floor + from), at_height(point, floor + 1.5));
        home.contains(head) && solid.sweeps_clear(low, head, radius)
    };
    let doors = room.planes.iter().filter(|plane| plane.label == Label::DoorFrame);
    let doors = doors
        .map(|door| door.middle().xz().move_towards(room.floor.bounds().center(), 2.0 * VISITOR_M));
    let starts: Vec<Vec2> = doors.chain(ring(STARTING_M, BEARINGS).map(|way| feet + way)).collect();
    let mut stops: Vec<Vec2> = STOPPING_M.into_iter().flat_map(|far| ring(far, BEARINGS)).collect();
    stops.retain(|&way| {
        is_clear(feet + way, MEETING_M, 1.1) && is_clear(feet + way, VISITOR_M, 0.35)
    });
    stops.sort_by(|a, b| {
        heading(yaw).angle_to(*a).abs().total_cmp(&heading(yaw).angle_to(*b).abs())
    });
    let mut ways =
        starts.into_iter().flat_map(|from| stops.iter().map(move |&way| (from, feet + way)));
    let (from, to) = ways.find(|&(from, to)| {
        from.distance(to) > SHORTEST_M
            && closest_on_segment(from, to, feet).distance(feet) > PASSING_M
            && (0..20_u8)
                .all(|pace| is_clear(from.lerp(to, f32::from(pace) / 20.0), VISITOR_M, 0.35))
    })?;
    Some(Visit { from, to, speed: WALKING_M_S, stays_s: STAYING_S, walks_back: true })
}
