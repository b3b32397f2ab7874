//! What a dragon brings home from outside. Each find is put together from parts, so none repeats.
//!
//! A save holds only how many there have been, so these lists and their order must not change.

use strum::{IntoStaticStr, VariantArray};

/// This many finds in a row make a set.
pub const PER_SET: u32 = 4;

/// In the order of their sets. Each has a mesh of its name in `art/finds.py`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum FindShape {
    Teapot,
    Goblet,
    Bell,
    Bottle,
    Ring,
    Key,
    Heart,
    Gem,
    Mushroom,
    Acorn,
    Snail,
    Duck,
    Horseshoe,
    Boot,
    Moon,
    Star,
    Anchor,
    Whale,
    Boat,
    Crab,
    Drum,
    Trumpet,
    Guitar,
    Harp,
    Cupcake,
    Doughnut,
    Lollipop,
    Sundae,
    Rocket,
    Planet,
    Balloon,
    Kite,
}

impl FindShape {
    pub fn name(self) -> &'static str {
        self.into()
    }

    fn remarks(self) -> [&'static str; 2] {
        match self {
            Self::Teapot => ["I can keep it hot myself!", "Shall I pour?"],
            Self::Key => ["What do you think it opens?", "It may be for a very small door"],
            Self::Star => ["It must have fallen in the night", "You can have the first wish"],
            Self::Duck => ["It won't quack. I did ask", "I've named it after you"],
            Self::Bell => ["It jingled all the way home", "Ring it, and I might come"],
            Self::Moon => ["Don't worry, there's another one", "It gets fuller later, I hope"],
            Self::Mushroom => ["Not for eating. I checked", "Somebody might live in it"],
            Self::Ring => ["It nearly fits my horn", "Does this make me a king?"],
            Self::Heart => ["It made me think of you", "Keep it safe for me"],
            Self::Bottle => ["It hoots if I blow in it", "There was no message. I looked"],
            Self::Acorn => ["Shall we grow a tree?", "A squirrel is very cross with me"],
            Self::Goblet => ["Every dragon needs one", "A toast! To me!"],
            Self::Snail => ["It didn't try to get away", "I won the race home"],
            Self::Gem => ["I can see eight of you in it!", "It goes with my eyes"],
            Self::Horseshoe => ["It's lucky! Not for the horse", "Now I only need the horse"],
            Self::Boot => ["I looked, but there was only one", "It would make a fine hat"],
            Self::Anchor => ["Now the hoard can't drift off", "I hope the ship didn't need it"],
            Self::Whale => ["They look bigger in books", "Careful, it spouts"],
            Self::Boat => ["Shall we try it in the bath?", "I blew it all the way home"],
            Self::Crab => ["It pinched me. So I pinched it", "It made me fly sideways"],
            Self::Drum => ["I'll only play it at night", "My tail has the beat"],
            Self::Trumpet => ["I blew, and it came out on fire", "Ta-daa! That's all I can play"],
            Self::Guitar => ["I wrote you a song. It's long", "Claws are good for this"],
            Self::Harp => ["Don't I look like an angel?", "It plays itself when I flap"],
            Self::Cupcake => ["I only licked it a little", "Happy birthday! Some day"],
            Self::Doughnut => ["The hole was there already", "I rolled it most of the way"],
            Self::Lollipop => ["It was stuck to a goose", "Don't stare. You'll get dizzy"],
            Self::Sundae => ["I held my breath, so it wouldn't melt", "One scoop is for you"],
            Self::Rocket => {
                ["It breathes fire from the wrong end", "Three, two, one... Hold on to it!"]
            }
            Self::Planet => ["I flew a bit higher than usual", "Don't shake it. They're asleep"],
            Self::Balloon => ["It runs on hot air. Like me!", "The passengers got off first"],
            Self::Kite => ["I thought it was a cousin", "It followed me home"],
        }
    }
}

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
    ("midnight", 0x453c8c),
];

