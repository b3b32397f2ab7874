//! Has a long stretch.

use std::ops::Range;

use super::{Pastime, liking::if_calm, outing};
use crate::game::pet::brain::prelude::*;

/// How long it lasts, at random.
const LASTS_S: Range<f32> = 4.4..5.0;

pub const PASTIME: Pastime = Pastime {
    name: "stretching",
    weight: if_calm,
    again_after_s: 100.0,
    begin: |senses, rng| {
        outing::anywhere("stretching", Expression::Stretching, LASTS_S, senses, rng)
    },
};
