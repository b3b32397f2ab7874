//! Hands the state machine what the dragon knows as plain data, and carries out what it asks.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;

use super::{
    Behaviour, Body, Hold, Intent, Navigator, Pet, PickupScan, agenda::Agenda, calling::Call,
    needs::Urges, peer::Peer,
};
use crate::{
    base::{step::GameRng, tuning::Tuning},
    game::{
        events::{EventName, GameEvent},
        household::{Dragon, Household},
        items::{Holder, Item, ItemKind, ItemRequest},
    },
    input::{Offer, Touch, Tracking, Trick},
    world::{physique::Physique, playground::Playground},
};

pub struct Mind<'a> {
    pub entity: Entity,
    pub index: usize,

    pub body: &'a Body,
    pub touch: &'a Touch,
    pub scan: &'a PickupScan,
    pub navigator: &'a Navigator,
    pub player: &'a Tracking,
    /// A palm that is held out to this dragon: empty, or with the food on it.
    pub offer: Option<Offer>,
    pub food_offer: Option<Offer>,
    /// What the player has just signalled.
    pub trick: Option<Trick>,
    pub playground: &'a Playground,
    pub tuning: &'a Tuning,
    pub agenda: &'a mut Agenda,
    pub dragon: &'a mut Dragon,
    pub hold: &'a mut Option<Hold>,
    pub urges: &'a Urges,
    peers: &'a [Peer],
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
    pub eaten: f32,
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
    /// In another dragon's.
    WithRival,
    /// It has left the room, and is about to come back by itself.
    Lost,
}

impl Mind<'_> {
    pub fn item(&self, kind: ItemKind) -> SeenItem {
        *self.items.iter().find(|item| item.kind == kind).expect("items are spawned before pets")
    }

    /// The other dragons.
    pub fn peers(&self) -> impl Iterator<Item = &Peer> {
        self.peers.iter().filter(|peer| peer.index != self.index)
    }

    pub fn peer(&self, index: usize) -> Option<&Peer> {
        self.peers().find(|peer| peer.index == index)
    }

    /// The size to measure the gap to another dragon by.
    pub fn beside(&self, peer: &Peer) -> Physique {
        self.body.physique.beside(peer.body.physique)
    }

    /// Whether another dragon is near enough to be what is in its way.
    pub fn is_jostled(&self) -> bool {
        self.peers().any(|peer| {
            peer.body.middle().distance(self.body.middle()) < self.beside(peer).elbow_room()
        })
    }

    pub fn emit(&mut self, event: GameEvent) {
        self.events.push(event);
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
    (player, call): (Res<Tracking>, Res<Call>),
    (playground, tuning): (Res<Playground>, Res<Tuning>),
    (mut rng, mut household): (ResMut<GameRng>, ResMut<Household>),
    items: Query<(&Item, &Transform, &Velocity)>,
    mut pets: Query<(
        Entity,
        &mut Pet,
        &Body,
        (&PickupScan, &Navigator, &Urges),
        &mut Agenda,
        &mut Behaviour,
        &mut Intent,
    )>,
    mut events: MessageWriter<GameEvent>,
    mut requests: MessageWriter<ItemRequest>,
) {
    // Each dragon sees what those before it have just decided, so no two take one item or one guest.
    let mut peers: Vec<Peer> = pets
        .iter()
        .map(|(_, pet, body, _, _, behaviour, intent)| Peer::see(pet, body, behaviour, intent))
        .collect();
    let mut claimed = Vec::new();
    for (
        turn,
        (entity, mut pet, body, (scan, navigator, urges), mut agenda, mut behaviour, mut intent),
    ) in pets.iter_mut().enumerate()
    {
        let Pet { index, id, touch, hold } = &mut *pet;
        let (index, is_called) = (*index, call.addressee == Some(*index));
        let mut mind = Mind {
            entity,
            index,

            body,
            touch,
            scan,
            navigator,
            player: &player,
            offer: call.palm.filter(|_| is_called),
            food_offer: call.food.filter(|_| is_called),
            trick: call.trick,
            playground: &playground,
            tuning: &tuning,
            agenda: &mut agenda,
            dragon: &mut household.dragons[*id],
            hold,
            urges,
            peers: &peers,
            rng: &mut rng,
            items: items.iter().map(|item| see(item, entity, &claimed)).collect(),
            events: Vec::new(),
            requests: Vec::new(),
        };
        *intent = behaviour.step(&mut mind);
        claimed.extend(mind.requests.iter().filter_map(|request| match request {
            ItemRequest::Take { kind, .. } => Some(*kind),
            _ => None,
        }));
        events.write_batch(mind.events.into_iter().map(|event| event.by_pet(index)));
        requests.write_batch(mind.requests);
        peers[turn] = Peer::see(&pet, body, &behaviour, &intent);
    }
}

fn see(
    (item, pose, velocity): (&Item, &Transform, &Velocity),
    own: Entity,
    claimed: &[ItemKind],
) -> SeenItem {
    let whereabouts = match item.holder {
        Holder::Hand { .. } => Whereabouts::InHand,
        Holder::Pet(pet) if pet == own => Whereabouts::InMouth,
        Holder::Pet(_) => Whereabouts::WithRival,
        Holder::Nobody if claimed.contains(&item.kind) => Whereabouts::WithRival,
        Holder::Nobody if item.back_in.is_some() => Whereabouts::Lost,
        Holder::Nobody => Whereabouts::Loose,
    };
    SeenItem {
        kind: item.kind,
        position: pose.translation,
        velocity: velocity.linear,
        eaten: item.eaten,
        whereabouts,
    }
}
