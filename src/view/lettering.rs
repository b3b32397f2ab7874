//! Draws text into pictures, for places that Bevy's UI does not reach.

use ab_glyph::{Font, FontRef, ScaleFont};
use bevy::{prelude::*, text::DEFAULT_FONT_DATA};
use tiny_skia::{Paint, Pixmap};

pub type Rgba = [u8; 4];

pub fn paint([red, green, blue, alpha]: Rgba) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

/// Writes one line, centred on `centre`.
pub fn write(
    pixels: &mut Pixmap,
    text: &str,
    centre: Vec2,
    size: f32,
    [red, green, blue, _]: Rgba,
) {
    let font =
        FontRef::try_from_slice(DEFAULT_FONT_DATA).expect("Bevy's font is valid").into_scaled(size);
    let advance = font.h_advance(font.glyph_id('m'));
    let start = centre + vec2(-advance * text.chars().count() as f32 / 2.0, size / 4.0);
    for (column, letter) in text.chars().enumerate() {
        let mut glyph = font.scaled_glyph(letter);
        glyph.position = ab_glyph::point(start.x + column as f32 * advance, start.y);
        let Some(outline) = font.outline_glyph(glyph) else {
            continue;
        };
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, coverage| {
            let ink =
                Paint { anti_alias: false, ..paint([red, green, blue, (coverage * 255.0) as u8]) };
            if let Some(dot) =
                tiny_skia::Rect::from_xywh(corner.x + x as f32, corner.y + y as f32, 1.0, 1.0)
            {
                pixels.fill_rect(dot, &ink, default(), None);
            }
        });
    }
}