/// Who lost it. Their number is prime, so a name repeats only after all the parts have come round this often.
const OWNERS: [&str; 23] = [
    "Magpie", "Badger", "Owl", "Hedgehog", "Fox", "Heron", "Mole", "Otter", "Wren", "Toad", "Hare",
    "Squirrel", "Crow", "Dormouse", "Swan", "Beetle", "Stoat", "Robin", "Newt", "Bat", "Goose",
    "Cricket", "Lark",
];

/// Where the first of each shape is found, in their order.
const HAUNTS: [&str; FindShape::VARIANTS.len()] = [
    "at a picnic",
    "in the castle's moat",
    "in the clock tower",
    "behind the greenhouse",
    "in a magpie's nest",
    "under a doormat",
    "on the lovers' bench",
    "deep in a cave",
    "in a fairy ring",
    "in a hollow oak",
    "among the cabbages",
    "at the bottom of the pond",
    "behind the stables",
    "in a very deep puddle",
    "above the clouds",
    "on top of the tallest tree",
    "down at the harbour",
    "far out at sea",
    "under the pier",
    "in a rock pool",
    "under the bandstand",
    "at the back of a parade",
    "by an old campfire",
    "up in the theatre's roof",
    "behind the bakery",
    "at the bus stop",
    "at the funfair",
    "by the ice-cream van",
    "on the school's roof",
    "beyond the moon",
    "snagged on the weathervane",
    "on a windy hill",
];
/// And where the later ones are.
const PLACES: [&str; 19] = [
    "up a chimney",
    "under the bandstand",
    "in a gutter",
    "on the weathervane",
    "in a hollow oak",
    "at the bottom of the pond",
    "behind the bakery",
    "in a scarecrow's pocket",
    "on top of a bus",
    "down a rabbit hole",
    "in the clock tower",
    "under a sleeping cat",
    "at the end of a rainbow",
    "in the compost",
    "on a washing line",
    "under the old bridge",
    "in an empty nest",
    "inside a pumpkin",
    "by the lighthouse",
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
        // The first find begins a set.
        Self { number, seed: seed - seed % PER_SET }
    }

    pub fn number(self) -> u32 {
        self.number
    }

    /// The find with another number, from the same household.
    pub(super) fn sibling(self, number: u32) -> Self {
        Self { number, ..self }
    }

    /// The number's digits, in the bases of the lists. Each part adds in the digits before its own,
    /// so that one day's find differs from the next day's in every part.
    fn digits(self) -> [usize; 4] {
        let (mut rest, mut seed) = (self.number as usize, self.seed as usize);
        [FindShape::VARIANTS.len(), FIND_COLOURS.len(), FindMaterial::VARIANTS.len(), OWNERS.len()]
            .map(|base| {
                let digit = (rest % base + seed % base) % base;
                (rest, seed) = (rest / base, seed / base);
                digit
            })
    }

    pub fn shape(self) -> FindShape {
        FindShape::VARIANTS[self.digits()[0]]
    }

    /// What the dragon says of it. The next of its shape gets the other remark.
    pub fn remark(self) -> &'static str {
        self.shape().remarks()[self.digits()[1] % 2]
    }

    pub fn whereabouts(self) -> &'static str {
        match self.number as usize {
            number if number < HAUNTS.len() => HAUNTS[self.shape() as usize],
            number => PLACES[(number + self.seed as usize % PLACES.len()) % PLACES.len()],
        }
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
            FindMaterial::Glass => format!("{owner}'s {colour} {material} {}", self.shape().name()),
            _ => format!("{owner}'s {material} {colour} {}", self.shape().name()),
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
            let looks = finds(1152).map(|it| (it.shape().name(), it.colour(), it.material() as u8));
            assert_eq!(looks.collect::<BTreeSet<_>>().len(), 1152);
            assert_eq!(finds(26_000).map(Find::name).collect::<BTreeSet<_>>().len(), 26_000);
        }
    }

    #[test]
    fn a_saved_hoard_keeps_its_finds() {
        let names = [(0, 0), (1, 0), (33, 0)].map(|(number, seed)| Find::new(number, seed).name());
        assert_eq!(
            names,
            [
                "Magpie's ruby glass teapot",
                "Badger's spotted teal goblet",
                "Robin's striped sky-blue goblet"
            ]
        );
    }
}
