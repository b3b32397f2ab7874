//! What a pet or the menu may do to an item.

use bevy_rapier3d::prelude::*;

use super::{Holder, Item};
use crate::game::{
    events::GameEvent,
    household::DragonId,
    item_kinds::{Edible, ItemId},
    prelude::*,
};

#[derive(Message, Debug, Clone, Copy)]
pub struct ItemRequest {
    pub item: ItemId,
    pub action: ItemAction,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ItemAction {
    /// Into this pet's mouth.
    Take(DragonId),
    /// The same, out of the player's hand.
    Snatch(DragonId),
    /// The same, from wherever it lies or out of the chest.
    Bring(DragonId),
    Drop,
    /// Lays the item in an open palm.
    Give(Side),
    /// Pushes a loose item, at this velocity.
    Nudge(Vec3),
    /// Takes a new gift out of the chest, and lays it here or close by.
    Unpack(Vec3),
    /// Eats this share of the item. When none is left, a new one appears.
    Bite(f32),
    /// Respawns the item near the player, after a while.
    GiveUp,
    /// The same at once, and even from a mouth or the chest.
    Recall,
}

/// Where a pet carries things.
#[derive(Component, Debug, Clone, Copy, Default)]
pub struct Mouth {
    pub dragon: DragonId,
    pub point: Vec3,
    /// A point inside the pet. What the pet drops lands on this side of any surface.
    pub chest: Vec3,
    pub is_on_floor: bool,
}

pub fn carry_in_mouths(mouths: Query<&Mouth>, mut items: Query<(&Item, &mut Transform)>) {
    for (item, mut pose) in &mut items {
        if let Holder::Pet(pet) = item.holder
            && let Some(mouth) = mouths.iter().find(|mouth| mouth.dragon == pet)
        {
            pose.translation = mouth.point;
        }
    }
}

pub fn carry_out_requests(
    mut requests: MessageReader<ItemRequest>,
    tuning: Res<Tuning>,
    baked_home: Res<BakedHome>,
    hands: Res<Hands>,
    mouths: Query<&Mouth>,
    mut items: Query<(&mut Item, &mut Transform, &mut Velocity, Option<&mut Edible>)>,
    mut events: MessageWriter<GameEvent>,
) {
    let mouth_of = |pet| mouths.iter().find(|mouth| mouth.dragon == pet);
    for request in requests.read() {
        let Some((mut item, mut pose, mut velocity, edible)) =
            items.iter_mut().find(|(item, ..)| item.id == request.item)
        else {
            continue;
        };
        match (request.action, item.holder) {
            (ItemAction::Take(pet), Holder::Nobody)
            | (ItemAction::Bring(pet), Holder::Nobody | Holder::Chest)
            | (ItemAction::Snatch(pet), Holder::Hand { .. }) => {
                events.write_batch(
                    item.hand().map(|hand| GameEvent::Released { item: item.id, hand }),
                );
                (item.holder, item.back_in) = (Holder::Pet(pet), None);
                // The end of a rope that the pet has in its teeth is now the one that is held.
                let is_at_mouth =
                    item.spec().tug_length().is_some() || request.action == ItemAction::Bring(pet);
                if let Some(mouth) = mouth_of(pet).filter(|_| is_at_mouth) {
                    pose.translation = mouth.point;
                }
            }
            (ItemAction::Drop, Holder::Pet(pet)) => {
                let chest = mouth_of(pet).map_or(pose.translation, |mouth| mouth.chest);
                pose.translation =
                    baked_home.solid.free_position(chest, pose.translation, item.radius());
                (*velocity, item.holder) = (Velocity::zero(), Holder::Nobody);
            }
            (ItemAction::Give(hand), Holder::Pet(_)) => {
                if let Some(joints) = &hands[hand].joints {
                    item.put_in_hand(hand, joints, *pose, true);
                    events.write(GameEvent::Grabbed { item: item.id, hand });
                }
            }
            (ItemAction::Bite(share), Holder::Pet(_) | Holder::Hand { .. }) => {
                if let Some(mut edible) = edible {
                    edible.eaten = (edible.eaten + share).min(1.0);
                }
            }
            (ItemAction::Nudge(push), Holder::Nobody) => velocity.linear = push,
            (ItemAction::GiveUp, Holder::Nobody) => item.back_in = Some(tuning.items.respawn_s),
            (ItemAction::Recall, Holder::Nobody | Holder::Pet(_) | Holder::Chest) => {
                item.back_in = Some(0.0)
            }
            // Someone else has got to the item first, or it is a gift, which `placement` unpacks.
            _ => {}
        }
    }
}
