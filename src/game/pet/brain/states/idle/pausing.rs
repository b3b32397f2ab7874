//! Stands and looks about, and then chooses a pastime.

use bevy::prelude::*;
use rand::RngExt;

use super::hoping;
use crate::{
    base::{
        geometry::{at_height, heading},
        step::{GameRng, STEP},
    },
    game::{
        events::Agent,
        pet::{
            body::Support,
            brain::{
                activity::{Next, Pause},
                pastimes::{self, wandering},
                requests::Requests,
                senses::Senses,
            },
        },
    },
};

/// The time between a pausing dragon's glances.
const GLANCE_S: f32 = 1.1;
/// The probability that a glance goes to the player.
const AT_PLAYER: f64 = 0.4;
/// The widest angle to either side of a glance that is not at the player.
const ASIDE_RAD: f32 = 1.2;
/// The greatest height of a glance that is not at the player, a metre ahead of the feet.
const UP_M: f32 = 0.6;
/// A pausing dragon turns until the player is within the angle with this cosine, and sees its face.
const SIDE_ON: f32 = 0.05;
/// An idle dragon stops and waits for a visitor that is this near.
const HEARING_M: f32 = 1.1;

/// A dragon in the air must come down first.
pub fn begin(still_for: f32, senses: &Senses, rng: &mut GameRng) -> Next {
    let descent = (senses.body.support == Support::Air).then(|| wandering::begin(senses, rng));
    descent.flatten().unwrap_or_else(|| {
        let tuning = &senses.tuning.idle;
        let seconds = rng.random_range(tuning.shortest_pause_s..=tuning.longest_pause_s);
        Next::Settle(Pause {
            seconds_left: seconds - still_for,
            glance: senses.player.head.translation,
            toy: None,
        })
    })
}

pub fn act(
    pause: &mut Pause,
    senses: &Senses,
    requests: &mut Requests,
    rng: &mut GameRng,
) -> Option<Next> {
    requests.intent.thought = senses.urges.wish.map(|(wish, _)| wish.thought());
    if pause.toy.is_some() {
        return hoping::act(pause, senses, requests);
    } else if is_awaited(senses) {
        return None;
    } else if senses.player_view.menu.is_some() {
        // The menu is about the dragon, which stays to be looked at.
        requests.face_player(senses.player);
        return None;
    }
    if pause.seconds_left % GLANCE_S < STEP {
        pause.glance = choose_glance(senses, rng);
    }
    requests.intent.look_at = Some(pause.glance);
    let least = if senses.urges.is_newborn() { 1.0 } else { SIDE_ON };
    let feet = senses.player.feet();
    requests.intent.face = (senses.body.alignment_with(feet) < least).then_some(feet);
    pause.seconds_left -= STEP;
    (pause.seconds_left <= 0.0)
        .then(|| pastimes::choose(senses, requests, rng).unwrap_or(Next::DONE))
}

pub fn is_awaited(senses: &Senses) -> bool {
    senses.body.island().is_some()
        && senses.peers().any(|peer| {
            peer.meeting == Some(Agent::Pet(senses.pet.index))
                && peer.body.xz().distance(senses.body.xz()) < HEARING_M
        })
}

fn choose_glance(senses: &Senses, rng: &mut GameRng) -> Vec3 {
    if rng.random_bool(AT_PLAYER) {
        return senses.player.head.translation;
    }
    let direction = heading(senses.body.yaw + rng.random_range(-ASIDE_RAD..ASIDE_RAD));
    senses.body.position() + at_height(direction, rng.random_range(0.0..UP_M))
}
