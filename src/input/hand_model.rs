//! An articulated hand for sources that have no real one. It turns a pose into 26 joints.

use bevy::prelude::*;

use super::{Finger, HandJoints, JOINT_COUNT, Joint, Side, shape::HandShape};

// A right hand, in the palm's frame: -Z towards the fingers, +Y out of the back, the thumb at -X.
/// The wrist joint's position, in metres from the palm.
const WRIST: Vec3 = vec3(0.0, 0.0, 0.055);
/// The open thumb's joints from its base to its tip, in metres from the palm.
const OPEN_THUMB: [Vec3; 4] = [
    vec3(-0.022, -0.01, 0.03),
    vec3(-0.048, -0.018, 0.006),
    vec3(-0.063, -0.025, -0.022),
    vec3(-0.071, -0.03, -0.046),
];
/// Where the thumb's tip holds down the folded fingers of a sign, in metres from the palm.
const SIGN_THUMB_TIP: Vec3 = vec3(-0.008, -0.048, -0.03);
/// Where the thumb's tip rests in a fist, in metres from the palm.
const FIST_THUMB_TIP: Vec3 = vec3(-0.042, -0.03, -0.058);

struct FingerModel {
    knuckle: Vec3,
    length: f32,
    /// How far it fans out when the hand is open, in radians.
    splay: f32,
    /// Its three bends in a pinch, in degrees.
    pinch: [f32; 3],
}

/// The shapes of the index, middle, ring and little fingers, in that order.
const FINGERS: [FingerModel; 4] = [
    FingerModel {
        knuckle: vec3(-0.027, 0.0, -0.04),
        length: 0.084,
        splay: 0.12,
        pinch: [40.0, 45.0, 25.0],
    },
    FingerModel {
        knuckle: vec3(-0.008, 0.002, -0.043),
        length: 0.092,
        splay: 0.0,
        pinch: [22.0, 30.0, 15.0],
    },
    FingerModel {
        knuckle: vec3(0.011, 0.0, -0.039),
        length: 0.086,
        splay: -0.1,
        pinch: [16.0, 26.0, 12.0],
    },
    FingerModel {
        knuckle: vec3(0.029, -0.003, -0.031),
        length: 0.069,
        splay: -0.24,
        pinch: [10.0, 22.0, 12.0],
    },
];
/// Each bone's share of a finger's length, from the knuckle to the tip.
const BONE_SHARES: [f32; 3] = [0.46, 0.29, 0.25];
/// An open finger's bend at each joint from the knuckle outwards, in degrees.
const OPEN_BENDS: [f32; 3] = [8.0, 12.0, 8.0];
/// A curled finger's bend at each joint from the knuckle outwards, in degrees.
const FIST_BENDS: [f32; 3] = [62.0, 70.0, 38.0];
/// The same in a sign. Loosely folded fingers leave it unclear which finger is raised.
const SIGN_BENDS: [f32; 3] = [80.0, 95.0, 45.0];

#[derive(Debug, Clone, Copy, Default, PartialEq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GripStyle {
    #[default]
    Pinch,
    Fist,
    /// A pinch with the other three fingers curled throughout.
    Curled,
    /// A pinch that only just closes, and wavers.
    Trembling,
    /// Not a grip: some fingers stay out, and the thumb holds down the rest.
    #[serde(skip)]
    Sign(HandShape),
}

/// How one person's hand differs from the model. Each is a factor.
#[derive(Debug, Clone, Copy)]
pub struct Build {
    /// About the palm.
    pub size: f32,
    /// Of the 4 mm between the fingertips in a pinch.
    pub pinch_gap: f32,
    /// Of the 28 degrees by which open fingers curl.
    pub open_curl: f32,
    /// Of the 170 degrees by which folded fingers curl.
    pub fist_curl: f32,
}

impl Build {
    pub const MODEL: Self = Self { size: 1.0, pinch_gap: 1.0, open_curl: 1.0, fist_curl: 1.0 };
}

#[derive(Debug, Clone, Copy)]
pub struct HandPose {
    pub side: Side,
    /// Where the thumb and the index finger meet in a pinch.
    pub fingertips: Vec3,
    pub rotation: Quat,
    pub style: GripStyle,
    /// From 0, open, to 1, closed.
    pub closure: f32,
}

impl HandPose {
    pub fn open(side: Side, fingertips: Vec3) -> Self {
        Self { side, fingertips, rotation: Quat::IDENTITY, style: default(), closure: 0.0 }
    }

    /// Where `fingertips` must be for the palm's skin to lie on `point`.
    pub fn fingertips_for_palm_on(&self, point: Vec3) -> Vec3 {
        point + self.rotation * (self.side.mirror(pinch_point()) + vec3(0.0, 0.028, 0.02))
    }

    /// The same, for the pads of the open fingers.
    pub fn fingertips_for_fingers_on(&self, point: Vec3) -> Vec3 {
        point + self.rotation * (self.side.mirror(pinch_point()) + vec3(0.0, 0.034, 0.115))
    }

    pub fn joints(&self) -> HandJoints {
        self.joints_of(Build::MODEL)
    }

