//! Draws shapes in a square picture, from -1 to 1 with +Y up.

use bevy::prelude::*;
use tiny_skia::{BlendMode, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke};

use crate::view::lettering::{Rgba, paint};

/// An icon in this ink takes any tint.
pub const WHITE: Rgba = [255; 4];
/// This ink rubs out what is under it.
pub const ERASER: Rgba = [0; 4];

pub struct Pen {
    pub pixels: Pixmap,
    pub ink: Rgba,
}

impl Pen {
    pub fn new(side_px: u32) -> Self {
        Self { pixels: Pixmap::new(side_px, side_px).expect("the size is not zero"), ink: WHITE }
    }

    pub fn dip(&mut self, ink: Rgba) -> &mut Self {
        self.ink = ink;
        self
    }

    pub fn dot(&mut self, [x, y]: [f32; 2], radius: f32) -> &mut Self {
        self.fill(PathBuilder::from_circle(x, y, radius))
    }

    pub fn oval(&mut self, [x, y]: [f32; 2], [across, up]: [f32; 2]) -> &mut Self {
        let bounds = tiny_skia::Rect::from_ltrb(x - across, y - up, x + across, y + up);
        self.fill(bounds.and_then(PathBuilder::from_oval))
    }

    pub fn line(&mut self, points: &[[f32; 2]], width: f32) -> &mut Self {
        let stroke =
            Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..default() };
        let detail = self.pixels.width() as f32;
        self.fill(path(points).and_then(|path| path.stroke(&stroke, detail)))
    }

    /// Anticlockwise between two angles, in radians.
    pub fn arc(
        &mut self,
        centre: [f32; 2],
        radius: f32,
        [from, to]: [f32; 2],
        width: f32,
    ) -> &mut Self {
        let point = |step: u8| {
            Vec2::from(centre) + Vec2::from_angle(from.lerp(to, f32::from(step) / 24.0)) * radius
        };
        self.line(&(0..=24).map(|step| point(step).into()).collect::<Vec<_>>(), width)
    }

    /// Its corners are rounded by an outline of this width.
    pub fn polygon(&mut self, points: &[[f32; 2]], width: f32) -> &mut Self {
        self.fill(path(points)).line(&[points, &points[..1]].concat(), width)
    }

    pub fn heart(&mut self) -> &mut Self {
        let mut heart = PathBuilder::new();
        heart.move_to(0.0, -0.8);
        heart.cubic_to(-1.6, 0.3, -0.5, 1.2, 0.0, 0.4);
        heart.cubic_to(0.5, 1.2, 1.6, 0.3, 0.0, -0.8);
        self.fill(heart.finish())
    }

    fn fill(&mut self, path: Option<Path>) -> &mut Self {
        let half = self.pixels.width() as f32 / 2.0;
        let placement = tiny_skia::Transform::from_row(half, 0.0, 0.0, -half, half, half);
        let ink = match self.ink {
            ERASER => Paint { blend_mode: BlendMode::DestinationOut, ..paint(WHITE) },
            ink => paint(ink),
        };
        if let Some(path) = path {
            self.pixels.fill_path(&path, &ink, FillRule::Winding, placement, None);
        }
        self
    }
}

fn path(points: &[[f32; 2]]) -> Option<Path> {
    let mut path = PathBuilder::new();
    let ([x, y], rest) = points.split_first()?;
    path.move_to(*x, *y);
    rest.iter().for_each(|&[x, y]| path.line_to(x, y));
    path.finish()
}
