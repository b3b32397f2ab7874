//! The 26 joints of a hand, in OpenXR's order and axes: -Z towards the fingertip, +Y out of the
//! back of the hand.

use bevy::prelude::*;

/// The joints in one hand, as OpenXR defines them.
pub const JOINT_COUNT: usize = 26;
/// The index of the joint at the middle of the palm.
const PALM: usize = 0;
/// The index of the wrist joint, which the fingers' joints follow.
const WRIST: usize = 1;

#[derive(Debug, Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
pub struct Joint {
    pub position: Vec3,
    pub rotation: Quat,
    pub radius: f32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Finger {
    Thumb,
    Index,
    Middle,
    Ring,
    Little,
}

impl Finger {
    pub const ALL: [Self; 5] = [Self::Thumb, Self::Index, Self::Middle, Self::Ring, Self::Little];
    pub const WITHOUT_THUMB: [Self; 4] = [Self::Index, Self::Middle, Self::Ring, Self::Little];

    /// The indices of its joints, from the metacarpal to the tip.
    pub fn joints(self) -> std::ops::Range<usize> {
        match self {
            Self::Thumb => 2..6,
            Self::Index => 6..11,
            Self::Middle => 11..16,
            Self::Ring => 16..21,
            Self::Little => 21..26,
        }
    }
}

#[derive(Debug, Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
pub struct HandJoints(pub [Joint; JOINT_COUNT]);

impl HandJoints {
    /// The same hand, seen from the frame in which `frame` is given.
    pub fn moved_by(&self, frame: Transform) -> Self {
        Self(self.0.map(|joint| Joint {
            position: frame * joint.position,
            rotation: frame.rotation * joint.rotation,
            ..joint
        }))
    }

    /// The hand at this share of the way to `next`.
    pub fn blend(&self, next: &Self, share: f32) -> Self {
        Self(std::array::from_fn(|index| {
            let (from, to) = (self.0[index], next.0[index]);
            Joint {
                position: from.position.lerp(to.position, share),
                rotation: from.rotation.lerp(to.rotation, share),
                ..to
            }
        }))
    }
    pub fn palm(&self) -> Transform {
        Transform::from_translation(self.0[PALM].position).with_rotation(self.0[PALM].rotation)
    }

    pub fn wrist(&self) -> Joint {
        self.0[WRIST]
    }

    pub fn finger(&self, finger: Finger) -> &[Joint] {
        &self.0[finger.joints()]
    }

    pub fn tip(&self, finger: Finger) -> Vec3 {
        self.0[finger.joints().end - 1].position
    }

    /// Between the tips of the thumb and the index finger.
    pub fn pinch_point(&self) -> Vec3 {
        self.tip(Finger::Thumb).midpoint(self.tip(Finger::Index))
    }

    /// Just off the middle of the palm.
    pub fn hollow(&self) -> Vec3 {
        self.palm().transform_point(vec3(0.0, -0.03, -0.02))
    }

    /// About where a pinch closes. Fixed to the palm, so that pinching does not move the aim.
    pub fn aim_point(&self) -> Vec3 {
        self.palm().transform_point(vec3(0.0, -0.04, -0.07))
    }

    /// 1 with the palm up, and -1 with it down.
    pub fn upturn(&self) -> f32 {
        self.palm().down().y
    }

    pub fn pinch_gap(&self) -> f32 {
        self.tip(Finger::Thumb).distance(self.tip(Finger::Index))
    }

    /// The sum of a finger's bends, in degrees. Angles, unlike lengths, suit a hand of any size.
    pub fn curl(&self, finger: Finger) -> f32 {
        let knuckles = self.finger(finger)[1..].iter().map(|joint| joint.position);
        let mut previous = (self.wrist().position, None);
        let bends = knuckles.filter_map(|position| {
            let bone = position - previous.0;
            let bend = previous.1.map(|parent: Vec3| parent.angle_between(bone));
            previous = (position, Some(bone));
            bend
        });
        bends.sum::<f32>().to_degrees()
    }

    /// The parts of the hand that pet: the palm, and each finger's tip and middle knuckle.
    pub fn pads(&self) -> impl Iterator<Item = Vec3> {
        let ends = |finger: Finger| [self.tip(finger), self.finger(finger)[2].position];
        Finger::ALL.into_iter().flat_map(ends).chain([self.0[PALM].position])
    }
}
