//! The list of every control, which its own key shows, and so does a pause.

use strum::VariantArray;

use crate::{
    game::{
        household::{Gift, GiftKind},
        tricks::Trick,
    },
    input::Gesture,
    platform::simulator::prelude::*,
};

/// The size of one entry.
const ENTRY: Vec2 = vec2(21.0 * EM, 2.05 * EM);
/// The height of the heading.
const HEADING: f32 = 3.2 * EM;

/// Each row's controls and words.
fn rows() -> Vec<(Vec<Control>, String)> {
    let mut rows = Vec::new();
    for control in Control::all() {
        if control == Control::Browse {
            let (gifts, known): (Vec<_>, Vec<_>) = Trick::VARIANTS
                .iter()
                .partition(|&&trick| Gift::all_of(GiftKind::Trick(trick)).count() > 0);
            rows.extend(known.chunks(3).map(|tricks| row_of_tricks(tricks, "")));
            rows.extend(gifts.chunks(2).map(|tricks| row_of_tricks(tricks, " (once found)")));
            let row_of =
                |&gesture: &Gesture| (vec![Control::Gesture(gesture)], gesture.spec().name.into());
            rows.extend(Gesture::VARIANTS.iter().map(row_of));
        }
        rows.extend(control.spec().listed.iter().map(|&words| (vec![control], words.into())));
    }
    rows
}

fn row_of_tricks(tricks: &[Trick], note: &str) -> (Vec<Control>, String) {
    let names: Vec<&str> = tricks.iter().map(|trick| trick.spec().name).collect();
    let mut words = names.join(", ").to_lowercase();
    words[..1].make_ascii_uppercase();
    (tricks.iter().copied().map(Control::Sign).collect(), words + note)
}

pub fn draw(
    controls: Controls,
    time: Res<Time<Virtual>>,
    mut screen: Screen,
    mut is_shown: Local<bool>,
) {
    *is_shown ^= controls.just_pressed(Control::KeyList);
    if !*is_shown && !time.is_paused() {
        return;
    }
    let window = screen.area();
    let mut board = screen.board();
    if time.is_paused() {
        board.plate(window.inflate(EM), 1.0, theme::PANEL.with_alpha(0.7));
    }
    let rows = rows();
    let per_column = rows.len().div_ceil(2);
    let size = ENTRY * vec2(2.0, per_column as f32) + Vec2::Y * (HEADING + 2.2 * ENTRY.y);
    let area = Rect::from_center_size(Vec2::ZERO, size);
    board.panel(area.inflate(EM), EM);
    let heading = if time.is_paused() { "Paused" } else { "Controls" };
    let footing = "The game saves as you play. To quit, close the window.";
    board.write_centred(footing, Vec2::Y * (area.min.y + 0.5 * EM), EM, theme::FAINT);
    board.write_centred(heading, Vec2::Y * (area.max.y - EM), 1.6 * EM, theme::INK);
    let tools = Control::all().filter_map(|control| Some((control, control.spec().tool?)));
    for (column, (control, words)) in tools.enumerate() {
        let start = area.min + vec2(EM + ENTRY.x / 2.0 * column as f32, 1.35 * ENTRY.y);
        board.label(control.into(), words, start, 0.75 * EM);
    }
    for (index, (controls, words)) in rows.iter().enumerate() {
        let offset = ENTRY * vec2((index / per_column) as f32, -0.5 - (index % per_column) as f32);
        let mut start = vec2(area.min.x + EM, area.max.y - HEADING) + offset;
        let (&last, others) = controls.split_last().expect("a row has a control");
        for &control in others {
            board.symbol(control.into(), start, EM);
            start.x += board.symbol_width(control.into(), EM);
        }
        board.label(last.into(), words, start, EM);
    }
}
