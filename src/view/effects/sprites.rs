//! The pictures that particles show, in one texture, and the quads that face them to the viewer.

use std::f32::consts::TAU;

use bevy::prelude::*;
use strum::VariantArray;

use crate::{
    base::geometry::closest_on_segment,
    view::{
        render::Corner,
        textures::{add_mipmaps, texture},
    },
};

/// The texture has this many cells along each side.
const CELLS: u32 = 4;
/// The side of a cell.
const CELL_PX: u32 = 96;
/// The line round a bubble, which parts it from a pale room as its bright rim does from a dark one.
const OUTLINE: Srgba = Srgba::rgb(0.27, 0.22, 0.62);

/// A bubble's sprites have colours of their own. The rest are white or grey, to be tinted.
#[derive(Clone, Copy, PartialEq, VariantArray)]
pub enum Sprite {
    Puff,
    Crumb,
    Heart,
    Zed,
    Ring,
    Moth,
    Cloud,
    Star,
    /// It points up.
    Flame,
    Bubble,
    /// A bubble's highlights, which stay put while its colours swirl.
    Shine,
    Pop,
}

impl Sprite {
    /// A quad of this half size at the origin of `frame`, facing its +Z.
    pub fn quad(self, frame: Transform, half: Vec2, colour: Srgba) -> [Corner; 4] {
        let cell = uvec2(self as u32 % CELLS, self as u32 / CELLS).as_vec2();
        [vec2(0.0, 0.0), vec2(0.0, 1.0), vec2(1.0, 1.0), vec2(1.0, 0.0)].map(|uv| Corner {
            position: frame * (vec2(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y) * half).extend(0.0),
            uv: (cell + uv) / CELLS as f32,
            colour: colour.into(),
        })
    }

    /// At a point from (-1, -1) to (1, 1), with +Y up.
    pub fn colour(self, point: Vec2) -> Srgba {
        let (out, angle) = (point.length(), point.to_angle());
        let rainbow =
            |turns: f32| Srgba::from(Hsla::hsl((360.0 * turns).rem_euclid(360.0), 1.0, 0.66));
        let ink = match self {
            Self::Bubble => {
                let film =
                    Srgba::WHITE.mix(&rainbow(angle / TAU + 0.9 * out), (out / 0.75).min(1.0));
                film.mix(&OUTLINE, ((out - 0.85) / 0.04).clamp(0.0, 1.0))
            }
            Self::Pop => rainbow(angle / TAU).mix(&OUTLINE, 0.2),
            // A darker edge keeps these from vanishing against a wall of their own colour.
            Self::Cloud | Self::Star => {
                Srgba::gray((0.68 + 0.12 * self.depth(point)).clamp(0.68, 1.0))
            }
            _ => Srgba::WHITE,
        };
        ink.with_alpha(self.depth(point).clamp(0.0, 1.0))
    }

    /// How far inside the shape a point is, in widths of its soft edge.
    fn depth(self, point: Vec2) -> f32 {
        let stroke = |from, to, point: Vec2| closest_on_segment(from, to, point).distance(point);
        let (half, out, angle) = (point.with_x(point.x.abs()), point.length(), point.to_angle());
        match self {
            Self::Puff => (0.95 - out) / 0.55,
            Self::Crumb => (1.1 - point.abs().element_sum()).min(0.85 - out) / 0.1,
            Self::Heart => {
                let towards_tip = ((0.3 - half.y) / 1.05).clamp(0.0, 1.0);
                let lobe = stroke(vec2(0.4, 0.3), vec2(0.0, -0.75), half);
                (0.5 - 0.42 * towards_tip * towards_tip - lobe) / 0.06
            }
            Self::Zed => {
                let corners =
                    [vec2(-0.55, 0.65), vec2(0.55, 0.65), vec2(-0.55, -0.65), vec2(0.55, -0.65)];
                let strokes = corners.windows(2).map(|ends| stroke(ends[0], ends[1], point));
                (0.2 - strokes.fold(1.0, f32::min)) / 0.06
            }
            Self::Ring => (0.25 - (out - 0.7).abs()) / 0.2,
            Self::Moth => {
                (0.45 - half.distance(vec2(0.48, 0.28)))
                    .max(0.32 - half.distance(vec2(0.32, -0.38)))
                    / 0.06
            }
            Self::Cloud => (0.7 + 0.2 * (3.0 * angle).sin().abs() - out) / 0.08,
            Self::Star => (0.95 - point.abs().powf(0.6).element_sum()) / 0.08,
            Self::Flame => {
                let up = ((point.y + 0.35) / 1.27).clamp(0.0, 1.0);
                let spine = vec2(0.14 * up * (5.0 * up).sin(), point.y.clamp(-0.35, 0.92));
                (0.56 * (1.0 - up * up).powf(1.5) - point.distance(spine)) / 0.07
            }
            Self::Bubble => ((0.95 - out) / 0.03).min(0.1 + (out / 0.82).powi(6)),
            Self::Shine => {
                let window = 0.12 - stroke(vec2(-0.5, 0.2), vec2(-0.25, 0.48), point);
                window.max(0.08 - point.distance(vec2(0.38, -0.4))) / 0.04
            }
            Self::Pop => (0.2 - (out - 0.72).abs()).min(0.1 * ((9.0 * angle).cos() - 0.2)) / 0.04,
        }
    }
}

/// A frame at a point, which faces the viewer with its +Y as near `up` as it goes.
pub fn facing(at: Vec3, viewer: Vec3, up: Vec3) -> Transform {
    Transform::from_translation(at).looking_to(at - viewer, up)
}

pub fn sheet() -> Image {
    let mut sheet = texture(CELLS * CELL_PX, |uv| {
        let (cell, within) = ((uv * CELLS as f32).as_uvec2(), (uv * CELLS as f32).fract());
        let sprite = Sprite::VARIANTS.get((cell.x + CELLS * cell.y) as usize);
        let point = (within * 2.0 - 1.0) * vec2(1.0, -1.0);
        sprite.map_or(Srgba::WHITE.with_alpha(0.0), |sprite| sprite.colour(point))
    });
    add_mipmaps(&mut sheet);
    sheet
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bubble_stands_out_from_a_pale_room_and_a_dark_one_and_is_clear_in_the_middle() {
        for room in [Srgba::WHITE, Srgba::gray(0.5), Srgba::BLACK].map(LinearRgba::from) {
            let contrast = |out: u8| {
                let film =
                    LinearRgba::from(Sprite::Bubble.colour(Vec2::X * f32::from(out) / 100.0));
                let [seen, behind] =
                    [room.mix(&film, film.alpha), room].map(|one| one.luminance() + 0.05);
                seen.max(behind) / seen.min(behind)
            };
            assert!((70..95).filter(|&out| contrast(out) > 2.0).count() >= 4, "{room:?}");
        }
        assert!(Sprite::Bubble.colour(Vec2::ZERO).alpha < 0.25);
    }
}
