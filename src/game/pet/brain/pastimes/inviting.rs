//! Sits where the player can see it, offers its head, and waits to be petted.

use bevy::prelude::*;

use super::{Pastime, URGENT};
use crate::{
    base::step::{GameRng, STEP},
    game::pet::{
        brain::{
            activity::{Activity, Commitment, Next},
            requests::Requests,
            senses::Senses,
            tactics::{Approach, Staging, StallTimer},
        },
        intent::Expression,
    },
    world::baked_home::BakedHome,
};

/// How near to the player the dragon waits.
const UP_TO_M: f32 = 0.65;
/// It waits where it is after this long without progress.
const BLOCKED_S: f32 = 1.5;
/// How long it waits for a player who has never petted it.
const TEACHING_S: f32 = 15.0;
/// It stops waiting once the player is this far off.
const WALKED_OFF_M: f32 = 2.0;

pub const PASTIME: Pastime = Pastime {
    weight: |senses| if senses.teaches_petting { URGENT } else { 0.0 },
    again_after_s: 90.0,
    begin: |_, _| {
        let approach = Some(default());
        Some(Next::begin(Inviting { approach, ..Inviting::here(TEACHING_S) }))
    },
};

#[derive(Debug)]
pub struct Inviting {
    /// Until it has come to the player.
    approach: Option<Approach>,
    stall: StallTimer,
    staging: Staging,
    seconds_left: f32,
}

impl Inviting {
    pub fn here(seconds: f32) -> Self {
        Self { approach: None, stall: default(), staging: default(), seconds_left: seconds }
    }
}

impl Activity for Inviting {
    fn name(&self) -> &'static str {
        "waiting_to_be_petted"
    }

    fn commitment(&self) -> Commitment {
        Commitment::Yielding
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        let intent = &mut requests.intent;
        if let Some(approach) = &mut self.approach {
            let go = approach.go(senses, UP_TO_M);
            (intent.go, intent.expression) = (Some(go), Expression::Eager);
            let is_blocked = self.stall.stalled_for(senses) > BLOCKED_S;
            self.approach.take_if(|_| is_blocked || senses.navigator.has_arrived(go));
            return None;
        }
        (intent.go, intent.expression) = (self.staging.go(senses, UP_TO_M), Expression::Inviting);
        self.seconds_left -= STEP;
        let is_left =
            intent.go.is_none() && senses.body.xz().distance(senses.player.feet()) > WALKED_OFF_M;
        (self.seconds_left <= 0.0 || is_left)
            .then(|| Next::after_showing(senses, Next::Pause { still_for: 1.0 }))
    }

    fn adapt(&mut self, _: &BakedHome) {
        self.staging = default();
        self.approach = self.approach.as_ref().map(|_| default());
    }
}
