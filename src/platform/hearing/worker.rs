//! The thread that loads the model, has the microphone open while it is wanted, and runs the ear.

use std::{
    ops::ControlFlow,
    path::PathBuf,
    sync::{
        Arc, Mutex,
        mpsc::{Receiver, RecvTimeoutError, Sender},
    },
    time::Duration,
};

use super::{
    device::{Microphone, OpenMicrophone},
    ear::{Deafness, Ear, EarReport, WantedWord},
};
use crate::input::{EarState, PlayerCommand};

/// How often the microphone is read.
const READ_EVERY: Duration = Duration::from_millis(20);

/// What a platform supplies. Both run on the ear's thread.
pub struct HearingDevices {
    /// Returns the cut weights. Its argument is told the per cent of any download, and may end it.
    pub load_model: fn(&mut dyn FnMut(u8) -> ControlFlow<()>) -> Result<Vec<u8>, Deafness>,
    pub open_microphone: OpenMicrophone,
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
    /// The wish has changed.
    Wake,
    Obey(PlayerCommand),
}

pub struct EarWorker {
    pub devices: HearingDevices,
    /// Only the latest counts, so wishes are not queued.
    pub wish: Arc<Mutex<EarWish>>,
    pub orders: Receiver<EarOrder>,
    pub reports: Sender<EarReport>,
}

impl EarWorker {
    pub fn run(self, save: Option<PathBuf>) {
        let (mut ear, mut microphone) = (Ear::new(save.as_deref()), None);
        loop {
            let wish = self.wish();
            ear.want(wish.word);
            let is_wanted = wish.is_on && !wish.is_paused;
            if !is_wanted {
                microphone = None;
                if !wish.is_on || ear.state().is_open() {
                    ear.enter(EarState::Off);
                }
            } else if ear.has_model() {
                match microphone
                    .get_or_insert_with(|| Microphone::new(self.devices.open_microphone))
                    .read()
                {
                    Ok(samples) if samples.is_empty() => {}
                    Ok(samples) => ear.hear(samples, wish.is_game_sounding),
                    Err(deafness) => ear.fail(deafness),
                }
            // After a failure, the player turns listening off and on to try again.
            } else if !ear.state().has_failed() {
                self.load_model(&mut ear);
            }
            self.pass_on(&mut ear);
            match self.orders.recv_timeout(if is_wanted { READ_EVERY } else { Duration::MAX }) {
                Ok(EarOrder::Obey(command)) => ear.obey(&command),
                Ok(EarOrder::Wake) | Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    fn wish(&self) -> EarWish {
        *self.wish.lock().expect("nothing panics while it holds the wish")
    }

    fn pass_on(&self, ear: &mut Ear) {
        ear.reports.drain(..).for_each(|report| _ = self.reports.send(report));
    }

    fn load_model(&self, ear: &mut Ear) {
        let mut is_cancelled = false;
        let loaded = (self.devices.load_model)(&mut |percent| {
            ear.enter(EarState::Fetching(percent));
            self.pass_on(ear);
            is_cancelled = !self.wish().is_on;
            if is_cancelled { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if !is_cancelled {
            ear.take_model(loaded);
        }
    }
}
