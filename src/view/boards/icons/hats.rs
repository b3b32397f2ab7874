//! The icon of each hat.

use std::f32::consts::TAU;

use super::pen::Pen;

const GOLD: [u8; 4] = [255, 205, 70, 255];
const RED: [u8; 4] = [234, 53, 70, 255];
const CREAM: [u8; 4] = [255, 244, 214, 255];

pub fn flower(pen: &mut Pen) -> &mut Pen {
    pen.dip([250, 150, 195, 255]);
    for petal in 0..6_u8 {
        let (sin, cos) = (TAU * f32::from(petal) / 6.0).sin_cos();
        pen.dot([0.52 * cos, 0.52 * sin], 0.32);
    }
    pen.dip(GOLD).dot([0.0, 0.0], 0.32)
}

pub fn party_hat(pen: &mut Pen) -> &mut Pen {
    pen.dip([31, 184, 176, 255]).polygon(&[[-0.5, -0.75], [0.0, 0.55], [0.5, -0.75]], 0.1);
    pen.dip(GOLD)
        .line(&[[-0.4, -0.48], [0.36, -0.36]], 0.16)
        .line(&[[-0.22, -0.02], [0.18, 0.06]], 0.16);
    pen.dip([250, 150, 195, 255]).dot([0.0, 0.68], 0.2)
}

pub fn bow(pen: &mut Pen) -> &mut Pen {
    for side in [-1.0, 1.0] {
        pen.dip(RED).polygon(&[[0.0, 0.0], [0.7 * side, 0.36], [0.7 * side, -0.36]], 0.3);
        pen.dip(CREAM).dot([0.58 * side, 0.18], 0.08).dot([0.5 * side, -0.16], 0.08);
    }
    pen.dip([190, 30, 50, 255]).dot([0.0, 0.0], 0.22)
}

pub fn beanie(pen: &mut Pen) -> &mut Pen {
    pen.dip([58, 123, 224, 255]).oval([0.0, -0.1], [0.66, 0.62]);
    pen.dip(CREAM).line(&[[-0.55, -0.52], [0.55, -0.52]], 0.44);
    pen.dip(RED).dot([0.0, 0.64], 0.24)
}

pub fn acorn_cap(pen: &mut Pen) -> &mut Pen {
    pen.dip([185, 119, 60, 255])
        .line(&[[0.0, 0.2], [0.14, 0.66]], 0.18)
        .oval([0.0, -0.12], [0.76, 0.48]);
    pen.dip([138, 82, 38, 255]).line(&[[-0.66, -0.44], [0.66, -0.44]], 0.34);
    pen.dot([-0.34, -0.02], 0.08).dot([0.0, 0.08], 0.08).dot([0.34, -0.02], 0.08)
}

pub fn top_hat(pen: &mut Pen) -> &mut Pen {
    pen.dip([22, 18, 30, 255])
        .polygon(&[[-0.42, -0.5], [-0.48, 0.66], [0.48, 0.66], [0.42, -0.5]], 0.1);
    pen.line(&[[-0.78, -0.6], [0.78, -0.6]], 0.22);
    pen.dip(RED).line(&[[-0.36, -0.32], [0.36, -0.32]], 0.24)
}

pub fn wizard_hat(pen: &mut Pen) -> &mut Pen {
    pen.dip([160, 120, 245, 255]).polygon(&[[-0.45, -0.55], [0.18, 0.8], [0.45, -0.55]], 0.1);
    pen.line(&[[-0.78, -0.62], [0.78, -0.62]], 0.22);
    pen.dip(GOLD).dot([-0.1, -0.26], 0.11).dot([0.14, 0.16], 0.08)
}

pub fn crown(pen: &mut Pen) -> &mut Pen {
    let outline = [
        [-0.6, -0.55],
        [-0.74, 0.42],
        [-0.32, 0.0],
        [0.0, 0.6],
        [0.32, 0.0],
        [0.74, 0.42],
        [0.6, -0.55],
    ];
    pen.dip(GOLD).polygon(&outline, 0.14).dip(RED).dot([0.0, -0.24], 0.16)
}
