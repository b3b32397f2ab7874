//! Notices when the dragon is getting nowhere.

use bevy::prelude::*;

use crate::{base::step::STEP, game::pet::mind::Mind};

/// Staying this near one point is no progress, even if it fidgets.
const NOWHERE_M: f32 = 0.1;

#[derive(Debug, Clone, Default)]
pub struct Progress {
    anchor: Option<Vec3>,
    stalled_for: f32,
}

impl Progress {
    /// Call once a step. Returns the seconds since it last got anywhere, or waited for a hand.
    pub fn stalled_for(&mut self, mind: &Mind) -> f32 {
        // A jump on the spot gets it nowhere.
        let position = mind.body.base();
        if mind.touch.is_approached()
            || self.anchor.is_none_or(|anchor| anchor.distance(position) > NOWHERE_M)
        {
            *self = Self { anchor: Some(position), stalled_for: 0.0 };
        }
        self.stalled_for += STEP;
        self.stalled_for
    }
}
