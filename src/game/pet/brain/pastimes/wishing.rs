//! Comes into view, and thinks of something that it would like.

use rand::seq::IteratorRandom;

use super::{Pastime, liking::if_at_ease};
use crate::game::{
    item_kinds::ItemKind,
    pet::brain::{prelude::*, urges::Wish},
};

/// It wishes for nothing within this time of a game.
const CONTENT_S: f32 = 260.0;
/// High, so that a wish comes soon after it is due.
const WEIGHT: f64 = 5.0;
/// How long it sits and wishes.
const WISHING_S: f32 = 4.0;

pub const PASTIME: Pastime = Pastime {
    name: "wishing",
    weight: |senses| {
        if senses.urges.without_play > CONTENT_S { WEIGHT * if_at_ease(senses, 0.6) } else { 0.0 }
    },
    again_after_s: 270.0,
    begin,
};

#[derive(Debug)]
struct Wishing {
    wish: Wish,
    walk: Option<Walk>,
    seconds: f32,
}

fn begin(senses: &Senses, rng: &mut GameRng) -> Option<Next> {
    let kinds = senses.items.iter().map(|item| item.id.kind);
    let tempts = |kind: &ItemKind| {
        kind.spec().fetchable.is_some()
            || kind.spec().game.is_some()
            || (*kind == senses.dragon.favourite_food() && senses.dragon.has_shown_favourite)
    };
    let wish = Wish(kinds.filter(tempts).map(Some).chain([None]).choose(rng)?);
    Some(Next::begin(Wishing {
        wish,
        walk: Some(Walk::to(stance::in_view(senses)?)),
        seconds: 0.0,
    }))
}

impl Activity for Wishing {
    fn name(&self) -> &'static str {
        "wishing"
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Pastime)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        if Walk::keep_going(&mut self.walk, senses, &mut requests.intent) {
            return None;
        }
        if self.seconds == 0.0 {
            requests.events.push(PetEvent::Wished(self.wish.0));
        }
        requests.face_player(senses.player);
        requests.intent.look.expression = Expression::Sitting;
        requests.intent.look.thought = Some(self.wish.thought());
        self.seconds += STEP;
        (self.seconds > WISHING_S).then_some(Next::DONE)
    }

    fn adapt(&mut self, baked_home: &BakedHome) {
        self.walk.iter_mut().for_each(|walk| walk.adapt(baked_home));
    }
}
