//! The list of every control, which H shows, and so does a pause.

use bevy::prelude::*;

use super::{
    keys::Keys,
    screen::{EM, Screen},
};
use crate::view::{Icon, Symbol, theme};

/// The list's columns.
const CONTROLS: [&[(Symbol, &str)]; 2] = [
    &[
        (Symbol::Icon(Icon::LeftButton), "Take, or let go"),
        (Symbol::Icon(Icon::LeftButton), "Drag and flick to throw"),
        (Symbol::Keys("Space"), "Hold to aim a throw"),
        (Symbol::Icon(Icon::Mouse), "Rub the dragon to pet it"),
        (Symbol::Keys("C"), "Hold to call, or to hand-feed"),
        (Symbol::Keys("1 2 3"), "Sit, spin, fire"),
        (Symbol::Keys("4 5"), "Wave, clap"),
        (Symbol::Keys("6 7"), "Roll over, high five (once found)"),
        (Symbol::Keys("B"), "Go to the toys, food and nest"),
        (Symbol::Keys("M"), "Menu"),
    ],
    &[
        (Symbol::Icon(Icon::RightButton), "Drag to look (or the arrow keys)"),
        (Symbol::Keys("T"), "Follow the dragon (Shift stops)"),
        (Symbol::Keys("W A S D"), "Walk"),
        (Symbol::Keys("Q E"), "Go down, or up"),
        (Symbol::Keys("R F"), "Reach out, or in (or the wheel)"),
        (Symbol::Keys("Tab"), "Swap hands"),
        (Symbol::Keys("K"), "Save a photo"),
        (Symbol::Keys("- ="), "Volume"),
        (Symbol::Keys("Esc"), "Pause, or go on"),
    ],
];
/// For trying out what a headset would do. They are listed small, under the rest.
const TOOLS: [(&str, &str); 4] = [
    ("P", "Headset's view"),
    ("G", "Move furniture"),
    ("V", "A passer-by"),
    ("O", "Routes and times"),
];
/// The (width, height) of one entry.
const ENTRY: Vec2 = vec2(21.0 * EM, 2.05 * EM);
/// The height of the heading.
const HEADING: f32 = 3.2 * EM;

pub fn plugin(app: &mut App) {
    app.init_resource::<IsShown>().add_systems(Update, toggle);
}

#[derive(Resource, Default)]
pub struct IsShown(bool);

fn toggle(keys: Keys, mut shown: ResMut<IsShown>) {
    shown.0 ^= keys.just_pressed(KeyCode::KeyH);
}

pub fn draw(shown: Res<IsShown>, time: Res<Time<Virtual>>, mut screen: Screen) {
    if !shown.0 && !time.is_paused() {
        return;
    }
    let window = screen.area();
    let mut board = screen.board();
    if time.is_paused() {
        board.plate(window.inflate(EM), 1.0, theme::PANEL.with_alpha(0.7));
    }
    let size = ENTRY * vec2(2.0, CONTROLS[0].len().max(CONTROLS[1].len()) as f32)
        + Vec2::Y * (HEADING + 2.2 * ENTRY.y);
    let area = Rect::from_center_size(Vec2::ZERO, size);
    board.panel(area.inflate(EM), EM);
    let heading = if time.is_paused() { "Paused" } else { "Controls" };
    let footing = "The game saves as you play. To quit, close the window.";
    board.write_centred(footing, Vec2::Y * (area.min.y + 0.5 * EM), EM, theme::FAINT);
    board.write_centred(heading, Vec2::Y * (area.max.y - EM), 1.6 * EM, theme::INK);
    for (column, (key, caption)) in TOOLS.into_iter().enumerate() {
        let start = area.min + vec2(EM + ENTRY.x / 2.0 * column as f32, 1.35 * ENTRY.y);
        board.label(Symbol::Keys(key), caption, start, 0.75 * EM);
    }
    for (column, entries) in CONTROLS.into_iter().enumerate() {
        for (row, &(symbol, caption)) in entries.iter().enumerate() {
            let offset = ENTRY * vec2(column as f32, -0.5 - row as f32);
            board.label(symbol, caption, vec2(area.min.x + EM, area.max.y - HEADING) + offset, EM);
        }
    }
}
