//! The words of the page that tells a dragon's story, and hints at what comes next.

use strum::VariantArray;

use super::hoard::tally;
use crate::{
    base::geometry::least_by,
    game::{
        household::{Dragon, Gift, GiftKind, Household},
        item_kinds::Feature,
    },
};

pub fn facts(dragon: &Dragon, household: &Household) -> [(&'static str, String); 7] {
    let life = &household.life;
    let stage: &str = dragon.stage.into();
    let loves = match dragon.has_shown_favourite {
        true => format!("{}, best of all", dragon.favourite_food().spec().called),
        false => "Try each food to find out".into(),
    };
    let growth = match dragon.stage.next().map(|next| next.first_day().saturating_sub(dragon.age)) {
        None => "All grown up".into(),
        Some(0) => "Any moment now".into(),
        Some(1) => "A big change on your next day".into(),
        Some(days) => format!("A big change in {days} more days"),
    };
    let hint = match life.next_gift().map(Gift::kind) {
        None => "A find from outside, each day",
        Some(GiftKind::Item(kind)) if kind.spec().edible.is_some() => "Something tasty",
        Some(GiftKind::Item(_)) => "Something to play with",
        Some(GiftKind::Trick(_)) => "A new trick",
        Some(GiftKind::Hat) => "Something to wear",
        Some(GiftKind::Keepsake) => "A treasure for the hoard",
    };
    [
        ("Age", format!("Day {}, {stage}", dragon.age)),
        ("Loves", loves),
        ("Looks", looks(dragon).into()),
        ("Found", format!("{} of {} gifts", life.gifts.len(), Gift::VARIANTS.len())),
        ("Hoard", tally(household.treasure_count())),
        ("Growing", growth),
        ("Next gift", hint.into()),
    ]
}

/// Names the dragon's most developed feature, and what caused it.
fn looks(dragon: &Dragon) -> &'static str {
    let mut features = dragon.features;
    let most = least_by(Feature::VARIANTS, |&&feature| -*features.of(feature));
    match most.filter(|&&feature| *features.of(feature) > 0.1) {
        None => "Food and play will shape them",
        Some(Feature::Horns) => "Long horns, from meat",
        Some(Feature::Wings) => "Big wings, from flying games",
        Some(Feature::Tail) => "A long tail, from fetch",
        Some(Feature::Ears) => "Big ears, from hide and seek",
        Some(Feature::Belly) => "Sturdy, from tug of war",
        Some(Feature::Stripes) => "Stripes, from fish",
        Some(Feature::Blaze) => "A pale blaze, from berries",
    }
}
