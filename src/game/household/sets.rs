//! The finds come in sets. The dragon has a show for each set that it completes.

use strum::VariantArray;

use super::finds::{Find, FindShape, PER_SET};

/// In the order of [`FindShape`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray, serde::Deserialize)]
#[serde(try_from = "String")]
pub enum SetTheme {
    TeaParty,
    Jewels,
    Woodland,
    Charms,
    Seaside,
    Band,
    Sweets,
    Sky,
}

pub struct ThemeSpec {
    title: &'static str,
    /// What the dragon says in the set's show.
    pub boast: &'static str,
    /// What it builds for its first set of this theme. `art/den.py` has a mesh of that name.
    pub furnishing: &'static str,
    /// And what it says once that is built.
    pub unveiling: &'static str,
}

impl SetTheme {
    pub fn spec(self) -> ThemeSpec {
        let (title, boast, furnishing, unveiling) = match self {
            Self::TeaParty => (
                "Tea party",
                "And I don't spill a drop",
                "parasol",
                "A parasol!\nTea is at four. Don't be late",
            ),
            Self::Jewels => (
                "Crown jewels",
                "You may call me Your Majesty",
                "banner",
                "My royal banner!\nThis corner is now a kingdom",
            ),
            Self::Woodland => (
                "Woodland",
                "Left, right! Keep up, snail",
                "apple_tree",
                "An apple tree!\nI asked it nicely to hurry",
            ),
            Self::Charms => (
                "Lucky charms",
                "Quick, make a wish",
                "rainbow",
                "A rainbow!\nSo that's where the gold comes from",
            ),
            Self::Seaside => (
                "Seaside",
                "Ahoy! Mind the waves",
                "lighthouse",
                "A lighthouse!\nNow you can always find me",
            ),
            Self::Band => (
                "Band",
                "A-one, a-two... Louder, harp!",
                "gramophone",
                "A gramophone!\nMay I have this dance?",
            ),
            Self::Sweets => (
                "Sweet shop",
                "I haven't eaten one. Yet",
                "gingerbread_house",
                "A gingerbread house!\nIt had a chimney, a moment ago",
            ),
            Self::Sky => (
                "Sky parade",
                "They all go round me",
                "telescope",
                "A telescope!\nNow I can see tomorrow's treasure",
            ),
        };
        ThemeSpec { title, boast, furnishing, unveiling }
    }

    /// The furnishing's name, in words.
    pub fn reward(self) -> String {
        self.spec().furnishing.replace('_', " ")
    }
}

/// A script names a theme by its furnishing.
impl TryFrom<String> for SetTheme {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let found = Self::VARIANTS.iter().find(|theme| theme.spec().furnishing == name);
        let all = || {
            Vec::from_iter(Self::VARIANTS.iter().map(|theme| theme.spec().furnishing)).join(", ")
        };
        found
            .copied()
            .ok_or_else(|| format!("unknown furnishing `{name}`, expected one of {}", all()))
    }
}

/// What tells a later set from the first of its theme.
const KINDS: [&str; 12] = [
    "Captain's",
    "Pirate",
    "Fairy",
    "Granny's",
    "Giant's",
    "Secret",
    "Explorer's",
    "Goblin",
    "Circus",
    "Smuggler's",
    "Wizard's",
    "Long-lost",
];

const _: () = assert!(SetTheme::VARIANTS.len() * PER_SET as usize == FindShape::VARIANTS.len());

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FindSet {
    first: Find,
}

impl FindSet {
    pub fn of(find: Find) -> Self {
        Self { first: find.sibling(find.number() - find.number() % PER_SET) }
    }

    /// From 0, in the order of finding.
    pub fn number(self) -> u32 {
        self.first.number() / PER_SET
    }

    pub fn finds(self) -> impl Iterator<Item = Find> {
        (0..PER_SET).map(move |place| self.first.sibling(self.first.number() + place))
    }

    pub fn theme(self) -> SetTheme {
        SetTheme::VARIANTS[self.first.shape() as usize / PER_SET as usize]
    }

    pub fn title(self) -> String {
        let theme = self.theme().spec().title;
        let Some(round) = (self.number() as usize / SetTheme::VARIANTS.len()).checked_sub(1) else {
            return theme.into();
        };
        let kind = KINDS[(round + 3 * self.theme() as usize) % KINDS.len()];
        match round / KINDS.len() {
            0 => format!("{kind} {}", theme.to_lowercase()),
            earlier => format!("{kind} {} no. {}", theme.to_lowercase(), earlier + 1),
        }
    }

    /// What the dragon builds for it. Only the first set of each theme earns anything.
    pub fn reward(self) -> Option<String> {
        ((self.number() as usize) < SetTheme::VARIANTS.len()).then(|| self.theme().reward())
    }

    /// How many of it are among this many finds.
    pub fn found_of(self, finds: u32) -> u32 {
        finds.saturating_sub(self.first.number()).min(PER_SET)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_household_begins_at_the_start_of_a_set_and_no_two_sets_share_a_title() {
        for seed in 0..20 {
            let sets = (0..120).map(|number| FindSet::of(Find::new(number * PER_SET + 1, seed)));
            let mut titles = Vec::new();
            for set in sets {
                let mut themes = set.finds().map(|find| find.shape() as u32 / PER_SET);
                assert!(themes.all(|theme| theme == set.theme() as u32));
                assert!(!titles.contains(&set.title()));
                titles.push(set.title());
            }
        }
    }
}
