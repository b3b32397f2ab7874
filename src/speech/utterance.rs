//! A sound that is as long as a word, and the pictures of it that the encoder takes.

use std::ops::Range;

use ndarray::Array2;

use super::{
    spectrum::{BANDS, Bands, band_hz},
    weights::POSITIONS,
};

/// A word is pictured in two ways, whose mistakes differ. The first keeps its detail. The second
/// keeps only what would stand out of a noisy room, so it looks much the same in any.
pub const VIEWS: [WordView; 2] = [
    WordView { trim_db: 24.0, margin_frames: 10, range_db: 50.0, subtraction: 1.0 },
    WordView { trim_db: 20.0, margin_frames: MARGIN_FRAMES, range_db: 40.0, subtraction: 1.5 },
];
/// The widest margin.
pub const MARGIN_FRAMES: usize = 16;
/// The longest word, which fills the encoder along with the narrowest margins.
pub const LONGEST_FRAMES: usize = 2 * (POSITIONS - VIEWS[0].margin_frames);
/// The longest pause within a sentence.
const SENTENCE_GAP_FRAMES: usize = 60;
/// Taking the noise out leaves at least this share of a band's amplitude.
const LEAST_GAIN: f32 = 0.1;
/// In finding a word's ends, sound above this counts for more. Otherwise a hiss would be cut off.
const EMPHASIS_HZ: f32 = 500.0;

pub struct WordView {
    /// The word's ends are trimmed to this far below its peak.
    trim_db: f32,
    /// This many frames are then kept at each end.
    margin_frames: usize,
    /// What is this far below the loudest band is hidden.
    range_db: f32,
    /// How many times the noise is subtracted.
    subtraction: f32,
}

pub struct Utterance {
    /// With [`MARGIN_FRAMES`] before the first loud one, and after the last.
    pub(super) frames: Vec<Bands>,
    /// The frames that stand out of the noise, in order.
    pub(super) loud: Vec<usize>,
    /// The room's noise at the time.
    pub(super) noise: Bands,
    /// How far the loudest moment is above that.
    pub(super) over_noise_db: f32,
    /// The frames between the speech before this and its start.
    pub(super) gap_before: usize,
    /// Whether the voice was too loud for the microphone.
    pub is_clipped: bool,
    /// Whether it came while the game was making a sound, and so may be only that.
    pub may_be_echo: bool,
}

impl Utterance {
    /// Whether it follows other speech so closely that it is probably part of a sentence or a song.
    pub fn is_in_a_sentence(&self) -> bool {
        self.gap_before < SENTENCE_GAP_FRAMES
    }

    pub(super) fn is_word_sized(&self) -> bool {
        VIEWS.iter().all(|view| self.trimmed(view).len() <= LONGEST_FRAMES)
    }

    /// A row for each frame, on the scale of Whisper's own log-mel spectrograms.
    pub(super) fn log_mel(&self, view: &WordView) -> Array2<f32> {
        let word = self.trimmed(view);
        let margin = view.margin_frames.min(POSITIONS - word.len().div_ceil(2));
        let mut powers = Array2::from_shape_fn((word.len() + 2 * margin, BANDS), |(row, band)| {
            let frame = word.start - margin + row;
            let gain = 1.0 - view.subtraction * self.noise[band] / self.smoothed(frame, band);
            self.frames[frame][band] * gain.max(LEAST_GAIN).powi(2)
        });
        let loudest = powers.fold(f32::MIN_POSITIVE, |a, &b| a.max(b));
        let floor = below(view.range_db);
        powers.mapv_inplace(|power| ((power / loudest + floor).log10() + 5.0) / 4.0);
        powers
    }

    fn trimmed(&self, view: &WordView) -> Range<usize> {
        let emphasis: Bands =
            std::array::from_fn(|band| (band_hz(band + 1) / EMPHASIS_HZ + 1.0).powi(2));
        let voice = |&frame: &usize| -> f32 {
            let bands =
                self.frames[frame - 1..=frame + 1].iter().flat_map(|bands| bands.iter().zip(0..));
            bands.map(|(power, band)| (power - self.noise[band]).max(0.0) * emphasis[band]).sum()
        };
        let voices: Vec<f32> = self.loud.iter().map(voice).collect();
        let faintest = below(view.trim_db) * voices.iter().copied().fold(0.0, f32::max);
        let is_kept = |&voice: &f32| voice >= faintest;
        let [first, last] = [voices.iter().position(is_kept), voices.iter().rposition(is_kept)]
            .map(|index| self.loud[index.expect("the loudest is kept")]);
        first..last + 1
    }

    /// The mean of a band and its eight neighbours. One band alone is too erratic to judge by.
    fn smoothed(&self, frame: usize, band: usize) -> f32 {
        let around = |at: usize, count: usize| [at.saturating_sub(1), at, (at + 1).min(count - 1)];
        let row = |frame: usize| around(band, BANDS).map(|band| self.frames[frame][band]);
        around(frame, self.frames.len()).map(row).as_flattened().iter().sum::<f32>() / 9.0
    }
}

/// The share of a power that is this far below it.
fn below(db: f32) -> f32 {
    0.1_f32.powf(db / 10.0)
}