    pub fn joints_of(&self, build: Build) -> HandJoints {
        let palm = self.fingertips - self.rotation * self.side.mirror(pinch_point());
        let local =
            self.local_positions(build).map(|position| self.side.mirror(position) * build.size);
        let mut joints = local.map(|position| Joint {
            position: palm + self.rotation * position,
            rotation: self.rotation,
            radius: 0.02,
        });
        for finger in Finger::ALL {
            let indices = finger.joints();
            for index in indices.clone() {
                let bone = index.min(indices.end - 2);
                let along = (local[bone + 1] - local[bone]).normalize();
                joints[index].rotation =
                    self.rotation * Quat::from_rotation_arc(Vec3::NEG_Z, along);
                joints[index].radius = 0.0075
                    + 0.0015 * (indices.end - 1 - index) as f32
                    + 0.002 * f32::from(finger == Finger::Thumb);
            }
        }
        HandJoints(joints)
    }

    fn local_positions(&self, build: Build) -> [Vec3; JOINT_COUNT] {
        let mut positions = [Vec3::ZERO; JOINT_COUNT];
        positions[1] = WRIST;
        let open = Vec3::from(OPEN_BENDS) * build.open_curl;
        // A finger that is held out on purpose is straighter than one at rest.
        let straight: [f32; 3] = open.midpoint(OPEN_BENDS.into()).into();
        let folded = FIST_BENDS.map(|bend| bend * build.fist_curl);
        for (finger, model) in Finger::WITHOUT_THUMB.into_iter().zip(&FINGERS) {
            let closed = match self.style {
                GripStyle::Curled if finger != Finger::Index => folded,
                GripStyle::Pinch | GripStyle::Curled | GripStyle::Trembling => model.pinch,
                GripStyle::Sign(shape) if shape.raised().contains(&finger) => straight,
                GripStyle::Sign(_) => SIGN_BENDS,
                GripStyle::Fist => folded,
            };
            let stays_curled = self.style == GripStyle::Curled && finger != Finger::Index;
            let bends = open.lerp(closed.into(), self.closure.max(stays_curled.into()));
            positions[finger.joints()]
                .copy_from_slice(&model.chain(bends.into(), 1.0 - self.closure));
        }
        let closed_tip = match self.style {
            GripStyle::Fist => FIST_THUMB_TIP,
            GripStyle::Sign(_) => SIGN_THUMB_TIP,
            _ => pinch_point() + vec3(-0.002, -0.002, 0.003) * build.pinch_gap,
        };
        // The thumb swings from its base, so each joint moves by its share of the tip's travel.
        let travel = (closed_tip - OPEN_THUMB[3]) * self.closure;
        for ((position, open), share) in
            positions[Finger::Thumb.joints()].iter_mut().zip(OPEN_THUMB).zip([0.0, 0.25, 0.6, 1.0])
        {
            *position = open + travel * share;
        }
        positions
    }
}

impl FingerModel {
    /// Its joints from the metacarpal to the tip.
    fn chain(&self, bends: [f32; 3], spread: f32) -> [Vec3; 5] {
        let mut joints = [self.knuckle; 5];
        joints[0] = vec3(self.knuckle.x * 0.6, 0.0, WRIST.z - 0.022);
        let mut rotation = Quat::from_rotation_y(self.splay * spread);
        for (bone, (bend, share)) in bends.into_iter().zip(BONE_SHARES).enumerate() {
            rotation *= Quat::from_rotation_x(-bend.to_radians());
            joints[bone + 2] = joints[bone + 1] + rotation * Vec3::NEG_Z * self.length * share;
        }
        joints
    }
}

fn pinch_point() -> Vec3 {
    FINGERS[0].chain(FINGERS[0].pinch, 0.0)[4]
}

/// The share of a minimum-jerk movement's distance that is covered at this share of its time. Its
/// speed peaks half way, at 1.875 times the mean.
fn minimum_jerk(time: f32) -> f32 {
    let time = time.clamp(0.0, 1.0);
    time.powi(3) * (10.0 - 15.0 * time + 6.0 * time * time)
}

/// A throw: the hand speeds up smoothly, opens at the peak and follows through.
#[derive(Debug, Clone, Copy)]
pub struct Swing {
    pub velocity: Vec3,
    /// Seconds from rest to the peak.
    pub rise: f32,
    /// Seconds from the peak to letting go.
    pub late: f32,
}

impl Swing {
    /// The hand takes this long to open fully, and lets go about a third of the way.
    const OPENING_S: f32 = 0.08;
    const FOLLOW_THROUGH_S: f32 = 0.1;

    pub fn new(velocity: Vec3, rise: f32) -> Self {
        Self { velocity, rise, late: 0.0 }
    }

    pub fn duration(&self) -> f32 {
        self.rise + self.late + Self::FOLLOW_THROUGH_S
    }

    /// The hand's offset from its start, and its closure.
    pub fn at(&self, seconds: f32) -> (Vec3, f32) {
        let half = |time: f32, duration: f32| {
            minimum_jerk(time / (2.0 * duration)) * 2.0 * duration / 1.875
        };
        let (past_peak, follow) = (seconds - self.rise, Self::FOLLOW_THROUGH_S);
        let travel = half(seconds.min(self.rise), self.rise)
            + half(follow + past_peak.max(0.0), follow)
            - half(follow, follow);
        (self.velocity * travel, (0.6 - (past_peak - self.late) / Self::OPENING_S).clamp(0.0, 1.0))
    }
}
