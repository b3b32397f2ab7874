//! Who a dragon is, and how it feels. Each number but its age is from 0 to 1.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use bevy::prelude::*;
use rand::RngExt;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};
use unicode_bidi::{BidiClass, bidi_class, format_chars};
use unicode_segmentation::UnicodeSegmentation;

use super::{
    DragonId, MOST_DRAGONS,
    gifts::Gift,
    growth::{Features, Stage},
};
use crate::{
    base::{files::in_any_case, geometry::least_by, random::seeded, tuning::Tuning},
    game::{
        item_kinds::{Feature, ItemKind},
        tricks::Trick,
    },
    world::{physique::Physique, room::Label},
};

/// The most letters of a name that the menu takes or shows. A save keeps a longer name whole.
pub const LONGEST_NAME: usize = 12;
/// Each dragon's default name, by its id.
const NAMES: [&str; MOST_DRAGONS] = ["Deno", "Cinder", "Nimbus", "Damson"];
/// The furniture that a new dragon's favourite bed is drawn from. Repeats raise the odds.
const BEDS: [Label; 5] = [Label::Couch, Label::Couch, Label::Bed, Label::Bed, Label::Table];
/// What each friend is born with more of.
const FRIENDS_FEATURES: [&[Feature]; MOST_DRAGONS - 1] =
    [&[Feature::Horns, Feature::Belly], &[Feature::Ears, Feature::Tail], &[Feature::Wings]];
/// A marking appears once its feature has come this far.
const MARKED: f32 = 0.5;
/// Above this bond, a dragon shows affection for the player.
const FOND: f32 = 0.25;
/// A skill above this looks full on its meter, and so counts as full.
const AS_GOOD_AS_PERFECT: f32 = 0.97;
/// The hours at which the calmest dragon is up. The liveliest is up this much earlier, and later.
const AWAKE_H: Range<f32> = 7.0..21.0;
const LIVELY_H: f32 = 1.0;
/// Above this hunger, a dragon would welcome a meal.
const PECKISH: f32 = 0.6;
/// Below this energy, a dragon will soon go to bed.
const DROWSY: f32 = 0.15;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Dragon {
    pub name: String,
    #[serde(deserialize_with = "in_any_case")]
    pub colour: Coat,
    #[serde(default, deserialize_with = "in_any_case")]
    pub markings: Markings,
    /// The day of its life, from 1.
    #[serde(default = "youngsters_age")]
    pub age: u32,
    /// It lags behind the age until the player has watched the dragon grow.
    #[serde(default, deserialize_with = "in_any_case")]
    pub stage: Stage,
    #[serde(default)]
    pub features: Features,
    #[serde(default, rename = "wears", deserialize_with = "in_any_case")]
    pub hat: Option<Gift>,
    /// The number of the treasure that it wears in place of a hat.
    #[serde(default)]
    pub wears_treasure: Option<u32>,
    /// Whether the player has fed it its favourite food, and so found out which that is.
    #[serde(default)]
    pub has_shown_favourite: bool,
    /// False for a friend who has been sent home.
    pub present: bool,
    pub personality: Personality,
    pub hunger: f32,
    pub energy: f32,
    /// The bond with the player, which never falls.
    pub bond: f32,
    /// How well the dragon knows each trick that it has tried.
    #[serde(deserialize_with = "in_any_case")]
    pub tricks: BTreeMap<Trick, f32>,
    /// The dragons that this one has talked to.
    pub acquaintances: BTreeSet<DragonId>,
}

/// In the order of the model's colour variants.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "lowercase")]
pub enum Coat {
    Fern,
    Ember,
    Sky,
    Plum,
    Honey,
}

/// What lies over a coat's dapples.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Markings {
    #[default]
    Plain,
    Stripes,
    /// With socks and a tail tip to match.
    Blaze,
    StripesAndBlaze,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Personality {
    /// It is up on the furniture more, and tires later.
    pub lively: f32,
    /// It seeks company sooner.
    pub sociable: f32,
    /// It learns tricks faster.
    pub clever: f32,
    /// It is hungry sooner.
    pub greedy: f32,
    /// The kind of furniture that it would rather sleep on.
    #[serde(deserialize_with = "Label::deserialize_loosely")]
    pub sleeps_on: Label,
}

