//! The list of every control.

use strum::VariantArray;

use crate::{
    game::{
        household::{Gift, GiftKind},
        tricks::Trick,
    },
    input::Gesture,
    platform::simulator::prelude::*,
};

/// The size of the entries' text.
const TEXT: f32 = 0.9 * EM;
/// The size of one entry.
const ENTRY: Vec2 = vec2(18.2 * TEXT, 2.15 * TEXT);
/// The height of the title, and of each column's heading.
const HEADING: f32 = 2.3 * EM;
/// How many entries of small print go in a row.
const SMALL_COLUMNS: usize = 4;

#[derive(Resource, Default)]
pub struct KeyList {
    pub is_shown: bool,
}

/// Its controls, and its words.
type ListedKeys = (Vec<Control>, String);

/// Each column's heading and rows.
fn columns() -> Vec<(&'static str, Vec<ListedKeys>)> {
    let mut columns = vec![("Play", Vec::new())];
    for control in Control::all() {
        match control {
            Control::Listen => columns.push(("Teach", signs())),
            Control::DragToLook => columns.push(("Look around", Vec::new())),
            _ => {}
        }
        let (_, rows) = columns.last_mut().expect("there is a first column");
        rows.extend(control.spec().listed.iter().map(|&words| (vec![control], words.into())));
    }
    columns
}

fn signs() -> Vec<ListedKeys> {
    let is_a_gift = |&&trick: &&Trick| Gift::all_of(GiftKind::Trick(trick)).count() > 0;
    let (gifts, known): (Vec<_>, Vec<_>) = Trick::VARIANTS.iter().partition(is_a_gift);
    let tricks = known.chunks(3).chain(gifts.chunks(2)).map(row_of_tricks);
    let row_of = |&gesture: &Gesture| (vec![Control::Gesture(gesture)], gesture.spec().name.into());
    tricks.chain(Gesture::VARIANTS.iter().map(row_of)).collect()
}

fn row_of_tricks(tricks: &[Trick]) -> ListedKeys {
    let names: Vec<&str> = tricks.iter().map(|trick| trick.spec().name).collect();
    let mut words = names.join(", ").to_lowercase();
    words[..1].make_ascii_uppercase();
    (tricks.iter().copied().map(Control::Sign).collect(), words)
}

pub fn draw(
    controls: Controls,
    time: Res<Time<Virtual>>,
    mut screen: Screen,
    mut list: ResMut<KeyList>,
) {
    let is_shown = &mut list.is_shown;
    *is_shown ^= controls.just_pressed(Control::KeyList);
    *is_shown &= !controls.just_pressed(Control::Grab) && !controls.just_pressed(Control::Tray);
    if !*is_shown {
        return;
    }
    let mut board = screen.board();
    let columns = columns();
    let small: Vec<_> = Control::all()
        .filter(|_| time.is_paused())
        .filter_map(|control| Some((control, control.spec().small_print?)))
        .collect();
    let tallest = columns.iter().map(|(_, rows)| rows.len()).max().unwrap_or(0);
    let rows = tallest + small.len().div_ceil(SMALL_COLUMNS) + 1;
    let size = ENTRY * vec2(columns.len() as f32, rows as f32) + Vec2::Y * 2.0 * HEADING;
    let area = Rect::from_center_size(Vec2::Y * 0.4 * EM, size);
    board.panel(area.inflate(EM), EM);
    board.write_centred("Controls", Vec2::Y * (area.max.y - 0.7 * EM), 1.5 * EM, theme::INK);
    if !time.is_paused() {
        let footing = "While the game is paused, this list has a few more keys.";
        board.write_centred(footing, Vec2::Y * (area.min.y + 0.4 * EM), TEXT, theme::FAINT);
    }
    let start_of = |column: f32, row: f32| {
        vec2(area.min.x, area.max.y - 2.0 * HEADING) + ENTRY * vec2(column, -0.5 - row)
    };
    for (index, (control, words)) in small.into_iter().enumerate() {
        let column = (index % SMALL_COLUMNS * columns.len()) as f32 / SMALL_COLUMNS as f32;
        let row = tallest as f32 + 0.3 + 0.8 * (index / SMALL_COLUMNS) as f32;
        board.label(control.into(), words, start_of(column, row), 0.8 * TEXT);
    }
    for (column, (heading, rows)) in columns.iter().enumerate() {
        board.write(heading, start_of(column as f32, -1.0), 1.1 * EM, theme::ACCENT);
        for (row, (controls, words)) in rows.iter().enumerate() {
            let mut start = start_of(column as f32, row as f32);
            let (&last, others) = controls.split_last().expect("a row has a control");
            for &control in others {
                board.symbol(control.into(), start, TEXT);
                start.x += board.symbol_width(control.into(), TEXT);
            }
            board.label(last.into(), words, start, TEXT);
        }
    }
}
