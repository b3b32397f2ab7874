//! Licks a paw, and washes its face.

use super::{Pastime, liking::if_calm, outing::Outing};
use crate::game::pet::{brain::activity::Next, intent::Expression};
use rand::RngExt;
use std::ops::Range;

/// How long it lasts, at random.
const LASTS_S: Range<f32> = 6.4..12.8;

pub const PASTIME: Pastime = Pastime {
    weight: if_calm,
    again_after_s: 80.0,
    begin: |senses, rng| {
        Outing::anywhere("grooming", Expression::Grooming, rng.random_range(LASTS_S), senses, rng)
            .map(Next::begin)
    },
};
