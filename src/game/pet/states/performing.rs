//! Does the trick that the player has signalled, or wonders what they mean.

use std::f32::consts::TAU;

use bevy::prelude::*;
use rand::RngExt;

use super::{Outcome, stance};
use crate::{
    base::{geometry::heading, step::STEP},
    game::{
        events::{EventName, GameEvent},
        pet::{Expression, Intent, Support, Thought, intent::Go, mind::Mind},
    },
    input::Trick,
    world::playground::Station,
};

/// It attends for the first time, and takes at most the second to land and face the player.
const ATTENDING_S: (f32, f32) = (0.5, 4.0);
const SIT_S: f32 = 3.0;
const PUFF_S: f32 = 1.2;
const PUZZLED_S: f32 = 1.8;
/// A hand that is in the way can stop a spin, which then ends after this long.
const LONGEST_SPIN_S: f32 = 3.0;

#[derive(Debug, Clone)]
pub struct Performing {
    trick: Trick,
    /// Once it has made up its mind.
    understood: Option<bool>,
    landing: Option<Station>,
    seconds: f32,
    spun: f32,
}

impl Performing {
    pub fn new(trick: Trick) -> Self {
        Self { trick, understood: None, landing: None, seconds: 0.0, spun: 0.0 }
    }

    pub fn act(&mut self, mind: &mut Mind, intent: &mut Intent) -> Option<Outcome> {
        (intent.face, intent.look_at) =
            (Some(mind.player.feet()), Some(mind.player.head.translation));
        intent.expression = Expression::Attentive;
        if self.understood.is_none() {
            self.get_ready(mind, intent);
        }
        self.seconds += STEP;
        let (expression, seconds) = match (self.understood?, self.trick) {
            (false, _) => {
                intent.thought = Some(Thought::Question);
                (Expression::Puzzled, PUZZLED_S)
            }
            (true, Trick::Sit) => (Expression::Sitting, SIT_S),
            (true, Trick::Fire) => (Expression::Puffing, PUFF_S),
            (true, Trick::Spin) => {
                self.spun += mind.body.turn_rate * STEP;
                (intent.face, intent.look_at) = (
                    Some(mind.body.xz() + heading(mind.body.yaw + (TAU - self.spun).min(1.5))),
                    None,
                );
                (Expression::Eager, if self.spun > TAU - 0.1 { 0.0 } else { LONGEST_SPIN_S })
            }
        };
        intent.expression = expression;
        (self.seconds > seconds).then_some(Outcome::Finished)
    }

    fn get_ready(&mut self, mind: &mut Mind, intent: &mut Intent) {
        intent.thought = Some(Thought::Idea);
        let is_flying = mind.body.support == Support::Air;
        if self.seconds == 0.0 && is_flying {
            self.landing = stance::landing(mind);
        }
        intent.go = self
            .landing
            .filter(|_| is_flying)
            .map(|landing| Go::to(landing, mind.tuning.movement.walk_m_s));
        let is_ready = !mind.body.is_airborne()
            && mind.body.speed == 0.0
            && mind.body.is_facing(mind.player.feet());
        if self.seconds < if is_ready { ATTENDING_S.0 } else { ATTENDING_S.1 } {
            return;
        }
        let odds =
            (mind.tuning.tricks.first_try_percent / 100.0).lerp(1.0, mind.dragon.skill(self.trick));
        let understood = mind.rng.random::<f32>() < odds;
        mind.emit(GameEvent::of_trick(
            if understood { EventName::Trick } else { EventName::Puzzled },
            self.trick,
        ));
        (self.understood, self.seconds) = (Some(understood), 0.0);
    }
}
