//! Counts the beats of music smoothly, from the moments at which they are heard.

use crate::base::step::STEP;

/// The shortest and the longest beat that can be danced to.
const QUICKEST_S: f32 = 0.25;
const SLOWEST_S: f32 = 2.0;
/// The music has ended when no beat has come for this many.
const MISSED_BEATS: f32 = 2.5;
/// The share of its error that the count makes up over the next beat.
const CORRECTION: f32 = 0.6;

#[derive(Debug, Clone, Copy, Default)]
pub struct Rhythm {
    /// It is a whole number on each beat.
    pub beats: f32,
    beats_per_s: f32,
    /// `beats` when a beat was last heard.
    last_heard: f32,
}

impl Rhythm {
    pub(super) fn hear_beat(&mut self, period_s: f32) {
        let behind = self.beats.round() - self.beats;
        self.beats_per_s = (1.0 + CORRECTION * behind) / period_s.clamp(QUICKEST_S, SLOWEST_S);
        self.last_heard = self.beats;
    }

    /// Call once a step. Returns whether the music has ended.
    pub(super) fn advance(&mut self) -> bool {
        self.beats += self.beats_per_s * STEP;
        self.beats > self.last_heard + MISSED_BEATS
    }
}
