//! What a dragon brings home from outside. Each find is put together from parts, so none repeats.
//!
//! A save holds only how many there have been, so these lists and their order must not change.

use strum::{IntoStaticStr, VariantArray};

/// Each has a mesh of its name in `art/finds.py`, and something that the dragon says of it.
const SHAPES: [(&str, &str); 16] = [
    ("teapot", "I can keep it hot myself!"),
    ("key", "What do you think it opens?"),
    ("star", "It must have fallen in the night"),
    ("duck", "It won't quack. I did ask"),
    ("bell", "It jingled all the way home"),
    ("moon", "Don't worry, there's another one"),
    ("mushroom", "Not for eating. I checked"),
    ("ring", "It nearly fits my horn"),
    ("heart", "It made me think of you"),
    ("bottle", "It hoots if I blow in it"),
    ("acorn", "Shall we grow a tree?"),
    ("goblet", "Every dragon needs one"),
    ("snail", "It didn't try to get away"),
    ("gem", "I can see eight of you in it!"),
    ("horseshoe", "It's lucky! Not for the horse"),
    ("boot", "I looked, but there was only one"),
];

/// Each with its colour in sRGB.
pub const FIND_COLOURS: [(&str, u32); 12] = [
    ("ruby", 0xe0283c),
    ("amber", 0xf58a1f),
    ("lemon", 0xf7e33c),
    ("lime", 0x94d831),
    ("jade", 0x1fa55c),
    ("teal", 0x14b8b8),
    ("sky-blue", 0x7cc8fa),
    ("sapphire", 0x2650dc),
    ("violet", 0x8a4be0),
    ("pink", 0xfa86bb),
    ("pearl", 0xe6e2f2),
    ("midnight", 0x2c2a58),
];

/// Who lost it. Their number is prime, so a name repeats only after all the parts have come round this often.
const OWNERS: [&str; 23] = [
    "Magpie", "Badger", "Owl", "Hedgehog", "Fox", "Heron", "Mole", "Otter", "Wren", "Toad", "Hare",
    "Squirrel", "Crow", "Dormouse", "Swan", "Beetle", "Stoat", "Robin", "Newt", "Bat", "Goose",
    "Cricket", "Lark",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum FindMaterial {
    Glass,
    Spotted,
    Striped,
    Starry,
    Gilded,
    Marbled,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Find {
    /// From 0, in the order of finding.
    number: u32,
    /// Each household begins at another place in each list.
    seed: u32,
}

impl Find {
    pub(super) fn new(number: u32, seed: u32) -> Self {
        Self { number, seed }
    }

    /// The number's digits, in the bases of the lists. Each part adds in the digits before its own,
    /// so that one day's find differs from the next day's in every part.
    fn digits(self) -> [usize; 4] {
        let (mut rest, mut seed) = (self.number as usize, self.seed as usize);
        [SHAPES.len(), FIND_COLOURS.len(), FindMaterial::VARIANTS.len(), OWNERS.len()].map(|base| {
            let digit = (rest % base + seed % base) % base;
            (rest, seed) = (rest / base, seed / base);
            digit
        })
    }

    pub fn shape(self) -> &'static str {
        SHAPES[self.digits()[0]].0
    }

    pub fn remark(self) -> &'static str {
        SHAPES[self.digits()[0]].1
    }

    /// Its place in [`FIND_COLOURS`].
    pub fn colour(self) -> usize {
        let [shape, colour, ..] = self.digits();
        (5 * shape + colour) % FIND_COLOURS.len()
    }

    pub fn material(self) -> FindMaterial {
        let [shape, colour, material, _] = self.digits();
        FindMaterial::VARIANTS[(shape + colour + material) % FindMaterial::VARIANTS.len()]
    }

    pub fn name(self) -> String {
        let [shape, colour, material, owner] = self.digits();
        let owner = OWNERS[(shape + 16 * colour + 5 * material + owner) % OWNERS.len()];
        let (colour, material): (_, &str) = (FIND_COLOURS[self.colour()].0, self.material().into());
        match self.material() {
            FindMaterial::Glass => format!("{owner}'s {colour} {material} {}", self.shape()),
            _ => format!("{owner}'s {material} {colour} {}", self.shape()),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn no_two_of_a_thousand_look_alike_and_no_name_repeats_in_a_lifetime() {
        for seed in [0, 7, 1234, u32::MAX] {
            let finds = |count| (0..count).map(move |number| Find::new(number, seed));
            let looks = finds(1152).map(|it| (it.shape(), it.colour(), it.material() as u8));
            assert_eq!(looks.collect::<BTreeSet<_>>().len(), 1152);
            assert_eq!(finds(26_000).map(Find::name).collect::<BTreeSet<_>>().len(), 26_000);
        }
    }

    #[test]
    fn a_saved_hoard_keeps_its_finds() {
        let names = [(0, 0), (1, 0), (17, 0)].map(|(number, seed)| Find::new(number, seed).name());
        assert_eq!(
            names,
            [
                "Magpie's ruby glass teapot",
                "Badger's spotted teal key",
                "Robin's striped sky-blue key"
            ]
        );
    }
}
