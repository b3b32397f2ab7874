//! What a player can see of the game. Simulated players use this to aim their hands.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_rapier3d::prelude::Velocity;

use crate::{
    game::{
        household::{DragonId, Gift, OWN_DRAGON},
        item_kinds::{Game, ItemId, ItemKind},
        items::{Chest, Item},
        menu::Menu,
        pet::{Body, Hatchery, Hold, Pet, PetState, PetStatus, ShownProp},
        trinkets::{HeldTrinkets, TrinketPlace, TrinketPlaces},
    },
    input::Side,
    world::baked_home::BakedHome,
};

/// The nest's height, against a dragon's.
const NEST_SIZE: f32 = 0.4;

#[derive(SystemParam)]
pub struct Sight<'w, 's> {
    pub baked_home: Res<'w, BakedHome>,
    items: Query<'w, 's, (&'static Item, &'static Transform, &'static Velocity)>,
    pub chest: Res<'w, Chest>,
    pub menu: Res<'w, Menu>,
    pub trinkets: TrinketPlaces<'w, 's>,
    pub held_trinkets: Res<'w, HeldTrinkets>,
    pub hatchery: Res<'w, Hatchery>,
    pets: Query<'w, 's, (&'static Pet, &'static Body, &'static PetStatus)>,
}

impl Sight<'_, '_> {
    pub fn items(&self) -> impl Iterator<Item = (&Item, Vec3)> {
        self.items.iter().map(|(item, pose, _)| (item, pose.translation))
    }

    pub fn item(&self, id: ItemId) -> Option<(&Item, Vec3)> {
        self.items().find(|(item, _)| item.id == id)
    }

    pub fn velocity_of(&self, id: ItemId) -> Option<Vec3> {
        self.items.iter().find(|(item, ..)| item.id == id).map(|(.., velocity)| velocity.linear)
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

    /// The middle of what is there.
    pub fn trinket_at(&self, place: TrinketPlace) -> Option<Vec3> {
        self.trinkets.iter().find(|(own, _)| *own == place).map(|(_, middle)| middle)
    }

    pub fn pets(&self) -> impl Iterator<Item = (&Pet, &Body, &PetStatus)> {
        self.pets.iter()
    }

    pub fn pet(&self, id: DragonId) -> Option<(&Body, &PetStatus)> {
        self.pets().find(|(pet, ..)| pet.id == id).map(|(_, body, status)| (body, status))
    }

    /// Whether it has yet to leave the nest that it hatched in.
    pub fn is_in_its_nest(&self, id: DragonId) -> bool {
        self.pet(id).is_some_and(|(_, status)| status.is_in_nest)
    }

    pub fn gift_shown_by(&self, id: DragonId) -> Option<Gift> {
        if let ShownProp::Gift(gift) = self.pet(id)?.1.look.prop? { Some(gift) } else { None }
    }

    /// A new hat that a dragon is holding out, and that the player may put on it.
    pub fn hat_on_offer(&self) -> Option<(DragonId, Gift)> {
        let mut gifts =
            self.pets().filter_map(|(pet, ..)| Some((pet.id, self.gift_shown_by(pet.id)?)));
        gifts.find(|&(_, gift)| self.trinket_at(TrinketPlace::Lid(gift)).is_some())
    }

    pub fn first_pet(&self) -> Option<(&Body, &PetStatus)> {
        self.pet(OWN_DRAGON)
    }

    /// Whether a game has darkened the view.
    pub fn is_darkened(&self) -> bool {
        self.pets().any(|(.., status)| status.look.darkens_view)
    }

    /// Whether the player has a hidden dragon to find.
    pub fn is_seeking(&self) -> bool {
        self.pets().any(|(.., status)| status.is_hidden)
    }

    pub fn is_a_trick_on(&self) -> bool {
        self.pets().any(|(.., status)| status.state == PetState::Performing)
    }

    /// Whether a dragon is on its way to the hand that has signed.
    pub fn awaits_hand(&self) -> bool {
        self.pets().any(|(.., status)| status.awaits_hand)
    }

    /// Where the nest is, if this hand holds it.
    pub fn nest_in(&self, side: Side) -> Option<Vec3> {
        self.held_in(side).filter(|(item, _)| item.kind.spec().is_nest()).map(|(_, at)| at)
    }

    pub fn has_rope_in(&self, side: Side) -> bool {
        self.held_in(side).is_some_and(|(item, _)| item.kind.spec().tug_length().is_some())
    }

    pub fn has_toy_for(&self, game: Game, side: Side) -> bool {
        self.held_in(side).is_some_and(|(item, _)| item.kind.spec().game == Some(game))
    }

    /// The dragon or the nest, if this hand grips one.
    pub fn load_in(&self, side: Side) -> Option<Load> {
        let dragon = self.carried_in(side).filter(|(_, hold, _)| *hold == Hold::Grip(side));
        (dragon.map(|(_, _, body)| Load { base: body.position(), size: body.scaled(1.0) }))
            .or(self.nest_in(side).map(|base| Load { base, size: NEST_SIZE }))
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
    Pet(DragonId),
    Trinket(TrinketPlace),
}

/// Something that is carried to a place, and not thrown.
#[derive(Debug, Clone, Copy)]
pub struct Load {
    pub base: Vec3,
    /// Where a dragon of the usual size is 1.
    pub size: f32,
}
