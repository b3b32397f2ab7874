//! The bottom of the window: keys that keep their places, and beside them a hint for the moment.

use crate::{
    base::geometry::approach,
    platform::simulator::{prelude::*, prompt_buttons::PromptButtons, screen::KEY_BAR},
    view::Symbol,
};

/// The space between two prompts.
const GAP: f32 = 1.4 * EM;
/// A hint replaces the last once it has held for this long, so that none flashes by.
const SETTLING_S: f32 = 0.25;

/// How long a panel takes to slide away, and how long it stays away.
const SLIDING_S: f32 = 0.15;
const DUCKED_S: f32 = 0.4;

pub type Prompt = (Symbol, &'static str);

#[derive(Clone, Default, PartialEq)]
pub struct Prompts {
    pub keys: Vec<Prompt>,
    pub hint: Vec<Prompt>,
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

/// A panel slides out of the window for a face, and stays out for a moment, or it would flicker.
#[derive(Default)]
pub struct Ducking {
    stays_for: f32,
    share: f32,
}

impl Ducking {
    /// Returns how far down it is.
    fn advance(&mut self, is_in_the_way: bool, seconds: f32) -> f32 {
        self.stays_for = if is_in_the_way { DUCKED_S } else { self.stays_for - seconds };
        self.share = approach(self.share, f32::from(self.stays_for > 0.0), seconds / SLIDING_S);
        2.0 * KEY_BAR * self.share
    }
}

pub fn draw(
    (bar, cursor, sight): (Res<PromptBar>, Res<Cursor>, Sight),
    (toast, tray, time): (Res<Toast>, Res<Tray>, Res<Time<Real>>),
    (mut screen, mut buttons): (Screen, ResMut<PromptButtons>),
    mut ducking: Local<[Ducking; 2]>,
) {
    let pointed_at = buttons.under(&cursor);
    buttons.clear();
    if toast.current().is_some() || tray.is_open() {
        return;
    }
    let (inside, height) = (screen.inside_margins(), screen.area().height());
    let mut corner = inside.min;
    let panels = [(&bar.shown.keys, false), (&bar.shown.hint, true)];
    for ((prompts, is_hint), ducking) in panels.into_iter().zip(&mut *ducking) {
        let mut board = screen.board();
        let widths: Vec<f32> = prompts
            .iter()
            .map(|&(symbol, text)| board.label_width(symbol, text, EM) + GAP)
            .collect();
        // It leaves out the last prompts if they do not fit.
        let mut panels = (1..=prompts.len()).rev().map(|count| {
            let size = vec2(widths[..count].iter().sum::<f32>() + 0.2 * EM, KEY_BAR);
            (count, Rect::from_corners(corner, corner + size))
        });
        let Some((count, area)) = panels.find(|(_, area)| area.max.x <= inside.max.x) else {
            continue;
        };
        corner.x = area.max.x + GAP / 2.0;
        let is_in_the_way = !screen.is_free(area) && sight.menu.panel.is_none();
        let drop = Vec2::Y * ducking.advance(is_in_the_way, time.delta_secs());
        let area = Rect { min: area.min - drop, max: area.max - drop };

        let mut board = screen.board();
        if is_hint {
            board.plate(area.inflate(0.16 * EM), 1.16 * EM, theme::ACCENT);
            board.plate(area, EM, theme::PANEL);
        } else {
            board.panel(area, EM);
        }
        let mut start = area.center().with_x(area.min.x + GAP / 2.0);
        for (&(symbol, text), width) in prompts.iter().zip(widths).take(count) {
            if let Symbol::Keys(control) = symbol
                && PromptButtons::can_work(control)
            {
                let cell = Rect::new(start.x, area.min.y, start.x + width - GAP, area.max.y)
                    .inflate(0.3 * GAP)
                    .intersect(area);
                if pointed_at == Some(control) {
                    board.plate(cell.intersect(area.inflate(-0.15 * EM)), 0.8 * EM, theme::HOVERED);
                }
                buttons.push((control, Rect { min: cell.min / height, max: cell.max / height }));
            }
            board.label(symbol, text, start, EM);
            start.x += width;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
