//! Real speech, made-up sounds, and the model that the game hears them with.

use std::sync::{
    Once,
    atomic::{AtomicU32, Ordering},
};

use super::*;

pub const ARABIC: [&str; 10] =
    ["close", "down", "five", "move", "nine", "ok", "open", "rotate", "seven", "yes"];

/// Has the game fetch its model, if it has never done so.
pub fn need_model() {
    static FETCHED: Once = Once::new();
    FETCHED.call_once(|| {
        let scratch = Scratch::new();
        let script = scratch.script(&[say(&Sound::silence(0.1).write(&scratch))]);
        let said = stderr(&hearthling().arg("replay").arg(script).output().unwrap());
        assert!(!said.contains("without hearing"), "{said}");
    });
}

/// One saying of a speaker's word, which is a number from 0 to 9.
pub fn take(speaker: &str, word: usize, number: usize) -> PathBuf {
    let word = if speaker.starts_with("ar") { ARABIC[word].into() } else { word.to_string() };
    data_path(&format!("speech/words/{speaker}/{word}_{number}.wav"))
}

/// The three takes that teach a word.
pub fn takes(speaker: &str, word: usize) -> Vec<PathBuf> {
    (0..3).map(|number| take(speaker, word, number)).collect()
}

/// The word of each of these events.
pub fn words<'a>(frames: &'a [Frame], event: &str) -> Vec<&'a str> {
    frames.iter().filter_map(|frame| frame.event(event)?.word.as_deref()).collect()
}

#[derive(Clone)]
pub struct Sound {
    pub rate: u32,
    pub samples: Vec<f32>,
}

impl Sound {
    /// A file of one channel and 16 bits.
    pub fn read(file: &Path) -> Self {
        let mut wav = hound::WavReader::open(file).unwrap();
        let samples =
            wav.samples::<i16>().map(|level| f32::from(level.unwrap()) / 32768.0).collect();
        Self { rate: wav.spec().sample_rate, samples }
    }

    /// `sample` is given the time.
    pub fn of(seconds: f32, sample: impl Fn(f32) -> f32) -> Self {
        let times = (0..(seconds * 16_000.0) as u32).map(|index| index as f32 / 16_000.0);
        Self { rate: 16_000, samples: times.map(sample).collect() }
    }

    pub fn silence(seconds: f32) -> Self {
        Self::of(seconds, |_| 0.0)
    }

    pub fn seconds(&self) -> f32 {
        self.samples.len() as f32 / self.rate as f32
    }

    /// The power of each 10 ms that is within 30 dB of the loudest, with when it ends.
    pub fn active_parts(&self) -> Vec<(f32, f32)> {
        let chunks = self.samples.chunks_exact(self.rate as usize / 100);
        let powers: Vec<f32> = chunks
            .map(|chunk| chunk.iter().map(|it| it * it).sum::<f32>() / chunk.len() as f32)
            .collect();
        let least = powers.iter().copied().fold(0.0, f32::max) / 1000.0;
        let ends = (1..).map(|count: u16| f32::from(count) / 100.0);
        powers.into_iter().zip(ends).filter(|&(power, _)| power > least).collect()
    }

    pub fn active_power(&self) -> f32 {
        let parts = self.active_parts();
        parts.iter().map(|(power, _)| power).sum::<f32>() / parts.len() as f32
    }

    /// As a new file of 16 bits, which clips what is too loud.
    pub fn write(&self, scratch: &Scratch) -> PathBuf {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let file = scratch.path(&format!("Sound {}.wav", COUNT.fetch_add(1, Ordering::Relaxed)));
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: self.rate,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut wav = hound::WavWriter::create(&file, spec).unwrap();
        self.samples
            .iter()
            .for_each(|sample| wav.write_sample((sample * 32768.0).round() as i16).unwrap());
        wav.finalize().unwrap();
        file
    }
}
