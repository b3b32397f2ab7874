//! What the menu and the cards say about each trick.

use crate::{game::icon::Icon, input::Trick};

pub struct TrickWords {
    pub name: &'static str,
    pub icon: Icon,
    /// How a hand asks for the trick.
    pub sign: &'static str,
    /// The simulator's key for it.
    pub key: &'static str,
}

impl TrickWords {
    pub fn of(trick: Trick) -> Self {
        let (name, icon, sign, key) = match trick {
            Trick::Sit => ("Sit", Icon::OneFinger, "Hold up one finger", "1"),
            Trick::Spin => ("Spin", Icon::Circling, "Circle one finger", "2"),
            Trick::Fire => ("Fire", Icon::TwoFingers, "Hold up two fingers", "3"),
            Trick::RollOver => ("Roll over", Icon::CirclingTwo, "Circle two fingers", "6"),
            Trick::HighFive => ("High five", Icon::Palm, "Hold your palm up, still", "7"),
        };
        Self { name, icon, sign, key }
    }
}
