//! Scratches behind an ear.

use super::{Pastime, liking::if_at_ease, outing::Outing};
use crate::game::pet::{brain::activity::Next, intent::Expression};
use rand::RngExt;
use std::ops::Range;

/// How long it lasts, at random.
const LASTS_S: Range<f32> = 3.2..4.8;

pub const PASTIME: Pastime = Pastime {
    weight: |senses| if_at_ease(senses, 0.5),
    again_after_s: 110.0,
    begin: |senses, rng| {
        Outing::anywhere(
            "scratching",
            Expression::Scratching,
            rng.random_range(LASTS_S),
            senses,
            rng,
        )
        .map(Next::begin)
    },
};