impl Dragon {
    pub(super) fn hatch(elders: &[Self], seed: u32) -> Self {
        let id = elders.len();
        let unworn =
            Coat::VARIANTS.iter().find(|&&coat| elders.iter().all(|elder| elder.colour != coat));
        let mut rng = seeded(u64::from(seed) << 8 | id as u64, 2);
        let [lively, sociable, clever, greedy] =
            [(); 4].map(|()| f32::from(rng.random_range(0..=100_u8)) / 100.0);
        let sleeps_on = BEDS[rng.random_range(0..BEDS.len())];
        // A hatchling's friends are hatchlings.
        let stage = elders.first().map_or_else(default, |own| own.stage.min(Stage::Youngster));
        let mut dragon = Self {
            age: stage.first_day(),
            stage,
            features: default(),
            hat: None,
            wears_treasure: None,
            has_shown_favourite: false,
            name: NAMES[id].into(),
            colour: *unworn.expect("there are more coats than dragons"),
            markings: default(),
            present: true,
            personality: Personality { lively, sociable, clever, greedy, sleeps_on },
            hunger: 0.0,
            energy: 1.0,
            bond: 0.0,
            tricks: default(),
            acquaintances: default(),
        };
        if let Some(own) = elders.first() {
            dragon.markings =
                Markings::VARIANTS[(own.markings as usize + id) % Markings::VARIANTS.len()];
            // No two friends stand out in the same way.
            for &feature in FRIENDS_FEATURES[(id + seed as usize) % FRIENDS_FEATURES.len()] {
                *dragon.features.of(feature) = f32::from(rng.random_range(70..=100_u8)) / 100.0;
            }
        }
        dragon
    }

    pub(super) fn choose_looks(&mut self, seed: u32) {
        let mut rng = seeded(seed.into(), 3);
        self.colour = Coat::VARIANTS[rng.random_range(0..Coat::VARIANTS.len())];
        self.markings = Markings::VARIANTS[rng.random_range(0..Markings::VARIANTS.len())];
    }

    pub fn physique(&self, tuning: &Tuning) -> Physique {
        Physique { size: tuning.dragon.size * self.stage.size_on(self.age) }
    }

    /// What its portrait shows.
    pub fn looks(&self) -> (Coat, Markings) {
        (self.colour, self.markings)
    }

    /// The stage that it is about to grow into.
    pub fn stage_due(&self) -> Option<Stage> {
        Some(Stage::on(self.age)).filter(|&due| due > self.stage)
    }

    /// `amount` is 1 for a whole meal or game.
    pub fn shape(&mut self, feature: Feature, amount: f32) {
        use Markings::*;
        self.features.shape(feature, amount);
        let has_stripes =
            self.features.stripes > MARKED || matches!(self.markings, Stripes | StripesAndBlaze);
        let has_blaze =
            self.features.blaze > MARKED || matches!(self.markings, Blaze | StripesAndBlaze);
        self.markings = match (has_stripes, has_blaze) {
            (false, false) => Plain,
            (true, false) => Stripes,
            (false, true) => Blaze,
            (true, true) => StripesAndBlaze,
        };
    }

    /// It follows from the personality, so a dragon from any save has one.
    pub fn favourite_food(&self) -> ItemKind {
        const FOODS: [ItemKind; 3] = [ItemKind::Food, ItemKind::Berry, ItemKind::Fish];
        FOODS[(100.0 * self.personality.greedy).round() as usize % FOODS.len()]
    }

