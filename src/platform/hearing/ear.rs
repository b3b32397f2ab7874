//! Turns sound into what the game is told, and keeps the taught words. It has no thread or device
//! of its own, so a script can drive it step by step.

use std::path::Path;

use crate::{
    base::files::{self, FileError},
    game::{hearing::Hearing, words::Word},
    input::{EarState, Heard, PlayerCommand, TAKES, Take},
    speech::{
        Detection, Encoder, Listener, Recognition, SAMPLE_RATE, Takes, TakesSoFar, Template,
        Utterance, Vocabulary,
    },
    storage::words::WordFolder,
};

/// A microphone that begins with this many samples of pure silence is taken to be muted.
const MUTED_SAMPLES: u32 = 6 * SAMPLE_RATE;
/// The same once it has given sound, as some are silent between words.
const MUTED_AGAIN_SAMPLES: u32 = 60 * SAMPLE_RATE;

pub enum EarReport {
    Heard(Heard),
    /// For a card.
    Notice(String),
}

/// Why the game cannot hear, with the cause for the log.
pub struct Deafness(pub EarState, pub String);

/// The game's lesson, as far as the ear needs to know it.
#[derive(Clone, Copy, PartialEq)]
pub struct WantedWord {
    lesson: u32,
    word: Word,
    /// The words that are known are still obeyed.
    is_offer: bool,
}

impl WantedWord {
    pub fn of(hearing: &Hearing) -> Option<Self> {
        let lesson = hearing.lesson.as_ref()?;
        Some(Self { lesson: lesson.number, word: lesson.word, is_offer: lesson.is_offer })
    }
}

#[derive(Default)]
pub struct Ear {
    pub reports: Vec<EarReport>,
    encoder: Option<Encoder>,
    state: EarState,
    listener: Listener,
    vocabulary: Vocabulary<Word>,
    /// There is none if the game is not saved.
    folder: Option<WordFolder>,
    wanted: Option<WantedWord>,
    takes: Takes,
    /// The last take sounded like another word.
    has_clashed: bool,
    /// How many more samples of pure silence would show that it is muted.
    silence_left: u32,
}

impl Ear {
    pub fn new(save: Option<&Path>) -> Self {
        let folder = save.map(WordFolder::beside_save);
        let (vocabulary, errors) = folder.as_ref().map(WordFolder::read).unwrap_or_default();
        let mut ear = Self { folder, vocabulary, ..Self::default() };
        for (word, error) in errors {
            ear.complain(
                &format!(
                    "The word “{word}” cannot be read. Teach it again, under Words in the menu."
                ),
                &error,
            );
        }
        if !ear.vocabulary.0.is_empty() {
            ear.tell_vocabulary();
        }
        ear
    }

    pub fn state(&self) -> EarState {
        self.state
    }

    pub fn has_model(&self) -> bool {
        self.encoder.is_some()
    }

    pub fn take_model(&mut self, cut: Result<Vec<u8>, Deafness>) {
        let unusable =
            |cause| Deafness(EarState::NoModel, format!("the speech model is damaged: {cause}"));
        match cut.and_then(|cut| Encoder::from_cut(&cut).map_err(unusable)) {
            Ok(encoder) => self.encoder = Some(encoder),
            Err(deafness) => self.fail(deafness),
        }
    }

    pub fn enter(&mut self, state: EarState) {
        if !self.state.is_open() && state.is_open() {
            (self.listener, self.silence_left) = (Listener::default(), MUTED_SAMPLES);
        }
        if std::mem::replace(&mut self.state, state) != state {
            self.tell(Heard::State(state));
        }
    }

    /// Logs the cause, unless nothing has changed.
    pub fn fail(&mut self, Deafness(state, cause): Deafness) {
        if self.state != state {
            files::warn(format_args!("playing without hearing: {cause}"));
        }
        self.enter(state);
    }

    pub fn want(&mut self, wanted: Option<WantedWord>) {
        if self.wanted.map(|it| it.lesson) != wanted.map(|it| it.lesson) {
            (self.takes, self.has_clashed) = (Takes::default(), false);
        }
        self.wanted = wanted;
    }

    /// Forgets the words that this command names, if it is such a command.
    pub fn obey(&mut self, command: &PlayerCommand) {
        let PlayerCommand::ForgetWords(label) = command else { return };
        for word in
            Word::all().filter(|word| label.as_ref().is_none_or(|it| *it == word.to_string()))
        {
            self.vocabulary.0.remove(&word);
            if let Some(Err(error)) = self.folder.as_ref().map(|folder| folder.remove(word)) {
                self.complain(
                    &format!("The word “{word}” could not be removed from the save."),
                    &error,
                );
            }
        }
        self.tell_vocabulary();
    }

