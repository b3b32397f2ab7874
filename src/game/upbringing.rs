//! Writes what each dragon's meals, games and gifts have made of it into the household.

use bevy::prelude::*;

use super::{
    calendar::Calendar,
    events::{GameEvent, PetEvent},
    household::{DragonId, GiftKind, Household, OWN_DRAGON},
};
use crate::base::{local_time::LocalTime, step::GameSystems};

/// How many games one meal counts as, since meals are far fewer.
const MEAL_SHARE: f32 = 2.0;

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, write_down.in_set(GameSystems::Settle));
}

fn write_down(
    mut household: ResMut<Household>,
    calendar: Res<Calendar>,
    mut events: MessageReader<GameEvent>,
) {
    for &event in events.read() {
        match event {
            GameEvent::Pet(id, event) => remember(event, id, &mut household, calendar.local_time()),
            GameEvent::Grabbed { item, .. }
                if item.kind.spec().is_toy() && household.life.has_earned_item(item.kind) =>
            {
                household.life.note_game(item.kind)
            }
            _ => {}
        }
    }
}

fn remember(event: PetEvent, id: DragonId, household: &mut Household, now: Option<LocalTime>) {
    let (dragon, life) = (&mut household.dragons[id], &mut household.life);
    let (item, amount) = match event {
        PetEvent::Ate(food) => (food.kind, MEAL_SHARE),
        PetEvent::Delivered(toy) => (toy.kind, 1.0),
        PetEvent::Game { toy, moment } => (toy.kind, moment.shaping),
        PetEvent::ShowedFavourite(_) => return dragon.has_shown_favourite = true,
        PetEvent::Grew(stage) => return dragon.stage = stage,
        PetEvent::Gift(gift) => {
            // After the first hat, what it wears is the player's choice, and so is a bare head.
            if gift.kind() == GiftKind::Hat && life.hats().next().is_none() {
                dragon.hat = Some(gift);
            }
            return life.receive(gift, now);
        }
        PetEvent::ShowedSet(set) => return life.sets_shown = life.sets_shown.max(set.number() + 1),
        PetEvent::Built(_) => return life.built += 1,
        PetEvent::NoticedSomeone if id == OWN_DRAGON => {
            return life.visitors = life.visitors.saturating_add(1);
        }
        PetEvent::BroughtHome(_) => return life.receive_find(now),
        _ => return,
    };
    if life.has_earned_item(item) {
        dragon.shape(item.spec().shapes, amount);
    }
}
