//! The words that have been taught, and which of them an utterance is.

use std::{collections::BTreeMap, ops::Range};

use super::{template::Template, utterance::Utterance};

/// A word is recognised within this distance.
const ACCEPTED: f32 = 0.262;
/// It also gains this share of its lead over the next word, which counts up to [`LONGEST_LEAD`].
const LEAD_SHARE: f32 = 0.2;
const LONGEST_LEAD: f32 = 0.25;
/// Noise puts every word farther off, so in noise that grows by this much.
const NOISE_ALLOWANCE: f32 = 0.02;
/// The allowance is whole for a word that peaks at the first of these over the noise, and nothing at the second.
const NOISY_DB: Range<f32> = 22.0..30.0;
/// A word in a sentence or during music must be this near.
const ACCEPTED_IN_DOUBT: f32 = 0.21;
/// A word within this distance was nearly recognised.
const NEAR_MISS: f32 = 0.48;
/// A new word this near to another would be mistaken for it.
const TOO_ALIKE: f32 = 0.235;
/// The most people who can teach one word.
const MOST_VOICES: usize = 4;

#[derive(Debug, PartialEq)]
pub enum Recognition<W> {
    Word(W),
    NearMiss,
    Unknown,
}

/// Each word, with a template for each voice that has taught it.
pub struct Vocabulary<W>(pub BTreeMap<W, Vec<Template>>);

impl<W> Default for Vocabulary<W> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<W: Copy + Ord> Vocabulary<W> {
    /// `template` is the utterance's.
    pub fn recognise(
        &self,
        template: &Template,
        utterance: &Utterance,
        has_music: bool,
    ) -> Recognition<W> {
        let is_doubtful = has_music || utterance.is_in_a_sentence();
        let noisiness = (NOISY_DB.end - utterance.over_noise_db) / (NOISY_DB.end - NOISY_DB.start);
        let accepted = if is_doubtful { ACCEPTED_IN_DOUBT } else { ACCEPTED };
        let ranked = self.ranked(template);
        let Some(&(word, distance)) = ranked.first() else { return Recognition::Unknown };
        let lead =
            ranked.get(1).map_or(LONGEST_LEAD, |(_, next)| (next - distance).min(LONGEST_LEAD));
        match distance {
            _ if distance - LEAD_SHARE * lead
                < accepted + NOISE_ALLOWANCE * noisiness.clamp(0.0, 1.0) =>
            {
                Recognition::Word(word)
            }
            ..NEAR_MISS if !is_doubtful && !utterance.may_be_echo => Recognition::NearMiss,
            _ => Recognition::Unknown,
        }
    }

    /// Adds a voice to a word. Fails with another word, if it sounds too like that.
    /// One take is too little to tell that by, so `template` is their mean.
    pub fn learn(&mut self, word: W, template: Template) -> Result<(), W> {
        if let Some((other, ..TOO_ALIKE)) =
            self.ranked(&template).into_iter().find(|&(other, _)| other != word)
        {
            return Err(other);
        }
        let voices = self.0.entry(word).or_default();
        if voices.len() >= MOST_VOICES {
            // The most alike is probably this person's own, from before.
            voices.sort_by(|a, b| template.distance(b).total_cmp(&template.distance(a)));
            voices.truncate(MOST_VOICES - 1);
        }
        voices.push(template);
        Ok(())
    }

    /// Each word with the distance to its nearest voice, the nearest first.
    fn ranked(&self, template: &Template) -> Vec<(W, f32)> {
        let nearest = |voices: &[Template]| {
            voices.iter().map(|voice| template.distance(voice)).fold(f32::MAX, f32::min)
        };
        let mut words: Vec<_> =
            self.0.iter().map(|(word, voices)| (*word, nearest(voices))).collect();
        words.sort_by(|a, b| a.1.total_cmp(&b.1));
        words
    }
}
