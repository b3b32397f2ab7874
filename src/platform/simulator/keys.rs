//! Which key does what on the player's keyboard, and what it is called there.
//!
//! The rest of the simulator names keys as a US keyboard does. The keys that move go by their place,
//! and the others by their letter, as M for the menu. On a layout that lacks one of those letters,
//! or has one among the keys that move, all go by their place.

use bevy::{
    ecs::system::SystemParam,
    input::{
        InputSystems,
        keyboard::{Key, KeyCode::*, KeyboardInput},
    },
    prelude::*,
};

use crate::view::Boards;

/// A row of a US keyboard: X11's number for its first key, its characters and their places.
struct Row(
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))] u8,
    &'static str,
    &'static [KeyCode],
);

const ROWS: [Row; 4] = [
    Row(20, "-=", &[Minus, Equal]),
    Row(
        24,
        "qwertyuiop[]",
        &[KeyQ, KeyW, KeyE, KeyR, KeyT, KeyY, KeyU, KeyI, KeyO, KeyP, BracketLeft, BracketRight],
    ),
    Row(
        38,
        "asdfghjkl;'",
        &[KeyA, KeyS, KeyD, KeyF, KeyG, KeyH, KeyJ, KeyK, KeyL, Semicolon, Quote],
    ),
    Row(52, "zxcvbnm,./", &[KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyM, Comma, Period, Slash]),
];
const MOVING: [KeyCode; 6] = [KeyW, KeyA, KeyS, KeyD, KeyQ, KeyE];
const COMMAND_LETTERS: &str = "bcmtkhpgvorf";
const MODIFIERS: [KeyCode; 6] =
    [ShiftLeft, ShiftRight, AltLeft, AltRight, ControlLeft, ControlRight];

pub fn plugin(app: &mut App) {
    app.init_resource::<KeyboardLayout>().add_systems(
        PreUpdate,
        (learn, name_keys.run_if(resource_changed::<KeyboardLayout>)).chain().after(InputSystems),
    );
    #[cfg(target_os = "linux")]
    app.add_systems(Startup, ask_x11.map(drop));
}

/// The character that each place types.
#[derive(Resource, Clone, PartialEq)]
pub struct KeyboardLayout(Vec<(KeyCode, char)>);

impl Default for KeyboardLayout {
    fn default() -> Self {
        Self(us_keys().collect())
    }
}

fn us_keys() -> impl Iterator<Item = (KeyCode, char)> {
    ROWS.into_iter().flat_map(|Row(_, letters, places)| places.iter().copied().zip(letters.chars()))
}

impl KeyboardLayout {
    /// The place of the key that does what this one does on a US keyboard.
    fn place_of(&self, key: KeyCode) -> KeyCode {
        let find = |letter: char| {
            let mut free = self.0.iter().filter(|(place, _)| !MOVING.contains(place));
            free.find(|(_, own)| *own == letter).map(|(place, _)| *place)
        };
        let goes_by_letter =
            || !MOVING.contains(&key) && COMMAND_LETTERS.chars().all(|own| find(own).is_some());
        let letter = us_keys().find(|(place, _)| *place == key).filter(|_| goes_by_letter());
        let plus = || find('+').filter(|_| key == Equal);
        letter.and_then(|(_, letter)| find(letter).or_else(plus)).unwrap_or(key)
    }

    fn name_of(&self, key: KeyCode) -> String {
        let place = self.place_of(key);
        let letter = self.0.iter().find(|(own, _)| *own == place);
        letter.map(|(_, letter)| letter.to_uppercase().collect()).unwrap_or_default()
    }

    /// Whichever key was thought to type this character is thought to have changed places with it.
    fn set(&mut self, place: KeyCode, typed: char) {
        let typed = typed.to_lowercase().next().unwrap_or(typed);
        let Some(index) = self.0.iter().position(|(own, _)| *own == place) else {
            return;
        };
        let displaced = self.0[index].1;
        self.0.iter_mut().filter(|(_, own)| *own == typed).for_each(|(_, own)| *own = displaced);
        self.0[index].1 = typed;
    }
}

/// The keyboard, with each key named as on a US one.
#[derive(SystemParam)]
pub struct Keys<'w> {
    input: Res<'w, ButtonInput<KeyCode>>,
    layout: Res<'w, KeyboardLayout>,
}

impl Keys<'_> {
    pub fn pressed(&self, key: KeyCode) -> bool {
        self.input.pressed(self.layout.place_of(key))
    }

    pub fn just_pressed(&self, key: KeyCode) -> bool {
        self.input.just_pressed(self.layout.place_of(key))
    }

    /// 1 if the key is down or was tapped within this frame, and else 0.
    pub fn axis(&self, key: KeyCode) -> f32 {
        f32::from(self.pressed(key) || self.just_pressed(key))
    }

    /// A quick Shift may be up again by the end of the frame in which its key went down.
    pub fn is_shifted(&self) -> bool {
        let shifts = [ShiftLeft, ShiftRight];
        self.input.any_pressed(shifts) || self.input.any_just_released(shifts)
    }

    /// What the player's keyboard calls it.
    pub fn name(&self, key: KeyCode) -> String {
        self.layout.name_of(key)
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
    for Row(first, _, places) in ROWS {
        let row = x11.get_keyboard_mapping(first, places.len() as u8).ok()?.reply().ok()?;
        let unshifted = row.keysyms.into_iter().step_by(row.keysyms_per_keycode.into());
        for (&place, symbol) in places.iter().zip(unshifted) {
            // A dead key types nothing by itself.
            layout.set(place, xkeysym::Keysym::new(symbol).key_char().unwrap_or('´'));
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
        for ((place, _), typed) in us_keys().zip(rows.concat().chars()) {
            layout.set(place, typed);
        }
        let used = [KeyW, KeyA, KeyS, KeyD, KeyQ, KeyE, KeyM, KeyC, KeyO, Minus, Equal];
        let places: std::collections::HashSet<_> = used.map(|key| layout.place_of(key)).into();
        assert_eq!(places.len(), used.len());
        used.map(|key| layout.name_of(key)).concat()
    }

    #[test]
    fn moving_keys_keep_their_places_and_commands_their_letters_where_they_can() {
        assert_eq!(names(ROWS.map(|row| row.1)), "WASDQEMCO-=");
        assert_eq!(names([")=", "azertyuiop^$", "qsdfghjklmù", "wxcvbn,;:!"]), "ZQSDAEMCO)=");
        assert_eq!(names(["ß´", "qwertzuiopü+", "asdfghjklöä", "yxcvbnm,.-"]), "WASDQEMCO-+");
        assert_eq!(names(["[]", "',.pyfgcrl/=", "aoeuidhtns-", ";qjkxbmwvz"]), ",AOE'.MJR[]");
        assert_eq!(names(["-=", "йцукенгшщзхъ", "фывапролджэ", "ячсмитьбю."]), "ЦФЫВЙУЬСЩ-=");
    }
}
