//! The shapes that a hand takes, and the shapes between them.

use std::ops::Range;

use glam::{Mat3, Quat};

use crate::support::*;

pub const THUMB_TIP: usize = 5;
pub const INDEX_TIP: usize = 10;
/// Each finger's joints, from the thumb to the little finger.
const FINGERS: [Range<usize>; 5] = [2..6, 6..11, 11..16, 16..21, 21..26];

/// A right hand's joints in OpenXR's order, in the palm's frame.
#[derive(Clone, Copy)]
pub struct Shape(pub [Vec3; 26]);

/// Several of each shape, for actors to choose from.
pub struct Poses {
    pub relaxed: Vec<Shape>,
    pub flat: Vec<Shape>,
    pub pinch: Vec<Shape>,
    pub fist: Vec<Shape>,
    pub point: Vec<Shape>,
    pub victory: Vec<Shape>,
    /// Shapes that ask for nothing.
    pub other: Vec<Shape>,
}

impl Poses {
    pub fn made_up() -> Self {
        let (out, over) = (Some(vec3(-0.075, -0.03, -0.045)), Some(vec3(-0.005, -0.05, -0.03)));
        let pair = |thumb, first, second| vec![made_up(first, thumb), made_up(second, thumb)];
        Self {
            relaxed: pair(out, [60.0, 60.0, 68.0, 70.0], [84.0, 86.0, 82.0, 70.0]),
            flat: pair(out, [25.0; 4], [44.0, 42.0, 30.0, 40.0]),
            pinch: pair(None, [110.0, 80.0, 70.0, 60.0], [105.0, 220.0, 215.0, 205.0]),
            fist: pair(over, [190.0; 4], [240.0; 4]),
            point: pair(over, [20.0, 240.0, 240.0, 225.0], [55.0, 160.0, 165.0, 140.0]),
            victory: pair(over, [22.0, 35.0, 225.0, 210.0], [30.0, 25.0, 120.0, 145.0]),
            other: pair(out, [35.0, 220.0, 210.0, 35.0], [230.0; 4]),
        }
    }
}

/// From each finger's curl in degrees. With no place for its tip, the thumb pinches.
fn made_up(curls: [f32; 4], thumb_tip: Option<Vec3>) -> Shape {
    let mut joints = [Vec3::ZERO; 26];
    joints[1] = Vec3::Z * 0.06;
    for (index, (finger, curl)) in FINGERS[1..].iter().zip(curls).enumerate() {
        let (base, x) = (finger.start, 0.02 * (index as f32 - 1.0));
        joints[base] = vec3(x * 0.3, 0.0, 0.03);
        joints[base + 1] = vec3(x, 0.0, -0.035);
        for (bone, (bent, length)) in [(0.3, 0.04), (0.72, 0.026), (1.0, 0.022)].iter().enumerate()
        {
            let along = Quat::from_rotation_x(-(curl * bent).to_radians()) * Vec3::NEG_Z;
            joints[base + bone + 2] = joints[base + bone + 1] + along * *length;
        }
    }
    let tip = thumb_tip.unwrap_or(joints[INDEX_TIP] + vec3(-0.003, -0.003, 0.004));
    for (index, joint) in joints[FINGERS[0].clone()].iter_mut().enumerate() {
        *joint = vec3(-0.025, -0.015, 0.025).lerp(tip, index as f32 / 3.0);
    }
    Shape(joints)
}

impl Shape {
    /// From 25 joints in any frame. All come out the same size, so that they can be blended.
    pub fn from_webxr(joints: &[Vec3], is_left: bool) -> Self {
        let joint = |index: usize| joints[index] * vec3(if is_left { -1.0 } else { 1.0 }, 1.0, 1.0);
        let (back, length) = (joint(0) - joint(11)).normalize_and_length();
        let up = back.cross(joint(21) - joint(6)).normalize();
        let to_palm = Mat3::from_cols(up.cross(back), up, back).transpose() * (0.095 / length);
        let palm = joint(10).midpoint(joint(11));
        Self(std::array::from_fn(|index| {
            index.checked_sub(1).map_or(Vec3::ZERO, |index| to_palm * (joint(index) - palm))
        }))
    }

    /// Bends each joint part of the way, so that the bones keep their lengths.
    pub fn blend(&self, other: &Self, share: f32) -> Self {
        let mut joints = self.0;
        joints[1] = self.0[1].lerp(other.0[1], share);
        for finger in FINGERS {
            let mut frames = [Quat::IDENTITY; 3];
            for joint in finger.clone() {
                let parent = if joint == finger.start { 1 } else { joint - 1 };
                let bones = [self, other].map(|shape| shape.0[joint] - shape.0[parent]);
                let [from, to] = [0, 1].map(|end| {
                    let local = (frames[end].inverse() * bones[end]).normalize();
                    Quat::from_rotation_arc(Vec3::NEG_Z, local)
                });
                frames = [frames[0] * from, frames[1] * to, frames[2] * from.slerp(to, share)];
                let length = bones[0].length() * (1.0 - share) + bones[1].length() * share;
                joints[joint] = joints[parent] + frames[2] * Vec3::NEG_Z * length;
            }
        }
        Self(joints)
    }

    /// The first shape on the way to `other` that is closed enough.
    pub fn until(&self, other: &Self, is_enough: impl Fn(&Self) -> bool) -> Self {
        (0..200)
            .map(|step| self.blend(other, step as f32 / 200.0))
            .find(is_enough)
            .unwrap_or(*other)
    }

    pub fn with_thumb_of(mut self, other: &Self) -> Self {
        self.0[FINGERS[0].clone()].copy_from_slice(&other.0[FINGERS[0].clone()]);
        self
    }

    pub fn gap(&self) -> f32 {
        self.0[THUMB_TIP].distance(self.0[INDEX_TIP])
    }

    pub fn pinch_point(&self) -> Vec3 {
        self.0[THUMB_TIP].midpoint(self.0[INDEX_TIP])
    }

    /// The mean of the first three fingers, in degrees.
    pub fn curl(&self) -> f32 {
        let curls = FINGERS[1..4].iter().flat_map(|finger| {
            let [knuckle, middle, last, tip] = [1, 2, 3, 4].map(|at| self.0[finger.start + at]);
            let bones = [knuckle - self.0[1], middle - knuckle, last - middle, tip - last];
            [0, 1, 2].map(|bone| bones[bone].angle_between(bones[bone + 1]))
        });
        curls.sum::<f32>().to_degrees() / 3.0
    }
}
