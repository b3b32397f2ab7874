//! A spoken word, described from each of an utterance's views.

use super::{encoding::Encoding, utterance::VIEWS, weights::WIDTH};

#[derive(Clone)]
pub struct Template(pub(super) [Encoding; VIEWS.len()]);

impl Template {
    /// The first byte is how many rows the first view has.
    pub fn to_bytes(&self) -> Vec<u8> {
        let [first, second] = self.0.each_ref().map(Encoding::to_bytes);
        [vec![(first.len() / WIDTH) as u8], first, second].concat()
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (&rows, both) = bytes.split_first()?;
        let (first, second) = both.split_at_checked(usize::from(rows) * WIDTH)?;
        Some(Self([Encoding::from_bytes(first)?, Encoding::from_bytes(second)?]))
    }

    /// About 0.23 for two takes of a word, and 0.52 for two words.
    pub(super) fn distance(&self, other: &Self) -> f32 {
        let views = self.0.iter().zip(&other.0);
        views.map(|(own, other)| own.distance(other)).sum::<f32>() / VIEWS.len() as f32
    }

    pub(super) fn mean_of(takes: &[&Self]) -> Self {
        Self(std::array::from_fn(|view| {
            Encoding::mean_of(&Vec::from_iter(takes.iter().map(|take| &take.0[view])))
        }))
    }
}
