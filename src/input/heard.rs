//! What a source's hearing tells the game. Sound itself never enters the game, or a recording.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// How many takes teach a word.
pub const TAKES: u8 = 3;

/// A word is given by its label, such as "sit".
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Heard {
    State(EarState),
    /// Every word that has been taught, with how many voices have taught it.
    Vocabulary(BTreeMap<String, u8>),
    /// Someone has begun to speak.
    Speech,
    Word(String),
    /// It was nearly a word.
    NearMiss,
    Whistle,
    /// A beat of music, with the seconds to the next.
    Beat(f32),
    /// During a lesson, this comes in place of a word.
    Take(Take),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EarState {
    #[default]
    Off,
    /// The model is being downloaded, and this per cent has come.
    Fetching(u8),
    Listening,
    /// The microphone is open, and gives pure silence.
    Muted,
    NoMicrophone,
    NotAllowed,
    /// The download failed.
    NotFetched,
    /// The model is missing or damaged.
    NoModel,
}

impl EarState {
    /// Whether the microphone is open.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Listening | Self::Muted)
    }

    /// Whether something stops it from opening.
    pub fn has_failed(self) -> bool {
        !self.is_open() && !matches!(self, Self::Off | Self::Fetching(_))
    }
}

/// What has come of one saying of a word that is being taught.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Take {
    /// This many takes now agree.
    Good(u8),
    /// It was the last that was needed.
    Learned,
    Unlike,
    TooLoud,
    TooLong,
    /// The word would be mistaken for this one, so its takes have been dropped.
    TooLike(String),
}
