//! When the cursor is still, the hand goes down to the side, where it hides nothing and touches
//! nothing.

use bevy::prelude::*;

use super::Order;
use crate::{
    base::step::STEP,
    game::{item_kinds::ItemId, trinkets::TrinketPlace},
    input::Side,
    platform::{
        sight::Sight,
        simulator::{aim::Aim, cursor::Cursor},
    },
};

/// The way from the eyes to where a right hand rests, with -Z ahead.
pub const RESTING: Vec3 = vec3(0.54, -0.23, -0.81);
/// The game must have seen a hand open for this long before it closes on something.
const WAKING_S: f32 = 0.06;
/// A hand lets go once it is slower than this, and so has come to the cursor...
const ARRIVED_M_S: f32 = 0.15;
/// ...or else after this long.
const ARRIVING_S: f32 = 0.35;
/// After a throw the hand keeps aside for this long. The toy is going where the cursor is.
const AFTER_THROW_S: f32 = 1.2;

#[derive(Default)]
pub struct Rest {
    /// Zero while the hand rests.
    awake_for: f32,
    /// The item that the player has moved the cursor to. The hand stays by it, ready to take it.
    pointed_at: Option<ItemId>,
    /// Seconds for which the next order has waited.
    delayed_for: f32,
    /// Seconds for which it still keeps out of the way of what it has thrown.
    keeps_aside_for: f32,
}

impl Rest {
    /// Call once a step.
    pub fn update(
        &mut self,
        cursor: &Cursor,
        aim: Aim,
        is_busy: bool,
        is_aiming: bool,
        side: Side,
        sight: &Sight,
    ) {
        self.keeps_aside_for -= STEP;
        let is_aiming = is_aiming || (self.keeps_aside_for > 0.0 && !is_busy);
        let is_free =
            |&item: &ItemId| sight.item(item).is_some_and(|(item, _)| item.holder.is_free());
        let held = sight.held_in(side).map(|(item, _)| item.kind.spec());
        let aimed_at = if let Aim::Item(item) = aim { Some(item) } else { None };
        self.pointed_at = aimed_at.filter(is_free).filter(|&item| {
            held.is_none() && !is_aiming && (!cursor.is_resting() || self.pointed_at == Some(item))
        });
        // A dragon, a hat, the nest and the rope stay under the cursor, as their place matters.
        let is_placing = sight.carried_in(side).is_some()
            || sight.held_trinkets[side].is_some()
            || sight.nest_in(side).is_some()
            || sight.has_rope_in(side);
        // The hand would cover the tray, or a hider.
        let is_led = !cursor.is_resting()
            && !sight.is_seeking()
            && !matches!(aim, Aim::Tray(_) | Aim::Prompt);
        let is_awake = is_led
            || is_busy
            || is_placing
            || self.pointed_at.is_some()
            || (matches!(aim, Aim::Trinket(TrinketPlace::Hoard(_)) | Aim::Egg { .. })
                && !cursor.is_parked())
            || matches!(aim, Aim::Menu(_));
        // A throw leaves from the side, so that its arc and its landing show.
        self.awake_for = if is_awake && !is_aiming { self.awake_for + STEP } else { 0.0 };
    }

    pub fn after_throw(&mut self) {
        self.keeps_aside_for = AFTER_THROW_S;
    }

    pub fn is_resting(&self) -> bool {
        self.awake_for == 0.0
    }

    /// The line that a resting hand is on, in place of the cursor's.
    pub fn line(&self, head: Transform, side: Side) -> Option<Ray3d> {
        let way = Dir3::new(head.rotation * side.mirror(RESTING)).ok()?;
        self.is_resting().then_some(Ray3d::new(head.translation, way))
    }

    /// Call once a step with the next order. Returns whether that must wait for the hand.
    pub fn delays(&mut self, order: Order, velocity: Vec3) -> bool {
        let waits = match order {
            Order::Take(_) => self.awake_for < WAKING_S,
            Order::Drop => {
                self.awake_for < WAKING_S
                    || (velocity.length() > ARRIVED_M_S && self.delayed_for < ARRIVING_S)
            }
            Order::Place(_)
            | Order::Dress(_)
            | Order::Throw(_)
            | Order::Act(_)
            | Order::SwapHands => false,
        };
        self.delayed_for = if waits { self.delayed_for + STEP } else { 0.0 };
        waits
    }
}
