//! Runs up beside something on the floor and sniffs it, to draw the player's eye to it.

use bevy::prelude::*;

use super::{stance, walk::Walk};
use crate::{
    base::step::STEP,
    game::pet::{
        brain::{requests::Intent, senses::Senses},
        look::Expression,
    },
};

const SNIFFING_S: f32 = 1.5;

#[derive(Debug)]
pub struct Indicating {
    walk: Option<Walk>,
    sniffs_for: f32,
}

impl Indicating {
    /// For a dragon that has drawn their eye already.
    pub const DONE: Self = Self { walk: None, sniffs_for: 0.0 };

    /// This searches for a place.
    pub fn new(thing: Vec3, senses: &Senses) -> Self {
        Self { walk: stance::beside(senses, thing).map(Walk::run_to), sniffs_for: SNIFFING_S }
    }

    /// Call once a step. Once it has sniffed the thing, returns the seconds since.
    pub fn act(&mut self, thing: Vec3, senses: &Senses, intent: &mut Intent) -> Option<f32> {
        intent.look.expression = Expression::Eager;
        if Walk::keep_going(&mut self.walk, senses, intent) {
            return None;
        }
        self.sniffs_for -= STEP;
        if self.sniffs_for > 0.0 {
            (intent.movement.face, intent.look.gaze) = (Some(thing.xz()), Some(thing));
            intent.look.expression = Expression::Sniffing;
            return None;
        }
        Some(-self.sniffs_for)
    }

    pub fn adapt(&mut self) {
        self.walk = None;
    }
}
