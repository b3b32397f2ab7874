//! Licks a paw, and washes its face.

use std::ops::Range;

use super::{Pastime, liking::if_calm, outing};
use crate::game::pet::brain::prelude::*;

/// How long it lasts, at random.
const LASTS_S: Range<f32> = 6.4..12.8;

pub const PASTIME: Pastime = Pastime {
    name: "grooming",
    weight: if_calm,
    again_after_s: 80.0,
    begin: |senses, rng| outing::anywhere("grooming", Expression::Grooming, LASTS_S, senses, rng),
};
