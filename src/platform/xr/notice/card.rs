//! What the notice says, and its picture.

use bevy::{
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use tiny_skia::Pixmap;

use crate::{
    lettering::{self, Rgba, paint},
    platform::xr::{rooms::PlainFloor, scene::NoRoom},
};

pub const SIZE_M: Vec2 = vec2(0.36, 0.16);
const PIXELS_PER_M: f32 = 1600.0;
const TEXT_PX: f32 = 28.0;
const BACKGROUND: Rgba = [30, 28, 40, 255];
const BUTTON: Rgba = [70, 66, 96, 255];
const MAIN_BUTTON: Rgba = [190, 96, 24, 255];
const TEXT: Rgba = [255, 255, 255, 255];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Button {
    GetRoom,
    Smaller,
    Larger,
    Close,
}

/// Each button with its caption and its area, in metres from the card's middle, +Y up.
pub fn buttons(reason: NoRoom) -> impl Iterator<Item = (Button, &'static str, Rect)> {
    let get_room = match reason {
        NoRoom::Unsupported | NoRoom::StillLooking => None,
        NoRoom::NotAllowed => Some("Allow"),
        NoRoom::NotScanned | NoRoom::Outside | NoRoom::Unreadable => Some("Scan room"),
    };
    [
        (Button::GetRoom, get_room, -0.17, -0.05),
        (Button::Smaller, Some("-"), -0.035, 0.015),
        (Button::Larger, Some("+"), 0.025, 0.075),
        (Button::Close, Some("Close"), 0.09, 0.17),
    ]
    .into_iter()
    .filter_map(|(button, caption, left, right)| {
        Some((button, caption?, Rect::new(left, -0.07, right, -0.025)))
    })
}

pub fn draw(floor: PlainFloor) -> Image {
    let why = match floor.reason {
        NoRoom::Unsupported => "This headset cannot scan rooms.",
        NoRoom::StillLooking => "Looking for your room...",
        NoRoom::NotAllowed => "Spatial data is not allowed.",
        NoRoom::NotScanned => "Your room has not been scanned.",
        NoRoom::Outside => "You are not in a scanned room.",
        NoRoom::Unreadable => "Your room's scan cannot be used.",
    };
    let size = (SIZE_M * PIXELS_PER_M).round().as_uvec2();
    let mut pixels = Pixmap::new(size.x, size.y).expect("the size is not zero");
    let pixel = |point: Vec2| (point * vec2(1.0, -1.0) + SIZE_M / 2.0) * PIXELS_PER_M;
    let fill = |pixels: &mut Pixmap, area: Rect, colour| {
        let Rect { min, max } = Rect::from_corners(pixel(area.min), pixel(area.max));
        if let Some(area) = tiny_skia::Rect::from_ltrb(min.x, min.y, max.x, max.y) {
            pixels.fill_rect(area, &paint(colour), default(), None);
        }
    };
    fill(&mut pixels, Rect::from_center_size(Vec2::ZERO, SIZE_M), BACKGROUND);
    // After two refusals Android no longer shows its prompt.
    let next = match floor.reason {
        NoRoom::NotAllowed => "Allow it here, or in Settings.",
        _ => "Mind your furniture.",
    };
    let lines = [why, next, &format!("Deno stays within {} m of here.", floor.radius)];
    for (line, y) in lines.into_iter().zip([0.056, 0.028, 0.006]) {
        lettering::write(&mut pixels, line, pixel(Vec2::Y * y), TEXT_PX, TEXT);
    }
    for (button, caption, area) in buttons(floor.reason) {
        fill(&mut pixels, area, if button == Button::GetRoom { MAIN_BUTTON } else { BUTTON });
        lettering::write(&mut pixels, caption, pixel(area.center()), TEXT_PX, TEXT);
    }
    let extent = Extent3d { width: size.x, height: size.y, ..default() };
    Image::new(
        extent,
        TextureDimension::D2,
        pixels.take(),
        TextureFormat::Rgba8UnormSrgb,
        default(),
    )
}
