//! Finds where speech starts and ends, by how far it stands out of the room's noise.

use std::collections::VecDeque;

use super::{
    spectrum::{BANDS, Bands, Spectrum},
    utterance::{MARGIN_FRAMES, Utterance},
};

/// The fewest frames that a word lasts.
const SHORTEST_FRAMES: usize = 12;
/// This many quiet frames end a stretch of speech.
const PAUSE_FRAMES: usize = 25;
/// The frames that are kept. They hold the longest word with its echo.
const KEPT_FRAMES: usize = 300;
/// The noise is judged from this many of the latest frames, and again after every tenth.
const NOISE_FRAMES: usize = 200;
/// Its swells are judged from this many frames before a sound.
const SWELL_FRAMES: usize = 60;
/// Nothing is found until there are this many.
const FIRST_FRAMES: usize = 30;
/// A frame is noise if its amplitude is at most this many times that of the quietest fifth.
const NOISE_SPREAD: f32 = 1.8;
/// The least noise in a band, as from -80 dB of white noise. Some microphones give pure silence.
const LEAST_NOISE: f32 = 4e-8;
/// A frame is loud if its level is over this. A level is a ratio of power to the noise, so this is 3 dB.
const LOUD: f32 = 2.0;
/// A noise may swell and fade. A word's frames are this many times the level of the swells before it.
const OVER_SWELLS: f32 = 1.8;
/// Those swells may have been speech, so a frame always counts if it has this share of the peak's decibels.
const MOST_CUT: f32 = 0.4;
/// A word's peak is this many times the level of the swells, or it is only one more of them.
const PEAK_OVER_SWELLS: f32 = 2.5;
/// A peak at this level (13 dB) is a word's, whatever the swells.
const CLEAR_PEAK: f32 = 20.0;
/// A peak under this level (7 dB) is never speech.
const PEAK: f32 = 5.0;
/// A frame under this share of the latest peak (-30 dB) is only an echo, or a breath.
const ECHO: f32 = 1e-3;
/// The latest peak fades by this factor in each frame, which is 10 dB a second.
const PEAK_DECAY: f32 = 0.977;
/// An utterance is clipped if this share of its samples is.
const CLIPPED_SHARE: f32 = 0.02;
/// It may be an echo if the game was sounding in this share of its frames.
const ECHO_SHARE: f32 = 0.8;

pub enum Segment {
    /// Someone has begun to speak.
    Onset,
    Word(Box<Utterance>),
    /// Speech has ended that was too long for a word.
    Talk,
}

struct KeptFrame {
    bands: Bands,
    amplitude: f32,
    clipped: f32,
    is_game_audible: bool,
}

/// Loud frames, with no pause among them.
#[derive(Default)]
struct Stretch {
    /// The frames since the first loud one, and since the latest.
    frames: usize,
    quiet_for: usize,
    /// How many have been at a peak of speech while the game was silent.
    peaks: usize,
}

pub struct Segmenter {
    kept: VecDeque<KeptFrame>,
    count: usize,
    noise: Bands,
    /// What each band adds to a frame's level, which is 1 for the noise. Noisy bands count less.
    weights: Bands,
    recent_peak: f32,
    stretch: Option<Stretch>,
    /// The `count` at which speech last ended.
    speech_ended: usize,
}

impl Default for Segmenter {
    fn default() -> Self {
        let (kept, count, recent_peak, stretch, speech_ended) = Default::default();
        let (noise, weights) = ([0.0; BANDS], [0.0; BANDS]);
        Self { kept, count, noise, weights, recent_peak, stretch, speech_ended }
    }
}

impl Segmenter {
    pub fn push(&mut self, spectrum: &Spectrum, is_game_audible: bool) -> Option<Segment> {
        let Spectrum { bands, clipped, .. } = *spectrum;
        let amplitude = bands.iter().map(|power| power.sqrt()).sum();
        self.kept.push_back(KeptFrame { bands, amplitude, clipped, is_game_audible });
        self.kept.drain(..self.kept.len().saturating_sub(KEPT_FRAMES));
        self.count += 1;
        if self.count < FIRST_FRAMES {
            return None;
        } else if self.count.is_multiple_of(10) {
            self.estimate_noise();
        }
        let level = self.level(self.kept.len() - 2);
        self.recent_peak = level.max(self.recent_peak * PEAK_DECAY);
        let is_loud = level > LOUD.max(self.recent_peak * ECHO);
        let stretch =
            if is_loud { self.stretch.get_or_insert_default() } else { self.stretch.as_mut()? };
        stretch.frames += 1;
        stretch.quiet_for = if is_loud { 0 } else { stretch.quiet_for + 1 };
        if is_loud && level > PEAK && !is_game_audible {
            stretch.peaks += 1;
            return (stretch.peaks == SHORTEST_FRAMES).then_some(Segment::Onset);
        }
        let ended = self.stretch.take_if(|stretch| stretch.quiet_for >= PAUSE_FRAMES)?;
        self.close(&ended)
    }

