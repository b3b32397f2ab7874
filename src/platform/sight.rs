//! What a player can see of the game. Simulated players use this to aim their hands.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    game::{
        item_kinds::{ItemId, ItemKind},
        items::Item,
        menu::Menu,
        pet::{Behaviour, Body, Hatchery, Hold, Pet},
    },
    input::Side,
    world::playground::Playground,
};

#[derive(SystemParam)]
pub struct Sight<'w, 's> {
    pub playground: Res<'w, Playground>,
    items: Query<'w, 's, (&'static Item, &'static Transform)>,
    pub menu: Res<'w, Menu>,
    pub hatchery: Res<'w, Hatchery>,
    pets: Query<'w, 's, (&'static Pet, &'static Body, &'static Behaviour)>,
}

impl Sight<'_, '_> {
    pub fn items(&self) -> impl Iterator<Item = (&Item, Vec3)> {
        self.items.iter().map(|(item, pose)| (item, pose.translation))
    }

    pub fn item(&self, id: ItemId) -> Option<(&Item, Vec3)> {
        self.items().find(|(item, _)| item.id == id)
    }

    /// Of several of a kind, the first.
    pub fn first_of(&self, kind: ItemKind) -> Option<(&Item, Vec3)> {
        self.items().filter(|(item, _)| item.id.kind == kind).min_by_key(|(item, _)| item.id.index)
    }

    pub fn held_in(&self, side: Side) -> Option<(ItemId, Vec3)> {
        self.items()
            .find(|(item, _)| item.hand() == Some(side))
            .map(|(item, position)| (item.id, position))
    }

    pub fn pets(&self) -> impl Iterator<Item = (&Pet, &Body, &Behaviour)> {
        self.pets.iter()
    }

    pub fn pet(&self, index: usize) -> Option<(&Body, &Behaviour)> {
        self.pets()
            .find(|(pet, ..)| pet.index == index)
            .map(|(_, body, behaviour)| (body, behaviour))
    }

    pub fn first_pet(&self) -> Option<(&Body, &Behaviour)> {
        self.pet(0)
    }

    /// Whether a dragon is on its way to slap a raised palm.
    pub fn awaits_palm(&self) -> bool {
        self.pets().any(|(.., behaviour)| matches!(behaviour, Behaviour::Performing(performing) if performing.needs_palm()))
    }

    /// The dragon in this hand.
    pub fn carried_in(&self, side: Side) -> Option<(&Pet, Hold, &Body)> {
        self.pets()
            .find_map(|(pet, body, _)| Some((pet, pet.hold.filter(|hold| hold.uses(side))?, body)))
    }
}

/// What a hand can take.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Target {
    Item(ItemId),
    /// With this index.
    Pet(usize),
}
