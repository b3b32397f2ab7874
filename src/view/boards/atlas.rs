//! One texture for all the boards. Its left half has glyphs, each added when it is first needed,
//! and its right half has the icons.

use std::{collections::HashMap, sync::Arc};

use bevy::prelude::*;
use strum::VariantArray;
use wgpu::{Extent3d, TextureDimension, TextureFormat};

use super::icons::{Icon, pen::Pen};
use crate::view::{
    lettering::{Bitmap, GlyphId, ShapedLine, Typesetter},
    textures::{MIP_LEVELS, ONLY_DRAWN, add_mipmaps, texture},
};

/// The side of each half of the atlas.
const HALF_PX: u32 = 1024;
/// The side of a glyph's cell.
const GLYPH_PX: u32 = 64;
/// The size at which glyphs are drawn, if they then fit a cell.
const EM_PX: f32 = 44.0;
/// The clear border round a glyph, which keeps its neighbours out of the smaller mip levels.
const PADDING_PX: u32 = 4;
/// The side of the largest glyph that fits a cell.
const INSIDE_PX: u32 = GLYPH_PX - 2 * PADDING_PX;
const MOST_GLYPHS: usize = (HALF_PX / GLYPH_PX).pow(2) as usize;
/// The side of an icon's cell.
const ICON_PX: u32 = 112;
const _: () = assert!(Icon::VARIANTS.len() as u32 <= (HALF_PX / ICON_PX).pow(2));
/// How many shaped lines are kept.
const MOST_LINES: usize = 512;
/// Clear texels are white, or filtering would give everything a dark edge.
const CLEAR: Srgba = Srgba::new(1.0, 1.0, 1.0, 0.0);

#[derive(Clone, Copy)]
pub struct Glyph {
    /// In ems, from the glyph's origin.
    pub area: Rect,
    pub source: Rect,
    pub has_colours: bool,
}

struct GlyphCell {
    glyph: Glyph,
    corner: UVec2,
    last_use: u64,
}

#[derive(Default)]
pub struct Atlas {
    pub typesetter: Typesetter,
    lines: HashMap<String, Arc<ShapedLine>>,
    glyphs: HashMap<GlyphId, GlyphCell>,
    /// How many times a glyph has been asked for.
    uses: u64,
    /// Cells that the texture does not have yet, each with its corner.
    unwritten: Vec<(UVec2, Image)>,
}

impl Atlas {
    /// A blank image. The icons and ASCII are drawn now as its first cells, so as to stall no frame.
    pub fn first_image(&mut self) -> Image {
        let size = Extent3d { width: 2 * HALF_PX, height: HALF_PX, ..default() };
        let mut image = Image::new_uninit(
            size,
            TextureDimension::D2,
            TextureFormat::Rgba8UnormSrgb,
            ONLY_DRAWN,
        );
        let texels = (0..MIP_LEVELS).map(|level| 2 * (HALF_PX >> level).pow(2)).sum::<u32>();
        image.data = Some(CLEAR.to_u8_array().repeat(texels as usize));
        image.texture_descriptor.mip_level_count = MIP_LEVELS;
        for (glyph, _) in self.typesetter.shape(&String::from_iter((' '..='~').chain(['−']))).glyphs
        {
            self.glyph(glyph);
        }
        self.unwritten.extend(Icon::VARIANTS.iter().map(|&icon| (icon_corner(icon), draw(icon))));

        image
    }

    pub fn line(&mut self, text: &str) -> Arc<ShapedLine> {
        if let Some(line) = self.lines.get(text) {
            return Arc::clone(line);
        }
        if self.lines.len() == MOST_LINES {
            self.lines.clear();
        }
        let line = Arc::new(self.typesetter.shape(text));
        if !line.is_provisional {
            self.lines.insert(text.into(), Arc::clone(&line));
        }
        line
    }

