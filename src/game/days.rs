//! Counts the playing time, and each day on which the player plays with a dragon.

use bevy::prelude::*;

use super::{
    calendar::Calendar,
    events::{GameEvent, PetEvent},
    household::Household,
    pet::Pet,
};
use crate::{
    base::{
        step::{GameSystems, STEP},
        tuning::Tuning,
    },
    world::physique::Physique,
};

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, count.in_set(GameSystems::Settle));
}

fn count(
    (mut household, mut physique): (ResMut<Household>, ResMut<Physique>),
    (calendar, tuning): (Res<Calendar>, Res<Tuning>),
    pets: Query<&Pet>,
    mut events: ParamSet<(MessageReader<GameEvent>, MessageWriter<GameEvent>)>,
) {
    let plays = events.p0().read().filter(|&&event| is_play(event)).count();
    let is_played_with =
        plays > 0 || pets.iter().any(|pet| pet.touch.stroke.is_some() || pet.hold.is_some());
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
            | Admired(_)
            | Beckoned(_)
            | Signalled { .. }
            | Gestured { .. }
            | Pet(_, PetEvent::Heard(_) | PetEvent::Whistled | PetEvent::Learned(_))
            | Pet(_, PetEvent::Poked | PetEvent::Hatched | PetEvent::Dressed(_))
    )
}