    /// The name, cut to one short line. One that reads from the right is isolated, so that it does
    /// not turn round the sentence that it is put in.
    pub fn label(&self) -> String {
        use BidiClass::*;
        let letters: String = self.name.trim().graphemes(true).take(LONGEST_NAME).collect();
        let mut label = letters.replace(char::is_control, " ");
        label.retain(|letter| {
            !matches!(bidi_class(letter), LRE | RLE | LRO | RLO | PDF | LRI | RLI | FSI | PDI)
        });
        if label.chars().any(|letter| matches!(bidi_class(letter), R | AL)) {
            return format!("{}{label}{}", format_chars::FSI, format_chars::PDI);
        }
        label
    }

    /// A word for how it feels.
    pub fn mood(&self) -> &'static str {
        match self {
            _ if self.is_hungry() => "hungry",
            _ if self.energy < DROWSY => "sleepy",
            _ if self.hunger > PECKISH => "peckish",
            _ if self.is_fond() => "happy",
            _ => "curious",
        }
    }

    pub fn is_hungry(&self) -> bool {
        self.hunger >= 1.0
    }

    /// Whether the dragon shows affection for the player.
    pub fn is_fond(&self) -> bool {
        self.bond > FOND
    }

    /// Whether it would be asleep at this hour, were the player away.
    pub fn is_abed_at(&self, hour: f32) -> bool {
        let longer = LIVELY_H * self.personality.lively;
        !(AWAKE_H.start - longer..AWAKE_H.end + longer).contains(&hour)
    }

    /// A hat takes the place of any treasure.
    pub fn wear(&mut self, hat: Option<Gift>) {
        (self.hat, self.wears_treasure) = (hat, None);
    }

    pub fn is_tired(&self) -> bool {
        self.energy <= 0.0
    }

    pub fn skill(&self, trick: Trick) -> f32 {
        self.tricks.get(&trick).copied().unwrap_or_default()
    }

    pub fn practise(&mut self, trick: Trick, gain: f32) {
        let skill = self.skill(trick) + gain * (0.75 + self.personality.clever / 2.0);
        self.tricks.insert(trick, if skill > AS_GOOD_AS_PERFECT { 1.0 } else { skill });
    }

    /// Closes this share of what is left to a full bond.
    pub fn grow_fonder(&mut self, share: f32) {
        self.bond += (1.0 - self.bond) * share;
    }

    pub(super) fn clamp(&mut self) {
        self.age = self.age.max(1);
        for &feature in Feature::VARIANTS {
            *self.features.of(feature) = self.features.of(feature).clamp(0.0, 1.0);
        }
        let Personality { lively, sociable, clever, greedy, .. } = &mut self.personality;
        let numbers =
            [lively, sociable, clever, greedy, &mut self.hunger, &mut self.energy, &mut self.bond];
        for number in numbers.into_iter().chain(self.tricks.values_mut()) {
            *number = number.clamp(0.0, 1.0);
        }
    }
}

fn youngsters_age() -> u32 {
    Stage::Youngster.first_day()
}

impl Coat {
    pub fn next(self) -> Self {
        Self::VARIANTS[(self as usize + 1) % Self::VARIANTS.len()]
    }
}

impl Personality {
    /// The word for what stands out most.
    pub fn word(&self) -> &'static str {
        let traits = [
            (self.lively, ["calm", "lively"]),
            (self.sociable, ["shy", "sociable"]),
            (self.clever, ["dreamy", "clever"]),
            (self.greedy, ["dainty", "greedy"]),
        ];
        least_by(traits, |(amount, _)| -(amount - 0.5).abs())
            .map_or("", |(amount, words)| words[usize::from(amount > 0.5)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_change_the_direction_of_the_text_around_it() {
        let label = |name: &str| Dragon { name: name.into(), ..Dragon::hatch(&[], 0) }.label();
        assert_eq!(label("نور!"), "\u{2068}نور!\u{2069}");
        assert_eq!(label("\u{2069}טל"), "\u{2068}טל\u{2069}");
        assert_eq!(label("Pip\u{202e}"), "Pip");
        assert_eq!(label("ポッチー"), "ポッチー");
    }
}
