//! Draws the watch that opens the menu, and the menu.

use bevy::prelude::*;

use super::{
    board::{Board, Boards},
    icons::Icon,
    news::name_of_trick,
    theme::*,
    widgets::{ButtonState, Symbol},
};
use crate::{
    game::menu::{Button, Content, Menu},
    input::{Tracking, Trick},
    view::teaching::HintWording,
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
    let mut board = boards.at(panel.pose);
    board.panel(Rect::from_center_size(Vec2::ZERO, panel.layout.size), EM_M);
    for cell in &panel.layout.cells {
        let (area, left) = (cell.area, cell.area.center().with_x(cell.area.min.x));
        match cell.content {
            Content::Button(button, ref caption) => {
                let state = if panel.is_pressed(button) {
                    ButtonState::Pressed
                } else if panel.poke.is_over(area) {
                    ButtonState::Hovered
                } else {
                    ButtonState::Ready
                };
                board.button(area, icon_of(button), caption.trim(), state, EM_M);
            }
            Content::Greyed(button, ref caption) => {
                board.button(area, icon_of(button), caption, ButtonState::Greyed, EM_M)
            }
            Content::Portrait(looks) => {
                board.portrait(looks, area.center(), area.size().min_element())
            }
            Content::Heading(ref title, ref line) => {
                board.write_within(
                    title,
                    left + Vec2::Y * 0.8 * EM_M,
                    1.6 * EM_M,
                    area.width(),
                    INK,
                );
                board.write_within(line, left - Vec2::Y * EM_M, SMALL_M, area.width(), FAINT);
            }
            Content::Fact(about, ref fact) => {
                board.write(about, left + Vec2::X * 0.3 * EM_M, SMALL_M, FAINT);
                board.write_within(
                    fact,
                    left + Vec2::X * 4.8 * EM_M,
                    EM_M,
                    area.width() - 4.8 * EM_M,
                    INK,
                );
            }
            Content::Bond(share) => gauge(&mut board, area, (Icon::Heart, "Bond"), share, ROSE),
            Content::Skill(trick, share) => {
                gauge(&mut board, area, (trick.into(), name_of_trick(trick)), share, ACCENT)
            }
            Content::Sign(trick, share) => sign(
                &mut board,
                area,
                trick,
                share,
                wording.as_deref().copied().unwrap_or_default(),
            ),
            Content::Volume { percent } => {
                setting(&mut board, area, Icon::Speaker, "Volume", &format!("{percent:.0}%"))
            }
            Content::Floor { centimetres } => {
                setting(&mut board, area, Icon::Floor, "Floor", &format!("{centimetres:+.0} cm"))
            }
            Content::Brightness { percent } => {
                setting(&mut board, area, Icon::Sun, "Brightness", &format!("{percent:.0}%"))
            }
            Content::Warmth { steps } => {
                setting(&mut board, area, Icon::Paint, "Warmth", &format!("{steps:+.0}"))
            }
            Content::Name { ref typed, ref old } => {
                name(&mut board, area, typed, old, time.elapsed_secs().fract() < 0.6)
            }
        }
    }
}

/// With the way that it points.
fn icon_of(button: Button) -> Option<(Icon, Vec2)> {
    let icon = match button {
        Button::NextDragon | Button::Back => Icon::Arrow,
        Button::Name => Icon::Pencil,
        Button::Colour => Icon::Paint,
        Button::Tricks => Icon::Star,
        Button::Hat => Icon::Hat,
        Button::Story => Icon::Book,
        Button::Invite | Button::Louder | Button::FloorUp | Button::Brighter | Button::Warmer => {
            Icon::Plus
        }
        Button::Quieter | Button::FloorDown | Button::Dimmer | Button::Cooler => Icon::Minus,
        Button::Light => Icon::Sun,
        Button::Settings => Icon::Floor,
        Button::SendHome => Icon::Home,
        Button::Ball => Icon::Ball,
        Button::Rescan | Button::Depth => Icon::Scan,
        Button::Record => Icon::Record,
        Button::Close => Icon::Cross,
        Button::Erase => Icon::Erase,
        Button::Done => Icon::Tick,
        Button::Letter(' ') => Icon::Space,
        Button::Letter(_) => return None,
    };
    Some((icon, if button == Button::Back { Vec2::NEG_X } else { Vec2::X }))
}

fn gauge(board: &mut Board, area: Rect, (icon, caption): (Icon, &str), share: f32, ink: Srgba) {
    let start = vec2(area.min.x, area.max.y - 0.6 * SMALL_M);
    board.icon(icon, start + Vec2::X * 0.6 * SMALL_M, 1.2 * SMALL_M, ink);
    board.write(caption, start + Vec2::X * 1.5 * SMALL_M, SMALL_M, FAINT);
    let bar = Rect {
        max: area.max.with_y(area.min.y + 0.7 * SMALL_M),
        min: area.min + Vec2::Y * 0.1 * SMALL_M,
    };
    board.meter(bar, share, ink);
}

fn sign(board: &mut Board, area: Rect, trick: Trick, share: f32, wording: HintWording) {
    let (how, key) = match trick {
        Trick::Sit => ("Hold up one finger", "1"),
        Trick::Spin => ("Circle one finger", "2"),
        Trick::Fire => ("Hold up two fingers", "3"),
        Trick::RollOver => ("Circle two fingers", "6"),
        Trick::HighFive => ("Hold up your palm", "7"),
    };
    let progress = match share {
        0.0 => "Not tried",
        ..0.5 => "Learning",
        ..1.0 => "Nearly there",
        _ => "Known",
    };
    board.plate(area, 0.6 * EM_M, PANEL.mix(&BUTTON, 0.45));
    let left = area.center().with_x(area.min.x + 4.0 * EM_M);
    let (upper, lower) = (left + Vec2::Y * 0.8 * EM_M, left - Vec2::Y * 0.8 * EM_M);
    board.icon(trick.into(), left - Vec2::X * 2.1 * EM_M, 2.8 * EM_M, ACCENT);
    board.write(name_of_trick(trick), upper, 1.2 * EM_M, INK);
    match wording {
        HintWording::Hands => _ = board.write(how, lower, SMALL_M, FAINT),
        HintWording::Mouse => {
            let width = board.write("Press ", lower, SMALL_M, FAINT);
            board.symbol(Symbol::Keys(key), lower + Vec2::X * width, SMALL_M);
        }
    }
    let (from, to) = (area.max.x - 6.0 * EM_M, area.max.x - 0.6 * EM_M);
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
