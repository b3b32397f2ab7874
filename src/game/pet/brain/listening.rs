//! A dragon shows what it has heard, whatever else it is doing.

use super::senses::Senses;
use crate::game::{
    hearing::Understood,
    pet::{
        look::{Ears, Thought},
        status::{PetState, PetStatus},
    },
};

/// How long it shows what it made of a sound.
const SHOWN_S: f32 = 2.0;

pub fn show(senses: &Senses, status: &mut PetStatus) {
    let (hearing, id) = (senses.hearing, senses.pet.id);
    let lesson =
        hearing.lesson.as_ref().filter(|lesson| lesson.pupil == id && hearing.ear.is_open());
    let latest = hearing.latest_for(id).filter(|&(_, age_s)| age_s < SHOWN_S);
    let (ears, thought) = match (latest.map(|(what, _)| what), lesson) {
        (Some(Understood::Word(word) | Understood::Learned(word)), _) => {
            (Ears::Pricked, Some(Thought::Word(word)))
        }
        (Some(Understood::NearMiss), _) => (Ears::Cocked(1), Some(Thought::Question)),
        (Some(Understood::Whistle), _) => (Ears::Pricked, Some(Thought::Company)),
        // It tries the other ear after each take.
        (None, Some(lesson)) if !lesson.is_offer => {
            (Ears::Cocked(if lesson.takes == 1 { -1 } else { 1 }), Some(Thought::Word(lesson.word)))
        }
        (None, _) if hearing.has_speech() => (Ears::Pricked, None),
        (None, _) => return,
    };
    status.look.ears = ears;
    if status.state == PetState::Idle && !status.is_worth_watching {
        status.look.gaze = Some(senses.player.head.translation);
    }
    // A bubble would give a hider away.
    if thought.is_some() && !status.is_hidden {
        status.look.thought = thought;
    }
}
