//! Writes what happens into the household: the days, the gifts, and what shapes each dragon.

use bevy::prelude::*;

use super::{
    calendar::Calendar,
    events::{GameEvent, PetEvent},
    household::{DragonId, GiftKind, Household},
    item_kinds::ItemKind,
    pet::Pet,
};
use crate::{
    base::{
        step::{GameSystems, STEP},
        tuning::Tuning,
    },
    world::physique::Physique,
};

/// How much of a whole game one snapped bubble is.
const BUBBLE_SHARE: f32 = 0.15;
/// How many games one meal counts as, since meals are far fewer.
const MEAL_SHARE: f32 = 2.0;

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, write_down.in_set(GameSystems::Settle));
}

fn write_down(
    (mut household, mut physique): (ResMut<Household>, ResMut<Physique>),
    (calendar, tuning): (Res<Calendar>, Res<Tuning>),
    pets: Query<&Pet>,
    mut events: ParamSet<(MessageReader<GameEvent>, MessageWriter<GameEvent>)>,
) {
    let mut is_played_with =
        pets.iter().any(|pet| pet.touch.stroke.is_some() || pet.hold.is_some());
    for &event in events.p0().read() {
        is_played_with |= is_play(event);
        if let GameEvent::Pet(index, event) = event
            && let Some(pet) = pets.iter().find(|pet| pet.index == index)
        {
            remember(event, pet.id, &mut household);
        }
    }
    if household.egg.is_some() {
        return;
    }
    household.life.play_for(STEP);
    if calendar.local_time().is_some_and(|now| is_played_with && household.count_day(now)) {
        events.p1().write(GameEvent::NewDay);
        *physique = household.largest_physique(&tuning);
    }
}

fn is_play(event: GameEvent) -> bool {
    use GameEvent::*;
    matches!(
        event,
        Grabbed { .. }
            | Beckoned(_)
            | Signalled { .. }
            | Waved(_)
            | Clapped
            | Pet(_, PetEvent::Poked | PetEvent::Hatched | PetEvent::Dressed(_))
    )
}

fn remember(event: PetEvent, id: DragonId, household: &mut Household) {
    let (dragon, life) = (&mut household.dragons[id], &mut household.life);
    let (item, amount) = match event {
        PetEvent::Ate(food) => (food.kind, MEAL_SHARE),
        PetEvent::Delivered(toy) | PetEvent::Tugged(toy) | PetEvent::Hid(toy) => (toy.kind, 1.0),
        PetEvent::Snapped => (ItemKind::Wand, BUBBLE_SHARE),
        PetEvent::ShowedFavourite(_) => return dragon.has_shown_favourite = true,
        PetEvent::Grew(stage) => return dragon.stage = stage,
        PetEvent::Gift(gift) => {
            // After the first hat, what it wears is the player's choice, and so is a bare head.
            if gift.kind() == GiftKind::Hat && life.hats().next().is_none() {
                dragon.hat = Some(gift);
            }
            return life.receive(gift);
        }
        _ => return,
    };
    if life.has_earned_item(item) {
        dragon.shape(item.spec().shapes, amount);
    }
}
