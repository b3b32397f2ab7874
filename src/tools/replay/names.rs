//! The names of the events and the states that a script can wait for.

use serde::Deserialize;

use crate::game::{events::GameEvent, pet::PetState};

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct EventName(pub String);

impl TryFrom<String> for EventName {
    type Error = String;

    fn try_from(typed: String) -> Result<Self, String> {
        let known = GameEvent::all_names();
        if known.contains(typed.as_str()) { Ok(Self(typed)) } else { Err(unknown(&typed, known)) }
    }
}

/// It may be typed in any case, and with underscores.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct StateName(pub PetState);

impl TryFrom<String> for StateName {
    type Error = String;

    fn try_from(typed: String) -> Result<Self, String> {
        let plain = typed.trim().replace('_', "");
        let found = PetState::all().find(|state| state.name().eq_ignore_ascii_case(&plain));
        found.map(Self).ok_or_else(|| unknown(&typed, PetState::all().map(PetState::name)))
    }
}

fn unknown(typed: &str, known: impl IntoIterator<Item = &'static str>) -> String {
    format!("unknown variant `{typed}`, expected one of `{}`", Vec::from_iter(known).join("`, `"))
}
