//! Every key and mouse control of the simulator: what works it, and the words that explain it.
//!
//! Keys are named as on a US keyboard. The simulator finds them on the player's own.

use bevy::{input::keyboard::Key, prelude::*};
use strum::{IntoEnumIterator, VariantArray};

use crate::{game::tricks::Trick, input::Gesture};

/// The tricks and then the gestures take these keys, in the order in which they are declared.
const DIGITS: [KeyCode; 10] = {
    use KeyCode::*;
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0]
};
const _: () =
    assert!(Trick::VARIANTS.len() + Gesture::VARIANTS.len() <= DIGITS.len(), "add a key to DIGITS");

/// Something that the player can do, in the order of the key list.
#[derive(Debug, Clone, Copy, PartialEq, strum::EnumIter)]
pub enum Control {
    Grab,
    Throw,
    Rub,
    OfferPalm,
    Tray,
    Menu,
    #[strum(disabled)]
    Sign(Trick),
    #[strum(disabled)]
    Gesture(Gesture),
    Listen,
    StopListening,
    SayWord,
    ChooseWord,
    Photo,
    DragToLook,
    Turn,
    Zoom,
    Follow,
    StopFollowing,
    Walk,
    Rise,
    Pause,
    Volume,
    SwapHands,
    Reach,
    KeyList,
    AcceptName,
    CancelName,
    HeadsetView,
    MoveFurniture,
    SendVisitor,
    Overlay,
}

impl Control {
    pub fn all() -> impl Iterator<Item = Self> {
        let gestures = Gesture::VARIANTS.iter().copied().map(Self::Gesture);
        Trick::VARIANTS.iter().copied().map(Self::Sign).chain(gestures).chain(Self::iter())
    }

    pub fn spec(self) -> ControlSpec {
        use Binding::{Axis, Button, Motion, Pad, Typed, Wheel};
        use KeyCode::*;
        const SHIFT: &[KeyCode] = &[ShiftLeft, ShiftRight];
        let (by, key) = (ControlSpec::new, |key| ControlSpec::new(Binding::Key(key)));
        match self {
            Self::Grab => by(Button(MouseButton::Left))
                .listed(&["Take, throw or put down", "Or drag and flick to throw"]),
            Self::Throw => {
                key(Space).listed(&["Hold to aim a throw"]).prompt("Hold to aim a throw")
            }
            Self::Rub => by(Motion).listed(&["Rub the dragon to pet it"]).prompt("Rub to pet"),
            Self::OfferPalm => key(KeyC).listed(&["Call it to your palm"]).prompt("Call"),
            // The key list takes the names of these two from their own definitions.
            Self::Sign(trick) => key(DIGITS[trick as usize]),
            Self::Gesture(gesture) => key(DIGITS[Trick::VARIANTS.len() + gesture as usize]),
            Self::Tray => key(KeyB).listed(&["Toys, food, hats, tricks"]).prompt("Toys, food"),
            Self::Menu => key(KeyM).listed(&["Menu"]).prompt("Menu"),
            Self::Listen => key(KeyL)
                .without(SHIFT)
                .listed(&["Teach words (Shift: mic off)"])
                .prompt("Teach its name"),
            Self::StopListening => key(KeyL).with(SHIFT),
            Self::SayWord => key(KeyN).without(SHIFT).listed(&["Say its name by key"]),
            Self::ChooseWord => key(KeyN).with(SHIFT),
            Self::DragToLook => {
                by(Button(MouseButton::Right)).listed(&["Drag to look"]).prompt("Drag to look")
            }
            Self::Turn => {
                by(Pad { up: ArrowUp, left: ArrowLeft, down: ArrowDown, right: ArrowRight })
            }
            Self::Zoom => by(Wheel).listed(&["Turn the wheel to zoom"]),
            Self::Follow => key(KeyT).without(SHIFT).listed(&["Follow it (Shift stops)"]),
            Self::StopFollowing => key(KeyT).with(SHIFT),
            Self::Walk => by(Pad { up: KeyW, left: KeyA, down: KeyS, right: KeyD })
                .by_position()
                .listed(&["Walk"])
                .prompt("Walk"),
            Self::Rise => {
                by(Axis { less: KeyQ, more: KeyE }).by_position().listed(&["Go down, or up"])
            }
            Self::Reach => by(Axis { less: KeyF, more: KeyR }).small("Reach in, or out"),

            // Alt+Tab belongs to the desktop.
            Self::SwapHands => key(Tab).without(&[AltLeft, SuperLeft]).small("Swap hands"),
            Self::Photo => key(KeyK).listed(&["Save a photo"]).prompt("Photo"),
            Self::Volume => by(Axis { less: Minus, more: Equal }).small("Volume"),
            Self::Pause => key(Escape).listed(&["Pause"]),
            Self::KeyList => key(KeyH).prompt("Keys"),
            Self::AcceptName => by(Typed(Key::Enter)).prompt("Done"),
            Self::CancelName => by(Typed(Key::Escape)).prompt("Cancel"),
            Self::HeadsetView => key(KeyP).small("Headset's view"),
            Self::MoveFurniture => key(KeyG).small("Move furniture"),
            Self::SendVisitor => key(KeyV).small("A passer-by"),
            Self::Overlay => key(KeyO).small("Routes and times"),
        }
    }

