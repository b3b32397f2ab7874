//! When the chest moves.

use bevy::prelude::*;
use strum::VariantArray;

use super::space::{NestPlace, Surroundings};
use crate::{
    game::{
        events::GameEvent,
        household::Household,
        item_kinds::{ItemKind, Site},
        items::{Chest, Holder, Item},
    },
    input::PlayerCommand,
};

/// The chest comes to the player's room, and to the player when they recall the toys. It makes way
/// for the nest and for a new doorway.
pub fn place(
    (mut chest, mut nest): (ResMut<Chest>, ResMut<NestPlace>),
    (around, household): (Surroundings, Res<Household>),
    mut commands: MessageReader<PlayerCommand>,
    mut items: Query<(&Item, &mut Transform)>,
    mut events: MessageWriter<GameEvent>,
) {
    let is_called =
        commands.read().filter(|command| **command == PlayerCommand::RecallToys).count() > 0;
    let mut stored = ItemKind::VARIANTS.iter().filter(|kind| kind.spec().site == Site::Chest);
    let is_needed = || stored.any(|&kind| household.life.has_item(kind));
    let (baked_home, has_nest_moved) = (&around.baked_home, std::mem::take(&mut nest.is_new));
    let mut space = around.space(default(), nest.ground, Vec::new());
    let moves = chest.pose().zip(chest.top()).map_or_else(is_needed, |(pose, top)| {
        let is_in_the_way = || space.is_reserved(pose.translation, Chest::RADIUS_M);
        is_called
            || baked_home.home.room_index(top) != space.spots.room
            || (baked_home.is_changed() && !chest.fits(&baked_home.solid))
            || ((baked_home.is_changed() || has_nest_moved) && is_in_the_way())
    });
    if !moves {
        return;
    }
    let loose = items.iter().filter(|(item, _)| item.holder == Holder::Nobody);
    space.items = loose.map(|(_, pose)| pose.translation).collect();
    *chest = space.for_chest(is_called);
    for (item, mut pose) in items.iter_mut().sort_by_key::<&Item, _>(|item| item.id.index) {
        if let Some(slot) = chest.slot(item.id.kind).filter(|_| item.holder == Holder::Chest) {
            *pose = slot;
            events.write(GameEvent::Stowed(item.id));
        }
    }
}
