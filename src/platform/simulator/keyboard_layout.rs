//! Finds the controls' keys on the player's keyboard, and what each is called there.
//!
//! The keys that move the player keep their positions. The others keep their letters, as M for the
//! menu. On a layout that lacks one of those letters, or has one under a key that moves the player,
//! all keep their positions.

use std::sync::LazyLock;

use bevy::{
    input::{
        InputSystems,
        keyboard::{Key, KeyCode::*, KeyboardInput},
    },
    prelude::*,
};

use crate::view::{Boards, Control};

/// A row of a US keyboard.
struct KeyRow {
    /// X11's number for the first key.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    first: u8,
    letters: &'static str,
    keys: &'static [KeyCode],
}

const ROWS: [KeyRow; 4] = [
    KeyRow { first: 20, letters: "-=", keys: &[Minus, Equal] },
    KeyRow {
        first: 24,
        letters: "qwertyuiop[]",
        keys: &[
            KeyQ,
            KeyW,
            KeyE,
            KeyR,
            KeyT,
            KeyY,
            KeyU,
            KeyI,
            KeyO,
            KeyP,
            BracketLeft,
            BracketRight,
        ],
    },
    KeyRow {
        first: 38,
        letters: "asdfghjkl;'",
        keys: &[KeyA, KeyS, KeyD, KeyF, KeyG, KeyH, KeyJ, KeyK, KeyL, Semicolon, Quote],
    },
    KeyRow {
        first: 52,
        letters: "zxcvbnm,./",
        keys: &[KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyM, Comma, Period, Slash],
    },
];
/// While one of these is down, a key may type something other than its own letter.
const MODIFIERS: [KeyCode; 6] =
    [ShiftLeft, ShiftRight, AltLeft, AltRight, ControlLeft, ControlRight];

static BY_POSITION: LazyLock<Vec<KeyCode>> = LazyLock::new(|| bound_keys(true));
static BOUND_LETTERS: LazyLock<Vec<char>> = LazyLock::new(|| {
    bound_keys(false).into_iter().filter_map(us_letter).filter(char::is_ascii_alphabetic).collect()
});

pub fn plugin(app: &mut App) {
    app.init_resource::<KeyboardLayout>().add_systems(
        PreUpdate,
        (learn, name_keys.run_if(resource_changed::<KeyboardLayout>)).chain().after(InputSystems),
    );
    #[cfg(target_os = "linux")]
    app.add_systems(Startup, ask_x11.map(drop));
}

fn bound_keys(is_by_position: bool) -> Vec<KeyCode> {
    let specs = Control::all().map(Control::spec).filter(|it| it.is_by_position == is_by_position);
    specs.flat_map(|spec| spec.binding.keys()).collect()
}

fn us_keys() -> impl Iterator<Item = (KeyCode, char)> {
    ROWS.into_iter().flat_map(|row| row.keys.iter().copied().zip(row.letters.chars()))
}

fn us_letter(key: KeyCode) -> Option<char> {
    us_keys().find(|(own, _)| *own == key).map(|(_, letter)| letter)
}

/// The character that the key in each position types.
#[derive(Resource, Clone, PartialEq)]
pub struct KeyboardLayout {
    letters: Vec<(KeyCode, char)>,
}

impl Default for KeyboardLayout {
    fn default() -> Self {
        Self { letters: us_keys().collect() }
    }
}

impl KeyboardLayout {
    /// The position of the key that does what this one does on a US keyboard.
    pub fn position_of(&self, key: KeyCode) -> KeyCode {
        let find = |letter: char| {
            let mut free = self.letters.iter().filter(|(own, _)| !BY_POSITION.contains(own));
            free.find(|(_, own)| *own == letter).map(|(position, _)| *position)
        };
        let goes_by_letter =
            || !BY_POSITION.contains(&key) && BOUND_LETTERS.iter().all(|&own| find(own).is_some());
        let plus = || find('+').filter(|_| key == Equal);
        let letter = us_letter(key).filter(|_| goes_by_letter());
        letter.and_then(|letter| find(letter).or_else(plus)).unwrap_or(key)
    }

