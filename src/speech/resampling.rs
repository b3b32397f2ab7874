//! Brings one channel of sound to the rate that the rest works at.

use std::ops::RangeInclusive;

use rubato::{
    Async, FixedAsync, Resampler as _, SincInterpolationParameters, SincInterpolationType,
    WindowFunction, audioadapter_buffers::direct::InterleavedSlice,
};

use super::spectrum::SAMPLE_RATE;

/// The rates that a device or a file may have.
const RATES_HZ: RangeInclusive<u32> = 2_000..=768_000;
/// The length of the filter. It keeps what is above 8 kHz from folding down into speech.
const TAPS: usize = 128;
/// Sound is converted in this many chunks a second.
const CHUNKS_PER_S: u32 = 100;

pub struct Resampler {
    /// There is none for sound that is at the right rate already.
    filter: Option<Async<f32>>,
    waiting: Vec<f32>,
}

impl Resampler {
    pub fn from_rate(rate: u32) -> Result<Self, String> {
        if !RATES_HZ.contains(&rate) {
            return Err(format!("{rate} Hz is not a usable sample rate"));
        }
        let shape = SincInterpolationParameters {
            interpolation: SincInterpolationType::Linear,
            ..SincInterpolationParameters::new(TAPS, WindowFunction::Blackman2)
        };
        let (ratio, chunk) = (f64::from(SAMPLE_RATE) / f64::from(rate), rate / CHUNKS_PER_S);
        let filter = (rate != SAMPLE_RATE)
            .then(|| Async::new_sinc(ratio, 1.0, &shape, chunk as usize, 1, FixedAsync::Input));
        let filter = filter.transpose().map_err(|error| error.to_string())?;
        Ok(Self { filter, waiting: Vec::new() })
    }

    /// Keeps up to a chunk back, for the next call.
    pub fn convert(&mut self, samples: Vec<f32>) -> Vec<f32> {
        let Some(filter) = &mut self.filter else {
            return samples;
        };
        self.waiting.extend(samples);
        let (chunk, mut converted) = (filter.input_frames_next(), Vec::new());
        for samples in self.waiting.chunks_exact(chunk) {
            let input = InterleavedSlice::new(samples, 1, chunk).expect("it is one whole chunk");
            converted.extend(filter.process(&input, None).expect("the chunk fits").take_data());
        }
        self.waiting.drain(..self.waiting.len() / chunk * chunk);
        converted
    }
}
