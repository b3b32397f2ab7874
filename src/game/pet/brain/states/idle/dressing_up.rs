//! Brings its head to a player who holds a hat, and shows off one that has been put on.

use bevy::prelude::*;

use crate::{
    base::step::{GameRng, STEP},
    game::pet::{
        brain::{
            activity::{Activity, Commitment, Next},
            requests::Requests,
            senses::Senses,
            tactics::{Approach, Staging, at_hand_again},
        },
        intent::{Expression, Go, Thought},
        search_inputs::SearchInputs,
    },
    world::baked_home::{BakedHome, Destination},
};

/// How near to the player the dragon comes on foot.
const UP_TO_M: f32 = 0.62;
/// A player whose eyes are higher than this above the floor would have to bend, so it flies up.
const STOOPING_M: f32 = 1.08;
/// How long it shows off a new hat.
const PREENING_S: f32 = 2.2;
/// How long it wonders where its hat has gone.
const WONDERING_S: f32 = 1.4;

#[derive(Debug, Default)]
pub struct DressingUp {
    approach: Approach,
    staging: Staging,
    at_hand: Option<(Destination, SearchInputs)>,
    /// Of the last search for a place at hand, if that failed.
    no_room: SearchInputs,
    /// How it takes the last change to its own head, and for how many seconds more.
    reaction: Option<(Expression, f32)>,
}

impl DressingUp {
    pub fn is_due(senses: &Senses) -> bool {
        senses.call.hat.is_some() || senses.call.dressed == Some(senses.pet.id)
    }

    fn come(&mut self, senses: &Senses) -> Go {
        let head = senses.player.head.translation;
        let now = SearchInputs::of([head]);
        self.at_hand.take_if(|(_, then)| now.differ_from(then));
        let is_tall = head.y - senses.baked_home.home.ground_height(head) > STOOPING_M;
        if is_tall && self.at_hand.is_none() && !senses.pet.touch.holds_it_still() {
            self.at_hand = at_hand_again(senses, &mut self.no_room).map(|place| (place, now));
        }
        match &self.at_hand {
            Some((place, _)) => Go::to(*place, senses.tuning.movement.run_m_s),
            None => {
                let go = self.approach.go(senses, UP_TO_M);
                let is_near = senses.body.xz().distance(head.xz()) < 2.0 * UP_TO_M;
                is_near.then(|| self.staging.go(senses, UP_TO_M)).flatten().unwrap_or(go)
            }
        }
    }
}

impl Activity for DressingUp {
    fn name(&self) -> &'static str {
        match self.reaction {
            Some((Expression::Preening, _)) => "showing_off_its_hat",
            _ => "waiting_for_a_hat",
        }
    }

    fn commitment(&self) -> Commitment {
        Commitment::WithPlayer
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        let intent = &mut requests.intent;
        if senses.call.dressed == Some(senses.pet.id) {
            self.reaction = Some(match senses.dragon.hat {
                Some(_) => (Expression::Preening, PREENING_S),
                None => (Expression::Puzzled, WONDERING_S),
            });
        }
        self.reaction.take_if(|(_, seconds_left)| *seconds_left <= 0.0);
        match (&mut self.reaction, senses.call.hat) {
            (Some((Expression::Preening, seconds_left)), _) => {
                (intent.expression, intent.thought) = (Expression::Preening, Some(Thought::Love));
                intent.go = self.staging.go(senses, UP_TO_M);
                *seconds_left -= STEP;
            }
            (Some((expression, seconds_left)), _) => {
                (intent.expression, intent.thought) = (*expression, Some(Thought::Question));
                *seconds_left -= STEP;
            }
            (None, Some(hat)) => {
                (intent.expression, intent.look_at) = (Expression::Inviting, Some(hat));
                intent.go = Some(self.come(senses));
            }
            (None, None) => {
                return Some(Next::after_showing(senses, Next::Pause { still_for: 0.0 }));
            }
        }
        None
    }

    fn adapt(&mut self, _: &BakedHome) {
        *self = Self { reaction: self.reaction, ..default() };
    }
}
