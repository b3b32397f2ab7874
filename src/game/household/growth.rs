//! Growing up: the stages of life, and the build that food and play give a dragon.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::game::item_kinds::Feature;

/// The share of the way to the next stage's size that a dragon grows before that stage.
const GRADUAL_SHARE: f32 = 0.4;
/// The share of what is left that each meal or game adds to the feature that it shapes.
const SHAPING_SHARE: f32 = 0.06;

#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[cfg_attr(not(target_os = "android"), derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Stage {
    Hatchling,
    #[default]
    Youngster,
    Adolescent,
    Grown,
}

impl Stage {
    pub fn first_day(self) -> u32 {
        match self {
            Self::Hatchling => 1,
            Self::Youngster => 3,
            Self::Adolescent => 7,
            Self::Grown => 14,
        }
    }

    fn first_size(self) -> f32 {
        match self {
            Self::Hatchling => 0.75,
            Self::Youngster => 1.0,
            Self::Adolescent => 1.1,
            Self::Grown => 1.2,
        }
    }

    pub fn on(day: u32) -> Self {
        let reached = Self::VARIANTS.iter().rfind(|stage| stage.first_day() <= day);
        *reached.unwrap_or(&Self::Hatchling)
    }

    pub fn next(self) -> Option<Self> {
        Self::VARIANTS.get(self as usize + 1).copied()
    }

    /// A dragon's size on this day of its life, if it has gone no further than this stage.
    pub fn size_on(self, day: u32) -> f32 {
        let growth = self.next().map_or(0.0, |next| {
            let days = day.clamp(self.first_day(), next.first_day() - 1) - self.first_day();
            let share = days as f32 / (next.first_day() - self.first_day()) as f32;
            GRADUAL_SHARE * share * (next.first_size() - self.first_size())
        });
        self.first_size() + growth
    }
}

/// What a dragon's life has made of its looks. Each is from 0 to 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Features {
    pub horns: f32,
    pub wings: f32,
    pub tail: f32,
    pub ears: f32,
    pub belly: f32,
    /// Half way, the marking appears for good.
    pub stripes: f32,
    pub blaze: f32,
}

impl Features {
    pub fn of(&mut self, feature: Feature) -> &mut f32 {
        match feature {
            Feature::Horns => &mut self.horns,
            Feature::Wings => &mut self.wings,
            Feature::Tail => &mut self.tail,
            Feature::Ears => &mut self.ears,
            Feature::Belly => &mut self.belly,
            Feature::Stripes => &mut self.stripes,
            Feature::Blaze => &mut self.blaze,
        }
    }

    /// `amount` is 1 for a whole meal or game.
    pub fn shape(&mut self, feature: Feature, amount: f32) {
        let value = self.of(feature);
        *value += (1.0 - *value) * SHAPING_SHARE * amount;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_grows_on_every_day_until_it_is_grown() {
        let sizes: Vec<f32> = (1..=15).map(|day| Stage::on(day).size_on(day)).collect();
        assert!(sizes[..14].is_sorted_by(|a, b| a < b));
        assert_eq!([0, 2, 6, 13, 14].map(|index| sizes[index]), [0.75, 1.0, 1.1, 1.2, 1.2]);
    }
}
