//! Hunger, energy, the bond, loneliness and learning. They change only while the game is played.

use bevy::prelude::*;

use super::{Behaviour, Body, Expression, Intent, Pet};
use crate::{
    base::{step::STEP, tuning::Tuning},
    game::{
        events::{Agent, EventName, GameEvent},
        household::{Dragon, Household},
    },
    input::Trick,
};

/// At rest it tires at this share of the rate at which running tires it.
const RESTING_SHARE: f32 = 0.65;
/// This much petting or carrying counts as one kindness.
const KINDNESS_S: f32 = 3.0;

/// What is on its mind for now, and is not saved.
#[derive(Component, Default)]
pub struct Urges {
    /// Seconds since it was last with the player, and with another dragon.
    pub without_player: f32,
    pub without_friend: f32,
    /// It has just arrived, and has not yet said hello.
    pub has_arrived: bool,
    /// The trick that a reward would be for, and the seconds that are left to give one.
    hoping: Option<(Trick, f32)>,
}

impl Urges {
    pub fn on_arrival() -> Self {
        Self { has_arrived: true, ..default() }
    }
}

pub fn live(
    tuning: Res<Tuning>,
    mut household: ResMut<Household>,
    mut pets: Query<(&Pet, &Body, &Behaviour, &Intent, &mut Urges)>,
    mut events: ParamSet<(MessageReader<GameEvent>, MessageWriter<GameEvent>)>,
) {
    let happened: Vec<GameEvent> = events.p0().read().copied().collect();
    for (pet, body, behaviour, intent, mut urges) in &mut pets {
        let dragon = &mut household.dragons[pet.id];
        pass_time(dragon, body, intent.expression == Expression::Asleep, &tuning);
        urges.keep_company(behaviour);
        let kindness = tuning.needs.bond_percent / 100.0;
        if pet.touch.stroke.is_some() || pet.hold.is_some() {
            dragon.grow_fonder(kindness * STEP / KINDNESS_S);
        }
        let mut rewarded = pet.touch.stroke.is_some();
        for event in happened.iter().filter(|event| event.pet == Some(pet.index)) {
            match (event.name, event.trick) {
                (EventName::Ate, _) => {
                    (dragon.hunger, rewarded) = (0.0, true);
                    dragon.grow_fonder(kindness);
                }
                (EventName::Delivered, _) => dragon.grow_fonder(kindness),
                (EventName::Goodbye, _) if event.with == Some(Agent::Player) => {
                    dragon.grow_fonder(kindness)
                }
                (EventName::Trick | EventName::Puzzled, Some(trick)) => {
                    dragon.practise(trick, tuning.tricks.practice_percent / 100.0);
                    urges.hoping = (event.name == EventName::Trick)
                        .then_some((trick, tuning.tricks.reward_within_s));
                }
                _ => {}
            }
        }
        urges.hoping = urges
            .hoping
            .map(|(trick, seconds)| (trick, seconds - STEP))
            .filter(|(_, seconds)| *seconds > 0.0);
        if let Some((trick, _)) = urges.hoping.take_if(|_| rewarded) {
            dragon.practise(trick, tuning.tricks.reward_percent / 100.0);
            events.p1().write(GameEvent::of_trick(EventName::Rewarded, trick).by_pet(pet.index));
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

impl Urges {
    fn keep_company(&mut self, behaviour: &Behaviour) {
        self.without_player += STEP;
        self.without_friend += STEP;
        match behaviour {
            Behaviour::Idle(idle) if !idle.is_visiting() => return,
            Behaviour::AgentInteract(meeting) if meeting.with() != Agent::Player => {
                self.without_friend = 0.0
            }
            _ => self.without_player = 0.0,
        }
        self.has_arrived = false;
    }
}
