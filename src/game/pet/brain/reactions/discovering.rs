//! A newborn finds the ball, and waits beside it for its first throw.

use crate::game::{
    item_kinds::ItemKind,
    pet::brain::{prelude::*, tactics::Indicating},
};

/// How long it waits.
const WAITING_S: f32 = 14.5;
/// What it does in turn as it waits, each for this long.
const PLEAS: [Expression; 3] = [Expression::Bowing, Expression::Eager, Expression::Puzzled];
const PLEA_S: f32 = 2.4;
/// It then amuses itself for at least this long.
const AGAIN_AFTER_S: f32 = 40.0;
/// It leaves a ball that is farther than this from the player.
const NEAR_M: f32 = 2.0;
const NAME: &str = "curious_about_the_ball";

pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Pastime,
    begin: |senses, _| {
        let is_due = senses.teaches_fetch && senses.urges.is_newborn() && senses.body.is_on_floor();
        (is_due && !senses.urges.has_chosen_within(NAME, AGAIN_AFTER_S)).then_some(())?;
        let ball = senses.find_item(|item| {
            item.id.kind == ItemKind::Ball
                && item.whereabouts == Whereabouts::Loose
                && item.position.xz().distance(senses.player.feet()) < NEAR_M
                && senses.is_in_field_of_view(item.position)
        })?;
        senses.try_claim_search().then_some(())?;
        Some(Box::new(Discovering {
            ball: ball.id,
            indicating: Indicating::new(ball.position, senses),
        }))
    },
};

#[derive(Debug)]
struct Discovering {
    ball: ItemId,
    indicating: Indicating,
}

impl Activity for Discovering {
    fn name(&self) -> &'static str {
        NAME
    }

    fn priority(&self, senses: &Senses) -> Option<Priority> {
        senses.teaches_fetch.then_some(Priority::Pastime)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        requests.restarts_cooldown = Some(NAME);
        let (intent, ball) = (&mut requests.intent, senses.item(self.ball).position);
        let seconds = self.indicating.act(ball, senses, intent)?;
        intent.look.expression = PLEAS[(seconds / PLEA_S) as usize % PLEAS.len()];
        intent.look.thought = Some(Thought::Item(ItemKind::Ball));
        (seconds > WAITING_S).then_some(Next::Pause { still_for: 0.0 })
    }

    fn adapt(&mut self, _: &BakedHome) {
        self.indicating.adapt();
    }
}
