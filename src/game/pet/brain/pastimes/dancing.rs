//! Dances, and hums to itself.

use std::ops::Range;

use super::{Pastime, liking::if_at_ease, outing};
use crate::game::pet::brain::prelude::*;

/// How long it lasts, at random.
const LASTS_S: Range<f32> = 4.8..9.6;

pub const PASTIME: Pastime = Pastime {
    name: "dancing",
    weight: |senses| if_at_ease(senses, senses.dragon.personality.sociable),
    again_after_s: 90.0,
    begin: |senses, rng| outing::anywhere("dancing", Expression::Dancing, LASTS_S, senses, rng),
};
