//! Has a long stretch.

use super::{Pastime, liking::if_calm, outing::Outing};
use crate::game::pet::{brain::activity::Next, intent::Expression};
use rand::RngExt;
use std::ops::Range;

/// How long it lasts, at random.
const LASTS_S: Range<f32> = 4.4..5.0;

pub const PASTIME: Pastime = Pastime {
    weight: if_calm,
    again_after_s: 100.0,
    begin: |senses, rng| {
        Outing::anywhere(
            "stretching",
            Expression::Stretching,
            rng.random_range(LASTS_S),
            senses,
            rng,
        )
        .map(Next::begin)
    },
};
