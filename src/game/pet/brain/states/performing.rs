//! Does the trick that the player has signalled, or wonders what they mean.

use std::f32::consts::TAU;

use bevy::prelude::*;
use rand::RngExt;

use crate::{
    base::{
        geometry::heading,
        step::{GameRng, STEP},
    },
    game::{
        events::{Agent, PetEvent},
        pet::{
            body::Support,
            brain::{
                requests::Requests,
                senses::Senses,
                state::{Answer, Mood, Outcome, Priority, State, Status},
                tactics::stance,
            },
            intent::{Expression, Go, Thought},
        },
    },
    input::Trick,
    world::playground::{Playground, Station},
};

/// The wait before a trick: (once standing and facing the player, at most while getting there).
const ATTENDING_S: (f32, f32) = (0.5, 4.0);
/// How long the dragon holds a sit.
const SIT_S: f32 = 3.0;
/// How long the dragon breathes fire.
const PUFF_S: f32 = 1.2;
/// How long the dragon looks puzzled by a sign that it has not understood.
const PUZZLED_S: f32 = 1.8;
/// An unfinished spin ends after this long, as a hand in the way can stop the dragon turning.
const LONGEST_SPIN_S: f32 = 3.0;

#[derive(Debug, Clone)]
pub struct Performing {
    trick: Trick,
    /// Whether the dragon understood the sign. `None` until that is decided.
    understood: Option<bool>,
    /// Where a flying dragon comes down. The outer `None` means not searched yet.
    landing: Option<Option<Station>>,
    seconds: f32,
    spun: f32,
}

impl State for Performing {
    fn bid(senses: &Senses) -> Option<(Priority, Self)> {
        Some((Priority::Trick, Self::new(senses.call.trick?)))
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Trick)
    }

    fn enter(&mut self, _: Mood, _: &Senses, _: &mut Requests) {}

    fn act(
        &mut self,
        senses: &Senses,
        requests: &mut Requests,
        rng: &mut GameRng,
    ) -> Option<Outcome> {
        requests.face_player(senses.player);
        requests.intent.expression = Expression::Attentive;
        if self.understood.is_none() {
            self.get_ready(senses, requests, rng);
        }
        let intent = &mut requests.intent;
        self.seconds += STEP;
        let (expression, seconds) = match (self.understood?, self.trick) {
            (false, _) => {
                intent.thought = Some(Thought::Question);
                (Expression::Puzzled, PUZZLED_S)
            }
            (true, Trick::Sit) => (Expression::Sitting, SIT_S),
            (true, Trick::Fire) => (Expression::Puffing, PUFF_S),
            (true, Trick::Spin) => {
                self.spun += senses.body.turn_rate * STEP;
                (intent.face, intent.look_at) = (
                    Some(senses.body.xz() + heading(senses.body.yaw + (TAU - self.spun).min(1.5))),
                    None,
                );
                (Expression::Eager, if self.spun > TAU - 0.1 { 0.0 } else { LONGEST_SPIN_S })
            }
        };
        intent.expression = expression;
        (self.seconds > seconds).then_some(Outcome::Finished(Mood::Calm))
    }

    fn exit(&self) -> Mood {
        Mood::Calm
    }

    fn adapt(&mut self, _: &Playground) {
        self.landing = None;
    }

    fn status(&self) -> Status {
        Status {
            activity: "doing_a_trick",
            item: None,
            company: Some(Agent::Player),
            is_approachable: false,
            can_be_lifted: true,
            is_worth_watching: true,
            answers_palm: Answer::IfLookedAt,
        }
    }
}

impl Performing {
    fn new(trick: Trick) -> Self {
        Self { trick, understood: None, landing: None, seconds: 0.0, spun: 0.0 }
    }

    fn get_ready(&mut self, senses: &Senses, requests: &mut Requests, rng: &mut GameRng) {
        let intent = &mut requests.intent;

        intent.thought = Some(Thought::Idea);
        let is_flying = senses.body.support == Support::Air;
        intent.go = self
            .landing
            .get_or_insert_with(|| is_flying.then(|| stance::landing(senses))?)
            .filter(|_| is_flying)
            .map(|landing| Go::to(landing, senses.tuning.movement.walk_m_s));
        let is_ready = !senses.body.is_airborne()
            && senses.body.speed == 0.0
            && senses.body.is_facing(senses.player.feet());
        if self.seconds < if is_ready { ATTENDING_S.0 } else { ATTENDING_S.1 } {
            return;
        }
        let odds = (senses.tuning.tricks.first_try_percent / 100.0)
            .lerp(1.0, senses.dragon.skill(self.trick));
        let understood = rng.random::<f32>() < odds;
        requests.events.push(if understood {
            PetEvent::Performed(self.trick)
        } else {
            PetEvent::Puzzled(self.trick)
        });
        (self.understood, self.seconds) = (Some(understood), 0.0);
    }
}
