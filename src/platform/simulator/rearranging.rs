//! Keys that make the true room differ from its scan. Pressing one turns simulated depth on.

use std::ops::Range;

use super::prelude::*;
use crate::{
    input::Tracking,
    platform::simulated_depth::{Movable, RealObject, TrueRoom},
    world::home::CurrentHome,
};

/// The farthest that the cursor moves furniture.
const FARTHEST_M: f32 = 8.0;
/// A surface this near the floor's height is the floor.
const ON_FLOOR_M: f32 = 0.08;
/// The distances in front of the player at which a visitor may pass.
const PASSING_M: Range<f32> = 1.35..2.0;
/// A visitor's walk begins and ends this far to either side.
const WALK_M: f32 = 1.8;
/// The visitor's speed, which is slow enough to watch.
const VISITOR_M_S: f32 = 0.7;

pub fn rearrange(
    mut commands: Commands,
    (controls, head, cursor): (Controls, Res<Head>, Res<Cursor>),
    (home, player, room): (Res<CurrentHome>, Res<Tracking>, Option<Res<TrueRoom>>),
    (sight, mut toast): (Sight, ResMut<Toast>),
    mut carried: Local<Option<Movable>>,
) {
    let sends_visitor = controls.just_pressed(Control::SendVisitor);
    if !sends_visitor && !controls.just_pressed(Control::MoveFurniture) {
        return;
    }
    let mut room = room.map_or_else(|| TrueRoom::new(&home), |room| room.clone());
    if sends_visitor {
        let ahead = heading(player.yaw());
        let dragon =
            sight.first_pet().map_or(0.0, |(body, _)| (body.xz() - player.feet()).dot(ahead));
        let passing = dragon.clamp(PASSING_M.start, PASSING_M.end);
        let way =
            [-WALK_M, WALK_M].map(|aside| player.feet() + ahead * passing + ahead.perp() * aside);
        room.send_visitor(way, VISITOR_M_S, 0.0, player.head.translation);
        toast.show("Someone walks by.");
    } else {
        toast.show(take_or_put(&mut room, head.ray(&cursor), &mut carried));
    }
    commands.insert_resource(room);
}

/// Returns what to tell the player.
fn take_or_put(room: &mut TrueRoom, ray: Ray3d, carried: &mut Option<Movable>) -> String {
    let Some(point) = room.furnished().cast(ray.origin, ray.get_point(FARTHEST_M)) else {
        return "Point at the floor, or at a piece of furniture.".into();
    };
    if point.y < room.home().ground_height(point.with_y(ray.origin.y)) + ON_FLOOR_M {
        // Scanned furniture keeps its heading, and a chair turns to the player.
        let piece = carried.take().unwrap_or_else(|| Movable::Brought(RealObject::chair()));
        let yaw = if let Movable::Brought(_) = piece { yaw_of(ray.direction.xz()) } else { 0.0 };
        return match room.put(piece, point.xz(), yaw, ray.origin) {
            Ok(()) => "The scan does not know this. Look at it, and depth will notice.".into(),
            Err(cause) => format!("Not now: {cause}."),
        };
    } else if carried.is_some() {
        return "Point at the floor to put down what you carry.".into();
    }
    *carried = room.take(point.xz(), ray.origin);
    match carried {
        Some(_) => {
            "You carry it off. Point at the floor, and press the same key to put it down.".into()
        }
        None => "That does not move. Point at the floor, or at a piece of furniture.".into(),
    }
}
