//! Hands the state machine what the dragon knows as plain data, and carries out what it asks.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;

use super::{Behaviour, Body, Intent, Navigator, Pet, PickupScan, agenda::Agenda};
use crate::{
    events::{EventName, GameEvent},
    game::GameRng,
    items::{Holder, Item, ItemKind, ItemRequest},
    player::{Hands, Offer, Touch, Tracking},
    playground::Playground,
    tuning::Tuning,
};

pub struct Mind<'a> {
    pub entity: Entity,
    pub body: &'a Body,
    pub touch: &'a Touch,
    pub scan: &'a PickupScan,
    pub navigator: &'a Navigator,
    pub player: &'a Tracking,
    /// An empty palm that the player holds out.
    pub offer: Option<Offer>,
    pub playground: &'a Playground,
    pub tuning: &'a Tuning,
    pub agenda: &'a mut Agenda,
    pub rng: &'a mut GameRng,
    items: Vec<SeenItem>,
    events: Vec<GameEvent>,
    requests: Vec<ItemRequest>,
}

#[derive(Debug, Clone, Copy)]
pub struct SeenItem {
    pub kind: ItemKind,
    pub position: Vec3,
    pub velocity: Vec3,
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
    /// It has left the room, and is about to come back by itself.
    Lost,
}

impl Mind<'_> {
    pub fn item(&self, kind: ItemKind) -> SeenItem {
        *self.items.iter().find(|item| item.kind == kind).expect("items are spawned before pets")
    }

    pub fn request(&mut self, request: ItemRequest) {
        self.requests.push(request);
    }

    pub fn announce(&mut self, name: EventName, item: ItemKind) {
        self.events.push(GameEvent::about(name, item));
    }

    /// Announces how the dragon has done with an item, and takes it off the agenda.
    pub fn finish(&mut self, name: EventName, item: ItemKind) {
        self.announce(name, item);
        self.agenda.remove(item);
    }
}

pub fn think(
    (player, hands): (Res<Tracking>, Res<Hands>),
    playground: Res<Playground>,
    tuning: Res<Tuning>,
    mut rng: ResMut<GameRng>,
    items: Query<(&Item, &Transform, &Velocity)>,
    mut pets: Query<(
        Entity,
        &Pet,
        &Body,
        &PickupScan,
        &Navigator,
        &mut Agenda,
        &mut Behaviour,
        &mut Intent,
    )>,
    mut events: MessageWriter<GameEvent>,
    mut requests: MessageWriter<ItemRequest>,
) {
    let offer = hands
        .offers(&tuning.hands)
        .find(|offer| items.iter().all(|(item, ..)| item.hand() != Some(offer.side)));
    for (entity, pet, body, scan, navigator, mut agenda, mut behaviour, mut intent) in &mut pets {
        let mut mind = Mind {
            entity,
            body,
            touch: &pet.touch,
            scan,
            navigator,
            player: &player,
            offer,
            playground: &playground,
            tuning: &tuning,
            agenda: &mut agenda,
            rng: &mut rng,
            items: items.iter().map(see).collect(),
            events: Vec::new(),
            requests: Vec::new(),
        };
        *intent = behaviour.step(&mut mind);
        events.write_batch(mind.events.into_iter().map(|event| event.by_pet(pet.index)));
        requests.write_batch(mind.requests);
    }
}

fn see((item, pose, velocity): (&Item, &Transform, &Velocity)) -> SeenItem {
    let whereabouts = match item.holder {
        Holder::Hand { .. } => Whereabouts::InHand,
        Holder::Pet(_) => Whereabouts::InMouth,
        Holder::Nobody if item.back_in.is_some() => Whereabouts::Lost,
        Holder::Nobody => Whereabouts::Loose,
    };
    SeenItem { kind: item.kind, position: pose.translation, velocity: velocity.linear, whereabouts }
}
