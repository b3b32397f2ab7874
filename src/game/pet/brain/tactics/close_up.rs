//! Flies up to hold something small in front of the player's face.

use super::{presenting::Presenting, staging, stall_timer::StallTimer};
use crate::{
    game::pet::{brain::senses::Senses, movement::Go},
    world::baked_home::Destination,
};

/// How near to the player's face the thing is held.
const CLOSE_UP_M: f32 = 0.45;
/// The dragon's feet are this far behind its mouth.
const BEHIND_MOUTH_M: f32 = 0.16;
/// With no room in the air, it comes this near on foot.
const ON_FOOT_M: f32 = 0.65;
/// It has come as near as it can after this long without progress.
const BLOCKED_S: f32 = 1.5;

#[derive(Debug, Default)]
pub struct CloseUp {
    /// The outer `None` means not searched yet.
    place: Option<Option<Destination>>,
    on_foot: Presenting,
    stall: StallTimer,
    has_come: bool,
}

impl CloseUp {
    /// Call once a step.
    pub fn go(&mut self, senses: &Senses) -> Option<Go> {
        // The player may have looked elsewhere since the place was picked.
        self.place.take_if(|place| place.is_some_and(|at| !senses.is_in_field_of_view(at.point())));
        if self.place.is_none() && senses.try_claim_search() {
            let level = senses.player.head.forward().with_y(0.0).length();
            let distance = senses.body.stretch(CLOSE_UP_M * level + BEHIND_MOUTH_M);
            self.place = Some(staging::in_the_air(senses, distance));
        }
        let go = match self.place.flatten() {
            Some(place) => Some(Go::to(place, senses.tuning.movement.run_m_s)),
            None => self.on_foot.go(senses, ON_FOOT_M),
        };
        self.has_come |= go.is_none_or(|go| senses.navigator.has_arrived(go))
            || self.stall.tick(senses) > BLOCKED_S;
        go
    }

    pub fn has_come(&self) -> bool {
        self.has_come
    }

    pub fn adapt(&mut self) {
        *self = Self { has_come: self.has_come, ..Self::default() };
    }
}
