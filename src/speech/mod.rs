//! Finds words, whistles and a beat in sound. It knows nothing of the game, and a word is only a
//! label. `docs/hearing.md` has the method and its figures.
//!
//! 1. `resampling` and `spectrum` turn a microphone's samples into 100 spectra a second.
//! 2. `listener` gives those to `segmenter`, `whistle` and `beat`.
//! 3. `encoder` turns each utterance from the segmenter into an `encoding`, with a model's `weights`.
//!    The encodings of its two views are a `template`.
//! 4. `takes` makes one template of three, and `vocabulary` finds the nearest to a new one.

mod beat;
mod encoder;
mod encoding;

mod listener;
#[cfg(not(target_os = "android"))]
pub mod model_folder;
mod resampling;
mod segmenter;
mod spectrum;
mod takes;
mod template;
#[cfg(test)]
mod tests;
mod utterance;
mod vocabulary;
mod weights;
mod whistle;

pub use encoder::Encoder;
pub use listener::{Detection, Listener};
pub use resampling::Resampler;
pub use spectrum::SAMPLE_RATE;
pub use takes::{Takes, TakesSoFar};
pub use template::Template;
pub use utterance::Utterance;
pub use vocabulary::{Recognition, Vocabulary};
