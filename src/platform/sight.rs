//! What a player can see of the game. Sources that stand in for eyes aim with it.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    items::{Item, ItemKind},
    pet::{Behaviour, Body},
    player::Side,
    playground::Playground,
};

#[derive(SystemParam)]
pub struct Sight<'w, 's> {
    pub playground: Res<'w, Playground>,
    items: Query<'w, 's, (&'static Item, &'static Transform)>,
    pets: Query<'w, 's, (&'static Body, &'static Behaviour)>,
}

impl Sight<'_, '_> {
    pub fn items(&self) -> impl Iterator<Item = (&Item, Vec3)> {
        self.items.iter().map(|(item, pose)| (item, pose.translation))
    }

    pub fn item(&self, kind: ItemKind) -> Option<(&Item, Vec3)> {
        self.items().find(|(item, _)| item.kind == kind)
    }

    pub fn held_in(&self, side: Side) -> Option<(ItemKind, Vec3)> {
        self.items()
            .find(|(item, _)| item.hand() == Some(side))
            .map(|(item, position)| (item.kind, position))
    }

    pub fn first_pet(&self) -> Option<(&Body, &Behaviour)> {
        self.pets.iter().next()
    }
}