    /// Takes the next of the microphone's samples, at [`SAMPLE_RATE`].
    pub fn hear(&mut self, samples: impl IntoIterator<Item = f32>, is_game_sounding: bool) {
        if !self.state.is_open() {
            self.enter(EarState::Listening);
        }
        let mut found = Vec::new();
        for sample in samples {
            self.silence_left = if sample == 0.0 {
                self.silence_left.saturating_sub(1)
            } else {
                MUTED_AGAIN_SAMPLES
            };
            self.listener.push(sample, is_game_sounding, &mut found);
        }
        self.enter(if self.silence_left > 0 { EarState::Listening } else { EarState::Muted });
        for detection in found {
            let heard = match detection {
                // Music would keep the dragon's ears twitching.
                Detection::Speech => (!self.listener.has_music()).then_some(Heard::Speech),
                Detection::Utterance(utterance) => self.make_out(&utterance),
                Detection::Talk => self.wanted.map(|_| Heard::Take(Take::TooLong)),
                Detection::Whistle => Some(Heard::Whistle),
                Detection::Beat(period_s) => Some(Heard::Beat(period_s)),
            };
            heard.into_iter().for_each(|heard| self.tell(heard));
        }
    }

    fn make_out(&mut self, utterance: &Utterance) -> Option<Heard> {
        let has_use = self.wanted.is_some() || !self.vocabulary.0.is_empty();
        let template = self.encoder.as_ref().filter(|_| has_use)?.encode(utterance);
        let has_music = self.listener.has_music();
        let recognition = self.vocabulary.recognise(&template, utterance, has_music);
        let heard = match (recognition, self.wanted) {
            (Recognition::Word(word), None | Some(WantedWord { is_offer: true, .. })) => {
                Heard::Word(word.into())
            }
            (Recognition::NearMiss, None) => return Some(Heard::NearMiss),
            (_, None) => return None,
            (_, Some(_)) if utterance.may_be_echo => return None,
            // Nobody has been asked to keep quiet for an offer.
            (_, Some(WantedWord { is_offer: true, .. }))
                if has_music || utterance.is_in_a_sentence() =>
            {
                return None;
            }
            (_, Some(_)) if utterance.is_clipped => Heard::Take(Take::TooLoud),
            (Recognition::Word(other), Some(WantedWord { word, .. })) if other != word => {
                Heard::Take(self.add_take(word, template, Some(other)))
            }
            (_, Some(WantedWord { word, .. })) => Heard::Take(self.add_take(word, template, None)),
        };
        if heard != Heard::Take(Take::Unlike) {
            self.listener.note_word();
        }
        Some(heard)
    }

    /// A take that sounds like another word is reported at once. It still counts, as one take may mislead.
    fn add_take(&mut self, word: Word, template: Template, sounds_like: Option<Word>) -> Take {
        let had_clashed = std::mem::replace(&mut self.has_clashed, sounds_like.is_some());
        match (self.takes.add(template, TAKES), sounds_like) {
            (TakesSoFar::Complete(template), _) => self.learn(word, template),
            (_, Some(other)) => Take::TooLike(other.into()),
            (TakesSoFar::Agreeing(count), _) => Take::Good(count),
            // The player has chosen another word, as they were asked to.
            (TakesSoFar::Unlike, _) if had_clashed => Take::Good(1),
            (TakesSoFar::Unlike, _) => Take::Unlike,
        }
    }

    fn learn(&mut self, word: Word, template: Template) -> Take {
        self.takes = Takes::default();
        // Another running game may have added a voice.
        if let Some(Ok(voices)) = self.folder.as_ref().map(|folder| folder.voices_of(word)) {
            self.vocabulary.0.insert(word, voices);
        }
        if let Err(other) = self.vocabulary.learn(word, template) {
            return Take::TooLike(other.into());
        }
        let written =
            self.folder.as_ref().map(|folder| folder.write(word, &self.vocabulary.0[&word]));
        if let Some(Err(error)) = written {
            self.complain(
                "The new word could not be saved, so it lasts only until the game closes.",
                &error,
            );
        }
        self.tell_vocabulary();
        Take::Learned
    }

    fn tell_vocabulary(&mut self) {
        let voices =
            self.vocabulary.0.iter().map(|(&word, voices)| (word.into(), voices.len() as u8));
        self.tell(Heard::Vocabulary(voices.collect()));
    }

    fn tell(&mut self, heard: Heard) {
        self.reports.push(EarReport::Heard(heard));
    }

    fn complain(&mut self, notice: &str, error: &FileError) {
        files::warn(error);
        self.reports.push(EarReport::Notice(notice.into()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_running_games_keep_each_others_voices() {
        let save = std::env::temp_dir().join(format!("hearthling-words-{}", std::process::id()));
        // One row of 384 numbers for each view.
        let template = Template::from_bytes(&[vec![1], [1, 2].repeat(384)].concat()).unwrap();
        let mut ears = [(); 2].map(|()| Ear::new(Some(&save)));
        for ear in &mut ears {
            assert_eq!(ear.learn(Word::Come, template.clone()), Take::Learned);
        }
        let voices = Ear::new(Some(&save)).vocabulary.0[&Word::Come].len();
        std::fs::remove_dir_all(save).unwrap();
        assert_eq!(voices, 2);
    }

    #[test]
    fn pure_silence_is_a_muted_microphone_but_not_between_words() {
        let (mut ear, silence) =
            (Ear::new(None), || std::iter::repeat_n(0.0, MUTED_SAMPLES as usize));
        ear.hear(silence(), false);
        assert_eq!(ear.state(), EarState::Muted);
        ear.hear([0.01].into_iter().chain(silence()), false);
        assert_eq!(ear.state(), EarState::Listening);
    }
}
