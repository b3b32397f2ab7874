//! A dragon that has never been fed begs the player, so that it is there when they bring the food.

use crate::game::pet::brain::prelude::*;

/// How near to the player it begs, and for how long.
const UP_TO_M: f32 = 0.7;
const BEGGING_S: f32 = 14.0;
/// What it does in turn, each for this long.
const PLEAS: [Expression; 3] = [Expression::Begging, Expression::Savouring, Expression::Sitting];
const PLEA_S: f32 = 2.2;
/// It then amuses itself for at least this long.
const AGAIN_AFTER_S: f32 = 60.0;
const NAME: &str = "asking_for_food";

pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Leisure,
    begin: |senses, _| {
        (senses.teaches_feeding && !senses.urges.has_chosen_within(NAME, AGAIN_AFTER_S))
            .then(|| Box::new(AskingForFood::default()) as _)
    },
};

#[derive(Debug, Default)]
struct AskingForFood {
    presenting: Presenting,
    /// Since it came to the player.
    seconds: f32,
}

impl Activity for AskingForFood {
    fn name(&self) -> &'static str {
        NAME
    }

    fn priority(&self, senses: &Senses) -> Option<Priority> {
        senses.teaches_feeding.then_some(Priority::Pastime)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        requests.restarts_cooldown = Some(NAME);
        let intent = &mut requests.intent;
        intent.movement.go = self.presenting.go(senses, UP_TO_M);
        intent.look.thought = Some(Thought::Food);
        intent.look.caption = Some("wonders what food is like");
        intent.look.expression = PLEAS[(self.seconds / PLEA_S) as usize % PLEAS.len()];
        self.seconds += STEP * f32::from(self.presenting.has_come());
        (self.seconds > BEGGING_S).then(|| Next::after_showing(senses, Next::DONE))
    }

    fn adapt(&mut self, _: &BakedHome) {
        self.presenting = default();
    }
}
