//! What a dragon knows in one step, as plain data that a state cannot change.

use bevy::prelude::*;

use super::{agenda::Agenda, calling::PlayerCall, needs::Urges, peer::Peer, scan::PickupScan};
use crate::{
    base::tuning::Tuning,
    game::{
        household::Dragon,
        item_kinds::{Edible, ItemId},
        pet::{body::Body, identity::Pet, motion::Navigator},
    },
    input::{Offer, Tracking},
    world::{physique::Physique, playground::Playground},
};

pub struct Senses<'a> {
    pub entity: Entity,
    pub pet: &'a Pet,
    pub body: &'a Body,
    pub dragon: &'a Dragon,
    pub urges: &'a Urges,
    pub agenda: &'a Agenda,
    pub scan: &'a PickupScan,
    pub navigator: &'a Navigator,
    /// What the player is asking of this dragon.
    pub call: PlayerCall,
    pub player: &'a Tracking,
    pub playground: &'a Playground,
    pub tuning: &'a Tuning,
    /// Every dragon, and every item, by its index.
    pub dragons: &'a [Peer],
    pub items: &'a [SeenItem],
}

#[derive(Debug, Clone, Copy)]
pub struct SeenItem {
    pub id: ItemId,
    pub position: Vec3,
    pub velocity: Vec3,
    pub edible: Option<Edible>,
    pub whereabouts: Whereabouts,
}

impl SeenItem {
    pub fn speed(&self) -> f32 {
        self.velocity.length()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Whereabouts {
    Loose,
    InHand,
    InMouth,
    /// In another dragon's mouth.
    WithRival,
    /// The item has left the room, and is about to come back by itself.
    Lost,
}

impl Senses<'_> {
    pub fn item(&self, item: ItemId) -> SeenItem {
        self.items[item.index]
    }

    /// The most urgent item on its agenda.
    pub fn errand(&self) -> Option<SeenItem> {
        self.agenda.current().map(|item| self.item(item))
    }

    /// The palm that holds this item out to the dragon.
    pub fn offer_of(&self, item: ItemId) -> Option<Offer> {
        self.call.food.filter(|(offered, _)| *offered == item).map(|(_, offer)| offer)
    }

    /// The other dragons.
    pub fn peers(&self) -> impl Iterator<Item = &Peer> {
        self.dragons.iter().filter(|peer| peer.index != self.pet.index)
    }

    pub fn peer(&self, index: usize) -> Option<&Peer> {
        self.peers().find(|peer| peer.index == index)
    }

    /// The size to measure the gap to another dragon by.
    pub fn beside(&self, peer: &Peer) -> Physique {
        self.body.physique.beside(peer.body.physique)
    }

    /// Whether another dragon is near enough to be blocking this one.
    pub fn is_jostled(&self) -> bool {
        self.peers().any(|peer| {
            peer.body.middle().distance(self.body.middle()) < self.beside(peer).elbow_room()
        })
    }
}