    /// What is printed on its keys, on a US keyboard.
    pub fn key_names(self) -> Vec<String> {
        let names = match self.spec().binding {
            Binding::Typed(key) => vec![format!("{key:?}")],
            binding => binding.keys().iter().map(|key| format!("{key:?}")).collect(),
        };
        let printed = names.iter().map(|name| match name.as_str() {
            "Minus" => "-",
            "Equal" => "=",
            "Escape" => "Esc",
            name => name.trim_start_matches("Key").trim_start_matches("Digit"),
        });
        printed.map(String::from).collect()
    }
}

#[derive(PartialEq)]
pub enum Binding {
    Key(KeyCode),
    Axis {
        less: KeyCode,
        more: KeyCode,
    },
    Pad {
        up: KeyCode,
        left: KeyCode,
        down: KeyCode,
        right: KeyCode,
    },
    /// A key that works only while a name is being typed.
    Typed(Key),
    Button(MouseButton),
    Wheel,
    /// Moving the mouse.
    Motion,
}

impl Binding {
    pub fn keys(&self) -> Vec<KeyCode> {
        match *self {
            Self::Key(key) => vec![key],
            Self::Axis { less, more } => vec![less, more],
            Self::Pad { up, left, down, right } => vec![up, left, down, right],
            Self::Typed(_) | Self::Button(_) | Self::Wheel | Self::Motion => Vec::new(),
        }
    }
}

pub struct ControlSpec {
    pub binding: Binding,
    /// Modifiers of which one must be down, if there are any.
    pub with: &'static [KeyCode],
    /// Modifiers that must all be up.
    pub without: &'static [KeyCode],
    /// Whether its keys keep their positions on another layout, and not their letters.
    pub is_by_position: bool,
    /// Its rows in the key list.
    pub listed: &'static [&'static str],
    /// Its words in the small print under the key list, for what few players need.
    pub small_print: Option<&'static str>,
    /// Its usual words in the bar of prompts.
    pub prompt: Option<&'static str>,
}

impl ControlSpec {
    fn new(binding: Binding) -> Self {
        let (with, without, is_by_position, listed, small_print, prompt) = default();
        Self { binding, with, without, is_by_position, listed, small_print, prompt }
    }

    fn with(self, with: &'static [KeyCode]) -> Self {
        Self { with, ..self }
    }

    fn without(self, without: &'static [KeyCode]) -> Self {
        Self { without, ..self }
    }

    fn by_position(self) -> Self {
        Self { is_by_position: true, ..self }
    }

    fn listed(self, listed: &'static [&'static str]) -> Self {
        Self { listed, ..self }
    }

    fn small(self, words: &'static str) -> Self {
        Self { small_print: Some(words), ..self }
    }

    fn prompt(self, words: &'static str) -> Self {
        Self { prompt: Some(words), ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_share_a_key_only_if_a_modifier_tells_them_apart() {
        let excludes = |one: &ControlSpec, other: &ControlSpec| {
            !one.with.is_empty() && one.with == other.without
        };
        for (index, one) in Control::all().enumerate() {
            for other in Control::all().skip(index + 1) {
                let [a, b] = [one, other].map(Control::spec);
                let is_shared = a.binding.keys().iter().any(|key| b.binding.keys().contains(key));
                assert!(!is_shared || excludes(&a, &b) || excludes(&b, &a), "{one:?}, {other:?}");
            }
        }
    }

    #[test]
    fn keys_are_named_as_they_are_printed() {
        use Control::*;
        let controls = [Walk, Volume, Throw, CancelName, Sign(Trick::Sit), Sign(Trick::HighFive)];
        assert_eq!(
            controls.map(Control::key_names).concat().join(" "),
            "W A S D - = Space Esc 1 5"
        );
    }
}
