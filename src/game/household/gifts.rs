//! All that a dragon can dig up and bring.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::game::{icon::Icon, item_kinds::ItemKind, tricks::Trick};

/// Makes the [`Gift`] enum and its `spec` from one list.
macro_rules! gifts {
    ($($gift:ident: $spec:expr,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(Serialize, Deserialize, IntoStaticStr, VariantArray)]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case")]
        pub enum Gift { $($gift),* }

        impl Gift {
            pub fn spec(self) -> GiftSpec {
                match self { $(Self::$gift => $spec),* }
            }
        }
    };
}

// In the order that they are found. Saves hold these names, so do not change one.
gifts! {
    Disc: GiftSpec::Item(ItemKind::Disc),
    Berry: GiftSpec::Item(ItemKind::Berry),
    Flower: GiftSpec::Hat("A flower to wear", Icon::Flower),
    Rope: GiftSpec::Item(ItemKind::Rope),
    HighFive: GiftSpec::Trick(Trick::HighFive),
    Wand: GiftSpec::Item(ItemKind::Wand),
    Pebble: GiftSpec::Keepsake("A smooth pebble"),
    Blindfold: GiftSpec::Item(ItemKind::Blindfold),
    Fish: GiftSpec::Item(ItemKind::Fish),
    PartyHat: GiftSpec::Hat("A party hat", Icon::PartyHat),
    RollOver: GiftSpec::Trick(Trick::RollOver),
    Shell: GiftSpec::Keepsake("A seashell"),
    Bow: GiftSpec::Hat("A bow", Icon::Bow),
    Beanie: GiftSpec::Hat("A woolly hat", Icon::Beanie),
    Feather: GiftSpec::Keepsake("A feather"),
    AcornCap: GiftSpec::Hat("An acorn cap", Icon::AcornCap),
    TopHat: GiftSpec::Hat("A top hat", Icon::TopHat),
    Button: GiftSpec::Keepsake("A lost button"),
    WizardHat: GiftSpec::Hat("A wizard's hat", Icon::WizardHat),
    Crown: GiftSpec::Hat("A crown", Icon::Crown),
    Marble: GiftSpec::Keepsake("A glass marble"),
    Coin: GiftSpec::Keepsake("A gold coin"),
}

/// What a gift is. An item or a trick has words and an icon of its own. A hat or a keepsake gives
/// the title of its card here, and needs a shape of its name in `art/belongings.py`.
#[derive(Clone, Copy)]
pub enum GiftSpec {
    Item(ItemKind),
    Trick(Trick),
    Hat(&'static str, Icon),
    Keepsake(&'static str),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GiftKind {
    /// A toy or a food, which then lives in the chest.
    Item(ItemKind),
    Trick(Trick),
    Hat,
    /// It goes on the hoard.
    Keepsake,
}

impl Gift {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn kind(self) -> GiftKind {
        match self.spec() {
            GiftSpec::Item(kind) => GiftKind::Item(kind),
            GiftSpec::Trick(trick) => GiftKind::Trick(trick),
            GiftSpec::Hat(..) => GiftKind::Hat,
            GiftSpec::Keepsake(_) => GiftKind::Keepsake,
        }
    }

    pub fn all_of(kind: GiftKind) -> impl Iterator<Item = Self> + Clone {
        Self::VARIANTS.iter().copied().filter(move |gift| gift.kind() == kind)
    }
}
