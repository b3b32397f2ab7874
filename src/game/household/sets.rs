//! The finds come in sets. The dragon has a show for each set that it completes.

use strum::VariantArray;

use super::finds::{Find, FindShape, PER_SET};

/// In the order of [`FindShape`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray)]
pub enum SetTheme {
    TeaParty,
    Jewels,
    Woodland,
    Charms,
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
        let theme = match self.theme() {
            SetTheme::TeaParty => "Tea party",
            SetTheme::Jewels => "Crown jewels",
            SetTheme::Woodland => "Woodland",
            SetTheme::Charms => "Lucky charms",
        };
        let Some(round) = (self.number() as usize / SetTheme::VARIANTS.len()).checked_sub(1) else {
            return theme.into();
        };
        let kind = KINDS[(round + 3 * self.theme() as usize) % KINDS.len()];
        match round / KINDS.len() {
            0 => format!("{kind} {}", theme.to_lowercase()),
            earlier => format!("{kind} {} no. {}", theme.to_lowercase(), earlier + 1),
        }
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
