//! Turns the signs of a free hand into commands.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::arbiter::{Gesture, HandArbiter};
use crate::{
    game::events::GameEvent,
    input::{Hands, PerHand, PlayerCommand, Side, SignDetector, Tracking},
};

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub struct Signs(PerHand<SignDetector>);

pub fn read_signs(
    mut signs: ResMut<Signs>,
    (player, hands, arbiter): (Res<Tracking>, Res<Hands>, Res<HandArbiter>),
    mut commands: MessageWriter<PlayerCommand>,
    mut events: MessageWriter<GameEvent>,
) {
    for side in Side::BOTH {
        let hand = &hands[side];
        let can_sign = arbiter.allows(side, Gesture::Sign) && !hand.grip.is_closed();
        if let Some(trick) =
            signs.0[side].update(hand.joints.as_ref().filter(|_| can_sign), player.head)
        {
            commands.write(PlayerCommand::Perform(trick));
            events.write(GameEvent::Signalled { trick, hand: side });
        }
    }
}
