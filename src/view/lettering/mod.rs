//! Shapes text in the game's font or, for letters that it lacks, in the system's, and turns its
//! glyphs into pixels.

mod fonts;
mod raster;
mod spelling;
mod system_fonts;
mod typesetter;

use bevy::prelude::*;
pub use raster::Bitmap;
use tiny_skia::{Paint, Pixmap};
pub use typesetter::{GlyphId, ShapedLine, Typesetter};

/// The height of a capital letter, in ems.
pub const CAPITAL: f32 = 0.73;

pub type Rgba = [u8; 4];

pub fn paint([red, green, blue, alpha]: Rgba) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

/// Writes one line in a picture, centred on `centre`.
pub fn write(
    pixels: &mut Pixmap,
    text: &str,
    centre: Vec2,
    em_px: f32,
    [red, green, blue, _]: Rgba,
) {
    let mut typesetter = Typesetter::default();
    typesetter.wait_for_fonts();
    let line = typesetter.shape(text);
    for (glyph, at) in line.glyphs {
        let bitmap = typesetter.rasterise(glyph, em_px);
        let origin = centre + vec2(at.x - line.width / 2.0, CAPITAL / 2.0 - at.y) * em_px;
        let corner = origin.round() + bitmap.top_left.as_vec2() * vec2(1.0, -1.0);
        for (index, pixel) in (0..).zip(bitmap.pixels) {
            let at = corner + uvec2(index % bitmap.size.x, index / bitmap.size.x).as_vec2();
            if let Some(dot) = tiny_skia::Rect::from_xywh(at.x, at.y, 1.0, 1.0) {
                let colour = if bitmap.has_colours { pixel } else { [red, green, blue, pixel[3]] };
                let ink = Paint { anti_alias: false, ..paint(colour) };
                pixels.fill_rect(dot, &ink, default(), None);
            }
        }
    }
}
