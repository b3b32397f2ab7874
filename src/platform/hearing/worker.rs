//! The thread that loads the model, keeps the microphone open while it is wanted, and runs the ear.

use std::{
    any::Any,
    ops::ControlFlow,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering},
        mpsc::{Receiver, Sender},
    },
    time::{Duration, Instant},
};

use super::ear::{Deafness, Ear, EarReport, WantedWord};
use crate::{
    input::{EarState, Heard},
    speech::Resampler,
};

/// How often the microphone is checked, even if it gives nothing.
const CHECK_EVERY: Duration = Duration::from_millis(250);
/// A stream that has given nothing for this long has lost its device.
const STALLED: Duration = Duration::from_secs(3);
/// The first wait before a microphone is tried again. It doubles with each failure to open one, as
/// some sound systems fill the log each time.
const FIRST_RETRY: Duration = Duration::from_secs(1);

/// The most samples that wait for the ear, which is about 5 s of them.
const MOST_BACKLOG: usize = 1 << 18;

/// What a platform supplies. Both run on the ear's thread.
pub struct HearingDevices {
    /// Returns the cut weights. Its argument is told the per cent of any download, and may end it.
    pub load_model: fn(&mut dyn FnMut(u8) -> ControlFlow<()>) -> Result<Vec<u8>, Deafness>,
    pub open_microphone: fn(MicrophoneFeed) -> Result<OpenMicrophone, Deafness>,
}

pub struct OpenMicrophone {
    /// Dropping it closes the microphone.
    pub _stream: Box<dyn Any>,
    pub rate: u32,
}

/// Where a microphone's callback sends one channel of sound.
#[derive(Clone)]
pub struct MicrophoneFeed {
    pub(super) orders: Sender<EarOrder>,
    /// The samples that the ear has yet to take.
    pub(super) backlog: Arc<AtomicUsize>,
}

impl MicrophoneFeed {
    /// Sound is dropped while the ear is far behind, as with a dummy device that keeps no time.
    pub fn send(&self, samples: Vec<f32>) {
        if self.backlog.load(Ordering::Relaxed) < MOST_BACKLOG {
            self.backlog.fetch_add(samples.len(), Ordering::Relaxed);
            let _ = self.orders.send(EarOrder::Hear(samples));
        }
    }
}

/// What the game wants of the ear at the moment.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct EarWish {
    pub is_on: bool,
    /// The microphone is closed while the game is paused or out of sight.
    pub is_paused: bool,
    pub is_game_sounding: bool,
    pub word: Option<WantedWord>,
}

pub enum EarOrder {
    Wish(EarWish),
    Forget(Option<String>),
    Hear(Vec<f32>),
}

pub struct EarWorker {
    pub devices: HearingDevices,
    pub orders: Receiver<EarOrder>,
    /// The other end of `orders`, for the microphone.
    pub feed: MicrophoneFeed,
    pub reports: Sender<EarReport>,
    /// As in the latest wish. A download reads no orders, and ends when this is false.
    pub is_on: Arc<AtomicBool>,
}

impl EarWorker {
    pub fn run(self, save: Option<PathBuf>) {
        let (mut ear, mut wish) = (Ear::new(save.as_deref()), EarWish::default());
        let mut microphone: Option<(OpenMicrophone, Resampler)> = None;
        // When the microphone last gave sound or was tried, and how long to wait from then.
        let (mut since, mut patience) = (Instant::now(), Duration::ZERO);
        loop {
            ear.reports.drain(..).for_each(|report| _ = self.reports.send(report));
            let order = match wish.is_on && !wish.is_paused {
                true => self.orders.recv_timeout(CHECK_EVERY).ok(),
                false => self.orders.recv().ok(),
            };
            if let Some(EarOrder::Hear(samples)) = &order {
                self.feed.backlog.fetch_sub(samples.len(), Ordering::Relaxed);
            }
            match (order, &mut microphone) {
                (Some(EarOrder::Wish(new)), _) => wish = new,
                (Some(EarOrder::Forget(label)), _) => ear.forget(label.as_deref()),
                (Some(EarOrder::Hear(samples)), Some((_, resampler))) => {
                    ear.hear(resampler.convert(samples), wish.is_game_sounding);
                    (since, patience) = (Instant::now(), STALLED);
                }
                _ => {}
            }
            ear.want(wish.word);
            if !wish.is_on || wish.is_paused {
                (microphone, patience) = (None, Duration::ZERO);
                if !wish.is_on || ear.state().is_open() {
                    ear.enter(EarState::Off);
                }
            } else if !ear.has_model() {
                // After a failure, the player turns listening off and on to try again.
                if !ear.state().has_failed() {
                    self.load_model(&mut ear);
                }
            } else if since.elapsed() >= patience {
                let has_stalled = microphone.take().is_some();
                match self.open_microphone() {
                    // The ear listens from its first sound, so a stream that gives none is reported.
                    Ok(opened) if has_stalled && !ear.state().is_open() => {
                        ear.fail(Deafness(
                            EarState::NoMicrophone,
                            "the microphone gives nothing".into(),
                        ));
                        (microphone, patience) = (Some(opened), 2 * patience);
                    }
                    Ok(opened) => {
                        (microphone, patience) = (Some(opened), STALLED);
                        if has_stalled {
                            ear.enter(EarState::Off);
                        }
                    }
                    Err(deafness) => {
                        let is_missing = deafness.0 == EarState::NoMicrophone && !has_stalled;
                        patience =
                            if is_missing { FIRST_RETRY.max(2 * patience) } else { FIRST_RETRY };
                        ear.fail(deafness);
                    }
                }
                since = Instant::now();
            }
        }
    }

    fn load_model(&self, ear: &mut Ear) {
        let mut progress = |percent| {
            let _ = self.reports.send(EarReport::Heard(Heard::State(EarState::Fetching(percent))));
            if self.is_on.load(Ordering::Relaxed) {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        let loaded = (self.devices.load_model)(&mut progress);
        // The ear knows nothing of the download, so the game is told where it stands again.
        ear.reports.push(EarReport::Heard(Heard::State(ear.state())));
        if self.is_on.load(Ordering::Relaxed) {
            ear.take_model(loaded);
        }
    }

    fn open_microphone(&self) -> Result<(OpenMicrophone, Resampler), Deafness> {
        let microphone = (self.devices.open_microphone)(self.feed.clone())?;
        let resampler = Resampler::from_rate(microphone.rate);
        Ok((microphone, resampler.map_err(|cause| Deafness(EarState::NoMicrophone, cause))?))
    }
}
