//! Finds a whistle: one pure tone. A voice, a dragon and most instruments have overtones.

use std::ops::Range;

use super::spectrum::{BIN_HZ, Spectrum};

/// The pitches that people whistle at.
const PITCH_HZ: Range<f32> = 700.0..4000.0;
/// A tone takes up this many bins on each side of its peak.
const SIDE_BINS: usize = 3;
/// The least share of the power above [`LOWEST_HZ`] that is in the tone.
const PURITY: f32 = 0.985;
/// Breath on the microphone and most of a room's noise are below this.
const LOWEST_HZ: f32 = 300.0;
/// The least power of a tone, which is that of one at -60 dB.
const FAINTEST: f32 = 0.015;
/// How many pure frames make a whistle.
const PURE_FRAMES: u32 = 24;
/// This many of them must come in a row. Chimes and clinks are pure too, but brief.
const NOTE_FRAMES: u32 = 16;
/// It ends after this many without one, so a call of two notes is one whistle.
const PAUSE_FRAMES: u32 = 25;

#[derive(Default)]
pub struct WhistleDetector {
    pure: u32,
    /// The pure frames in a row, and whether they have ever made a note.
    run: u32,
    has_note: bool,
    is_told: bool,
    paused: u32,
}

impl WhistleDetector {
    /// Returns true once in each whistle.
    pub fn push(&mut self, spectrum: &Spectrum) -> bool {
        if is_pure(&spectrum.bins) {
            (self.pure, self.run, self.paused) =
                (self.pure.saturating_add(1), self.run.saturating_add(1), 0);
            self.has_note |= self.run >= NOTE_FRAMES;
            return self.has_note
                && self.pure >= PURE_FRAMES
                && !std::mem::replace(&mut self.is_told, true);
        }
        (self.run, self.paused) = (0, self.paused + 1);
        if self.paused > PAUSE_FRAMES {
            *self = Self::default();
        }
        false
    }
}

fn is_pure(bins: &[f32]) -> bool {
    let bin_of = |hz: f32| (hz / BIN_HZ) as usize;
    let pitches = bin_of(PITCH_HZ.start)..bin_of(PITCH_HZ.end);
    let peak =
        pitches.max_by(|&a, &b| bins[a].total_cmp(&bins[b])).expect("the range is not empty");
    let tone: f32 = bins[peak - SIDE_BINS..=peak + SIDE_BINS].iter().sum();
    tone > FAINTEST && tone > PURITY * bins[bin_of(LOWEST_HZ)..].iter().sum::<f32>()
}
