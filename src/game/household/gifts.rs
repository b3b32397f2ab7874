//! All that a dragon can dig up and bring, in the order that it does.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::{game::item_kinds::ItemKind, input::Trick};

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Gift {
    Disc,
    Berry,
    Flower,
    Rope,
    HighFive,
    Wand,
    Pebble,
    Blindfold,
    Fish,
    PartyHat,
    RollOver,
    Shell,
    Bow,
    Beanie,
    Feather,
    AcornCap,
    TopHat,
    Button,
    WizardHat,
    Crown,
    Marble,
    Coin,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GiftKind {
    /// A toy or a food, which then lives in the chest.
    Item(ItemKind),
    Trick(Trick),
    Hat,
    /// It goes in the nest.
    Keepsake,
}

impl Gift {
    pub fn kind(self) -> GiftKind {
        use Gift::*;
        match self {
            Disc => GiftKind::Item(ItemKind::Disc),
            Berry => GiftKind::Item(ItemKind::Berry),
            Rope => GiftKind::Item(ItemKind::Rope),
            Wand => GiftKind::Item(ItemKind::Wand),
            Blindfold => GiftKind::Item(ItemKind::Blindfold),
            Fish => GiftKind::Item(ItemKind::Fish),
            HighFive => GiftKind::Trick(Trick::HighFive),
            RollOver => GiftKind::Trick(Trick::RollOver),
            Flower | PartyHat | Bow | Beanie | AcornCap | TopHat | WizardHat | Crown => {
                GiftKind::Hat
            }
            Pebble | Shell | Feather | Button | Marble | Coin => GiftKind::Keepsake,
        }
    }

    pub fn all_of(kind: GiftKind) -> impl Iterator<Item = Self> + Clone {
        Self::VARIANTS.iter().copied().filter(move |gift| gift.kind() == kind)
    }
}
