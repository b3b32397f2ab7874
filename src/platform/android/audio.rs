//! Plays the view's mixer through a low-latency AAudio stream, while the activity is in front.

use std::{
    num::NonZero,
    ops::RangeInclusive,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    time::{Duration, Instant},
};

use bevy::{platform::cell::SyncCell, prelude::*};
use ndk::audio::{
    AudioCallbackResult, AudioError, AudioFormat, AudioPerformanceMode, AudioStream,
    AudioStreamBuilder,
};
use rodio::mixer::Mixer;

use super::lifecycle::Resumed;
use crate::view::Speakers;

/// The channel count of the audio stream and of its mixer.
const STEREO: NonZero<u16> = NonZero::new(2).unwrap();
/// The buffer's size in bursts, which are 4 ms on a Quest 3. It starts at the first, and each
/// underrun adds one, as a longer buffer is heard less than a gap.
const BUFFERED_BURSTS: RangeInclusive<i32> = 4..=16;
/// How often the audio thread checks for an underrun or a lost device, or retries a missing one.
const CHECK_EVERY: Duration = Duration::from_millis(250);
/// The wait before a stopped stream is closed, as Android may still call back for this long.
const LAST_CALLBACK: Duration = Duration::from_millis(20);

pub fn plugin(app: &mut App) {
    let ((wanted, requests), (answers, mixers)) = (mpsc::channel(), mpsc::channel());
    // Opening and closing a stream can each take many frames.
    std::thread::spawn(move || keep_stream(&requests, &answers));
    app.insert_resource(AudioThread { wanted, mixers: SyncCell::new(mixers) })
        .add_systems(PreUpdate, connect_speakers);
}

#[derive(Resource)]
struct AudioThread {
    /// Whether there should be a stream.
    wanted: Sender<bool>,
    /// Each new stream's mixer, and `None` when it closes.
    mixers: SyncCell<Receiver<Option<Mixer>>>,
}

fn connect_speakers(
    mut commands: Commands,
    resumed: Res<Resumed>,
    mut output: ResMut<AudioThread>,
) {
    if resumed.is_changed() {
        let _ = output.wanted.send(**resumed);
    }
    match output.mixers.get().try_iter().last() {
        Some(Some(mixer)) => commands.insert_resource(Speakers(mixer)),
        Some(None) => commands.remove_resource::<Speakers>(),
        None => {}
    }
}

fn keep_stream(requests: &Receiver<bool>, mixers: &Sender<Option<Mixer>>) {
    let (mut stream, mut is_wanted, mut is_failing) = (None::<Stream>, false, false);
    let mut bursts = *BUFFERED_BURSTS.start();
    loop {
        match requests.recv_timeout(CHECK_EVERY) {
            Ok(wanted) => is_wanted = wanted,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        if stream.take_if(|stream| !is_wanted || stream.is_lost.load(Ordering::Relaxed)).is_some() {
            let _ = mixers.send(None);
        }
        if let Some(stream) = &mut stream
            && let gaps @ 1.. = stream.new_underruns()
            && bursts < *BUFFERED_BURSTS.end()
        {
            bursts = (bursts + gaps).min(*BUFFERED_BURSTS.end());
            set_buffer(&stream.raw, bursts);
            info!("the sound had a gap, so a buffer of {bursts} bursts is asked for");
        }
        if is_wanted && stream.is_none() {
            match Stream::open(bursts) {
                Ok((opened, mixer)) => {
                    stream = Some(opened);
                    let _ = mixers.send(Some(mixer));
                }
                Err(error) if !is_failing => warn!("there is no sound for now: {error}"),
                Err(_) => {}
            }
            is_failing = stream.is_none();
        }
    }
}

struct Stream {
    raw: StoppedOnDrop,
    /// Set when the device disconnects, as when headphones are plugged in or out.
    is_lost: Arc<AtomicBool>,
    opened: Instant,
    /// How many there had been at the last check.
    underruns: i32,
}

impl Stream {
    /// Requests no sample rate, as only the device's own gets Android's low-latency path.
    fn open(bursts: i32) -> Result<(Self, Mixer), AudioError> {
        let is_lost = Arc::new(AtomicBool::new(false));
        let (losing, (handover, mixed)) = (Arc::clone(&is_lost), mpsc::channel());
        let mut source: Option<rodio::mixer::MixerSource> = None;
        let stream = AudioStreamBuilder::new()?
            .performance_mode(AudioPerformanceMode::LowLatency)
            .format(AudioFormat::PCM_Float)
            .channel_count(STEREO.get().into())
            .error_callback(Box::new(move |_, _| losing.store(true, Ordering::Relaxed)))
            .data_callback(Box::new(move |_, buffer, frames| {
                source = source.take().or_else(|| mixed.try_recv().ok());
                let length = frames as usize * usize::from(STEREO.get());
                // SAFETY: AAudio lends this many frames, in the format that was asked for above.
                let samples = unsafe { std::slice::from_raw_parts_mut(buffer.cast(), length) };
                samples.fill_with(|| source.as_mut().and_then(Iterator::next).unwrap_or(0.0_f32));
                AudioCallbackResult::Continue
            }))
            .open_stream()?;
        let rate = NonZero::new(stream.sample_rate() as u32).ok_or(AudioError::InvalidRate)?;
        let (mixer, output) = rodio::mixer::mixer(STEREO, rate);
        let _ = handover.send(output);
        set_buffer(&stream, bursts);
        stream.request_start()?;
        info!("sound plays at {rate} Hz");
        Ok((
            Self { raw: StoppedOnDrop(stream), is_lost, opened: Instant::now(), underruns: 0 },
            mixer,
        ))
    }

    /// A Quest's stream has one as it starts, whatever its buffer, and that does not count.
    fn new_underruns(&mut self) -> i32 {
        let before = std::mem::replace(&mut self.underruns, self.raw.x_run_count().max(0));
        if self.opened.elapsed() < 2 * CHECK_EVERY { 0 } else { self.underruns - before }
    }
}

/// A refusal leaves the size as it was. The ndk crate also mistakes the granted size, which is
/// positive, for an error.
fn set_buffer(stream: &AudioStream, bursts: i32) {
    let _ = stream.set_buffer_size_in_frames(bursts * stream.frames_per_burst());
}

/// Closing a stream frees its callback, which must not be running then.
#[derive(Deref)]
pub(super) struct StoppedOnDrop(pub AudioStream);

impl Drop for StoppedOnDrop {
    fn drop(&mut self) {
        // A stream whose device has gone refuses, and has stopped already.
        let _ = self.request_stop();
        std::thread::sleep(LAST_CALLBACK);
    }
}
