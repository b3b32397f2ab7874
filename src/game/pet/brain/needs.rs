//! Hunger, energy and the bond. They change only while the game is played.

use bevy::prelude::*;

use crate::{
    base::{step::STEP, tuning::Tuning},
    game::{
        events::{Agent, GameEvent, Meeting, PetEvent},
        hearing::Hearing,
        household::{Dragon, Household},
        item_kinds::Moment,
        pet::{body::Body, identity::Pet, status::PetStatus},
        words::Word,
    },
};

/// How fast a resting dragon tires, as a share of how fast a running one does.
const RESTING_SHARE: f32 = 0.65;
/// This long of petting or carrying grows the bond as much as one meal or one fetch.
const KINDNESS_S: f32 = 3.0;
/// A word of praise is worth this long of petting.
const PRAISE_S: f32 = 1.0;

pub fn update_needs(
    (tuning, hearing): (Res<Tuning>, Res<Hearing>),
    mut household: ResMut<Household>,
    pets: Query<(&Pet, &Body, &PetStatus)>,
    mut events: MessageReader<GameEvent>,
) {
    let events: Vec<GameEvent> = events.read().copied().collect();
    for (pet, body, status) in &pets {
        let (dragon, kindness) =
            (&mut household.dragons[pet.id], tuning.needs.bond_percent / 100.0);
        pass_time(dragon, body, status.is_asleep, &tuning);
        if pet.touch.stroke.is_some() || pet.hold.is_some() {
            dragon.grow_fonder(kindness * STEP / KINDNESS_S);
        }
        if hearing.is_told(pet.id, Word::Good) {
            dragon.grow_fonder(kindness * PRAISE_S / KINDNESS_S);
        }
        for event in events.iter().filter_map(|event| event.about(pet.id)) {
            match event {
                PetEvent::Ate(_) => {
                    dragon.hunger = 0.0;
                    dragon.grow_fonder(kindness);
                }
                PetEvent::Delivered(_)
                | PetEvent::Game { moment: Moment { bonds: true, .. }, .. }
                | PetEvent::WishGranted
                | PetEvent::Goodbye(Meeting { with: Agent::Player, .. }) => {
                    dragon.grow_fonder(kindness)
                }
                _ => {}
            }
        }
    }
}

fn pass_time(dragon: &mut Dragon, body: &Body, is_asleep: bool, tuning: &Tuning) {
    let appetite = 0.75 + dragon.personality.greedy / 2.0;
    dragon.hunger = (dragon.hunger + appetite * STEP / tuning.needs.hungry_after_s).min(1.0);
    let effort = (body.speed.abs().max(body.velocity.length()) / tuning.movement.run_m_s).min(1.0);
    let tiring = RESTING_SHARE.lerp(1.0, effort) * (1.0 - dragon.personality.lively / 4.0);
    let change =
        if is_asleep { 1.0 / tuning.idle.nap_s } else { -tiring / tuning.idle.nap_after_s };
    dragon.energy = (dragon.energy + change * STEP).clamp(0.0, 1.0);
}
