//! The scripted player's microphone. Its sound is heard in step with the game, so a run repeats.

use std::{ops::ControlFlow, path::Path, sync::Arc};

use indicatif::ProgressBar;
use rand::RngExt;

use crate::{
    base::{
        files,
        random::{GameRng, seeded},
        step::STEPS_PER_SECOND,
    },
    input::EarState,
    platform::{hearing::Ear, microphone},
    speech::SAMPLE_RATE,
};

/// The peak of the room's faint noise, which is at -72 dB.
const ROOM_NOISE: f32 = 4.35e-4;
/// The samples of that noise that the ear hears as it opens, to know it by.
const FIRST_SAMPLES: usize = 2 * SAMPLE_RATE as usize;
/// The samples after a sound within which the game has heard it, and a new sentence may begin.
const PAUSE_SAMPLES: usize = 8 * SAMPLE_RATE as usize / 10;

pub struct Voice {
    pub ear: Ear,
    /// The model is loaded only for a script that speaks.
    is_used: bool,
    rng: GameRng,
    /// What is being said, and how many samples have passed since it began.
    saying: Option<(Arc<[f32]>, usize)>,
    /// Samples that are owed to the next step, times the steps in a second.
    owed: u32,
}

impl Voice {
    pub fn new(save: Option<&Path>) -> Self {
        Self { ear: Ear::new(save), is_used: false, rng: seeded(0, 0), saying: None, owed: 0 }
    }

    /// Loads the model, the first time.
    pub fn prepare(&mut self) {
        if !std::mem::replace(&mut self.is_used, true) {
            let mut bar = None;
            self.ear.take_model(microphone::load_model(&mut |percent| {
                let start = || {
                    files::complain("fetching the speech model, which is done only once");
                    ProgressBar::new(100)
                };
                bar.get_or_insert_with(start).set_position(percent.into());
                ControlFlow::Continue(())
            }));
        }
    }

    pub fn say(&mut self, samples: &Arc<[f32]>) {
        self.saying = Some((Arc::clone(samples), 0));
    }

    pub fn is_speaking(&self) -> bool {
        self.saying.is_some()
    }

    /// Call once a step.
    pub fn advance(&mut self, is_listening: bool) {
        self.owed += SAMPLE_RATE;
        let count = (self.owed / STEPS_PER_SECOND) as usize;
        self.owed %= STEPS_PER_SECOND;
        if is_listening && self.ear.has_model() {
            let mut noise = || self.rng.random_range(-ROOM_NOISE..ROOM_NOISE);
            if !self.ear.state().is_open() {
                self.ear.hear(std::iter::repeat_with(&mut noise).take(FIRST_SAMPLES), false);
            }
            let rest = self.saying.as_ref().and_then(|(samples, said)| samples.get(*said..));
            let spoken = rest.unwrap_or_default().iter().copied().chain(std::iter::repeat(0.0));
            self.ear.hear(spoken.take(count).map(|sample| sample + noise()), false);
        } else if self.ear.has_model() {
            self.ear.enter(EarState::Off);
        }
        self.saying.take_if(|(samples, said)| {
            *said += count;
            *said > samples.len() + PAUSE_SAMPLES
        });
    }
}