    pub fn is_in_a_sound(&self) -> bool {
        self.stretch.is_some()
    }

    /// The utterance that has just ended was a command, so the next is not part of a sentence.
    pub fn forget_speech(&mut self) {
        self.speech_ended = 0;
    }

    fn estimate_noise(&mut self) {
        let latest = || self.kept.iter().rev().take(NOISE_FRAMES);
        let mut amplitudes: Vec<f32> = latest().map(|frame| frame.amplitude).collect();
        let fifth = amplitudes.len() / 5;
        let limit = NOISE_SPREAD * *amplitudes.select_nth_unstable_by(fifth, f32::total_cmp).1;
        let quiet: Vec<&Bands> =
            latest().filter(|frame| frame.amplitude <= limit).map(|frame| &frame.bands).collect();
        let mean =
            |band: usize| quiet.iter().map(|bands| bands[band]).sum::<f32>() / quiet.len() as f32;
        self.noise = std::array::from_fn(|band| mean(band).max(LEAST_NOISE));
        let total: f32 = self.noise.iter().map(|noise| noise.sqrt()).sum();
        self.weights = self.noise.map(|noise| 1.0 / (noise.sqrt() * total));
    }

    /// The mean over a kept frame and its two neighbours.
    fn level(&self, index: usize) -> f32 {
        let bands = self
            .kept
            .range(index - 1..=index + 1)
            .flat_map(|frame| frame.bands.iter().zip(&self.weights));
        bands.map(|(power, weight)| power * weight).sum::<f32>() / 3.0
    }

    /// The level that the frames before this one seldom passed.
    fn swells_before(&self, index: usize) -> f32 {
        let before = index.saturating_sub(SWELL_FRAMES).max(1)..index;
        let mut levels: Vec<f32> = before.map(|index| self.level(index)).collect();
        let ninth_tenth = levels.len() * 9 / 10;
        *levels.select_nth_unstable_by(ninth_tenth, f32::total_cmp).1
    }

    /// The frames of the strongest sound in the stretch that has just ended, and their peak.
    ///
    /// They are judged again by the noise as it is now. A machine that has been switched on seems to
    /// be speech at first, and is then found to be noise.
    fn loud_frames(&self, stretch: &Stretch) -> Option<(Vec<usize>, f32)> {
        let end = self.kept.len() - 1;
        let frames = end.saturating_sub(stretch.frames).max(MARGIN_FRAMES)..end - stretch.quiet_for;
        let swells = self.swells_before(frames.start);
        let levels: Vec<(usize, f32)> = frames.map(|index| (index, self.level(index))).collect();
        let peak = levels.iter().map(|&(_, level)| level).fold(0.0, f32::max);
        if peak < (PEAK_OVER_SWELLS * swells).clamp(PEAK, CLEAR_PEAK) {
            return None;
        }
        let least = (OVER_SWELLS * swells).min(peak.powf(MOST_CUT)).max(LOUD);
        let loud = Vec::from_iter(levels.into_iter().filter(|&(_, level)| level > least));
        let strength = |sound: &[(usize, f32)]| sound.iter().map(|(_, level)| level).sum::<f32>();
        let sounds = loud.chunk_by(|a, b| b.0 - a.0 <= PAUSE_FRAMES);
        let strongest = sounds.max_by(|a, b| strength(a).total_cmp(&strength(b)))?;
        Some((strongest.iter().map(|&(index, _)| index).collect(), peak))
    }

    fn close(&mut self, stretch: &Stretch) -> Option<Segment> {
        let (loud, peak) = self.loud_frames(stretch)?;
        let (first, last, end) = (*loud.first()?, *loud.last()?, self.kept.len() - 1);
        let length = Some(last - first + 1).filter(|&length| length >= SHORTEST_FRAMES)?;
        let share = |of: fn(&KeptFrame) -> f32| {
            self.kept.range(first..=last).map(of).sum::<f32>() / length as f32
        };
        let may_be_echo = share(|frame| frame.is_game_audible.into()) > ECHO_SHARE;
        let is_clipped = share(|frame| frame.clipped) > CLIPPED_SHARE;
        let (began, ended) = (self.count - (end - first), self.count - (end - last));
        let gap_before = began.saturating_sub(self.speech_ended);
        if !may_be_echo {
            self.speech_ended = ended;
        }
        let with_margins = self.kept.range(first - MARGIN_FRAMES..=last + MARGIN_FRAMES);
        let utterance = Utterance {
            frames: with_margins.map(|frame| frame.bands).collect(),
            loud: loud.iter().map(|index| index + MARGIN_FRAMES - first).collect(),
            noise: self.noise,
            over_noise_db: 10.0 * peak.log10(),
            gap_before,
            is_clipped,
            may_be_echo,
        };
        match utterance.is_word_sized() {
            true => Some(Segment::Word(utterance.into())),
            false => (!may_be_echo).then_some(Segment::Talk),
        }
    }
}
