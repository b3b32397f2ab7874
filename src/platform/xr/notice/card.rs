//! What the notice says, and where.

use bevy::prelude::*;

use crate::{
    input::Poke,
    platform::xr::{rooms::PlainFloor, scene::NoRoom},
    view::{Board, ButtonState, theme},
};

/// The card's (width, height).
const SIZE_M: Vec2 = vec2(0.36, 0.16);
/// The height of the letters in the card's message.
const TEXT_M: f32 = 0.0175;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum NoticeButton {
    GetRoom,
    Smaller,
    Larger,
    Close,
}

/// Each button with its caption and its area, in metres from the card's middle, +Y up.
pub fn buttons(reason: NoRoom) -> impl Iterator<Item = (NoticeButton, &'static str, Rect)> + Clone {
    let get_room = match reason {
        NoRoom::Unsupported => None,
        NoRoom::NotAllowed => Some("Allow"),
        NoRoom::StillLooking | NoRoom::NotScanned | NoRoom::Outside | NoRoom::Unreadable => {
            Some("Scan room")
        }
    };
    [
        (NoticeButton::GetRoom, get_room, -0.17, -0.05),
        (NoticeButton::Smaller, Some("−"), -0.035, 0.015),
        (NoticeButton::Larger, Some("+"), 0.025, 0.075),
        (NoticeButton::Close, Some("Close"), 0.09, 0.17),
    ]
    .into_iter()
    .filter_map(|(button, caption, left, right)| {
        Some((button, caption?, Rect::new(left, -0.07, right, -0.025)))
    })
}

pub fn draw(mut board: Board, floor: PlainFloor, name: &str, poke: &Poke) {
    let why = match floor.reason {
        NoRoom::Unsupported => "This headset cannot scan rooms.",
        NoRoom::StillLooking => "Looking for your room...",
        NoRoom::NotAllowed => "Spatial data is not allowed.",
        NoRoom::NotScanned => "Your room has not been scanned.",
        NoRoom::Outside => "You are not in a scanned room.",
        NoRoom::Unreadable => "Your room's scan cannot be used.",
    };
    // After two refusals Android no longer shows its prompt.
    let next = match floor.reason {
        NoRoom::NotAllowed => "Allow it here, or in Settings.",
        _ => "Mind your furniture.",
    };
    board.panel(Rect::from_center_size(Vec2::ZERO, SIZE_M), TEXT_M);
    let lines = [why, next, &format!("{name} stays within {} m of here.", floor.radius)];
    for (line, y) in lines.into_iter().zip([0.056, 0.028, 0.004]) {
        let em = TEXT_M.min(0.94 * SIZE_M.x / board.width_of(line, 1.0));
        board.write_centred(line, Vec2::Y * y, em, theme::INK);
    }
    for (_, caption, area) in buttons(floor.reason) {
        let state = if poke.is_over(area) { ButtonState::Hovered } else { ButtonState::Ready };
        board.button(area, None, caption, state, TEXT_M);
    }
}
