//! Sits, and blows smoke rings.

use super::{Pastime, liking::if_at_ease, outing::Outing};
use crate::game::pet::{brain::activity::Next, intent::Expression};
use rand::RngExt;
use std::ops::Range;

/// How long it lasts, at random.
const LASTS_S: Range<f32> = 6.6..13.0;

pub const PASTIME: Pastime = Pastime {
    weight: |senses| if_at_ease(senses, 1.0 - senses.dragon.personality.clever),
    again_after_s: 90.0,
    begin: |senses, rng| {
        Outing::anywhere(
            "blowing_smoke_rings",
            Expression::BlowingSmoke,
            rng.random_range(LASTS_S),
            senses,
            rng,
        )
        .map(Next::begin)
    },
};
