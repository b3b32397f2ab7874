//! Items in the player's hands: taking, passing, carrying and throwing.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;

use super::{Holder, Item, ItemKind, Mouth, is_clear_of_pets, item_for_hand};
use crate::{
    base::{step::STEP, tuning::Tuning},
    game::events::{EventName, GameEvent},
    input::{Hands, OFFER_UPTURN, Side, Tracking},
    world::playground::Playground,
};

/// How quickly a grabbed item slides into the grip.
const SEATING_PER_S: f32 = 18.0;
/// A far item comes to the hand no faster than this.
const SUMMONED_M_S: f32 = 7.0;
/// An item that was laid in an open palm falls once that is turned further than this.
const SPILL_UPTURN: f32 = 0.1;
/// Faster than any arm throws, so only a tracking fault reaches it.
const FASTEST_THROW_M_S: f32 = 30.0;

/// A closing hand takes an item, even from the other hand or the dragon.
pub fn grab(
    mut hands: ResMut<Hands>,
    (tracking, tuning): (Res<Tracking>, Res<Tuning>),
    mut items: Query<(&mut Item, &Transform)>,
    mouths: Query<&Mouth>,
    mut events: MessageWriter<GameEvent>,
) {
    for side in Side::BOTH {
        let hand = &mut hands[side];
        let Some(joints) = hand.joints.filter(|_| hand.grip.is_grabbing()) else {
            continue;
        };
        let can_point = hand.grip.pinching && is_clear_of_pets(&joints, mouths);
        let wanted = item_for_hand(items.iter(), &tracking, side, can_point, &tuning.hands);
        if let Some((mut item, pose)) = items.iter_mut().find(|(item, _)| Some(item.kind) == wanted)
        {
            item.put_in_hand(side, &joints, *pose, false);
            hand.grip.spend();
            events.write(GameEvent::about(EventName::Grabbed, item.kind).by_hand(side));
        }
    }
}

pub fn carry_or_release(
    hands: Res<Hands>,
    tracking: Res<Tracking>,
    tuning: Res<Tuning>,
    playground: Res<Playground>,
    mut items: Query<(&mut Item, &mut Transform, &mut Velocity)>,
    mut events: MessageWriter<GameEvent>,
    mut last_head: Local<Vec3>,
) {
    let stride =
        tracking.head.translation - std::mem::replace(&mut *last_head, tracking.head.translation);
    for (mut item, mut pose, mut velocity) in &mut items {
        let Holder::Hand { side, mut grasp, cradled } = item.holder else {
            continue;
        };
        let (hand, radius) = (&hands[side], item.kind.radius());
        // Food stays on a palm that opens under it, to be eaten from there.
        let is_served = item.kind == ItemKind::Food
            && hand.throw() == Vec3::ZERO
            && hand.joints.is_some_and(|joints| joints.upturn() > OFFER_UPTURN);
        let cradled = (cradled || is_served)
            && !hand.grip.is_closed()
            && hand.joints.is_none_or(|joints| joints.upturn() > SPILL_UPTURN);
        if (cradled || hand.grip.is_closed()) && hand.lost_for < tuning.hands.lost_hold_s {
            if let Some(joints) = &hand.joints {
                let slide = (hand.grip.seat(joints, radius) - grasp.translation)
                    * (1.0 - (-SEATING_PER_S * STEP).exp());
                grasp.translation += slide.clamp_length_max(SUMMONED_M_S * STEP);
                *pose = joints.palm() * grasp;
                pose.rotation = pose.rotation.normalize();
                item.holder = Holder::Hand { side, grasp, cradled };
            } else {
                // An unseen hand most likely goes along with the player.
                pose.translation += stride;
            }
        } else {
            pose.translation =
                playground.solid.free_position(tracking.head.translation, pose.translation, radius);
            *velocity = Velocity::linear(hand.throw().clamp_length_max(FASTEST_THROW_M_S));
            item.holder = Holder::Nobody;
            events.write(GameEvent::about(EventName::Released, item.kind).by_hand(side));
        }
    }
}
