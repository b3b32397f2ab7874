//! Keeps one dragon in the room for each that the household has present.

use super::{
    arrival,
    body::Body,
    brain::{Agenda, Entrance, PickupScan, Social, StateMachine, Urges},
    cut_off::CutOff,
    egg::Hatchery,
    identity::Pet,
    motion::{Navigator, Trail},
    movement::Movement,
    status::PetStatus,
};
use crate::game::{
    events::{GameEvent, PetEvent},
    household::{DragonId, Household},
    items::{Chest, Holder, Item, ItemAction, ItemRequest, Mouth},
    prelude::*,
};

pub fn is_out_of_date(household: Res<Household>, pets: Query<&Pet>) -> bool {
    household.egg.is_none()
        && (pets.iter().len() != household.present().count()
            || pets.iter().any(|pet| !household.dragons[pet.id].present))
}

pub fn follow_household(
    (mut commands, mut hatchery): (Commands, ResMut<Hatchery>),
    (household, baked_home, tracking): (Res<Household>, Res<BakedHome>, Res<Tracking>),
    (items, tuning, chest): (Query<(&Item, &Transform)>, Res<Tuning>, Res<Chest>),
    pets: Query<(Entity, &Pet, &Body)>,
    (mut events, mut requests): (MessageWriter<GameEvent>, MessageWriter<ItemRequest>),
) {
    let is_the_start = pets.is_empty() && hatchery.egg.is_none();

    let mut taken =
        arrival::taken_places(items.iter().map(|it| it.1), &chest, pets.iter().map(|it| it.2));
    for (entity, pet, _) in pets.iter().filter(|(_, pet, _)| !household.dragons[pet.id].present) {
        let in_mouth = items.iter().filter(|(item, _)| item.holder == Holder::Pet(pet.id));
        requests.write_batch(
            in_mouth.map(|(item, _)| ItemRequest { item: item.id, action: ItemAction::Recall }),
        );
        events.write(GameEvent::Pet(pet.id, PetEvent::Left));
        commands.entity(entity).despawn();
    }
    for id in household.present().filter(|&id| pets.iter().all(|(_, pet, _)| pet.id != id)) {
        let physique = household.dragons[id].physique(&tuning);
        let standing = arrival::before_the_player(&baked_home, physique, &tracking, &taken);
        let (body, entrance, event) = match hatchery.egg.take() {
            Some(egg) => (
                arrival::in_the_air(standing, egg.place, &tracking),
                Entrance::FromEgg,
                Some(PetEvent::Hatched),
            ),
            None if is_the_start => (standing, Entrance::AtLaunch, None),
            None => (
                arrival::flying_in(standing, &baked_home, &tracking, &taken),
                Entrance::Invited,
                Some(PetEvent::Joined),
            ),
        };
        taken.push(body.position());
        commands.spawn(bundle(id, body)).insert(Urges::on_arrival(entrance));
        events.write_batch(event.map(|event| GameEvent::Pet(id, event)));
    }
}

/// All of a dragon's components, with its brain in the starting state.
pub fn bundle(id: DragonId, body: Body) -> impl Bundle {
    let brain: (StateMachine, Agenda, Urges, PickupScan, Social) = default();
    let rest: (PetStatus, Movement, Navigator, Trail, CutOff) = default();
    let mouth = Mouth { dragon: id, ..default() };
    (Name::new("Dragon"), Pet { id, touch: default(), hold: None }, body, mouth, brain, rest)
}
