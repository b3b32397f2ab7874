//! Turns a glyph into pixels.

use bevy::prelude::*;
use parley::FontData;
use swash::{
    FontRef,
    scale::{Render, ScaleContext, Source, StrikeWith, image::Content},
    tag_from_bytes,
};

/// How much a font that has no bold is thickened, in ems.
const THICKENING: f32 = 0.012;

/// A font at one weight.
#[derive(PartialEq)]
pub struct FontFace {
    pub font: FontData,
    /// Its place on each axis of a variable font.
    pub coords: Vec<i16>,
    pub is_thickened: bool,
}

#[derive(Default)]
pub struct Bitmap {
    /// From the glyph's origin, with +Y up.
    pub top_left: IVec2,
    pub size: UVec2,
    /// RGBA, by rows from the top. They are white unless it has colours of its own.
    pub pixels: Vec<[u8; 4]>,
    pub has_colours: bool,
}

impl FontFace {
    pub fn rasterise(&self, context: &mut ScaleContext, glyph: u16, em_px: f32) -> Option<Bitmap> {
        let FontData { data, index } = &self.font;
        let font = FontRef::from_index(data.data(), *index as usize)?;
        let builder = context.builder_with_id(font, [data.id(), u64::from(*index)]);
        let mut scaler = builder.size(em_px).normalized_coords(&self.coords).build();
        let sources =
            [Source::ColorOutline(0), Source::ColorBitmap(StrikeWith::BestFit), Source::Outline];
        let image = Render::new(&sources)
            .embolden(if self.is_thickened { THICKENING * em_px } else { 0.0 })
            .render(&mut scaler, glyph)?;
        let (place, has_colours) = (image.placement, image.content == Content::Color);
        let pixels = if has_colours {
            image.data.as_chunks().0.to_vec()
        } else {
            image.data.iter().map(|&coverage| [255, 255, 255, coverage]).collect()
        };
        let (top_left, size) = (ivec2(place.left, place.top), uvec2(place.width, place.height));
        Some(Bitmap { top_left, size, pixels, has_colours })
    }
}

/// Swash would draw a font as blanks if all its glyphs are in version 1 of the colour table.
pub fn can_draw(font: FontRef) -> bool {
    let colours = font.table(tag_from_bytes(b"COLR"));
    // The table begins with its version, and its count of version 0 glyphs.
    !matches!(colours, Some([0, 1, 0, 0, ..]))
        && has_any_table(font, &[b"glyf", b"CFF ", b"CFF2", b"CBDT", b"sbix"])
}

pub fn has_colours(font: FontRef) -> bool {
    has_any_table(font, &[b"COLR", b"CBDT", b"sbix"])
}

fn has_any_table(font: FontRef, tags: &[&[u8; 4]]) -> bool {
    tags.iter().any(|tag| font.table(tag_from_bytes(tag)).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A font file with these tables, in this order, which all have the same four bytes.
    fn font_file(tags: &[&[u8; 4]], table: [u8; 4]) -> Vec<u8> {
        let count = tags.len() as u8;
        let mut file = vec![0, 1, 0, 0, 0, count, 0, 0, 0, 0, 0, 0];
        for tag in tags {
            file.extend([**tag, [0; 4], [0, 0, 0, 12 + 16 * count], [0, 0, 0, 4]].concat());
        }
        [file, table.to_vec()].concat()
    }

    #[test]
    fn a_font_that_would_be_drawn_as_blanks_is_refused() {
        let is_drawn = |file: Vec<u8>| can_draw(FontRef::from_index(&file, 0).unwrap());
        assert!(is_drawn(font_file(&[b"COLR", b"glyf"], [0, 0, 0, 9])));
        assert!(is_drawn(font_file(&[b"COLR", b"glyf"], [0, 1, 0, 9])));
        assert!(!is_drawn(font_file(&[b"COLR", b"glyf"], [0, 1, 0, 0])));
        assert!(!is_drawn(font_file(&[b"SVG "], [0; 4])));
    }
}
