//! Brings the player a toy, and asks for a game.

use super::{Pastime, liking::if_at_ease};
use crate::game::pet::brain::{
    prelude::*,
    tactics::{Collecting, toy_on_the_floor},
};

/// The dragon sets the toy down where it is after this long without progress.
const BLOCKED_S: f32 = 1.5;
/// How long it asks, once the toy is down.
const ASKING_S: f32 = 4.2;

pub const PASTIME: Pastime = Pastime {
    name: "offering",
    weight: |senses| if_at_ease(senses, 0.5 + senses.dragon.personality.sociable / 2.0),
    again_after_s: 180.0,
    begin: |senses, _| {
        let collecting = Collecting::new(toy_on_the_floor(senses, |_| true)?);
        Some(Next::begin(Offering::new(collecting)))
    },
};

#[derive(Debug)]
pub struct Offering {
    collecting: Collecting,
    approach: Approach,
    stall: StallTimer,
    /// Since it reached the player.
    asked_for: f32,
}

impl Offering {
    /// For a toy that is in its mouth already.
    pub fn of(toy: ItemId) -> Self {
        Self::new(Collecting::done(toy))
    }

    fn new(collecting: Collecting) -> Self {
        Self { collecting, approach: default(), stall: default(), asked_for: 0.0 }
    }
}

impl Activity for Offering {
    fn name(&self) -> &'static str {
        "offering_a_toy"
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Absorbed)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        let (toy, body) = (self.collecting.toy, senses.body);
        if self.asked_for == 0.0 {
            let Some(has_toy) = self.collecting.act(senses, requests) else {
                return Some(Next::DONE);
            };
            if !has_toy {
                return None;
            }
            let go = self.approach.go(senses, senses.tuning.fetch.return_to_m);
            requests.face_player(senses.player);
            requests.intent.movement.go = Some(go);
            let is_there = senses.navigator.has_arrived(go) && body.is_facing(senses.player.feet());
            if !is_there && self.stall.tick(senses) <= BLOCKED_S {
                return None;
            }
        }
        requests.face_player(senses.player);
        self.asked_for += STEP;
        if self.asked_for < STOOP_S {
            requests.keeps_toy = true;
            requests.intent.movement.mouth_to = Some(
                body.position()
                    + body.forward() * body.scaled(stance::PICKUP_DISTANCE_M)
                    + Vec3::Y * 1.4 * toy.kind.radius(),
            );
            return None;
        } else if senses.item(toy).whereabouts == Whereabouts::InMouth {
            requests.events.push(PetEvent::Offered(toy));
        }
        requests.intent.look.expression = Expression::Bowing;
        requests.intent.look.thought = Some(Thought::Item(toy.kind));
        (self.asked_for > ASKING_S).then_some(Next::Finished(Mood::Hopeful(toy)))
    }

    fn adapt(&mut self, baked_home: &BakedHome) {
        self.collecting.adapt(baked_home);
        self.approach = default();
    }
}
