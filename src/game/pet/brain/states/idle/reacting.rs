//! Shows the player how the last thing went.

use super::hoping;
use crate::{
    base::step::{GameRng, STEP},
    game::{
        item_kinds::ItemId,
        pet::{
            brain::{
                activity::{Activity, Commitment, Next},
                requests::Requests,
                senses::Senses,
            },
            intent::{Expression, Thought},
        },
    },
    world::playground::Playground,
};

/// How long the dragon celebrates or sulks.
const REACTION_S: f32 = 1.5;
/// How long it dances after its favourite food.
const DELIGHT_S: f32 = 2.4;

#[derive(Debug)]
pub struct Reacting {
    expression: Expression,
    seconds_left: f32,
    /// What the dragon then hopes to have thrown again.
    toy: Option<ItemId>,
}

impl Reacting {
    pub fn new(is_pleased: bool) -> Self {
        let expression = if is_pleased { Expression::Eager } else { Expression::Dejected };
        Self { expression, seconds_left: REACTION_S, toy: None }
    }

    pub fn to_its_favourite() -> Self {
        Self { expression: Expression::Dancing, seconds_left: DELIGHT_S, toy: None }
    }

    pub fn to_delivering(toy: ItemId) -> Self {
        Self { toy: Some(toy), ..Self::new(true) }
    }
}

impl Activity for Reacting {
    fn name(&self) -> &'static str {
        match self.expression {
            Expression::Dejected => "sulking",
            Expression::Dancing => "savouring",
            _ => "celebrating",
        }
    }

    fn commitment(&self) -> Commitment {
        Commitment::Yielding
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        let loves = self.expression == Expression::Dancing
            || (self.expression == Expression::Eager && senses.dragon.is_fond());
        (requests.intent.expression, requests.intent.thought) =
            (self.expression, loves.then_some(Thought::Love));
        self.seconds_left -= STEP;
        (self.seconds_left <= 0.0).then(|| match self.toy {
            Some(toy) => hoping::begin(senses.item(toy).position),
            None => Next::Pause { still_for: REACTION_S },
        })
    }

    fn adapt(&mut self, _: &Playground) {}
}
