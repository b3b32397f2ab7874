//! Flutters down after the player has let go of it, or after a trick in the air, and shakes itself.

use super::{making_way, nestling::Nestling, pausing::Pause};
use crate::game::pet::brain::prelude::*;

/// How long the dragon stays where it lands before it chooses a pastime.
const SET_DOWN_S: f32 = 4.0;
/// It begins that time by shaking itself for this long.
const SHAKING_S: f32 = 1.5;

#[derive(Debug, Default)]
pub struct Landing {
    /// `None` until a place to land has been found.
    walk: Option<Walk>,
    shaken_for: f32,
    /// A dragon that is put in the nest has a nap. One that only happens to land there does not.
    is_put_down: bool,
}

impl Landing {
    pub fn from_a_hand() -> Self {
        Self { is_put_down: true, ..default() }
    }
}

impl Activity for Landing {
    fn name(&self) -> &'static str {
        "landing"
    }

    fn priority(&self, senses: &Senses) -> Option<Priority> {
        // The loser of a race would otherwise land in the mouth of the nook that the winner is in.
        let gives_way = !self.is_put_down && making_way::is_in_the_way(senses);
        Some(if gives_way { Priority::Pastime } else { Priority::Absorbed })
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        let Some(walk) = &mut self.walk else {
            self.walk = stance::landing(senses).map(Walk::to);
            return self.walk.is_none().then_some(Next::DONE);
        };
        requests.face_player(senses.player);
        let intent = &mut requests.intent;
        if self.shaken_for == 0.0 {
            intent.movement.flutter = true;
            walk.go(senses, intent)?;
        }
        if senses.body.support == Support::Air {
            return Some(Next::DONE);
        }
        if let Some(nestling) = Nestling::if_in_the_nest(senses).filter(|_| self.is_put_down) {
            return Some(Next::begin(nestling));
        }
        intent.look.expression = Expression::Shaking;
        intent.look.thought = Some(Thought::Love);
        intent.look.caption = Some("shakes itself");
        self.shaken_for += STEP;
        let (seconds_left, glance) = (SET_DOWN_S - SHAKING_S, senses.player.head.translation);
        (self.shaken_for > SHAKING_S).then_some(Next::begin(Pause { seconds_left, glance }))
    }

    fn adapt(&mut self, _: &BakedHome) {
        self.walk = None;
    }
}
