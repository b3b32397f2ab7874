//! Keys that make the true room differ from its scan. Pressing one turns simulated depth on.

use super::{camera_follow::CameraFollow, head::Glance, prelude::*, visitors_way};
use crate::{
    input::Tracking,
    platform::simulated_depth::{Movable, RealObject, TrueRoom},
    world::home::CurrentHome,
};

/// The farthest that the cursor moves furniture.
const FARTHEST_M: f32 = 8.0;
/// A surface this near the floor's height is the floor.
const ON_FLOOR_M: f32 = 0.08;

pub fn rearrange(
    mut commands: Commands,
    (controls, mut head, cursor): (Controls, ResMut<Head>, Res<Cursor>),
    (home, player, room): (Res<CurrentHome>, Res<Tracking>, Option<Res<TrueRoom>>),
    (sight, mut toast): (Sight, ResMut<Toast>),
    (following, household): (Res<CameraFollow>, Res<Household>),
    mut carried: Local<Option<Movable>>,
) {
    let sends_visitor = controls.just_pressed(Control::SendVisitor);
    if !sends_visitor && !controls.just_pressed(Control::MoveFurniture) {
        return;
    }
    let mut room = room.map_or_else(|| TrueRoom::new(&home), |room| room.clone());
    if sends_visitor {
        let eyes = head.pose().translation - head.lean;
        let Some(visit) = visitors_way::find(eyes, player.yaw(), &sight.baked_home) else {
            return toast.show("There is no room here for a visitor.");
        };
        room.send_visitor(visit, player.head.translation);
        // Depth sees only what the player faces, and a following camera turns to them by itself.
        if !following.is_on(&household) {
            head.glance = Some(Glance::Point(at_height(visit.to, eyes.y)));
        }
        toast.show("Someone is coming in.");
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
