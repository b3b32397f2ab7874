//! Short spectra of the sound, with the window and the mel bands that Whisper was trained on.

use std::{f32::consts::PI, sync::Arc};

use biquad::{Biquad, Coefficients, DirectForm2Transposed, Q_BUTTERWORTH_F32, ToHertz, Type};
use realfft::{RealFftPlanner, RealToComplex};

pub const SAMPLE_RATE: u32 = 16_000;
/// How many spectra there are in a second. Lengths in this module are counted in these frames.
pub const FRAMES_PER_S: usize = 100;
pub const BANDS: usize = 80;
/// The width of each bin of a spectrum.
pub const BIN_HZ: f32 = SAMPLE_RATE as f32 / WINDOW as f32;

/// The samples in a frame, and those from one frame to the next.
const WINDOW: usize = 400;
const HOP: usize = SAMPLE_RATE as usize / FRAMES_PER_S;
/// Rumble and hum below this are filtered out.
const HIGH_PASS_HZ: f32 = 100.0;
/// A sample this large has hit the microphone's limit.
const CLIPPED: f32 = 0.97;

/// The power in each mel band.
pub type Bands = [f32; BANDS];

pub struct Spectrum {
    /// The power in each bin.
    pub bins: Vec<f32>,
    pub bands: Bands,
    /// The share of the frame's new samples that were clipped.
    pub clipped: f32,
}

pub struct Analyser {
    high_pass: DirectForm2Transposed<f32>,
    fft: Arc<dyn RealToComplex<f32>>,
    hann: [f32; WINDOW],
    /// Each band's bins, with their weights.
    filters: [Vec<(usize, f32)>; BANDS],
    samples: Vec<f32>,
    clipped: u16,
}

impl Default for Analyser {
    fn default() -> Self {
        let (rate, corner) = ((SAMPLE_RATE as f32).hz(), HIGH_PASS_HZ.hz());
        let high_pass = Coefficients::from_params(Type::HighPass, rate, corner, Q_BUTTERWORTH_F32);
        Self {
            high_pass: DirectForm2Transposed::new(high_pass.expect("the corner is in range")),
            fft: RealFftPlanner::new().plan_fft_forward(WINDOW),
            hann: std::array::from_fn(|index| (PI * index as f32 / WINDOW as f32).sin().powi(2)),
            filters: std::array::from_fn(mel_filter),
            samples: Vec::new(),
            clipped: 0,
        }
    }
}

impl Analyser {
    /// Returns a spectrum whenever a frame is complete.
    pub fn push(&mut self, sample: f32) -> Option<Spectrum> {
        // One NaN would stay in the filter for ever.
        let sample = if sample.is_nan() { 0.0 } else { sample.clamp(-1.0, 1.0) };
        self.clipped += u16::from(sample.abs() >= CLIPPED);
        self.samples.push(self.high_pass.run(sample));
        (self.samples.len() == WINDOW).then(|| self.analyse())
    }

    fn analyse(&mut self) -> Spectrum {
        let mut windowed: Vec<f32> =
            self.samples.iter().zip(self.hann).map(|(a, b)| a * b).collect();
        let mut transformed = self.fft.make_output_vec();
        self.fft.process(&mut windowed, &mut transformed).expect("the lengths are the plan's");
        self.samples.drain(..HOP);
        let bins: Vec<f32> = transformed.iter().map(|bin| bin.norm_sqr()).collect();
        let band =
            |filter: &Vec<(usize, f32)>| filter.iter().map(|&(bin, by)| bins[bin] * by).sum();
        let clipped = f32::from(std::mem::take(&mut self.clipped)) / HOP as f32;
        Spectrum { bands: self.filters.each_ref().map(band), bins, clipped }
    }
}

/// Where a band begins, on Slaney's mel scale, which is linear up to 1 kHz. Its peak is where the next begins.
pub fn band_hz(band: usize) -> f32 {
    const MELS_TO_1_KHZ: f32 = 15.0;
    let log_step = 6.4_f32.ln() / 27.0;
    let top = MELS_TO_1_KHZ + (SAMPLE_RATE as f32 / 2000.0).ln() / log_step;
    match top * band as f32 / (BANDS + 1) as f32 {
        mel @ ..MELS_TO_1_KHZ => 1000.0 * mel / MELS_TO_1_KHZ,
        mel => 1000.0 * ((mel - MELS_TO_1_KHZ) * log_step).exp(),
    }
}

/// A triangle of unit area.
fn mel_filter(band: usize) -> Vec<(usize, f32)> {
    let [low, middle, high] = [band, band + 1, band + 2].map(band_hz);
    let weight = |hz: f32| ((hz - low) / (middle - low)).min((high - hz) / (high - middle));
    let weights =
        (0..=WINDOW / 2).map(|bin| (bin, weight(bin as f32 * BIN_HZ) * 2.0 / (high - low)));
    weights.filter(|&(_, weight)| weight > 0.0).collect()
}
