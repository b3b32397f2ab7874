//! Flutters down after the player has let go of it, or after a trick in the air.

use crate::{
    base::step::GameRng,
    game::pet::{
        body::Support,
        brain::{
            activity::{Activity, Commitment, Next, Pause},
            requests::Requests,
            senses::Senses,
            tactics::{Walk, stance},
        },
    },
    world::playground::Playground,
};

/// How long the dragon stays where it lands before it chooses a pastime.
const SET_DOWN_S: f32 = 4.0;

/// The walk is `None` until a place to land has been found.
#[derive(Debug, Default)]
pub struct Landing(Option<Walk>);

impl Activity for Landing {
    fn name(&self) -> &'static str {
        "landing"
    }

    fn commitment(&self) -> Commitment {
        Commitment::Absorbed
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        let Some(walk) = &mut self.0 else {
            self.0 = stance::landing(senses).map(Walk::to);
            return self.0.is_none().then_some(Next::DONE);
        };
        requests.face_player(senses.player);
        requests.intent.flutter = true;
        walk.go(senses, &mut requests.intent)?;
        let rest =
            Pause { seconds_left: SET_DOWN_S, glance: senses.player.head.translation, toy: None };
        Some(if senses.body.support == Support::Air { Next::DONE } else { Next::Settle(rest) })
    }

    fn adapt(&mut self, _: &Playground) {
        self.0 = None;
    }
}
