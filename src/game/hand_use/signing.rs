//! Turns the signs, waves and claps of free hands into commands.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::arbiter::{HandAction, HandArbiter, HandUse};
use crate::{
    game::{events::GameEvent, household::Household},
    input::{
        ClapDetector, Greeting, Hands, HighFiveDetector, PerHand, PlayerCommand, Posture, Side,
        SignDetector, Trick, WaveDetector,
    },
};

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub struct Signs(PerHand<SignDetector>);

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Greetings {
    waves: PerHand<WaveDetector>,
    clap: ClapDetector,
    high_fives: PerHand<HighFiveDetector>,
}

pub fn read_signs(
    mut signs: ResMut<Signs>,
    (posture, hands, arbiter): (Res<Posture>, Res<Hands>, Res<HandArbiter>),
    mut commands: MessageWriter<PlayerCommand>,
    mut events: MessageWriter<GameEvent>,
) {
    for side in Side::BOTH {
        let hand = &hands[side];
        let can_sign = arbiter.allows(side, HandAction::Sign) && !hand.grip.is_closed();
        if let Some(trick) =
            signs.0[side].update(can_sign.then_some(hand), &hands[side.other()], &posture)
        {
            commands.write(PlayerCommand::Perform(trick));
            events.write(GameEvent::Signalled { trick, hand: side });
        }
    }
}

pub fn read_greetings(
    (mut greetings, household): (ResMut<Greetings>, Res<Household>),
    (posture, hands, mut arbiter): (Res<Posture>, Res<Hands>, ResMut<HandArbiter>),
    mut commands: MessageWriter<PlayerCommand>,
    mut events: MessageWriter<GameEvent>,
) {
    let free = |side| arbiter.allows(side, HandAction::Sign).then_some(&hands[side]);
    for side in Side::BOTH {
        if greetings.waves[side].update(free(side), &posture) {
            commands.write(PlayerCommand::Greet(Greeting::Wave));
            events.write(GameEvent::Waved(side));
        }
        // People raise a palm for many reasons, so this is read only once the dragon knows it.
        let trick = Trick::HighFive;
        let palm = free(side).filter(|_| household.life.has_trick(trick));
        if greetings.high_fives[side].update(palm, &posture) {
            commands.write(PlayerCommand::Perform(trick));
            events.write(GameEvent::Signalled { trick, hand: side });
        }
    }
    if greetings.clap.update(free(Side::Left).zip(free(Side::Right)).map(Into::into)) {
        commands.write(PlayerCommand::Greet(Greeting::Clap));
        events.write(GameEvent::Clapped);
    }
    for side in Side::BOTH.into_iter().filter(|&side| greetings.high_fives[side].is_offered()) {
        arbiter.claim(side, HandUse::RaisingPalm);
    }
}
