//! Eats the food bite by bite, facing the player. Nothing interrupts it.

use super::Outcome;
use crate::{
    game::STEP,
    items::ItemRequest,
    pet::{Expression, Intent, mind::Mind},
};

const BITES: u8 = 5;

#[derive(Debug, Clone, Default)]
pub struct Eating {
    chewed_for: f32,
    bites: u8,
}

impl Eating {
    pub fn act(&mut self, mind: &mut Mind, intent: &mut Intent) -> Option<Outcome> {
        (intent.face, intent.expression) = (Some(mind.player.feet()), Expression::Chewing);
        intent.stand_fast = true;
        self.chewed_for += STEP;
        if self.chewed_for < mind.tuning.eating.meal_s / f32::from(BITES) {
            return None;
        }
        *self = Self { chewed_for: 0.0, bites: self.bites + 1 };
        mind.request(ItemRequest::Bite(1.0 / f32::from(BITES)));
        (self.bites == BITES).then_some(Outcome::Ate)
    }
}
