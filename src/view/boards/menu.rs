//! Draws the watch that opens the menu, and the menu.

use bevy::prelude::*;

use super::{
    board::{Board, Boards},
    icons::Icon,
    theme::*,
    widgets::{ButtonState, Symbol},
};
use crate::{
    game::{
        menu::{Button, Content, Menu},
        tricks::Trick,
    },
    input::Tracking,
    view::{keymap::Control, teaching::HintWording},
};

/// The radius of the watch's face.
const WATCH_M: f32 = 0.022;
/// The size of the menu's text. At arm's length that is about 35 pixels on a Quest 2.
const EM_M: f32 = 0.013;
/// The size of its lesser text.
const SMALL_M: f32 = 0.011;

pub fn draw(
    (menu, player, time): (Res<Menu>, Res<Tracking>, Res<Time>),
    wording: Option<Res<HintWording>>,
    mut boards: ResMut<Boards>,
) {
    if let Some(watch) = menu.watch {
        let mut board = boards.facing(watch.point, player.head, 1.0);
        board.disc(Vec2::ZERO, 1.06 * WATCH_M, RIM);
        board.disc(Vec2::ZERO, WATCH_M, PANEL);
        board.disc(Vec2::ZERO, WATCH_M * watch.progress, HOVERED);
        board.write_centred("Menu", Vec2::ZERO, EM_M, INK);
    }
    let Some(panel) = &menu.panel else {
        return;
    };
    let wording = wording.as_deref().copied().unwrap_or_default();
    let mut board = boards.at(panel.pose);
    board.panel(Rect::from_center_size(Vec2::ZERO, panel.layout.size), EM_M);
    let pointed_at = panel.layout.cells.iter().find_map(|cell| match &cell.content {
        Content::Treasure { name, .. } if panel.poke.is_over(cell.area) => Some(name),
        _ => None,
    });
    for cell in &panel.layout.cells {
        let (area, left) = (cell.area, cell.area.center().with_x(cell.area.min.x));
        match cell.content {
            Content::Button { button, ref caption, is_enabled } => {
                let state = match is_enabled {
                    false => ButtonState::Greyed,
                    true if panel.is_pressed(button) => ButtonState::Pressed,
                    true if matches!(button, Button::Word(_)) => ButtonState::Achieved,
                    true if panel.poke.is_over(area) => ButtonState::Hovered,

                    true => ButtonState::Ready,
                };
                board.button(area, button.spec().icon, caption, state, EM_M);
            }
            Content::Portrait(looks) => {
                board.portrait(looks, area.center(), area.size().min_element())
            }
            Content::Heading { ref title, ref subtitle } => {
                let (upper, subtitle) =
                    (left + Vec2::Y * 0.8 * EM_M, pointed_at.unwrap_or(subtitle));
                board.write_within(title, upper, 1.6 * EM_M, area.width(), INK);
                board.write_within(subtitle, left - Vec2::Y * EM_M, SMALL_M, area.width(), FAINT);
            }
            Content::Fact { topic, ref text } => {
                board.write(topic, left + Vec2::X * 0.3 * EM_M, SMALL_M, FAINT);
                let indent = 4.8 * EM_M;
                board.write_within(text, left + Vec2::X * indent, EM_M, area.width() - indent, INK);
            }
            Content::Treasure { .. } => {
                let state = if panel.poke.is_over(area) {
                    ButtonState::Hovered
                } else {
                    ButtonState::Ready
                };
                board.button(area, None, "", state, EM_M);
            }
            Content::Missing(shape) => {
                board.plate(area, 0.6 * EM_M, WELL);
                board.icon(
                    Icon::Question,
                    area.center() + Vec2::Y * 0.5 * EM_M,
                    2.0 * EM_M,
                    GREYED,
                );
                board.write_centred(
                    shape,
                    area.center() - Vec2::Y * 1.2 * EM_M,
                    0.9 * SMALL_M,
                    FAINT,
                );
            }
            Content::Blank => {}
            Content::Meter { icon, caption, share } => {
                gauge(&mut board, area, icon, caption, share)
            }
            Content::Sign(trick, share) => sign(&mut board, area, trick, share, wording),
            Content::Setting { icon, title, ref value } => {
                setting(&mut board, area, icon, title, value)
            }
            Content::Name { ref typed, ref old } => {
                name(&mut board, area, typed, old, time.elapsed_secs().fract() < 0.6)
            }
        }
    }
}

fn gauge(board: &mut Board, area: Rect, icon: Icon, caption: &str, share: f32) {
    let start = vec2(area.min.x, area.max.y - 0.6 * SMALL_M);
    board.symbol(Symbol::Icon(icon), start, 0.85 * SMALL_M);
    board.write(caption, start + Vec2::X * 1.5 * SMALL_M, SMALL_M, FAINT);
    let bar = Rect {
        max: area.max.with_y(area.min.y + 0.7 * SMALL_M),
        min: area.min + Vec2::Y * 0.1 * SMALL_M,
    };
    board.meter(bar, share, ACCENT);
}

fn sign(board: &mut Board, area: Rect, trick: Trick, share: f32, wording: HintWording) {
    let (name, (icon, sign)) = (trick.spec().name, trick.instruction());
    let progress = match share {
        0.0 => "Not tried",
        ..0.5 => "Learning",
        ..1.0 => "Nearly there",
        _ => "Known",
    };
    board.plate(area, 0.6 * EM_M, PANEL.mix(&BUTTON, 0.45));
    let left = area.center().with_x(area.min.x + 4.0 * EM_M);
    let (upper, lower) = (left + Vec2::Y * 0.8 * EM_M, left - Vec2::Y * 0.8 * EM_M);
    board.icon(icon, left - Vec2::X * 2.1 * EM_M, 2.8 * EM_M, ACCENT);
    board.write(name, upper, 1.2 * EM_M, INK);
    let (from, to) = (area.max.x - 6.0 * EM_M, area.max.x - 0.6 * EM_M);
    match wording {
        HintWording::Hands => _ = board.write_within(sign, lower, SMALL_M, from - lower.x, FAINT),
        HintWording::Mouse => {
            let width = board.write("Press ", lower, SMALL_M, FAINT);
            board.symbol(Control::Sign(trick).into(), lower + Vec2::X * width, SMALL_M);
        }
    }
    board.write_within(progress, upper.with_x(from), SMALL_M, to - from, FAINT);
    board.meter(Rect::new(from, lower.y - 0.25 * EM_M, to, lower.y + 0.25 * EM_M), share, ACCENT);
}

fn setting(board: &mut Board, area: Rect, icon: Icon, caption: &str, value: &str) {
    board.label(Symbol::Icon(icon), caption, area.center().with_x(area.min.x + 0.3 * EM_M), EM_M);
    let start = area.max.x - 0.5 * EM_M - board.width_of(value, EM_M);
    board.write(value, area.center().with_x(start), EM_M, FAINT);
}

fn name(board: &mut Board, area: Rect, typed: &str, old: &str, shows_caret: bool) {
    let (em, room) = (1.4 * EM_M, area.width() - 2.0 * EM_M);
    let start = area.center().with_x(area.min.x + EM_M);
    board.plate(area, 0.6 * EM_M, WELL);
    if typed.is_empty() {
        board.write_within(old, start + Vec2::X * 0.2 * em, em, room, GREYED);
    }
    let end = start + Vec2::X * (board.write_within(typed, start, em, room, INK) + 0.08 * em);
    if shows_caret {
        board.plate(Rect::from_center_size(end, vec2(0.09, 1.1) * em), em, ACCENT);
    }
}
