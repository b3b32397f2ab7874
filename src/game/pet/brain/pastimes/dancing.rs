//! Dances, and hums to itself.

use super::{Pastime, liking::if_at_ease, outing::Outing};
use crate::game::pet::{brain::activity::Next, intent::Expression};
use rand::RngExt;
use std::ops::Range;

/// How long it lasts, at random.
const LASTS_S: Range<f32> = 4.8..9.6;

pub const PASTIME: Pastime = Pastime {
    weight: |senses| if_at_ease(senses, senses.dragon.personality.sociable),
    again_after_s: 90.0,
    begin: |senses, rng| {
        Outing::anywhere("dancing", Expression::Dancing, rng.random_range(LASTS_S), senses, rng)
            .map(Next::begin)
    },
};
