//! Keeps a wish in mind for a while, and notices when it is granted. Ignoring one costs nothing.

use bevy::prelude::*;

use super::urges::{Urges, Wish};
use crate::{
    base::step::STEP,
    game::{
        events::{GameEvent, PetEvent},
        pet::{
            identity::Pet,
            status::{PetState, PetStatus},
        },
    },
};

/// How long a dragon keeps a wish in mind.
const REMEMBERED_S: f32 = 50.0;

pub fn grant_wishes(
    mut pets: Query<(&Pet, &PetStatus, &mut Urges)>,
    mut events: ParamSet<(MessageReader<GameEvent>, MessageWriter<GameEvent>)>,
) {
    for event in events.p0().read() {
        if let GameEvent::Pet(id, PetEvent::Wished(item)) = *event
            && let Some((.., mut urges)) = pets.iter_mut().find(|(pet, ..)| pet.id == id)
        {
            urges.wish = Some((Wish(item), REMEMBERED_S));
        }
    }
    if pets.iter().all(|(.., urges)| urges.wish.is_none()) {
        return;
    }
    for (pet, status, mut urges) in pets.iter_mut().sort_by_key::<&Pet, _>(|pet| pet.id) {
        let Some((wish, seconds)) = urges.wish else {
            continue;
        };
        // Being shown the thing is not yet having it.
        let played_with = status.item.filter(|_| status.state != PetState::ReadyToPlay);
        let is_granted = wish.0.map_or(pet.touch.stroke.is_some(), |kind| {
            played_with.is_some_and(|item| item.kind == kind)
        });
        urges.wish = (!is_granted && seconds > 0.0).then_some((wish, seconds - STEP));
        if is_granted {
            events.p1().write(GameEvent::Pet(pet.id, PetEvent::WishGranted));
        }
    }
}
