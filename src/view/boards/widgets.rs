//! The parts that every panel is made of. `em` is the size of the panel's ordinary text, and sets
//! all its other lengths.

use bevy::prelude::*;

use super::{board::Board, icons::Icon, theme::*};
use crate::{
    game::household::{Coat, Markings},
    view::keymap::{Binding, Control},
};

/// The spacing of lines of text, in ems.
const LEADING: f32 = 1.35;
/// The height of a key, in ems.
const KEY: f32 = 1.55;
/// The space between a symbol and its text, in ems.
const GAP: f32 = 0.45;

/// The width that a signpost's arrow adds to its card, in ems.
const ARROW: f32 = 2.5;

/// The length of a speech bubble's tail, in ems, from one em inside the bubble.
const TAIL: f32 = 1.9;

/// What stands before a caption.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Symbol {
    Icon(Icon),
    Keys(Control),
    Portrait(Coat, Markings),
}

impl From<Control> for Symbol {
    fn from(control: Control) -> Self {
        match control.spec().binding {
            Binding::Button(MouseButton::Left) => Self::Icon(Icon::LeftButton),
            Binding::Button(MouseButton::Right) => Self::Icon(Icon::RightButton),
            Binding::Wheel => Self::Icon(Icon::Wheel),
            Binding::Button(_) | Binding::Motion => Self::Icon(Icon::Mouse),
            _ => Self::Keys(control),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ButtonState {
    Greyed,
    Ready,
    /// It is ready, and stands for something that has been achieved.
    Achieved,
    Hovered,
    Pressed,
}

impl Board<'_> {
    pub fn panel(&mut self, area: Rect, em: f32) {
        self.plate(area.inflate(0.09 * em), 1.09 * em, RIM);
        self.plate(area, em, PANEL);
    }

    /// A light panel, with a tail towards the speaker.
    pub(super) fn speech_bubble(&mut self, area: Rect, speaker: Vec2, em: f32) {
        let core = (area.half_size() - em).max(Vec2::ZERO);
        let root = area.center() + (speaker - area.center()).clamp(-core, core);
        let way = (speaker - root).normalize_or(Vec2::NEG_Y);
        for (rim, ink) in [(0.13 * em, PANEL), (0.0, INK)] {
            self.plate(area.inflate(rim), em + rim, ink);
            self.wedge(root, way * (TAIL * em + 2.5 * rim), 1.7 * em + 2.0 * rim, ink);
        }
    }

    /// A speech bubble that fits its words.
    pub fn remark(&mut self, words: &str, centre: Vec2, speaker: Vec2, em: f32) {
        let area = Rect::from_center_size(centre, self.card_size(None, words, em));
        self.speech_bubble(area, speaker, em);
        self.caption(None, words, area, em, true);
    }

    /// A ready button stands on a lip, and a pressed one has sunk onto that.
    pub fn button(
        &mut self,
        area: Rect,
        icon: Option<Icon>,
        caption: &str,
        state: ButtonState,
        em: f32,
    ) {
        let (lip, fill, ink, tint) = match state {
            ButtonState::Greyed => (0.0, PANEL.mix(&BUTTON, 0.3), GREYED, GREYED),
            ButtonState::Ready => (0.16, BUTTON, INK, ACCENT),
            ButtonState::Achieved => (0.16, ACHIEVED, INK, INK),
            ButtonState::Hovered => (0.16, HOVERED, INK, ACCENT),
            ButtonState::Pressed => (0.0, ACCENT, PANEL, PANEL),
        };
        let middle = area.center() + Vec2::Y * (lip - 0.08) * em;
        let face = Rect::from_center_size(middle, area.size() - Vec2::Y * 0.16 * em);
        if lip > 0.0 {
            self.plate(area, 0.6 * em, WELL);
        }
        self.plate(face, 0.6 * em, fill);
        let lead = icon.map_or(0.0, |_| if caption.is_empty() { 1.2 * em } else { 1.5 * em });
        let width = self.width_of(caption, em).min(face.width() - lead - 0.6 * em);
        let start = face.center() - Vec2::X * (lead + width) / 2.0;
        if let Some(icon) = icon {
            let tint = match state {
                ButtonState::Ready | ButtonState::Hovered if icon.has_colours() => Srgba::WHITE,
                _ if caption.is_empty() => ink,
                _ => tint,
            };
            self.icon(icon, start + Vec2::X * 0.6 * em, 1.2 * em, tint);
        }
        self.write_within(caption, start + Vec2::X * lead, em, width, ink);
    }

    /// A bar that is filled to `share`.
    pub fn meter(&mut self, area: Rect, share: f32, ink: Srgba) {
        self.plate(area, f32::MAX, WELL);
        if share > 0.0 {
            let width = area.height().lerp(area.width(), share.min(1.0));
            self.plate(Rect { max: area.max.with_x(area.min.x + width), ..area }, f32::MAX, ink);
        }
    }

    pub fn symbol_width(&mut self, symbol: Symbol, em: f32) -> f32 {
        match symbol {
            Symbol::Icon(_) | Symbol::Portrait(..) => KEY * em,
            Symbol::Keys(control) => {
                control.key_names().iter().map(|name| self.key_width(name, em) + 0.2 * em).sum()
            }
        }
    }

    /// From the middle of its left end.
    pub fn symbol(&mut self, symbol: Symbol, mut start: Vec2, em: f32) {
        let names = match symbol {
            Symbol::Icon(icon) => {
                let tint = if icon.has_colours() { Srgba::WHITE } else { ACCENT };
                return self.icon(icon, start + Vec2::X * KEY * em / 2.0, KEY * em, tint);
            }
            Symbol::Portrait(coat, markings) => {
                return self.portrait(
                    Some((coat, markings)),
                    start + Vec2::X * KEY * em / 2.0,
                    KEY * em,
                );
            }
            Symbol::Keys(control) => control.key_names(),
        };
        for name in &names {
            let width = self.key_width(name, em);
            let key = Rect::from_center_size(start + Vec2::X * width / 2.0, vec2(width, KEY * em));
            self.plate(key, 0.4 * em, GREYED);
            self.plate(Rect { min: key.min + Vec2::Y * 0.14 * em, ..key }, 0.4 * em, INK);
            let middle = key.center() + Vec2::Y * 0.07 * em;
            self.write_centred(&self.key_name(name), middle, 0.86 * em, PANEL);
            start.x += width + 0.2 * em;
        }
    }

    fn key_width(&mut self, name: &str, em: f32) -> f32 {
        (self.width_of(&self.key_name(name), 0.86 * em) + 0.8 * em).max(KEY * em)
    }

    pub fn label_width(&mut self, symbol: Symbol, caption: &str, em: f32) -> f32 {
        self.symbol_width(symbol, em) + GAP * em + self.width_of(caption, em)
    }

    /// A symbol and its caption, from the middle of their left end.
    pub fn label(&mut self, symbol: Symbol, caption: &str, start: Vec2, em: f32) {
        self.symbol(symbol, start, em);
        let start = start + Vec2::X * (self.symbol_width(symbol, em) + GAP * em);
        self.write(caption, start, em, INK);
    }

    pub fn signpost_size(&mut self, symbol: Option<Symbol>, text: &str, em: f32) -> Vec2 {
        self.card_size(symbol, text, em) + Vec2::X * ARROW * em
    }

    /// A card with an arrow beside it, which points along `towards`.
    pub fn signpost(
        &mut self,
        symbol: Option<Symbol>,
        text: &str,
        centre: Vec2,
        towards: Vec2,
        em: f32,
    ) {
        let side = Vec2::X * towards.x.signum();
        let card = self.card(symbol, text, (centre - side * ARROW * em / 2.0, Vec2::ZERO), em);
        let arrow = card.center() + side * (card.width() / 2.0 + (ARROW - 1.1) * em);
        self.disc(arrow, 1.1 * em, PANEL);
        self.disc(arrow, em, ACCENT);
        self.turned_icon(Icon::Arrow, arrow, 1.3 * em, towards, PANEL);
    }

    pub fn card_size(&mut self, symbol: Option<Symbol>, text: &str, em: f32) -> Vec2 {
        let width = text.lines().map(|line| self.width_of(line, em)).fold(0.0, f32::max);
        let height = (text.lines().count() as f32 * LEADING + 1.0) * em;
        vec2(self.lead(symbol, text, em) + width + 1.5 * em, height)
    }

    /// A panel that fits its text. Its `anchor` is at `at`, and is from (-0.5, -0.5) at the bottom
    /// left to (0.5, 0.5).
    pub fn card(
        &mut self,
        symbol: Option<Symbol>,
        text: &str,
        (at, anchor): (Vec2, Vec2),
        em: f32,
    ) -> Rect {
        let size = self.card_size(symbol, text, em);
        let area = Rect::from_center_size(at - anchor * size, size);
        self.panel(area, em);
        self.caption(symbol, text, area, em, false);
        area
    }

    /// What is written on a card that fills `area`.
    pub(super) fn caption(
        &mut self,
        symbol: Option<Symbol>,
        text: &str,
        area: Rect,
        em: f32,
        is_on_paper: bool,
    ) {
        let ink = if is_on_paper { PANEL } else { INK };
        let (lines, lead) = (text.lines().count() as f32, self.lead(symbol, text, em));
        let start = area.center().with_x(area.min.x + 0.7 * em);
        match (symbol, symbol_em(text, em)) {
            // The accent is too pale for the paper that dark ink is written on.
            (Some(Symbol::Icon(icon)), size) if is_on_paper && !icon.has_colours() => {
                self.icon(icon, start + Vec2::X * KEY * size / 2.0, KEY * size, HOVERED)
            }
            (Some(symbol), size) => self.symbol(symbol, start, size),
            (None, _) => {}
        }
        for (row, line) in text.lines().enumerate() {
            let up = ((lines - 1.0) / 2.0 - row as f32) * LEADING * em;
            self.write(line, start + vec2(lead, up), em, ink);
        }
    }

    /// The width that a symbol takes before a card's text.
    fn lead(&mut self, symbol: Option<Symbol>, text: &str, em: f32) -> f32 {
        symbol.map_or(0.0, |symbol| self.symbol_width(symbol, symbol_em(text, em)) + GAP * em)
    }
}

fn symbol_em(text: &str, em: f32) -> f32 {
    em * if text.lines().count() > 1 { 1.45 } else { 1.0 }
}
