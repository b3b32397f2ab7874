//! Keys that make the true room differ from its scan. Pressing one turns simulated depth on.

use std::f32::consts::TAU;

use super::{head::Glance, prelude::*};
use crate::{
    base::geometry::least_by,
    input::Tracking,
    platform::simulated_depth::{Movable, RealObject, TrueRoom},
    world::home::CurrentHome,
};

/// The farthest that the cursor moves furniture.
const FARTHEST_M: f32 = 8.0;
/// A surface this near the floor's height is the floor.
const ON_FLOOR_M: f32 = 0.08;
/// The distances from the player at which a visitor may pass.
const PASSING_M: [f32; 4] = [1.2, 1.5, 1.8, 2.2];
/// In how many directions from the player a way is looked for.
const BEARINGS: u8 = 16;
/// Their radius.
const VISITOR_M: f32 = 0.22;
/// A visitor's walk begins and ends up to this far to either side.
const WALK_M: f32 = 1.8;
/// The visitor's speed, which is slow enough to watch.
const VISITOR_M_S: f32 = 0.55;

pub fn rearrange(
    mut commands: Commands,
    (controls, mut head, cursor): (Controls, ResMut<Head>, Res<Cursor>),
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
        let eyes = head.pose().translation - head.lean;
        let way = way_past(eyes, player.yaw(), &sight);
        room.send_visitor(way, VISITOR_M_S, 0.0, player.head.translation);
        // Depth sees only what the player faces.
        head.glance = Some(Glance::Point(at_height(way[0].lerp(way[1], 0.35), eyes.y)));
        toast.show("Someone walks by.");
    } else {
        toast.show(take_or_put(&mut room, head.ray(&cursor), &mut carried));
    }
    commands.insert_resource(room);
}

/// Past the player, clear of the furniture, and near the dragon if there is room.
fn way_past(eyes: Vec3, yaw: f32, sight: &Sight) -> [Vec2; 2] {
    let (feet, BakedHome { solid, home, .. }) = (eyes.xz(), &*sight.baked_home);
    let floor = home.ground_height(eyes);
    let is_clear = |point: Vec2| {
        let (knees, head) = (at_height(point, floor + 0.35), at_height(point, floor + 1.5));
        home.contains(head) && solid.sweeps_clear(knees, head, VISITOR_M)
    };
    let dragon = sight.first_pet().map_or(feet, |(body, _)| body.xz());
    let lanes = PASSING_M.into_iter().flat_map(|far| {
        (0..BEARINGS)
            .map(move |turn| (far, heading(yaw + TAU * f32::from(turn) / f32::from(BEARINGS))))
    });
    let ways = lanes.map(|(far, ahead)| {
        let (middle, across) = (feet + ahead * far, ahead.perp());
        [-1.0, 1.0].map(|side| {
            let paces = (0..=18).map(|pace| middle + across * side * WALK_M * pace as f32 / 18.0);
            paces.take_while(|&point| is_clear(point)).last().unwrap_or(middle)
        })
    });
    let cost =
        |&[from, to]: &[Vec2; 2]| 0.4 * from.midpoint(to).distance(dragon) - from.distance(to);
    least_by(ways, cost).unwrap_or([feet; 2])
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
