//! Keeps a microphone open, and opens it again when it is lost.

use std::{
    any::Any,
    ops::Range,
    time::{Duration, Instant},
};

use rtrb::{Consumer, Producer, RingBuffer};

use super::ear::Deafness;
use crate::{input::EarState, speech::Resampler};

/// A stream that has given nothing for this long has lost its device.
const STALLED: Duration = Duration::from_secs(2);
/// The wait before a microphone is tried again. It doubles while there is none, as some sound
/// systems fill the log at each try.
const RETRY: Range<Duration> = Duration::from_secs(1)..Duration::from_secs(30);
/// The most samples that wait for the ear, which is about 5 s of them.
const BACKLOG: usize = 1 << 18;

pub type OpenMicrophone = fn(MicrophoneFeed) -> Result<MicrophoneStream, Deafness>;

pub struct MicrophoneStream {
    /// Dropping it closes the microphone.
    pub _handle: Box<dyn Any>,
    pub rate: u32,
}

/// Where a microphone's callback puts one channel of sound. That may neither allocate nor wait.
pub struct MicrophoneFeed(Producer<f32>);

impl MicrophoneFeed {
    /// Sound is dropped while the ear is far behind.
    pub fn send(&mut self, samples: impl Iterator<Item = f32>) {
        samples.for_each(|sample| _ = self.0.push(sample));
    }
}

/// Dropping this closes the microphone.
pub struct Microphone {
    open: OpenMicrophone,
    stream: Option<(MicrophoneStream, Consumer<f32>, Resampler)>,
    /// When the stream counts as lost or, if there is none, when one is next tried.
    deadline: Instant,
    retry: Duration,
}

impl Microphone {
    pub fn new(open: OpenMicrophone) -> Self {
        Self { open, stream: None, deadline: Instant::now(), retry: RETRY.start }
    }

    /// Returns the sound since the last call, at the rate of hearing.
    pub fn read(&mut self) -> Result<Vec<f32>, Deafness> {
        let now = Instant::now();
        if let Some((_, sound, resampler)) = &mut self.stream
            && let Ok(waiting) = sound.read_chunk(sound.slots().max(1))
        {
            (self.deadline, self.retry) = (now + STALLED, RETRY.start);
            return Ok(resampler.convert(waiting.into_iter().collect()));
        } else if now < self.deadline {
            return Ok(Vec::new());
        }
        let outcome = match self.stream.take() {
            Some(_) => Err(Deafness(
                EarState::NoMicrophone,
                "there is no microphone: its sound has stopped".into(),
            )),
            None => self.connect(),
        };
        self.deadline = Instant::now() + if outcome.is_ok() { STALLED } else { self.retry };
        if let Err(Deafness(EarState::NoMicrophone, _)) = outcome {
            self.retry = RETRY.end.min(2 * self.retry);
        }
        outcome.map(|()| Vec::new())
    }

    fn connect(&mut self) -> Result<(), Deafness> {
        let (feed, sound) = RingBuffer::new(BACKLOG);
        let stream = (self.open)(MicrophoneFeed(feed))?;
        let resampler = Resampler::from_rate(stream.rate)
            .map_err(|cause| Deafness(EarState::NoMicrophone, cause))?;
        self.stream = Some((stream, sound, resampler));
        Ok(())
    }
}
