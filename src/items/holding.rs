//! Items in the player's hands: taking, passing, carrying and throwing.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;

use super::{Holder, Item, ItemKind};
use crate::{
    events::{EventName, GameEvent},
    game::STEP,
    geometry::least_by,
    player::{HandJoints, Hands, Side, Tracking},
    playground::Playground,
    tuning::Tuning,
};

/// How quickly a grabbed item slides into the grip.
const SEATING_PER_S: f32 = 18.0;
/// Faster than any arm throws, so only a tracking fault reaches it.
const FASTEST_THROW_M_S: f32 = 30.0;

/// The distance from an item's surface to the fingertips or the hollow of the palm.
pub fn gap_to_hand(joints: &HandJoints, kind: ItemKind, centre: Vec3) -> f32 {
    let hollow = joints.palm().transform_point(vec3(0.0, -0.03, -0.02));
    joints.pinch_point().distance(centre).min(hollow.distance(centre)) - kind.radius()
}

/// A closing hand takes the nearest item in reach, even from the other hand or the dragon.
pub fn grab(
    mut hands: ResMut<Hands>,
    tuning: Res<Tuning>,
    mut items: Query<(&mut Item, &Transform)>,
    mut events: MessageWriter<GameEvent>,
) {
    for side in Side::BOTH {
        let hand = &mut hands[side];
        let is_empty = items.iter().all(|(item, _)| item.hand() != Some(side));
        let Some(joints) = hand.joints.filter(|_| hand.grip.is_grabbing() && is_empty) else {
            continue;
        };
        let gap = |(item, pose): &(Mut<Item>, &Transform)| {
            gap_to_hand(&joints, item.kind, pose.translation)
        };
        let in_reach = items
            .iter_mut()
            .filter(|found| found.0.can_be_grabbed() && gap(found) < tuning.hands.grab_reach_m);
        if let Some((mut item, pose)) = least_by(in_reach, gap) {
            let grasp = GlobalTransform::from(*pose)
                .reparented_to(&joints.palm().into())
                .with_scale(Vec3::ONE);
            item.holder = Holder::Hand { side, grasp };
            item.back_in = None;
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
) {
    for (mut item, mut pose, mut velocity) in &mut items {
        let Holder::Hand { side, mut grasp } = item.holder else {
            continue;
        };
        let (hand, radius) = (&hands[side], item.kind.radius());
        if hand.grip.is_closed() && hand.lost_for < tuning.hands.lost_hold_s {
            if let Some(joints) = &hand.joints {
                grasp.translation.smooth_nudge(
                    &hand.grip.seat(joints, radius),
                    SEATING_PER_S,
                    STEP,
                );
                *pose = joints.palm() * grasp;
                pose.rotation = pose.rotation.normalize();
                item.holder = Holder::Hand { side, grasp };
            }
        } else {
            pose.translation =
                playground.solid.free_position(tracking.head.translation, pose.translation, radius);
            *velocity = Velocity::linear(hand.velocity().clamp_length_max(FASTEST_THROW_M_S));
            item.holder = Holder::Nobody;
            events.write(GameEvent::about(EventName::Released, item.kind).by_hand(side));
        }
    }
}
