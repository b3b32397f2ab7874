//! The layers of a dragon's portrait.

use bevy::prelude::*;

use super::pen::{ERASER, Pen, WHITE};
use crate::view::lettering::Rgba;

/// The middle of the eye on the picture's right.
pub const EYE: Vec2 = vec2(0.3, 0.02);
pub const IRIS_RADIUS: f32 = 0.18;
/// The pupils, the lashes and the mouth.
const DARK: Rgba = [31, 24, 36, 255];
/// The blaze, and the chin.
pub const CREAM: Rgba = [255, 240, 200, 255];

pub fn head(pen: &mut Pen) -> &mut Pen {
    for side in [-1.0, 1.0] {
        ear(pen, side, 1.0);
    }
    pen.oval([0.0, 0.02], [0.59, 0.56]).oval([0.0, -0.27], [0.61, 0.36])
}

pub fn trim(pen: &mut Pen) -> &mut Pen {
    for side in [-1.0, 1.0] {
        ear(pen, side, 0.55);
    }
    pen.polygon(&[[-0.05, 0.52], [0.0, 0.72], [0.05, 0.52]], 0.07)
}

/// A leaf that points up and out, at this share of an ear's size.
fn ear(pen: &mut Pen, side: f32, size: f32) {
    let outline = (0..16_u8).map(|step| {
        let round = Vec2::from_angle(f32::from(step) * std::f32::consts::FRAC_PI_8);
        let leaf = vec2(0.22 * round.x, 0.125 * round.y * (1.0 - 0.4 * round.x)) * size;
        ((vec2(0.71, 0.24) + Vec2::from_angle(0.5).rotate(leaf)) * vec2(side, 1.0)).into()
    });
    pen.polygon(&outline.collect::<Vec<_>>(), 0.03);
}

pub fn stripes(pen: &mut Pen) -> &mut Pen {
    pen.line(&[[-0.26, 0.39], [0.0, 0.29], [0.26, 0.39]], 0.07)
        .line(&[[-0.18, 0.5], [0.0, 0.43], [0.18, 0.5]], 0.07)
}

pub fn blaze(pen: &mut Pen) -> &mut Pen {
    pen.oval([0.0, 0.34], [0.13, 0.22])
        .line(&[[0.0, 0.3], [0.0, -0.2]], 0.12)
        .oval([0.0, -0.28], [0.2, 0.16])
}

pub fn face(pen: &mut Pen) -> &mut Pen {
    let smile = [[-0.38, -0.35], [-0.26, -0.43], [0.0, -0.46], [0.26, -0.43], [0.38, -0.35]];
    let chin = [[0.28, -0.56], [0.0, -0.63], [-0.28, -0.56]];
    pen.dip(CREAM).polygon(&[&smile[..], &chin].concat(), 0.03).dip(DARK).line(&smile, 0.05);
    for side in [-1.0, 1.0] {
        let horn =
            [[0.2 * side, 0.53], [0.3 * side, 0.74], [0.43 * side, 0.85], [0.4 * side, 0.45]];
        let fang = [[0.15 * side, -0.46], [0.19 * side, -0.53], [0.23 * side, -0.45]];
        let (x, y) = (EYE.x * side, EYE.y);
        pen.dip([255, 245, 220, 255]).polygon(&horn, 0.05).dip(WHITE).polygon(&fang, 0.02);
        pen.dip([255, 150, 154, 170]).dot([0.47 * side, -0.27], 0.08);
        // The iris shows through the hole.
        pen.dip(DARK).dot([x, y + 0.025], 0.225).dip(WHITE).dot([x, y], 0.21);
        pen.dip(ERASER).dot([x - 0.01 * side, y], IRIS_RADIUS);
        pen.dip(DARK).dot([x - 0.015 * side, y + 0.025], 0.15).dot([0.1 * side, -0.28], 0.03);
        pen.dip(WHITE).dot([x + 0.05, y + 0.07], 0.05);
    }
    pen
}
