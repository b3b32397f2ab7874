//! The velocity of a throw, from a charge that is held or from a flick of the mouse.

use std::ops::Range;

use super::prelude::*;

/// Letting go with the cursor faster than this, in window heights a second, throws.
pub const FLICK_SPEED: f32 = 0.45;
/// How long a throw takes to charge to full power.
const FULL_CHARGE_S: f32 = 1.0;
/// The steepest that a charged throw goes. Any steeper would meet the ceiling.
const STEEPEST_LOB_RAD: f32 = 0.6;
/// The angle at which a disc is thrown.
const GLIDE_RAD: f32 = 0.2;
/// The speeds of the weakest and the strongest throw.
const THROW_M_S: Range<f32> = 2.0..6.0;
/// A disc is thrown slower, or it would cross the room before the dragon could get under it.
const GLIDE_M_S: Range<f32> = 1.9..3.4;

pub fn charge(
    (controls, cursor, head, time): (Controls, Res<Cursor>, Res<Head>, Res<Time>),
    sight: Sight,
    mut hand: ResMut<MouseHand>,
) {
    hand.charge = (hand.charge.map(|charge| (charge + time.delta_secs() / FULL_CHARGE_S).min(1.0)))
        .or(controls.just_pressed(Control::Throw).then_some(0.0))
        .filter(|_| cursor.present && hand.is_full());
    if let Some(charge) = hand.charge.take_if(|_| !controls.pressed(Control::Throw)) {
        let velocity = charged_velocity(head.ray(&cursor), charge, holds_glider(&hand, &sight));
        hand.order(Order::Throw(velocity));
    }
}

/// Whether what the hand holds is thrown flat.
pub fn holds_glider(hand: &MouseHand, sight: &Sight) -> bool {
    sight.held_in(hand.side()).is_some_and(|(item, _)| item.kind.spec().glides.is_some())
}

/// A lob in the cursor's direction. A higher cursor gives a higher lob.
pub fn charged_velocity(ray: Ray3d, charge: f32, glides: bool) -> Vec3 {
    let lob = (ray.direction.y.asin() + 0.85).clamp(0.1, STEEPEST_LOB_RAD);
    launch(yaw_of(ray.direction.xz()), lob, charge, glides)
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