    pub fn glyph(&mut self, id: GlyphId) -> Glyph {
        self.uses += 1;
        if let Some(cell) = self.glyphs.get_mut(&id) {
            cell.last_use = self.uses;
            return cell.glyph;
        }
        let (corner, (bitmap, em_px)) = (self.free_cell(), self.rasterise_to_fit(id));
        let size = bitmap.size.min(UVec2::splat(INSIDE_PX));
        let picture = texture(GLYPH_PX, |uv| {
            let at = (uv * GLYPH_PX as f32).as_uvec2().wrapping_sub(UVec2::splat(PADDING_PX));
            let pixel =
                at.cmplt(size).all().then(|| bitmap.pixels[(at.y * bitmap.size.x + at.x) as usize]);
            pixel.filter(|pixel| pixel[3] > 0).map_or(CLEAR, Srgba::from_u8_array)
        });
        self.unwritten.push((corner, picture));
        let padded = size + 2 * PADDING_PX;
        let top_left = bitmap.top_left.as_vec2() + vec2(-1.0, 1.0) * PADDING_PX as f32;
        let bottom_right = top_left + padded.as_vec2() * vec2(1.0, -1.0);
        let area = Rect::from_corners(top_left / em_px, bottom_right / em_px);
        let glyph = Glyph { area, source: source(corner, padded), has_colours: bitmap.has_colours };
        self.glyphs.insert(id, GlyphCell { glyph, corner, last_use: self.uses });
        glyph
    }

    /// The corner of an empty cell. A full atlas evicts its least recently used glyph.
    fn free_cell(&mut self) -> UVec2 {
        if self.glyphs.len() < MOST_GLYPHS {
            return cell(self.glyphs.len() as u32, GLYPH_PX);
        }
        let oldest = self.glyphs.iter().min_by_key(|(_, cell)| cell.last_use).map(|(&id, _)| id);
        oldest.and_then(|id| self.glyphs.remove(&id)).expect("the atlas is full").corner
    }

    /// Shrinks a glyph that overflows a cell, as some ligatures do. Also returns its pixels per em.
    fn rasterise_to_fit(&mut self, id: GlyphId) -> (Bitmap, f32) {
        let bitmap = self.typesetter.rasterise(id, EM_PX);
        let side = bitmap.size.max_element();
        if side <= INSIDE_PX {
            return (bitmap, EM_PX);
        }
        // Its edges may round outwards by a pixel each.
        let em_px = EM_PX * (INSIDE_PX - 2) as f32 / side as f32;
        (self.typesetter.rasterise(id, em_px), em_px)
    }

    /// The cells that have been drawn since the last call, each with its corner.
    pub fn take_new_cells(&mut self) -> impl Iterator<Item = (UVec2, Image)> {
        self.unwritten.drain(..).map(|(corner, mut picture)| {
            add_mipmaps(&mut picture);
            (corner, picture)
        })
    }
}

pub fn icon(icon: Icon) -> Rect {
    source(icon_corner(icon), UVec2::splat(ICON_PX))
}

fn icon_corner(icon: Icon) -> UVec2 {
    cell(icon as u32, ICON_PX) + UVec2::X * HALF_PX
}

fn cell(index: u32, side: u32) -> UVec2 {
    uvec2(index % (HALF_PX / side), index / (HALF_PX / side)) * side
}

fn source(corner: UVec2, size: UVec2) -> Rect {
    let whole = vec2(2.0, 1.0) * HALF_PX as f32;
    Rect::from_corners(corner.as_vec2() / whole, (corner + size).as_vec2() / whole)
}

fn draw(icon: Icon) -> Image {
    let mut pen = Pen::new(ICON_PX);
    icon.draw(&mut pen);
    texture(ICON_PX, |uv| {
        let at = (uv * ICON_PX as f32).as_uvec2();
        let inked = pen.pixels.pixel(at.x, at.y).filter(|pixel| pixel.alpha() > 0);
        inked
            .map(|pixel| pixel.demultiply())
            .map_or(CLEAR, |ink| Srgba::rgba_u8(ink.red(), ink.green(), ink.blue(), ink.alpha()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn atlas() -> Atlas {
        let mut atlas = Atlas::default();
        atlas.typesetter.wait_for_fonts();
        atlas
    }

    #[test]
    fn a_glyph_wider_than_a_cell_is_whole() {
        let mut atlas = atlas();
        let line = atlas.line("ஔ");
        assert!(line.glyphs.len() == 1 && line.width * EM_PX > GLYPH_PX as f32, "{}", line.width);
        assert!(atlas.glyph(line.glyphs[0].0).area.width() > line.width);
    }

    #[test]
    fn a_glyph_in_use_keeps_its_cell_while_hundreds_come_and_go() {
        let mut atlas = atlas();
        let kept = atlas.line("a").glyphs[0].0;
        let source = atlas.glyph(kept).source;
        for letter in ('一'..).take(MOST_LINES + 1) {
            let id = atlas.line(&letter.to_string()).glyphs[0].0;
            assert_ne!(atlas.glyph(id).source.min, source.min);
            assert_eq!(atlas.glyph(kept).source, source);
        }
        assert!(atlas.glyphs.len() == MOST_GLYPHS && atlas.lines.len() <= MOST_LINES);
    }
}
