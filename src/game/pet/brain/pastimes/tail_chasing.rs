//! Chases its own tail until it is dizzy.

use std::ops::Range;

use super::{Pastime, liking::if_frisky};
use crate::game::pet::brain::prelude::*;

/// How long it lasts, at random.
const LASTS_S: Range<f32> = 2.5..4.5;
/// How far ahead of its nose it turns, which sets its speed.
const LEAD_RAD: f32 = 0.42;
/// How long it reels afterwards.
const DIZZY_S: f32 = 2.0;

pub const PASTIME: Pastime = Pastime {
    name: "tail_chasing",
    weight: if_frisky,
    again_after_s: 80.0,
    begin: |_, rng| Some(Next::begin(ChasingTail { seconds_left: rng.random_range(LASTS_S) })),
};

#[derive(Debug)]
struct ChasingTail {
    seconds_left: f32,
}

impl Activity for ChasingTail {
    fn name(&self) -> &'static str {
        "chasing_tail"
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Pastime)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        let (body, intent) = (senses.body, &mut requests.intent);
        self.seconds_left -= STEP;
        (intent.movement.face, intent.look.expression) = if self.seconds_left > 0.0 {
            (Some(body.xz() + heading(body.yaw + LEAD_RAD)), Expression::ChasingTail)
        } else {
            (None, Expression::Dizzy)
        };
        (self.seconds_left < -DIZZY_S).then_some(Next::Pause { still_for: 1.0 })
    }

    fn adapt(&mut self, _: &BakedHome) {}
}
