//! Goes to the food, and looks from it to the player and back. It never helps itself.

use bevy::prelude::*;
use rand::RngExt;

use super::wandering::Walk;
use crate::{
    base::step::STEP,
    game::{
        items::ItemKind,
        pet::{
            Expression, Intent, Thought,
            mind::Mind,
            states::{Outcome, stance},
        },
    },
};

/// Of the pauses of a hungry dragon, this share end in begging.
const ODDS: f64 = 0.4;
/// It sits no nearer to the food than this, and begs for this long.
const POLITE_M: f32 = 0.4;
const BEGGING_S: f32 = 8.0;
const LOOK_S: f32 = 2.0;

#[derive(Debug, Clone)]
pub struct Begging {
    to_food: Option<Walk>,
    seconds: f32,
}

impl Begging {
    pub fn consider(mind: &mut Mind) -> Option<Self> {
        if !mind.dragon.is_hungry() || !mind.rng.random_bool(ODDS) {
            return None;
        }
        let food = mind.item(ItemKind::Food).position.xz();
        let open = mind.playground.spots.floor.iter().filter(|spot| {
            !spot.covered
                && spot.point.xz().distance(food) > POLITE_M
                && stance::is_unclaimed(mind, spot.point.xz())
        });
        Some(Self {
            to_food: Some(Walk::to(stance::nearest_floor(mind, open, food)?)),
            seconds: 0.0,
        })
    }

    pub fn act(&mut self, mind: &Mind, intent: &mut Intent) -> Option<Outcome> {
        let food = mind.item(ItemKind::Food).position;
        (intent.thought, intent.look_at) = (Some(Thought::Food), Some(food));
        self.to_food.take_if(|walk| walk.go(mind, intent).is_some());
        if self.to_food.is_some() {
            return None;
        }
        let (subject, expression) = match self.seconds % (2.0 * LOOK_S) {
            ..LOOK_S => (food, Expression::Begging),
            _ => (mind.player.head.translation, Expression::Sitting),
        };
        (intent.face, intent.look_at, intent.expression) =
            (Some(subject.xz()), Some(subject), expression);
        self.seconds += STEP;
        (self.seconds > BEGGING_S).then_some(Outcome::Finished)
    }
}
