//! The teaching of one word, from its first take to its last.

use crate::{
    base::step::STEP,
    game::{household::DragonId, words::Word},
    input::{TAKES, Take},
};

/// After this long without a take, the player is asked to speak up.
const SILENT_S: f32 = 6.0;
/// After this long without one, the lesson ends.
const ABANDONED_S: f32 = 20.0;
/// The same for an offer.
const OFFERED_S: f32 = 10.0;

#[derive(Debug, Clone)]
pub struct WordLesson {
    /// Tells it from the lesson before, which may have been of the same word.
    pub number: u32,
    pub word: Word,
    pub pupil: DragonId,
    /// The player has not asked for it. The dragon carries on until two takes agree, so that a
    /// remark after a trick does not start a lesson.
    pub is_offer: bool,
    /// How many takes agree.
    pub takes: u8,
    /// How many in a row have been unlike the others.
    pub misses: u8,
    pub last_take: Option<Take>,
    /// Seconds since that take, or since the microphone opened.
    pub waited_s: f32,
}

impl WordLesson {
    pub fn is_met_with_silence(&self) -> bool {
        self.waited_s > SILENT_S
    }

    /// The take that the dragon is still answering, if it takes this long over one.
    pub fn take_within(&self, seconds: f32) -> Option<&Take> {
        self.last_take.as_ref().filter(|_| self.waited_s < seconds)
    }

    pub(super) fn note(&mut self, take: Take) {
        match take {
            Take::Good(count) => self.takes = count.clamp(self.takes, TAKES),
            Take::TooLike(_) => self.takes = 0,
            _ if self.is_offer => return,
            _ => {}
        }
        self.is_offer &= self.takes < 2;
        self.misses = if take == Take::Unlike { self.misses.saturating_add(1) } else { 0 };
        (self.last_take, self.waited_s) = (Some(take), 0.0);
    }

    /// Call once a step. Returns whether the player has lost interest.
    pub(super) fn wait(&mut self) -> bool {
        self.waited_s += STEP;
        self.waited_s > if self.is_offer { OFFERED_S } else { ABANDONED_S }
    }
}
