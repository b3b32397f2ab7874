//! Notices when the dragon is getting nowhere.

use crate::{base::step::STEP, game::pet::brain::senses::Senses};

#[derive(Debug, Clone, Default)]
pub struct StallTimer {
    stalled_for: f32,
}

impl StallTimer {
    /// Call once a step. Returns the seconds since the dragon got nearer along its route, or waited
    /// for a hand.
    pub fn tick(&mut self, senses: &Senses) -> f32 {
        if senses.pet.touch.is_approached() || senses.navigator.has_got_nearer() {
            self.stalled_for = 0.0;
        }
        self.stalled_for += STEP;
        self.stalled_for
    }
}
