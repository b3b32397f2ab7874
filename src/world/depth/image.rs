//! One picture from a depth camera.

use bevy::prelude::*;

/// The depths that a headset measures well enough to build on.
pub const TRUSTED_M: std::ops::Range<f32> = 0.2..4.0;
/// Neighbouring pixels whose depths differ by less than this share lie on one surface.
const SAME_SURFACE: f32 = 0.09;

/// Where a depth camera was, and how wide it sees.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct DepthView {
    /// In the room. It looks along its own -Z.
    pub pose: Transform,
    /// The tangents of its angles: `min` is left and down, and `max` is right and up.
    pub tangents: Rect,
}

impl DepthView {
    /// From the room to a square image of this side, as (x, y, 0, 1) times the depth.
    pub fn to_pixels(self, side: u32) -> Mat4 {
        let scale = side as f32 / self.tangents.size();
        let shift = (self.tangents.min * scale).extend(0.0).extend(-1.0);
        Mat4::from_cols(Vec4::X * scale.x, Vec4::Y * scale.y, shift, Vec4::ZERO)
            * self.pose.to_matrix().inverse()
    }

    /// The point at this depth in the middle of a pixel.
    pub fn point(&self, pixel: IVec2, side: u32, depth: f32) -> Vec3 {
        let share = (pixel.as_vec2() + 0.5) / side as f32;
        self.pose * ((self.tangents.min + share * self.tangents.size()).extend(-1.0) * depth)
    }
}

pub struct DepthImage {
    pub view: DepthView,
    pub side: u32,
    /// Along the camera's -Z, with the bottom row first. Zero where there is no answer.
    pub metres: Vec<f32>,
    to_pixels: Mat4,
}

impl DepthImage {
    pub fn new(view: DepthView, side: u32, depth: impl FnMut(IVec2) -> f32) -> Self {
        let metres = pixels(side).map(depth).collect();
        Self { view, side, metres, to_pixels: view.to_pixels(side) }
    }

    pub fn pixels(&self) -> impl Iterator<Item = IVec2> + use<> {
        pixels(self.side)
    }

    pub fn index(&self, pixel: IVec2) -> Option<usize> {
        let side = self.side as i32;
        (pixel.min_element() >= 0 && pixel.max_element() < side)
            .then(|| (pixel.y * side + pixel.x) as usize)
    }

    pub fn depth(&self, pixel: IVec2) -> Option<f32> {
        Some(self.metres[self.index(pixel)?]).filter(|&depth| depth >= TRUSTED_M.start)
    }

    /// The pixel that a point of the room is in, and the point's own depth.
    pub fn project(&self, point: Vec3) -> Option<(IVec2, f32)> {
        let seen = self.to_pixels * point.extend(1.0);
        let pixel = (seen.xy() / seen.w).floor().as_ivec2();
        (seen.w > TRUSTED_M.start && self.index(pixel).is_some()).then_some((pixel, seen.w))
    }

    /// The least depth of a pixel and its neighbours, if they all have one.
    pub fn nearest_around(&self, pixel: IVec2) -> Option<f32> {
        around(pixel).try_fold(f32::MAX, |least, pixel| Some(least.min(self.depth(pixel)?)))
    }

    /// At an edge, a camera reports points that float between the near thing and the far one.
    pub fn is_flying(&self, pixel: IVec2, depth: f32) -> bool {
        let is_alike = |other: IVec2| {
            self.depth(other).is_some_and(|other| (other - depth).abs() < SAME_SURFACE * depth)
        };
        IVec2::AXES.into_iter().any(|axis| !is_alike(pixel + axis) && !is_alike(pixel - axis))
    }
}

fn pixels(side: u32) -> impl Iterator<Item = IVec2> {
    (0..side as i32).flat_map(move |y| (0..side as i32).map(move |x| ivec2(x, y)))
}

/// A pixel and its eight neighbours.
pub fn around(pixel: IVec2) -> impl Iterator<Item = IVec2> {
    (-1..=1).flat_map(move |y| (-1..=1).map(move |x| pixel + ivec2(x, y)))
}
