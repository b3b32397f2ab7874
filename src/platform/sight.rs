//! What a player can see of the game. Simulated players use this to aim their hands.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_rapier3d::prelude::Velocity;

use crate::{
    game::{
        hats::{HatPlace, HatPlaces, HeldHats},
        item_kinds::{ItemId, ItemKind},
        items::Item,
        menu::Menu,
        pet::{Behaviour, Body, Expression, Hatchery, Hold, Intent, Pet},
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
    pub menu: Res<'w, Menu>,
    pub hats: HatPlaces<'w, 's>,
    pub held_hats: Res<'w, HeldHats>,
    pub hatchery: Res<'w, Hatchery>,
    pets: Query<'w, 's, (&'static Pet, &'static Body, &'static Behaviour)>,
    intents: Query<'w, 's, (&'static Pet, &'static Intent)>,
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

    /// The middle of the hat there.
    pub fn hat_at(&self, place: HatPlace) -> Option<Vec3> {
        self.hats.iter().find(|(own, _)| *own == place).map(|(_, middle)| middle)
    }

    pub fn pets(&self) -> impl Iterator<Item = (&Pet, &Body, &Behaviour)> {
        self.pets.iter()
    }

    pub fn pet(&self, index: usize) -> Option<(&Body, &Behaviour)> {
        self.pets()
            .find(|(pet, ..)| pet.index == index)
            .map(|(_, body, behaviour)| (body, behaviour))
    }

    /// Whether it has yet to leave the nest that it hatched in.
    pub fn is_in_its_nest(&self, index: usize) -> bool {
        self.intents.iter().any(|(pet, intent)| pet.index == index && intent.in_nest)
    }

    pub fn first_pet(&self) -> Option<(&Body, &Behaviour)> {
        self.pet(0)
    }

    /// The dragon to watch: one that has the toy or the player's hand, or a newcomer, or else their own. There is
    /// none while the player has yet to find a hidden one.
    pub fn star(&self) -> Option<(&Body, &Behaviour)> {
        let billing = |behaviour: &Behaviour| {
            use Behaviour::*;
            let status = behaviour.status();
            match (behaviour, status.activity) {
                (ReturnPickup(_) | Eating(_) | OnPatting(_) | Tugging(_), _)
                | (_, "arriving" | "growing_up") => 0,
                (_, "celebrating" | "bringing_a_gift") => 1,
                _ if status.is_hoping => 1,
                _ => 2,
            }
        };
        let star = self.pets().min_by_key(|(pet, _, behaviour)| (billing(behaviour), pet.index));
        let (_, body, behaviour) = star.filter(|_| !self.is_seeking())?;
        Some((body, behaviour))
    }

    /// Whether the player is counting, for hide and seek.
    pub fn is_counting(&self) -> bool {
        self.pets()
            .any(|(.., own)| matches!(own, Behaviour::Hiding(hiding) if hiding.count().is_some()))
    }

    /// Whether the player has a hidden dragon to find.
    pub fn is_seeking(&self) -> bool {
        self.pets().any(|(.., behaviour)| behaviour.is_secret())
    }

    pub fn is_fire_breathed(&self) -> bool {
        self.intents.iter().any(|(_, intent)| intent.expression == Expression::BreathingFire)
    }

    pub fn is_a_trick_on(&self) -> bool {
        self.pets().any(|(.., behaviour)| matches!(behaviour, Behaviour::Performing(_)))
    }

    /// Whether a dragon is on its way to slap a raised palm.
    pub fn awaits_palm(&self) -> bool {
        self.pets().any(|(.., behaviour)| matches!(behaviour, Behaviour::Performing(performing) if performing.needs_palm()))
    }

    /// Where the nest is, if this hand holds it.
    pub fn nest_in(&self, side: Side) -> Option<Vec3> {
        self.held_in(side).filter(|(item, _)| item.kind.spec().is_nest()).map(|(_, at)| at)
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
    /// With this index.
    Pet(usize),
    Hat(HatPlace),
}

/// Something that is carried to a place, and not thrown.
#[derive(Debug, Clone, Copy)]
pub struct Load {
    pub base: Vec3,
    /// Where a dragon of the usual size is 1.
    pub size: f32,
}
