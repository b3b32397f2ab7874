//! A player's head and right hand, as a runtime reports them.

use glam::{Affine3A, Mat3, Quat};

use super::{
    protocol::{EYE_PIXELS, EYE_SPACING_M, HALF_FOV_RAD, Happening, Input},
    quest::Quest,
};
use crate::support::*;

pub const IN_A_ROOM: &str = "playing in a scanned room";
pub const USING_DEPTH: &str = "using live depth";
pub const GENTLY_AHEAD: Vec3 = vec3(0.0, 1.0, -1.5);
// Places on the notice.
pub const SCAN_BUTTON: (f32, f32) = (-0.11, -0.048);
pub const LARGER_BUTTON: (f32, f32) = (0.05, -0.048);
pub const CLOSE_BUTTON: (f32, f32) = (0.13, -0.048);

pub fn standing() -> Affine3A {
    head_looking(vec3(0.6, 1.6, 1.0), vec3(0.2, 0.4, -0.3))
}

pub fn head_looking(from: Vec3, at: Vec3) -> Affine3A {
    Affine3A::look_at_rh(from, at, Vec3::Y).inverse()
}

/// A flat right hand that points along `rotation`'s -Z, with its index tip at `tip`. In a pinch the
/// thumb's tip is there too.
pub fn hand(tip: Vec3, rotation: Quat, pinching: bool) -> Input {
    let thumb_tip = if pinching { vec3(-0.005, 0.0, 0.0) } else { vec3(-0.05, 0.0, 0.04) };
    let thumb = (0..4).map(|joint| vec3(-0.02, 0.0, 0.14).lerp(thumb_tip, joint as f32 / 3.0));
    let fingers = (0..4).flat_map(|finger| {
        [0.14, 0.085, 0.05, 0.025, 0.0].map(|z| vec3(finger as f32 * 0.019, 0.0, z))
    });
    let offsets =
        [vec3(0.028, 0.0, 0.11), vec3(0.028, 0.0, 0.17)].into_iter().chain(thumb).chain(fingers);
    let joints = offsets
        .map(|offset| Affine3A::from_rotation_translation(rotation, tip + rotation * offset))
        .collect();
    Input::Hand { joints, hidden: false }
}

pub fn bare(tip: Vec3, closed: bool) -> Input {
    hand(tip, Quat::IDENTITY, closed)
}

pub fn controller(at: Vec3, trigger: f32, squeeze: f32) -> Input {
    // Upright, as it is held.
    let grip = Affine3A::from_mat3_translation(Mat3::from_cols(Vec3::X, Vec3::Z, Vec3::NEG_Y), at);
    Input::Controller { grip, trigger, squeeze, button: None }
}

/// A right controller, held so that the hand's fingers point along `hand`'s -Z and its back faces +Y.
pub fn turned_controller(at: Vec3, hand: Quat, button: Option<char>) -> Input {
    let in_hand = Quat::from_mat3(&Mat3::from_cols(Vec3::Z, Vec3::X, Vec3::Y)).inverse();
    Input::Controller {
        grip: Affine3A::from_rotation_translation(hand * in_hand, at),
        trigger: 0.0,
        squeeze: 0.0,
        button,
    }
}

/// What one eye was shown.
pub struct Eye {
    pose: Affine3A,
    pub pixels: Vec<[u8; 4]>,
}

impl Eye {
    /// The pixel at a point of the room.
    pub fn at(&self, point: Vec3) -> [u8; 4] {
        let local = self.pose.inverse().transform_point3(point);
        let pixel = (vec2(local.x, -local.y) / -local.z / HALF_FOV_RAD.tan() + 1.0) / 2.0
            * EYE_PIXELS as f32;
        assert!(
            local.z < 0.0 && pixel.min_element() >= 0.0 && pixel.max_element() < EYE_PIXELS as f32,
            "{point} is out of view"
        );
        self.pixels[pixel.y as usize * EYE_PIXELS as usize + pixel.x as usize]
    }

    /// The share of the picture where the real room shows untouched.
    pub fn clear_share(&self) -> f32 {
        self.pixels.iter().filter(|&&pixel| pixel == [0; 4]).count() as f32
            / self.pixels.len() as f32
    }

    /// Pixels on the dragon's outline that some of their samples cover, and not all.
    pub fn smoothed_pixels(&self) -> usize {
        let is_partly_dragon = |[red, green, _, alpha]: &&[u8; 4]| {
            [64, 128, 191].iter().any(|share| alpha.abs_diff(*share) <= 1)
                && *green > 40
                && red < green
        };
        self.pixels.iter().filter(is_partly_dragon).count()
    }

