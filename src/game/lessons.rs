//! Notices when the player has done what a hint teaches, so that the hint can go.

use bevy::prelude::*;

use super::{
    events::{GameEvent, PetEvent},
    household::{Household, Lesson},
    items::Item,
    pet::{Pet, PetState, PetStatus},
};
use crate::base::step::GameSystems;

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, tick_off.in_set(GameSystems::Settle));
}

fn tick_off(
    mut events: MessageReader<GameEvent>,
    items: Query<&Item>,
    pets: Query<(&Pet, &PetStatus)>,
    mut household: ResMut<Household>,
) {
    let is_thrown = |id| items.iter().any(|item| item.id == id && item.was_thrown());
    let done = events.read().filter_map(|event| match *event {
        GameEvent::Grabbed { .. } => Some(Lesson::Grab),
        GameEvent::Released { item, .. } if is_thrown(item) => Some(Lesson::Throw),
        GameEvent::Beckoned(_) => Some(Lesson::Beckon),
        GameEvent::Pet(_, PetEvent::Ate(_)) => Some(Lesson::Feed),
        GameEvent::Pet(_, PetEvent::Performed(_)) => Some(Lesson::Trick),
        GameEvent::MenuOpened(_) => Some(Lesson::Menu),
        _ => None,
    });
    // A dragon that brushes a hand as it lands has not been petted.
    let stroked = pets
        .iter()
        .any(|(pet, status)| status.state == PetState::OnPatting && pet.touch.is_being_rubbed());
    household.lessons_done.extend(done.chain(stroked.then_some(Lesson::Stroke)));
}
