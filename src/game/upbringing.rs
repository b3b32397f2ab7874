//! Writes what each dragon's meals, games and gifts have made of it into the household.

use bevy::prelude::*;

use super::{
    events::{GameEvent, PetEvent},
    household::{DragonId, GiftKind, Household},
    item_kinds::ItemKind,
    pet::Pet,
};
use crate::base::step::GameSystems;

/// How much of a whole game one snapped bubble is.
const BUBBLE_SHARE: f32 = 0.15;
/// How many games one meal counts as, since meals are far fewer.
const MEAL_SHARE: f32 = 2.0;

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, write_down.in_set(GameSystems::Settle));
}

fn write_down(
    mut household: ResMut<Household>,
    pets: Query<&Pet>,
    mut events: MessageReader<GameEvent>,
) {
    for &event in events.read() {
        if let GameEvent::Pet(index, event) = event
            && let Some(pet) = pets.iter().find(|pet| pet.index == index)
        {
            remember(event, pet.id, &mut household);
        }
    }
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
