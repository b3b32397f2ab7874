//! Sits, and blows smoke rings.

use std::ops::Range;

use super::{Pastime, liking::if_at_ease, outing};
use crate::game::pet::brain::prelude::*;

/// How long it lasts, at random.
const LASTS_S: Range<f32> = 6.6..13.0;

pub const PASTIME: Pastime = Pastime {
    name: "smoke_blowing",
    weight: |senses| if_at_ease(senses, 1.0 - senses.dragon.personality.clever),
    again_after_s: 90.0,
    begin: |senses, rng| {
        outing::anywhere("blowing_smoke_rings", Expression::BlowingSmoke, LASTS_S, senses, rng)
    },
};