    /// Whether a pixel is opaque, with the dragon's green on it or to both sides, as on its pale throat.
    pub fn is_within_dragon(&self, index: usize) -> bool {
        let start = index - index % EYE_PIXELS as usize;
        let sides = [&self.pixels[start..=index], &self.pixels[index..start + EYE_PIXELS as usize]];
        self.pixels[index][3] == 255 && sides.iter().all(|side| side.iter().any(is_dragon))
    }

    pub fn dragon_pixels(&self) -> usize {
        self.pixels.iter().filter(|pixel| is_dragon(pixel)).count()
    }
}

/// Whether a pixel is opaque, and of the dragon's green.
pub fn is_dragon(&[red, green, blue, alpha]: &[u8; 4]) -> bool {
    alpha == 255 && green > 80 && red < green / 2 && blue < green
}

impl Quest {
    pub fn head(&self) -> Vec3 {
        self.world.head.translation.into()
    }

    pub fn ball(&self) -> Vec3 {
        self.in_room(self.trace().end().ball().pos)
    }

    pub fn dragon(&self) -> Vec3 {
        self.in_room(self.trace().end().pet().pos) + Vec3::Y * 0.15
    }

    /// Where a held thing is carried.
    pub fn chest(&self) -> Vec3 {
        self.head() + self.origin.transform_vector3(vec3(0.15, -0.5, -0.25))
    }

    /// By resting a fingertip on it.
    pub fn hatch_the_egg(&mut self) {
        let egg = self.in_room(self.trace().end().egg.as_ref().expect("an egg").pos);
        assert!(self.trace().end().pets.is_empty());
        self.world.hands[1] = bare(egg, false);
        self.until_event("egg_touched", 1);
        self.until_event("hatched", 1);
        assert_eq!(self.trace().end().pets.len(), 1);
    }

    pub fn pick_up_ball(&mut self, input: impl Fn(Vec3, bool) -> Input) {
        self.pick_up("ball", input);
    }

    /// Takes an item with whatever `input` makes of a place and a closed hand, and lifts it.
    pub fn pick_up(&mut self, kind: &str, input: impl Fn(Vec3, bool) -> Input) {
        let (item, chest) = (self.in_room(self.trace().end().item(kind).pos), self.chest());
        self.animate(0.5, |world, share| {
            world.hands[1] = input(item + Vec3::Y * 0.2 * (1.0 - share), false)
        });
        self.animate(0.25, |world, _| world.hands[1] = input(item, true));
        self.animate(0.5, |world, share| world.hands[1] = input(item.lerp(chest, share), true));
        self.wait(0.25);
        assert_eq!(self.trace().end().item(kind).holder(), "right");
    }

    /// Throws at a velocity in the game's frame, checks that the ball left at it, and withdraws.
    pub fn throw(&mut self, velocity: Vec3, input: impl Fn(Vec3, bool) -> Input) {
        let (chest, swing) = (self.chest(), self.origin.transform_vector3(velocity) * 0.25);
        self.animate(0.25, |world, share| {
            world.hands[1] = input(chest + swing * share, share < 0.7)
        });
        self.world.hands[1] = Input::Absent;
        self.wait(0.25);
        let trace = self.trace();
        let launch = trace.launch_velocity(trace.all("released").last().unwrap());
        assert!(launch.distance(velocity) < 0.1 * velocity.length(), "{launch}");
    }

    /// Presses the notice, at an offset from its middle.
    pub fn press_notice(&mut self, x: f32, y: f32) {
        let (origin, head) = (self.origin, self.head());
        let point = |distance: f32| head + origin.transform_vector3(vec3(x, y - 0.1, -distance));
        let rotation = Quat::from_affine3a(&origin);
        self.animate(0.4, |world, share| {
            world.hands[1] = hand(point(0.38 + 0.08 * share), rotation, false)
        });
        self.world.hands[1] = Input::Absent;
        self.frame();
    }

    /// Both eyes' next frame. A copy is kept under the target folder, to be looked at.
    pub fn photograph(&mut self, name: &str) -> [Eye; 2] {
        let path = self.runtime.scratch.path("eyes.rgba");
        self.happen(Happening::Photograph(path.clone()));
        let bytes = std::fs::read(path).unwrap();
        let size = tiny_skia::IntSize::from_wh(EYE_PIXELS, 2 * EYE_PIXELS).unwrap();
        let copy = format!("{}/eyes-{name}.png", env!("CARGO_TARGET_TMPDIR"));
        tiny_skia::Pixmap::from_vec(bytes.clone(), size).unwrap().save_png(copy).unwrap();
        let (left, right) = bytes.split_at(bytes.len() / 2);
        [(left, -0.5), (right, 0.5)].map(|(bytes, side)| Eye {
            pose: self.world.head * Affine3A::from_translation(Vec3::X * side * EYE_SPACING_M),
            pixels: bytes.as_chunks().0.to_vec(),
        })
    }
}
