//! The pause after a delivery. The dragon stays by the toy, and looks from that up to the player.

use bevy::prelude::*;

use crate::{
    base::step::STEP,
    game::pet::{
        brain::{
            activity::{Next, Pause},
            requests::Requests,
            senses::Senses,
        },
        intent::Expression,
    },
};

/// How long the dragon hopes for another throw.
const HOPING_S: f32 = 7.0;
/// How long each glance at the toy lasts.
const GLANCE_S: f32 = 0.6;
/// The time from one glance to the next.
const GLANCE_EVERY_S: f32 = 2.8;
/// The dragon stops hoping once the player is this far off.
const WALKED_OFF_M: f32 = 1.6;

pub fn begin(toy: Vec3) -> Next {
    Next::Settle(Pause { seconds_left: HOPING_S, glance: toy, toy: Some(toy) })
}

pub fn act(pause: &mut Pause, senses: &Senses, requests: &mut Requests) -> Option<Next> {
    requests.face_player(senses.player);
    requests.intent.expression =
        if senses.teaches_petting { Expression::Inviting } else { Expression::Sitting };
    if pause.seconds_left % GLANCE_EVERY_S > GLANCE_EVERY_S - GLANCE_S {
        requests.intent.look_at = pause.toy;
    }
    pause.seconds_left -= STEP;
    let is_left = senses.body.xz().distance(senses.player.feet()) > WALKED_OFF_M;
    (pause.seconds_left <= 0.0 || is_left || senses.body.is_airborne())
        .then_some(Next::Pause { still_for: HOPING_S })
}
