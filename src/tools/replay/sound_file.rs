//! Reads a WAV file for the scripted player to say.

use std::{
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

use hound::{SampleFormat, WavReader};
use serde::Deserialize;

use crate::{
    base::files::{self, FileError, FileKind},
    speech::Resampler,
};

/// The longest sound, which takes 900 MB once it is converted.
const LONGEST_HOURS: usize = 4;

/// A script gives only the path.
#[derive(Clone, Deserialize)]
#[serde(transparent)]
pub struct SoundFile {
    pub path: PathBuf,
    /// One channel, at the rate of hearing.
    #[serde(skip)]
    pub samples: Arc<[f32]>,
}

impl fmt::Debug for SoundFile {
    fn fmt(&self, text: &mut fmt::Formatter) -> fmt::Result {
        self.path.fmt(text)
    }
}

impl SoundFile {
    pub fn load(path: &Path) -> Result<Self, FileError> {
        let samples = files::parse(path, |warnings| {
            let bytes = files::read_bytes(path, FileKind::Sound)?;
            let mut wav = WavReader::new(&bytes[..])
                .map_err(|error| format!("not a WAV file that can be read: {error}"))?;
            let (spec, stated) = (wav.spec(), wav.len() as usize);
            let mut resampler = Resampler::from_rate(spec.sample_rate)?;
            let full_scale = 2.0_f32.powi(i32::from(spec.bits_per_sample) - 1);
            let all: Vec<f32> = match spec.sample_format {
                SampleFormat::Float => wav.samples().map_while(Result::ok).collect(),
                SampleFormat::Int => wav
                    .samples::<i32>()
                    .map_while(Result::ok)
                    .map(|level| level as f32 / full_scale)
                    .collect(),
            };
            if all.len() < stated {
                warnings.push("it is shorter than its header says".into());
            }
            let (channels, rate) = (usize::from(spec.channels), spec.sample_rate as usize);
            if all.len() / channels / rate > LONGEST_HOURS * 3600 {
                return Err(format!("it is longer than {LONGEST_HOURS} hours"));
            }
            let mono =
                all.chunks(channels).map(|frame| frame.iter().sum::<f32>() / channels as f32);
            // The silence pushes the sound's end out of the filter.
            Ok(resampler.convert(mono.chain(std::iter::repeat_n(0.0, rate / 40)).collect()))
        });
        Ok(Self { path: path.into(), samples: samples?.into() })
    }
}
