//! What the player is told of a gift, and of a new stage of life.

use super::icons::Icon;
use crate::{
    game::household::{Gift, GiftKind, Stage},
    view::teaching::HintWording,
};

pub fn of_growth(stage: Stage) -> &'static str {
    match stage {
        Stage::Hatchling | Stage::Youngster => "I'm a youngster now!",
        Stage::Adolescent => "I'm an adolescent now!",
        Stage::Grown => "I'm all grown up!",
    }
}

pub fn icon_of(gift: Gift) -> Icon {
    match gift.kind() {
        GiftKind::Item(kind) => kind.into(),
        GiftKind::Trick(trick) => trick.into(),
        GiftKind::Hat => Icon::Hat,
        GiftKind::Keepsake => Icon::Gift,
    }
}

pub fn of_gift(gift: Gift, wording: HintWording) -> &'static str {
    match (gift, wording) {
        (Gift::Disc, _) => "A disc! Throw it for me.\nMy finds live in the toy chest",
        (Gift::Rope, _) => "A rope!\nHold it out, and I'll tug",
        (Gift::Wand, _) => "A bubble wand!\nTake it, and wave it about",
        (Gift::Blindfold, _) => "A blindfold! Take it and I'll hide.\nCount to five, then find me",
        (Gift::Berry, _) => "Strawberries!\nThere are more in the chest",
        (Gift::Fish, _) => "A fish!\nThere are more in the chest",
        (Gift::HighFive, HintWording::Hands) => {
            "A new trick: high five!\nHold up your palm, and keep it still"
        }
        (Gift::HighFive, HintWording::Mouse) => "A new trick: high five!\nPress 7",
        (Gift::RollOver, HintWording::Hands) => "A new trick: roll over!\nCircle two fingers",
        (Gift::RollOver, HintWording::Mouse) => "A new trick: roll over!\nPress 6",
        _ if gift.kind() == GiftKind::Hat => {
            "Something to wear!\nChange it under Story, in the menu"
        }
        _ => "A treasure!\nI'll keep it in my nest",
    }
}
