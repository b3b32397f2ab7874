//! The scripted player says sounds, and teaches words.

use super::{prelude::*, sound_file::SoundFile};
use crate::{base::files, game::words::Word, input::PlayerCommand};

/// How long the player gives the dragon to come and sit, before the first take.
const SETTLING_S: f64 = 2.0;

impl StepContext<'_, '_, '_> {
    pub(super) fn say(&mut self, file: &SoundFile) -> StepResult {
        if !self.is_acting() {
            self.turn_listening_on();
            return self.enter(StepPhase::Act);
        } else if self.action.frames == 1 {
            self.voice.say(&file.samples);
        }
        Ok(!self.voice.is_speaking())
    }

    pub(super) fn teach(&mut self, word: Word, takes: &[SoundFile]) -> StepResult {
        let is_taught = self.hearing.lesson.as_ref().is_some_and(|lesson| lesson.word == word);
        match self.action.phase {
            StepPhase::Begin => {
                self.turn_listening_on();
                self.commands.push(PlayerCommand::TeachWord(Some(word.into())));
                self.enter(StepPhase::Approach)
            }
            StepPhase::Approach if !self.voice.ear.has_model() => {
                Err("teach: there is no speech model".into())
            }
            StepPhase::Approach if !is_taught => {
                Err("teach: that dragon is not in the room".into())
            }
            StepPhase::Approach if self.has_lasted(SETTLING_S) => self.enter(StepPhase::Act),
            StepPhase::Act if !self.voice.is_speaking() => {
                let Some(take) = takes.get(self.action.said) else {
                    if is_taught {
                        files::warn(format_args!("the takes did not teach the word `{word}`"));
                        self.commands.push(PlayerCommand::TeachWord(None));
                    }
                    return Ok(true);
                };
                self.action.said += 1;
                self.voice.say(&take.samples);
                Ok(false)
            }
            _ => Ok(false),
        }
    }

    fn turn_listening_on(&mut self) {
        self.voice.prepare();
        if !self.hearing.ear.is_open() {
            self.commands.push(PlayerCommand::Listen(true));
        }
    }
}