    pub fn name_of(&self, key: KeyCode) -> String {
        let position = self.position_of(key);
        let letter = self.letters.iter().find(|(own, _)| *own == position);
        letter.map(|(_, letter)| letter.to_uppercase().collect()).unwrap_or_default()
    }

    /// Any other key that was thought to type this character takes this key's old one.
    fn set(&mut self, position: KeyCode, typed: char) {
        let typed = typed.to_lowercase().next().unwrap_or(typed);
        let Some(&(_, displaced)) = self.letters.iter().find(|(own, _)| *own == position) else {
            return;
        };
        for (key, letter) in &mut self.letters {
            if *key == position {
                *letter = typed;
            } else if *letter == typed {
                *letter = displaced;
            }
        }
    }
}

/// The window system does not give the layout, but each press shows one key of it.
fn learn(
    (mut presses, held): (MessageReader<KeyboardInput>, Res<ButtonInput<KeyCode>>),
    mut layout: ResMut<KeyboardLayout>,
) {
    for press in presses.read().filter(|key| key.state.is_pressed() && !held.any_pressed(MODIFIERS))
    {
        if let Key::Character(typed) = &press.logical_key
            && let Some(typed) = typed.chars().next()
        {
            let mut learnt = layout.clone();
            learnt.set(press.key_code, typed);
            layout.set_if_neq(learnt);
        }
    }
}

/// X11 can be asked, so the names are right before any key has been pressed.
#[cfg(target_os = "linux")]
fn ask_x11(mut layout: ResMut<KeyboardLayout>) -> Option<()> {
    use x11rb::protocol::xproto::ConnectionExt;

    let (x11, _) = x11rb::connect(None).ok()?;
    for KeyRow { first, keys, .. } in ROWS {
        let row = x11.get_keyboard_mapping(first, keys.len() as u8).ok()?.reply().ok()?;
        let unshifted = row.keysyms.into_iter().step_by(row.keysyms_per_keycode.into());
        for (&position, symbol) in keys.iter().zip(unshifted) {
            // A dead key types nothing by itself.
            layout.set(position, xkeysym::Keysym::new(symbol).key_char().unwrap_or('´'));
        }
    }
    Some(())
}

fn name_keys(layout: Res<KeyboardLayout>, mut boards: ResMut<Boards>) {
    let names =
        us_keys().map(|(key, letter)| (letter.to_uppercase().collect(), layout.name_of(key)));
    boards.key_names = names.collect();
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(rows: [&str; 4]) -> String {
        let mut layout = KeyboardLayout::default();
        for ((position, _), typed) in us_keys().zip(rows.concat().chars()) {
            layout.set(position, typed);
        }
        let used = [KeyW, KeyA, KeyS, KeyD, KeyQ, KeyE, KeyM, KeyC, KeyO, Minus, Equal];
        let positions: std::collections::HashSet<_> =
            used.map(|key| layout.position_of(key)).into();
        assert_eq!(positions.len(), used.len());
        used.map(|key| layout.name_of(key)).concat()
    }

    #[test]
    fn moving_keys_keep_their_places_and_commands_their_letters_where_they_can() {
        assert_eq!(names(ROWS.map(|row| row.letters)), "WASDQEMCO-=");
        assert_eq!(names([")=", "azertyuiop^$", "qsdfghjklmù", "wxcvbn,;:!"]), "ZQSDAEMCO)=");
        assert_eq!(names(["ß´", "qwertzuiopü+", "asdfghjklöä", "yxcvbnm,.-"]), "WASDQEMCO-+");
        assert_eq!(names(["[]", "',.pyfgcrl/=", "aoeuidhtns-", ";qjkxbmwvz"]), ",AOE'.MJR[]");
        assert_eq!(names(["-=", "йцукенгшщзхъ", "фывапролджэ", "ячсмитьбю."]), "ЦФЫВЙУЬСЩ-=");
    }
}
