//! Items in the player's hands: taking, passing, carrying and throwing.

use bevy_rapier3d::prelude::*;

use super::{
    arbiter::{HandAction, HandArbiter, HandUse},
    item_in_reach, item_pointed_at,
};
use crate::{
    game::{
        events::GameEvent,
        item_kinds::Edible,
        items::{Holder, Item, Mouth},
        prelude::*,
    },
    input::{OFFER_UPTURN, Posture, Release},
};

/// The exponential rate at which a grabbed item slides into the grip.
const SEATING_PER_S: f32 = 18.0;
/// The top speed at which a far item comes to the hand.
const SUMMONED_M_S: f32 = 7.0;
/// An item falls off an open palm that faces up less than this, where 1 is straight up.
const SPILL_UPTURN: f32 = 0.1;
/// Food that would leave an upturned palm more slowly than this stays on it.
const SERVED_M_S: f32 = 0.6;
/// The limit on a throw's speed. No arm reaches it, so it only catches tracking faults.
const FASTEST_THROW_M_S: f32 = 30.0;
/// The limit on a throw's spin. No wrist reaches it, so it only catches tracking faults.
const FASTEST_SPIN_RAD_S: f32 = 60.0;
/// The spin that an item gets from rolling off the fingers, for each metre a second of the throw.
const ROLL_OFF_RAD_M: f32 = 2.5;
/// An item is set down on a surface that is within this of its underside.
const SET_DOWN_M: f32 = 0.12;
/// How long after its release a toy that is not fetched goes back to the chest.
const PUT_AWAY_S: f32 = 2.0;

/// Where the head was in the step before.
#[derive(Resource, Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct LastHead(Vec3);

/// A closing hand takes an item, even from the other hand or the dragon.
pub fn grab(
    mut arbiter: ResMut<HandArbiter>,
    (hands, posture, tuning): (Res<Hands>, Res<Posture>, Res<Tuning>),
    mut items: Query<(&mut Item, &Transform)>,
    mouths: Query<&Mouth>,
    mut events: MessageWriter<GameEvent>,
) {
    for side in Side::BOTH {
        let hand = &hands[side];
        let Some(joints) = hand.joints.filter(|_| arbiter.allows(side, HandAction::TakeItem))
        else {
            continue;
        };
        let wanted = item_in_reach(items.iter(), &joints, &tuning.hands).or_else(|| {
            item_pointed_at(items.iter(), mouths, (side, &joints), &posture, &tuning.hands)
                .filter(|_| hand.grip.pinching)
        });
        if let Some((mut item, pose)) = items.iter_mut().find(|(item, _)| Some(item.id) == wanted) {
            item.put_in_hand(side, &joints, *pose, false);
            arbiter.claim(side, HandUse::HoldingItem);
            events.write(GameEvent::Grabbed { item: item.id, hand: side });
        }
    }
}

pub fn carry_or_release(
    hands: Res<Hands>,
    tracking: Res<Tracking>,
    tuning: Res<Tuning>,
    baked_home: Res<BakedHome>,
    mut items: Query<(&mut Item, &mut Transform, &mut Velocity, Has<Edible>)>,
    mut events: MessageWriter<GameEvent>,
    mut last_head: ResMut<LastHead>,
) {
    let stride =
        tracking.head.translation - std::mem::replace(&mut last_head.0, tracking.head.translation);
    for (mut item, mut pose, mut velocity, is_edible) in
        items.iter_mut().sort_by_key::<&Item, _>(|item| item.id.index)
    {
        let Holder::Hand { side, mut grasp, cradled } = item.holder else {
            continue;
        };
        let (hand, radius) = (&hands[side], item.radius());
        let ahead = at_height(heading(tracking.yaw()), 0.0);
        let throw =
            |is_supported| hand.throw(Release { offset: grasp.translation, ahead, is_supported });
        // Food stays on a palm that opens under it, to be eaten from there.
        let is_served = is_edible
            && !hand.grip.is_closed()
            && hand.joints.is_some_and(|joints| joints.upturn() > OFFER_UPTURN)
            && (hand.is_still() || throw(true).linear.length() < SERVED_M_S);
        let cradled = (cradled || is_served)
            && !hand.grip.is_closed()
            && hand.joints.is_none_or(|joints| joints.upturn() > SPILL_UPTURN);
        if (cradled || hand.grip.is_closed()) && hand.lost_for < tuning.hands.lost_hold_s {
            if let Some(joints) = &hand.joints {
                let held = item.spec().held.or(cradled.then_some(Transform::IDENTITY));
                let seat = hand.grip.seat(joints, radius) + held.unwrap_or_default().translation;
                let slide = (seat - grasp.translation) * (1.0 - (-SEATING_PER_S * STEP).exp());
                grasp.translation += slide.clamp_length_max(SUMMONED_M_S * STEP);
                if let Some(held) = held {
                    // Food lies across an open palm, however it was picked up.
                    grasp.rotation.smooth_nudge(&held.rotation, SEATING_PER_S, STEP);
                }
                // A hand that the tracker had lost may be found far from its item.
                let in_hand = joints.palm() * grasp;
                let leash = FASTEST_THROW_M_S * STEP;
                pose.translation = pose.translation.move_towards(in_hand.translation, leash);
                pose.rotation = in_hand.rotation.normalize();
                item.holder = Holder::Hand { side, grasp, cradled };
            } else {
                // An unseen hand most likely goes along with the player.
                pose.translation += stride;
            }
        } else {
            pose.translation =
                baked_home.solid.free_position(tracking.head.translation, pose.translation, radius);
            let throw =
                throw(baked_home.solid.below(pose.translation, radius + SET_DOWN_M).is_some());
            *velocity = Velocity {
                linear: throw.linear.clamp_length_max(FASTEST_THROW_M_S),
                angular: throw.angular.clamp_length_max(FASTEST_SPIN_RAD_S),
            };
            (item.holder, item.launch) = (Holder::Nobody, velocity.linear);
            item.spin = (velocity.angular.y
                + side.mirror(Vec3::X).x * ROLL_OFF_RAD_M * throw.linear.xz().length())
            .clamp(-FASTEST_SPIN_RAD_S / 2.0, FASTEST_SPIN_RAD_S / 2.0);
            // No dragon would bring these back, and they may land out of reach.
            if item.spec().game.is_some() && item.spec().fetchable.is_none() {
                item.back_in = Some(PUT_AWAY_S);
            }
            events.write(GameEvent::Released { item: item.id, hand: side });
        }
    }
}
