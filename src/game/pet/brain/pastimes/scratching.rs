//! Scratches behind an ear.

use std::ops::Range;

use super::{Pastime, liking::if_at_ease, outing};
use crate::game::pet::brain::prelude::*;

/// How long it lasts, at random.
const LASTS_S: Range<f32> = 3.2..4.8;

pub const PASTIME: Pastime = Pastime {
    name: "scratching",
    weight: |senses| if_at_ease(senses, 0.5),
    again_after_s: 110.0,
    begin: |senses, rng| {
        outing::anywhere("scratching", Expression::Scratching, LASTS_S, senses, rng)
    },
};
