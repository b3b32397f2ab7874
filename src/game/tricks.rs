//! The tricks, and how the player asks for each. `pet/brain/tricks/` has what the dragon then does.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::{
    game::icon::Icon,
    input::{
        HandShape::*,
        Sign::{self, *},
    },
};

/// Saves, traces and scripts know each by its name in `snake_case`. The simulator gives each the
/// next free digit, so add a new one at the end.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Trick {
    Sit,
    Spin,
    Fire,
    RollOver,
    HighFive,
}

pub struct TrickSpec {
    /// What cards and the menu call it.
    pub name: &'static str,
    /// No two tricks may share one.
    pub sign: Sign,
    /// Whether the dragon comes to the hand that signs. Only one dragon then answers.
    pub needs_hand: bool,
}

impl Trick {
    pub fn spec(self) -> TrickSpec {
        match self {
            Self::Sit => TrickSpec { name: "Sit", sign: Held(OneFinger), needs_hand: false },
            Self::Spin => TrickSpec { name: "Spin", sign: Circled(OneFinger), needs_hand: false },
            Self::Fire => TrickSpec { name: "Fire", sign: Held(TwoFingers), needs_hand: false },
            Self::RollOver => {
                TrickSpec { name: "Roll over", sign: Circled(TwoFingers), needs_hand: false }
            }
            Self::HighFive => TrickSpec { name: "High five", sign: RaisedPalm, needs_hand: true },
        }
    }

    pub fn asked_by(sign: Sign) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|trick| trick.spec().sign == sign)
    }

    /// A picture of its sign, and how to make that.
    pub fn instruction(self) -> (Icon, &'static str) {
        match self.spec().sign {
            Held(OneFinger) => (Icon::OneFinger, "Hold up one finger"),
            Held(TwoFingers) => (Icon::TwoFingers, "Hold up two fingers"),
            Held(ThreeFingers) => (Icon::ThreeFingers, "Hold up three fingers"),
            Circled(OneFinger) => (Icon::Circling, "Circle one finger"),
            Circled(TwoFingers) => (Icon::CirclingTwo, "Circle two fingers"),
            Circled(ThreeFingers) => (Icon::CirclingThree, "Circle three fingers"),
            RaisedPalm => (Icon::Palm, "Hold up a still palm"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_trick_has_a_sign_of_its_own() {
        for &trick in Trick::VARIANTS {
            assert_eq!(Trick::asked_by(trick.spec().sign), Some(trick));
        }
    }
}
