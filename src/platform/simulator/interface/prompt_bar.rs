//! The window's bottom corners: keys that keep their places, and a hint for the moment. The middle
//! stays clear, as that is where the toys lie.

use crate::{
    base::geometry::approach,
    platform::simulator::{prelude::*, prompt_buttons::PromptButtons, screen::KEY_BAR},
    view::Symbol,
};

/// The space between two prompts.
const GAP: f32 = 1.4 * EM;
/// The space round the prompts of a panel, and the height of a row of them.
const PADDING: f32 = 0.15 * EM;
const ROW: f32 = KEY_BAR - 2.0 * PADDING;
/// A hint replaces the last once it has held for this long, so that none flashes by.
const SETTLING_S: f32 = 0.12;

/// How long a panel takes to slide away, and how long it stays away.
const SLIDING_S: f32 = 0.15;
const DUCKED_S: f32 = 0.4;

pub type Prompt = (Symbol, &'static str);

#[derive(Clone, Default, PartialEq)]
pub struct Prompts {
    pub keys: Vec<Prompt>,
    pub hint: Vec<Prompt>,
    /// The usual keys have made way for those of a menu or a game.
    pub is_modal: bool,
}

#[derive(Resource, Default)]
pub struct PromptBar {
    shown: Prompts,
    wanted: Prompts,
    wanted_for: f32,
}

impl PromptBar {
    /// Call once a frame.
    pub fn want(&mut self, prompts: Prompts, seconds: f32) {
        self.wanted_for = if prompts == self.wanted { self.wanted_for + seconds } else { 0.0 };
        self.wanted = prompts;
        if self.wanted_for >= SETTLING_S {
            self.shown.clone_from(&self.wanted);
        }
    }
}

/// A panel slides out of the window for a face or a sign, and stays out for a moment, or it would flicker.
#[derive(Default)]
pub struct Ducking {
    stays_for: f32,
    share: f32,
}

impl Ducking {
    /// Returns how far down it is, in its own heights.
    fn advance(&mut self, is_in_the_way: bool, seconds: f32) -> f32 {
        self.stays_for = if is_in_the_way { DUCKED_S } else { self.stays_for - seconds };
        self.share = approach(self.share, f32::from(self.stays_for > 0.0), seconds / SLIDING_S);
        2.0 * self.share
    }
}

pub fn draw(
    (bar, cursor, hand, sight): (Res<PromptBar>, Res<Cursor>, Res<MouseHand>, Sight),
    (toast, tray, time): (Res<Toast>, Res<Tray>, Res<Time<Real>>),
    (mut screen, mut buttons): (Screen, ResMut<PromptButtons>),
    mut ducking: Local<[Ducking; 2]>,
) {
    let pointed_at = buttons.under(&cursor);
    buttons.clear();
    if toast.current().is_some() || tray.is_open() {
        return;
    }
    let (mut room, height) = (screen.inside_margins(), screen.area().height());
    // With no hint beside them, the prompts of a menu or a game stand in one row.
    let key_rows = if bar.shown.is_modal { 1 } else { 2 };
    let panels = [(&bar.shown.keys, key_rows, false), (&bar.shown.hint, 1, true)];
    for ((prompts, rows, is_hint), ducking) in panels.into_iter().zip(&mut *ducking) {
        let mut board = screen.board();
        let widths: Vec<f32> = prompts
            .iter()
            .map(|&(symbol, text)| board.label_width(symbol, text, EM) + GAP)
            .collect();
        // It leaves out the last prompts if they do not fit.
        let mut grids = (1..=prompts.len()).rev().map(|count| grid(&widths[..count], rows));
        let Some((size, cells)) = grids.find(|(size, _)| size.x <= room.width()) else {
            continue;
        };
        let corner = if is_hint { room.min.with_x(room.max.x - size.x) } else { room.min };
        room.min.x += size.x + GAP / 2.0;
        let area = Rect::from_corners(corner, corner + size);
        screen.reserve(area);
        let is_in_the_way =
            (!screen.is_free(area) || hand.is_signing()) && sight.menu.panel.is_none();
        let corner = corner - Vec2::Y * size.y * ducking.advance(is_in_the_way, time.delta_secs());
        let area = Rect::from_corners(corner, corner + size);

        let mut board = screen.board();
        if is_hint {
            board.plate(area.inflate(0.16 * EM), 1.16 * EM, theme::ACCENT);
            board.plate(area, EM, theme::PANEL);
        } else {
            board.panel(area, EM);
        }
        for (&(symbol, text), cell) in prompts.iter().zip(cells) {
            let cell = Rect { min: corner + cell.min, max: corner + cell.max };
            if let Symbol::Keys(control) = symbol
                && PromptButtons::can_work(control)
            {
                if pointed_at == Some(control) {
                    board.plate(cell, 0.8 * EM, theme::HOVERED);
                }
                buttons.push((control, Rect { min: cell.min / height, max: cell.max / height }));
            }
            board.label(symbol, text, cell.center().with_x(cell.min.x + GAP / 2.0 - PADDING), EM);
        }
    }
}

/// A panel's size, and each prompt's cell from its bottom left corner. The lowest row fills first.
fn grid(widths: &[f32], rows: usize) -> (Vec2, Vec<Rect>) {
    let columns = widths.len().div_ceil(rows);
    let width_of =
        |column| widths.iter().copied().skip(column).step_by(columns).fold(0.0, f32::max);
    let cells = Vec::from_iter((0..widths.len()).map(|index| {
        let (row, column) = (index / columns, index % columns);
        let corner = vec2((0..column).map(width_of).sum(), row as f32 * ROW) + PADDING;
        Rect::from_corners(corner, corner + vec2(width_of(column), ROW))
    }));
    (cells.iter().fold(Vec2::ZERO, |size, cell| size.max(cell.max)) + PADDING, cells)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prompts_in_two_rows_line_up_and_do_not_overlap() {
        let (size, cells) = grid(&[80.0, 70.0, 130.0], 2);
        assert!(size.distance(vec2(200.0, 2.0 * ROW) + 2.0 * PADDING) < 1e-3, "{size}");
        assert_eq!(cells[0].min.x, cells[2].min.x);
        assert!(cells[0].max.distance(vec2(cells[1].min.x, cells[2].min.y)) < 1e-3, "{cells:?}");
    }

    #[test]
    fn a_hint_that_lasts_only_a_moment_is_never_shown() {
        let mut bar = PromptBar::default();
        for (words, frames, shown) in
            [("Throw", 30, "Throw"), ("Drop", 6, "Throw"), ("Pet", 30, "Pet")]
        {
            let prompts = Prompts { hint: vec![(Control::Grab.into(), words)], ..default() };
            (0..frames).for_each(|_| bar.want(prompts.clone(), 1.0 / 60.0));
            assert_eq!(bar.shown.hint[0].1, shown);
        }
    }
}
