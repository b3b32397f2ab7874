//! What the player's hands ask of the dragons, and which one is meant.

use bevy::prelude::*;

use super::{Behaviour, Body, Pet};
use crate::{
    base::{geometry::least_by, tuning::Tuning},
    game::{
        events::{EventName, GameEvent},
        items::{Item, ItemKind},
    },
    input::{Hands, Offer, Side, Tracking, Trick},
};

#[derive(Resource, Default)]
pub struct Call {
    /// A palm that is held out empty, and one with the food on it.
    pub palm: Option<Offer>,
    pub food: Option<Offer>,
    /// The index of the dragon that they are for.
    pub addressee: Option<usize>,
    /// Signalled in this step, to all of them.
    pub trick: Option<Trick>,
}

pub fn listen(
    (player, hands, tuning): (Res<Tracking>, Res<Hands>, Res<Tuning>),
    items: Query<&Item>,
    pets: Query<(&Pet, &Body, &Behaviour)>,
    mut call: ResMut<Call>,
    mut events: ParamSet<(MessageReader<GameEvent>, MessageWriter<GameEvent>)>,
) {
    let holding = |side| items.iter().find(|item| item.hand() == Some(side)).map(|item| item.kind);
    let without_pet = Side::BOTH
        .into_iter()
        .filter(|&side| pets.iter().all(|(pet, ..)| !pet.hold.is_some_and(|hold| hold.uses(side))));
    let palm = without_pet
        .clone()
        .filter(|&side| holding(side).is_none())
        .find_map(|side| hands.offer(side, &tuning.hands));
    let food = without_pet
        .filter(|&side| holding(side) == Some(ItemKind::Food))
        .find_map(|side| hands.presentation(side, &tuning.hands));
    if let Some(offer) = food.or(palm).filter(|_| call.food.or(call.palm).is_none()) {
        events.p1().write(GameEvent::new(EventName::Beckoned).by_hand(offer.side));
    }
    // The one with the ball, then the one that is already coming, then the one that is looked at.
    let rank = |(pet, body, behaviour): &(&Pet, &Body, &Behaviour)| match behaviour {
        Behaviour::ReturnPickup(_) if food.is_none() => -2.0,
        Behaviour::Carried(_) => 10.0,
        _ if call.addressee == Some(pet.index) => -1.0,
        _ => player.head.forward().angle_between(body.chest() - player.head.translation),
    };
    let addressee = food.or(palm).and_then(|_| least_by(pets, rank)).map(|(pet, ..)| pet.index);
    let trick = events
        .p0()
        .read()
        .filter(|event| event.name == EventName::Signalled)
        .last()
        .and_then(|event| event.trick);
    *call = Call { palm, food, addressee, trick };
}
