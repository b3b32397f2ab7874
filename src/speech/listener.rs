//! Listens to a stream of sound for speech, whistles and music.

use super::{
    beat::BeatTracker,
    segmenter::{Segment, Segmenter},
    spectrum::{Analyser, Spectrum},
    utterance::Utterance,
    whistle::WhistleDetector,
};

/// The game's sound may reach the microphone this many frames after the game has finished it.
const ECHO_FRAMES: u32 = 30;

pub enum Detection {
    /// Someone has begun to speak.
    Speech,
    Utterance(Box<Utterance>),
    /// Speech has ended that was too long for a word.
    Talk,
    Whistle,
    /// With the seconds to the next.
    Beat(f32),
}

#[derive(Default)]
pub struct Listener {
    analyser: Analyser,
    segmenter: Segmenter,
    whistle: WhistleDetector,
    beat: BeatTracker,
    /// Frames for which the game's own sound may still be heard.
    echo_for: u32,
    /// The sound that is going on has been found to be a whistle, so it is no word.
    is_whistling: bool,
}

impl Listener {
    /// Takes the next sample, at [`SAMPLE_RATE`](super::SAMPLE_RATE).
    pub fn push(&mut self, sample: f32, is_game_sounding: bool, found: &mut Vec<Detection>) {
        if let Some(spectrum) = self.analyser.push(sample) {
            self.echo_for =
                if is_game_sounding { ECHO_FRAMES } else { self.echo_for.saturating_sub(1) };
            self.examine(&spectrum, found);
        }
    }

    pub fn has_music(&self) -> bool {
        self.beat.has_music()
    }

    /// The latest utterance was a word. Another may follow it closely, and several make no music.
    pub fn note_word(&mut self) {
        self.segmenter.forget_speech();
        if !self.has_music() {
            self.beat = BeatTracker::default();
        }
    }

    fn examine(&mut self, spectrum: &Spectrum, found: &mut Vec<Detection>) {
        let is_game_audible = self.echo_for > 0;
        found.extend(self.beat.push(spectrum, is_game_audible).map(Detection::Beat));
        // Music has pure tones too.
        if self.whistle.push(spectrum) && !self.has_music() {
            self.is_whistling = true;
            found.push(Detection::Whistle);
        }
        let segment = self.segmenter.push(spectrum, is_game_audible);
        found.extend(segment.filter(|_| !self.is_whistling).map(|segment| match segment {
            Segment::Onset => Detection::Speech,
            Segment::Word(utterance) => Detection::Utterance(utterance),
            Segment::Talk => Detection::Talk,
        }));
        self.is_whistling &= self.segmenter.is_in_a_sound();
    }
}
