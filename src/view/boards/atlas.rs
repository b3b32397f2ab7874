//! One texture with every letter and picture that a board can show.

use bevy::prelude::*;
use tiny_skia::{FillRule, LineCap, PathBuilder, Pixmap, Stroke, Transform as Placement};

use crate::{
    game::pet::Thought,
    view::{
        lettering::{self, Rgba, paint},
        textures::{add_mipmaps, texture},
    },
};

/// The side of the square atlas. Letters are in its top half, and pictures in its bottom half.
const SIDE_PX: u32 = 1024;
/// The side of a letter's cell in the atlas. Smaller makes text blurrier.
const LETTER_PX: f32 = 64.0;
/// The side of a picture's cell in the atlas.
const PICTURE_PX: f32 = 128.0;
/// A letter's (advance, height), as shares of its cell.
pub const LETTER: Vec2 = vec2(0.4, 0.8);
/// The characters in the atlas. Any other is drawn as `?`.
const PRINTABLE: std::ops::RangeInclusive<char> = ' '..='~';
/// The colour of the letters and the disc in the atlas, so that a board can tint them.
const WHITE: Rgba = [255; 4];

/// The font has only ASCII.
pub fn letter(letter: char) -> Rect {
    let index =
        if PRINTABLE.contains(&letter) { letter } else { '?' } as u32 - *PRINTABLE.start() as u32;
    cell(index, LETTER_PX, 0.0)
}

/// A white disc, which almost fills its cell.
pub fn disc() -> Rect {
    cell(0, PICTURE_PX, 0.5)
}

pub fn picture(thought: Thought) -> Rect {
    cell(1 + thought as u32, PICTURE_PX, 0.5)
}

fn cell(index: u32, pixels: f32, top: f32) -> Rect {
    let (size, columns) = (pixels / SIDE_PX as f32, SIDE_PX / pixels as u32);
    let corner = uvec2(index % columns, index / columns).as_vec2() * size + Vec2::Y * top;
    Rect::from_corners(corner, corner + size)
}

pub fn draw() -> Image {
    let mut pixels = Pixmap::new(SIDE_PX, SIDE_PX).expect("the size is not zero");
    for printable in PRINTABLE {
        lettering::write(
            &mut pixels,
            &printable.to_string(),
            letter(printable).center() * SIDE_PX as f32,
            LETTER.y * LETTER_PX,
            WHITE,
        );
    }
    Pen { pixels: &mut pixels, cell: disc() }.dot(Vec2::ZERO, 0.94, WHITE);
    for &thought in <Thought as strum::VariantArray>::VARIANTS {
        Pen { pixels: &mut pixels, cell: picture(thought) }.illustrate(thought);
    }
    let mut image = texture(SIDE_PX, |uv| {
        let at = (uv * SIDE_PX as f32).as_uvec2();
        // Clear texels are white, or filtering would give everything a dark edge.
        let inked = pixels
            .pixel(at.x, at.y)
            .filter(|pixel| pixel.alpha() > 0)
            .map(|pixel| pixel.demultiply());
        inked.map_or(Srgba::WHITE.with_alpha(0.0), |ink| {
            Srgba::rgba_u8(ink.red(), ink.green(), ink.blue(), ink.alpha())
        })
    });
    add_mipmaps(&mut image);
    image
}

/// Draws in one cell, from -1 to 1 with +Y up.
struct Pen<'a> {
    pixels: &'a mut Pixmap,
    cell: Rect,
}

impl Pen<'_> {
    fn illustrate(&mut self, thought: Thought) {
        match thought {
            Thought::Food => {
                const BONE: Rgba = [214, 190, 150, 255];
                self.line(&[vec2(0.0, 0.0), vec2(-0.55, -0.55)], 0.22, BONE);
                self.dot(vec2(-0.7, -0.5), 0.17, BONE);
                self.dot(vec2(-0.5, -0.7), 0.17, BONE);
                self.line(&[vec2(0.0, 0.0), vec2(0.1, 0.1)], 0.66, [176, 92, 40, 255]);
                self.dot(vec2(0.3, 0.3), 0.52, [176, 92, 40, 255]);
                self.dot(vec2(0.25, 0.5), 0.14, [222, 146, 84, 255]);
            }
            Thought::Sleep => {
                for (middle, size) in [(vec2(-0.3, -0.25), 0.42), (vec2(0.5, 0.45), 0.24)] {
                    let corners = [vec2(-1.0, 1.0), Vec2::ONE, Vec2::NEG_ONE, vec2(1.0, -1.0)];
                    self.line(
                        &corners.map(|corner| middle + corner * size),
                        size / 2.0,
                        [84, 116, 214, 255],
                    );
                }
            }
            Thought::Love => {
                let mut heart = PathBuilder::new();
                heart.move_to(0.0, -0.8);
                heart.cubic_to(-1.6, 0.3, -0.5, 1.2, 0.0, 0.4);
                heart.cubic_to(0.5, 1.2, 1.6, 0.3, 0.0, -0.8);
                self.fill(heart.finish(), [244, 96, 128, 255]);
            }
            Thought::Company => {
                const NOTE: Rgba = [132, 90, 200, 255];
                self.line(
                    &[vec2(-0.25, -0.5), vec2(-0.25, 0.5), vec2(0.6, 0.7), vec2(0.6, -0.3)],
                    0.18,
                    NOTE,
                );
                self.dot(vec2(-0.45, -0.55), 0.29, NOTE);
                self.dot(vec2(0.4, -0.35), 0.29, NOTE);
            }
            Thought::Question => {
                let hook = (0..9)
                    .map(|step| vec2(0.0, 0.4) + Vec2::from_angle(2.9 - 0.52 * step as f32) * 0.38);
                self.line(
                    &hook.chain([vec2(0.0, -0.2)]).collect::<Vec<_>>(),
                    0.26,
                    [70, 110, 170, 255],
                );
                self.dot(vec2(0.0, -0.68), 0.17, [70, 110, 170, 255]);
            }
            Thought::Idea => {
                self.line(&[vec2(0.0, 0.68), vec2(0.0, -0.1)], 0.36, [240, 150, 30, 255]);
                self.dot(vec2(0.0, -0.66), 0.21, [240, 150, 30, 255]);
            }
        }
    }

    fn dot(&mut self, centre: Vec2, radius: f32, ink: Rgba) {
        self.fill(PathBuilder::from_circle(centre.x, centre.y, radius), ink);
    }

    fn line(&mut self, points: &[Vec2], width: f32, ink: Rgba) {
        let mut path = PathBuilder::new();
        path.move_to(points[0].x, points[0].y);
        points[1..].iter().for_each(|point| path.line_to(point.x, point.y));
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: tiny_skia::LineJoin::Round,
            ..default()
        };
        self.fill(path.finish().and_then(|path| path.stroke(&stroke, PICTURE_PX)), ink);
    }

    fn fill(&mut self, path: Option<tiny_skia::Path>, ink: Rgba) {
        let (centre, scale) = (self.cell.center() * SIDE_PX as f32, PICTURE_PX / 2.0);
        let placement = Placement::from_row(scale, 0.0, 0.0, -scale, centre.x, centre.y);
        if let Some(path) = path {
            self.pixels.fill_path(&path, &paint(ink), FillRule::Winding, placement, None);
        }
    }
}
