//! The velocity of a throw, which is aimed at the cursor or flicked with the mouse.

use std::ops::Range;

use super::prelude::*;
use crate::game::{item_kinds::ItemKind, items::flight_path};

/// Letting go with the cursor faster than this, in window heights a second, throws.
pub const FLICK_SPEED: f32 = 0.45;
/// How long the hand takes to wind up.
const WINDING_S: f32 = 0.25;
/// The nearest and the farthest that an aimed throw lands, from the player.
const RANGE_M: Range<f32> = 1.6..7.0;
/// A click on the floor within this distance drops the item.
const DROPPING_M: f32 = 1.1;
/// A disc goes at least this far, which gives the dragon time to leap for it.
const SHORTEST_GLIDE_M: f32 = 2.2;
/// The angle of an aimed throw. Much steeper would leave the view.
const LOB_RAD: f32 = 0.4;
/// The angle at which a disc is thrown.
const GLIDE_RAD: f32 = 0.2;
/// The speeds of the weakest and the strongest throw.
const THROW_M_S: Range<f32> = 2.0..6.0;
/// A disc is thrown slower, or it would cross the room before the dragon could get under it.
const GLIDE_M_S: Range<f32> = 1.9..3.4;
/// Enough for the longest glide.
const LONGEST_FLIGHT_STEPS: usize = 360;

/// Whether a click would throw what the hand holds. Near the player's feet, it drops that instead.
pub fn click_throws(ray: Ray3d, hand: &MouseHand, sight: &Sight) -> bool {
    let pointed_at = pointed_at(ray, sight);
    holds_missile(hand, sight)
        && !is_feeding(hand, sight)
        && pointed_at.xz().distance(ray.origin.xz()) > DROPPING_M
}

/// Whether a click on another item would swap to that. Farther off, one that lies in the way must not spoil a throw.
pub fn click_swaps(ray: Ray3d, hand: &MouseHand, sight: &Sight) -> bool {
    holds_missile(hand, sight) && !hand.offer && !click_throws(ray, hand, sight)
}

pub fn is_feeding(hand: &MouseHand, sight: &Sight) -> bool {
    hand.offer
        && sight.held_in(hand.side()).is_some_and(|(item, _)| item.kind.spec().edible.is_some())
}

/// Whether the hand holds food, or a toy that is only for fetching.
fn holds_missile(hand: &MouseHand, sight: &Sight) -> bool {
    let held = sight.held_in(hand.side()).map(|(item, _)| item.kind.spec());
    held.is_some_and(|spec| spec.game.is_none() && !spec.is_nest())
}

fn pointed_at(ray: Ray3d, sight: &Sight) -> Vec3 {
    let far = ray.get_point(RANGE_M.end);
    sight.baked_home.solid.cast(ray.origin, far).map_or(far, |hit| hit.point)
}

pub fn charge(
    (controls, cursor, head, time): (Controls, Res<Cursor>, Res<Head>, Res<Time>),
    sight: Sight,
    mut hand: ResMut<MouseHand>,
) {
    hand.points_a_throw =
        click_throws(head.ray(&cursor), &hand, &sight) && !controls.pressed(Control::Grab);
    hand.charge = (hand.charge.map(|charge| (charge + time.delta_secs() / WINDING_S).min(1.0)))
        .or(controls.just_pressed(Control::Throw).then_some(0.0))
        .filter(|_| cursor.present && hand.is_full());
    if hand.charge.take_if(|_| !controls.pressed(Control::Throw)).is_some() {
        let velocity = aimed_velocity(head.ray(&cursor), &hand, &sight);
        hand.order(Order::Throw(velocity));
    }
}

/// Whether what the hand holds is thrown flat.
pub fn holds_glider(hand: &MouseHand, sight: &Sight) -> bool {
    sight.held_in(hand.side()).is_some_and(|(item, _)| item.kind.spec().glides.is_some())
}

/// What the hand's item would pass through, if it were thrown like this and met nothing.
pub fn path_of(
    velocity: Vec3,
    hand: &MouseHand,
    sight: &Sight,
) -> impl Iterator<Item = Vec3> + use<> {
    let kind = sight.held_in(hand.side()).map_or(ItemKind::Ball, |(item, _)| item.kind);
    flight_path(kind.spec(), hand.release_point(velocity), velocity, 0.0).take(LONGEST_FLIGHT_STEPS)
}

/// A lob that comes down on what the cursor points at.
pub fn aimed_velocity(ray: Ray3d, hand: &MouseHand, sight: &Sight) -> Vec3 {
    let pointed_at = pointed_at(ray, sight);
    let glides = holds_glider(hand, sight);
    let reach = (pointed_at - ray.origin).xz().clamp_length_min(if glides {
        SHORTEST_GLIDE_M
    } else {
        RANGE_M.start
    });
    let (target, start) =
        (at_height(ray.origin.xz() + reach, pointed_at.y), hand.release_point(Vec3::ZERO));
    let way = (target - start).xz();
    let throw = |power| launch(yaw_of(way), LOB_RAD, power, glides);
    let gets_there = |power| {
        let mut path = path_of(throw(power), hand, sight);
        path.find(|point| (point - start).xz().length() > way.length())
            .is_some_and(|point| point.y > target.y)
    };
    let powers = (0..10).fold(0.0..1.0, |powers: Range<f32>, _| {
        let middle = powers.start.midpoint(powers.end);
        if gets_there(middle) { powers.start..middle } else { middle..powers.end }
    });
    throw(powers.end)
}

/// A flick up throws ahead, one sideways throws to that side, and one down bounces the item.
pub fn flick_velocity(ray: Ray3d, flick: Vec2, glides: bool) -> Vec3 {
    let direction = flick.normalize();
    let elevation = if direction.y < -0.5 { -0.5 } else { 0.25 + 0.2 * direction.y };
    let yaw = yaw_of(ray.direction.xz()) - 0.7 * direction.x;
    let power = 0.15 + (flick.length() - FLICK_SPEED) / 4.0;
    launch(yaw, elevation, power, glides && elevation > 0.0)
}

fn launch(yaw: f32, elevation: f32, power: f32, glides: bool) -> Vec3 {
    let (elevation, speeds) = if glides { (GLIDE_RAD, GLIDE_M_S) } else { (elevation, THROW_M_S) };
    at_height(heading(yaw) * elevation.cos(), elevation.sin())
        * speeds.start.lerp(speeds.end, power.min(1.0))
}
