//! What is taken already. Everything that the game places asks here, and so keeps clear of the rest.

use bevy::ecs::system::SystemParam;

use crate::{
    game::{items::Chest, prelude::*},
    world::baked_home::Spots,
};

/// The radius that a toy or a food keeps to itself.
pub const ITEM_M: f32 = 0.15;
/// The same for the nest.
pub const NEST_M: f32 = 0.2;

/// The ground at the nest's place. It is kept free even while the nest is elsewhere.
#[derive(Resource, Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct NestPlace {
    pub(super) ground: Option<Vec3>,
    /// The chest has yet to make way for it.
    pub(super) is_new: bool,
    /// The player has the nest in hand, or it has not come to rest since.
    pub(super) is_being_chosen: bool,
    /// The player put it there on a plain floor, so it can be saved only once a scan arrives.
    pub(super) is_chosen_unscanned: bool,
}

/// All that a system needs to make a [`Space`], but for what it may be moving itself.
#[derive(SystemParam)]
pub struct Surroundings<'w> {
    pub baked_home: Res<'w, BakedHome>,
    pub player: Res<'w, Tracking>,
    pub tuning: Res<'w, Tuning>,
}

pub struct Space<'a> {
    pub baked_home: &'a BakedHome,
    pub player: &'a Tracking,
    pub tuning: &'a Tuning,
    /// Those of the player's room, where things are placed.
    pub spots: &'a Spots,
    pub chest: Chest,
    pub nest: Option<Vec3>,
    /// Where the other items are.
    pub items: Vec<Vec3>,
}

impl Surroundings<'_> {
    pub fn space(&self, chest: Chest, nest: Option<Vec3>, items: Vec<Vec3>) -> Space<'_> {
        let Self { baked_home, player, tuning } = self;
        let spots = baked_home.spots_near(player.head.translation);
        Space { baked_home, player, tuning, spots, chest, nest, items }
    }
}

impl Space<'_> {
    /// Whether a thing of this radius would be on the chest or the nest, or in a doorway.
    pub fn is_reserved(&self, point: Vec3, radius: f32) -> bool {
        let chest = self.chest.pose().map(|pose| (pose.translation, Chest::RADIUS_M));
        let mut fixtures = chest.into_iter().chain(self.nest.map(|nest| (nest, NEST_M)));
        fixtures.any(|(centre, own)| centre.distance(point) < own + radius)
            || self.spots.is_in_a_doorway(point, radius)
    }

    /// Whether it would be on an item, which could be moved if there is no other room.
    pub fn is_crowded(&self, point: Vec3, radius: f32) -> bool {
        self.items.iter().any(|item| item.distance(point) < ITEM_M + radius)
    }

    pub fn is_free(&self, point: Vec3, radius: f32) -> bool {
        !self.is_reserved(point, radius) && !self.is_crowded(point, radius)
    }
}
