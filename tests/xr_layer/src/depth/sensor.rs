//! A depth sensor's flaws: its images are late, fewer than the frames, noisy and incomplete.

use glam::{Affine3A, Vec3};
use openxr_sys as xr;

use super::{
    raster::{Camera, HEIGHT, NEAR_M, WIDTH},
    true_room::TrueRoom,
};
use crate::{
    protocol::{DepthQuality, EYE_SPACING_M, HALF_FOV_RAD},
    session::FRAME_NS,
};

const WARM_UP_NS: i64 = 500_000_000;
/// One acquisition in this many has no image.
const DROPOUT_ODDS: usize = 20;
/// The largest error, as a share of the distance. The standard deviation is 0.41 of this.
const NOISE: f32 = 0.024;
/// Patches without data, in each eye.
const HOLES: usize = 3;
/// Neighbouring pixels lie across an edge if one is this many times as far as the other.
const EDGE_RATIO: f32 = 1.15;
/// One pixel in this many at an edge flies between the two surfaces.
const FLYING_ODDS: usize = 8;

#[derive(Default)]
pub struct Sensor {
    pub quality: DepthQuality,
    random: Random,
    /// The head's pose in this frame and in the two before.
    heads: [Affine3A; 3],
    /// The head's pose for the newest image.
    captured_from: Affine3A,
    warm_at: i64,
    due_at: i64,
}

impl Sensor {
    /// To be called once a frame.
    pub fn follow(&mut self, head: Affine3A) {
        self.heads = [head, self.heads[0], self.heads[1]];
    }

    pub fn warm_up(&mut self, now: i64) {
        self.warm_at = now + WARM_UP_NS;
    }

    pub fn answers(&mut self, now: i64) -> bool {
        self.quality != DepthQuality::Absent
            && now >= self.warm_at
            && self.random.below(DROPOUT_ODDS) != 0
    }

    pub fn is_due(&self, now: i64) -> bool {
        now >= self.due_at
    }

    /// The newest image's, in the room's frame. Each sees farther outwards and down than an eye.
    pub fn cameras(&self) -> [Camera; 2] {
        [(-0.5, 0.15, 0.03), (0.5, 0.03, 0.15)].map(|(side, more_left, more_right)| Camera {
            pose: self.captured_from * Affine3A::from_translation(Vec3::X * side * EYE_SPACING_M),
            fov: xr::Fovf {
                angle_left: -HALF_FOV_RAD - more_left,
                angle_right: HALF_FOV_RAD + more_right,
                angle_up: HALF_FOV_RAD + 0.03,
                angle_down: -HALF_FOV_RAD - 0.11,
            },
        })
    }

    /// A new image: the left eye's pixels, then the right's.
    pub fn capture(&mut self, now: i64, room: &mut TrueRoom) -> Vec<u16> {
        self.due_at = now + (2 + self.random.below(2) as i64) * FRAME_NS;
        self.captured_from = self.heads[1 + self.random.below(2)];
        let mut pixels = vec![0; 2 * WIDTH * HEIGHT];
        if self.quality == DepthQuality::RandomPixels {
            pixels.fill_with(|| self.random.below(1 << 16) as u16);
            return pixels;
        }
        let pictures = room.seen_by(&self.cameras());
        for (eye, truth) in pixels.chunks_mut(WIDTH * HEIGHT).zip(pictures) {
            self.measure(truth, eye);
            self.make_holes(eye);
        }
        pixels
    }

    /// From true nearness to the values of a projection with no far plane.
    fn measure(&mut self, truth: &[f32], pixels: &mut [u16]) {
        let mut index = 0;
        while index < WIDTH * HEIGHT {
            let mut nearness = truth[index];
            let beside = if index % WIDTH == 0 { nearness } else { truth[index - 1] };
            let is_edge = nearness > beside * EDGE_RATIO || beside > nearness * EDGE_RATIO;
            if is_edge && self.random.below(FLYING_ODDS) == 0 {
                nearness = (nearness + beside) / 2.0;
            }
            nearness *= 1.0 + NOISE * self.random.triangular();
            pixels[index] = ((1.0 - NEAR_M * nearness) * u16::MAX as f32 + 0.5) as u16;
            index += 1;
        }
    }

    fn make_holes(&mut self, pixels: &mut [u16]) {
        for _ in 0..HOLES {
            let [width, height] = [(); 2].map(|()| 3 + self.random.below(5));
            let [left, bottom] = [WIDTH - width, HEIGHT - height].map(|end| self.random.below(end));
            let no_data = [0, u16::MAX][self.random.below(2)];
            for row in bottom..bottom + height {
                pixels[row * WIDTH + left..][..width].fill(no_data);
            }
        }
    }
}

/// A linear congruential generator, with the same seed in every run. Only its high bits are good.
#[derive(Default)]
struct Random(u64);

impl Random {
    fn bits(&mut self) -> u32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(0x9E37_79B9_7F4A_7C15);
        (self.0 >> 32) as u32
    }

    fn below(&mut self, end: usize) -> usize {
        (self.bits() as usize * end) >> 32
    }

    /// Between -1 and 1, and most often near 0.
    fn triangular(&mut self) -> f32 {
        let bits = self.bits();
        ((bits >> 16) as f32 - (bits & 0xFFFF) as f32) / 65_536.0
    }
}
