//! The words that a dragon can be taught. Each is a meaning, and the player chooses its sound.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{
    household::{DragonId, Household, MOST_DRAGONS, OWN_DRAGON},
    icon::Icon,
    tricks::Trick,
};

/// All the dragons share each word but a name. Files, scripts and commands know it by its label.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Word {
    Name(DragonId),
    Come,
    Fetch,
    /// Praise, which rewards as petting does.
    Good,
    /// It stops the dragon.
    No,
    Trick(Trick),
}

impl Word {
    /// Those that one dragon can be taught, in the menu's order.
    pub fn all_for(dragon: DragonId) -> impl Iterator<Item = Self> {
        let tricks = Trick::VARIANTS.iter().copied().map(Self::Trick);
        [Self::Name(dragon), Self::Come, Self::Fetch, Self::Good, Self::No]
            .into_iter()
            .chain(tricks)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        Self::all_for(OWN_DRAGON).chain((OWN_DRAGON + 1..MOST_DRAGONS).map(Self::Name))
    }

    /// What cards and the menu call it.
    pub fn title(self) -> &'static str {
        match self {
            Self::Name(_) => "My name",
            Self::Come => "Come",
            Self::Fetch => "Fetch",
            Self::Good => "Good",
            Self::No => "No",
            Self::Trick(trick) => trick.spec().name,
        }
    }

    /// The same, but a name is spelt out.
    pub fn called(self, household: &Household) -> String {
        match self {
            Self::Name(id) if let Some(dragon) = household.dragons.get(id) => dragon.label(),
            word => word.title().into(),
        }
    }

    /// What the dragon will do at the word.
    pub fn promise(self) -> &'static str {
        match self {
            Self::Name(_) | Self::Come => "I'll run to you",
            Self::Fetch => "I'll bring the toy that you look at",
            Self::Good => "I'll glow, and learn tricks faster",
            Self::No => "I'll stop what I'm doing",
            Self::Trick(_) => "I'll do the trick",
        }
    }

    pub fn icon(self) -> Icon {
        match self {
            Self::Name(_) => Icon::NameTag,
            Self::Come => Icon::Paws,
            Self::Fetch => Icon::Toy,
            Self::Good => Icon::Love,
            Self::No => Icon::Stop,
            Self::Trick(trick) => trick.instruction().0,
        }
    }
}

/// The label: "name", "name-1" for the first friend's, "come", "roll_over" and so on.
impl fmt::Display for Word {
    fn fmt(&self, label: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Name(OWN_DRAGON) => label.write_str("name"),
            Self::Name(friend) => write!(label, "name-{friend}"),
            Self::Trick(trick) => trick.serialize(label),
            _ => label.write_str(&self.title().to_lowercase()),
        }
    }
}

impl FromStr for Word {
    type Err = String;

    fn from_str(label: &str) -> Result<Self, String> {
        Self::all().find(|word| word.to_string() == label).ok_or_else(|| {
            let all: Vec<String> = Self::all_for(OWN_DRAGON).map(String::from).collect();
            format!("unknown word `{label}`, expected one of {}", all.join(", "))
        })
    }
}

impl From<Word> for String {
    fn from(word: Word) -> Self {
        word.to_string()
    }
}

impl TryFrom<String> for Word {
    type Error = String;

    fn try_from(label: String) -> Result<Self, String> {
        label.parse()
    }
}
