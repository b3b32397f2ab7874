//! Practice makes a dragon better at a trick, and so does a meal, a stroke or praise soon afterwards.

use bevy::prelude::*;

use super::urges::Urges;
use crate::{
    base::{step::STEP, tuning::Tuning},
    game::{
        events::{GameEvent, PetEvent},
        hearing::Hearing,
        household::Household,
        pet::identity::Pet,
        words::Word,
    },
};

/// The dragon rehearses a trick as it learns the word, and is at least this skilled afterwards.
const AFTER_A_LESSON: f32 = 0.78;

pub fn learn_tricks(
    (tuning, hearing): (Res<Tuning>, Res<Hearing>),
    mut household: ResMut<Household>,
    mut pets: Query<(&Pet, &mut Urges)>,
    mut events: ParamSet<(MessageReader<GameEvent>, MessageWriter<GameEvent>)>,
) {
    let (happened, tuning): (Vec<GameEvent>, _) =
        (events.p0().read().copied().collect(), &tuning.tricks);
    for (pet, mut urges) in pets.iter_mut().sort_by_key::<&Pet, _>(|pet| pet.id) {
        let (dragon, mut is_rewarded) = (
            &mut household.dragons[pet.id],
            pet.touch.stroke.is_some() || hearing.is_told(pet.id, Word::Good),
        );
        let performed = happened.iter().find_map(|event| match event.about(pet.id)? {
            PetEvent::Performed(trick) => Some(trick),
            _ => None,
        });
        let learning = performed
            .or(urges.reward_window.map(|(trick, _)| trick))
            .filter(|&trick| dragon.skill(trick) < 1.0);
        for event in happened.iter().filter_map(|event| event.about(pet.id)) {
            is_rewarded |= matches!(event, PetEvent::Ate(_));
            if let PetEvent::Performed(trick) = event {
                dragon.practise(trick, tuning.practice_percent / 100.0);
                urges.reward_window = Some((trick, tuning.reward_within_s));
            }
            if let PetEvent::Learned(Word::Trick(trick)) = event {
                dragon.tricks.insert(trick, dragon.skill(trick).max(AFTER_A_LESSON));
            }
        }
        urges.reward_window.take_if(|(_, seconds_left)| {
            *seconds_left -= STEP;
            *seconds_left <= 0.0
        });
        if let Some((trick, _)) = urges.reward_window.take_if(|_| is_rewarded) {
            dragon.practise(trick, tuning.reward_percent / 100.0);
            events.p1().write(GameEvent::Pet(pet.id, PetEvent::Rewarded(trick)));
        }
        let mastered = learning.filter(|&trick| dragon.skill(trick) >= 1.0);
        events
            .p1()
            .write_batch(mastered.map(|trick| GameEvent::Pet(pet.id, PetEvent::Mastered(trick))));
    }
}
