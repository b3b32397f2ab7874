//! Goes to the food, and looks from there to the player and back. The dragon never helps itself.

use std::ops::Range;

use super::Pastime;
use crate::game::pet::brain::prelude::*;

/// The weight of begging among the pastimes, while the dragon is hungry.
const WEIGHT: f64 = 6.0;
/// The dragon begs from at least this far from the food.
const POLITE_M: f32 = 0.4;
/// How long the dragon begs once it has arrived, at random.
const BEGGING_S: Range<f32> = 5.0..10.0;
/// How long each look at the food, or at the player, lasts.
const LOOK_S: f32 = 2.0;

pub const PASTIME: Pastime = Pastime {
    name: "begging",
    again_after_s: 100.0,
    weight: |senses| if senses.dragon.is_hungry() { WEIGHT } else { 0.0 },
    begin: |senses, rng| Begging::new(senses, rng.random_range(BEGGING_S)).map(Next::begin),
};

#[derive(Debug)]
struct Begging {
    food: ItemId,
    to_food: Option<Walk>,
    seconds: f32,
    lasts: f32,
}

impl Begging {
    fn new(senses: &Senses, lasts: f32) -> Option<Self> {
        // It begs where the player can see it.
        let is_here =
            |point| senses.baked_home.home.room_index(point) == senses.spots_by_player().room;
        let foods =
            senses.items.iter().filter(|item| item.edible.is_some() && is_here(item.position));
        let nearest = least_by(foods, |food| food.position.distance(senses.body.position()))?;
        let food = nearest.position;
        let is_open = |spot: &FloorSpot| {
            !spot.covered
                && spot.point.xz().distance(food.xz()) > POLITE_M
                && stance::is_unclaimed(senses, spot.point.xz())
        };
        Some(Self {
            food: nearest.id,
            to_food: Some(Walk::to(stance::nearest_floor(senses, food, f32::MAX, is_open)?)),
            seconds: 0.0,
            lasts,
        })
    }
}

impl Activity for Begging {
    fn name(&self) -> &'static str {
        "begging"
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Pastime)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        let intent = &mut requests.intent;
        let food = senses.item(self.food).position;
        intent.look.thought = Some(Thought::Food);
        intent.look.gaze = Some(food);
        if Walk::keep_going(&mut self.to_food, senses, intent) {
            return None;
        }
        let (subject, expression) = match self.seconds % (2.0 * LOOK_S) {
            ..LOOK_S => (food, Expression::Begging),
            _ => (senses.player.head.translation, Expression::Sitting),
        };
        intent.movement.face = Some(subject.xz());
        intent.look.gaze = Some(subject);
        intent.look.expression = expression;
        self.seconds += STEP;
        (self.seconds > self.lasts).then_some(Next::DONE)
    }

    fn adapt(&mut self, baked_home: &BakedHome) {
        self.to_food.iter_mut().for_each(|walk| walk.adapt(baked_home));
    }
}
