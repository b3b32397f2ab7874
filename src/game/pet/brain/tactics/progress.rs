//! Notices when the dragon is getting nowhere.

use bevy::prelude::*;

use crate::{base::step::STEP, game::pet::brain::senses::Senses};

/// The dragon must move this far to count as making progress. Too small, and fidgeting counts.
const NOWHERE_M: f32 = 0.1;

#[derive(Debug, Clone, Default)]
pub struct Progress {
    anchor: Option<Vec3>,
    stalled_for: f32,
}

impl Progress {
    /// Call once a step. Returns the seconds since the dragon made progress or waited for a hand.
    pub fn stalled_for(&mut self, senses: &Senses) -> f32 {
        // A jump on the spot is not progress.
        let position = senses.body.base();
        if senses.pet.touch.is_approached()
            || self.anchor.is_none_or(|anchor| anchor.distance(position) > NOWHERE_M)
        {
            *self = Self { anchor: Some(position), stalled_for: 0.0 };
        }
        self.stalled_for += STEP;
        self.stalled_for
    }
}
