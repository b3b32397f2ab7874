//! What the menu and the cards say about each trick.

use crate::{game::icon::Icon, input::Trick};

pub struct TrickWords {
    pub name: &'static str,
    pub icon: Icon,
    /// How a hand asks for the trick.
    pub sign: &'static str,
}

impl TrickWords {
    pub fn of(trick: Trick) -> Self {
        let (name, icon, sign) = match trick {
            Trick::Sit => ("Sit", Icon::OneFinger, "Hold up one finger"),
            Trick::Spin => ("Spin", Icon::Circling, "Circle one finger"),
            Trick::Fire => ("Fire", Icon::TwoFingers, "Hold up two fingers"),
            Trick::RollOver => ("Roll over", Icon::CirclingTwo, "Circle two fingers"),
            Trick::HighFive => ("High five", Icon::Palm, "Hold up a still palm"),
        };
        Self { name, icon, sign }
    }
}
