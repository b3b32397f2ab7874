//! What a pet or the menu may do to an item.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;

use super::{Holder, Item, ItemKind};
use crate::{
    base::tuning::Tuning,
    game::events::{EventName, GameEvent},
    input::{Side, Tracking},
    world::playground::Playground,
};

#[derive(Message, Debug, Clone, Copy)]
pub enum ItemRequest {
    Take {
        kind: ItemKind,
        pet: Entity,
    },
    Drop(ItemKind),
    /// Lays it in an open palm.
    Give(ItemKind, Side),
    /// Eats this share of the food. When none is left, new food appears.
    Bite(f32),
    /// Has the item come back near the player.
    GiveUp(ItemKind),
    /// The same, even from a mouth.
    Recall(ItemKind),
}

/// Where a pet carries things.
#[derive(Component, Debug, Clone, Copy, Default)]
pub struct Mouth {
    pub point: Vec3,
    /// A point inside the pet. What it drops lands on this side of any surface.
    pub chest: Vec3,
}

pub fn carry_in_mouths(mouths: Query<&Mouth>, mut items: Query<(&Item, &mut Transform)>) {
    for (item, mut pose) in &mut items {
        if let Holder::Pet(pet) = item.holder
            && let Ok(mouth) = mouths.get(pet)
        {
            pose.translation = mouth.point;
        }
    }
}

pub fn answer(
    mut requests: MessageReader<ItemRequest>,
    tuning: Res<Tuning>,
    playground: Res<Playground>,
    tracking: Res<Tracking>,
    mouths: Query<&Mouth>,
    mut items: Query<(&mut Item, &mut Transform, &mut Velocity)>,
    mut events: MessageWriter<GameEvent>,
) {
    for &request in requests.read() {
        for (mut item, mut pose, mut velocity) in &mut items {
            match (request, item.holder) {
                (ItemRequest::Take { kind, pet }, Holder::Nobody) if kind == item.kind => {
                    (item.holder, item.back_in) = (Holder::Pet(pet), None);
                }
                (ItemRequest::Drop(kind), Holder::Pet(pet)) if kind == item.kind => {
                    let chest = mouths.get(pet).map_or(pose.translation, |mouth| mouth.chest);
                    pose.translation =
                        playground.solid.free_position(chest, pose.translation, kind.radius());
                    *velocity = Velocity::zero();
                    item.holder = Holder::Nobody;
                }
                (ItemRequest::Give(kind, side), Holder::Pet(_)) if kind == item.kind => {
                    if let Some(joints) = &tracking.hands[side] {
                        item.put_in_hand(side, joints, *pose, true);
                        events.write(GameEvent::about(EventName::Grabbed, kind).by_hand(side));
                    }
                }
                (ItemRequest::Bite(share), Holder::Pet(_) | Holder::Hand { .. })
                    if item.kind == ItemKind::Food =>
                {
                    item.eaten = (item.eaten + share).min(1.0);
                }
                (ItemRequest::GiveUp(kind), Holder::Nobody) if kind == item.kind => {
                    item.back_in = Some(tuning.items.respawn_s);
                }
                (ItemRequest::Recall(kind), Holder::Nobody | Holder::Pet(_))
                    if kind == item.kind =>
                {
                    item.back_in = Some(0.0)
                }
                _ => {}
            }
        }
    }
}
