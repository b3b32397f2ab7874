//! Poses the stand-in from the dragon's body and intent.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{Jaws, Part};
use crate::{
    geometry::yaw_of,
    items::{Holder, Item},
    pet::{Body, Expression, Intent},
    view::{rod, smoothing::Follows},
};

const STRIDE_M: f32 = 0.3;
const NECK_BASE: Vec3 = vec3(0.0, 0.16, -0.02);
/// Where an item sits, from the middle of the head.
const BITE: Vec3 = vec3(0.0, -0.06, -0.115);
const BLINK_EVERY_S: f32 = 3.3;

/// The values that an expression sets. They are eased, so that nothing snaps.
#[derive(Default, Clone, Copy)]
struct Face {
    /// The head's yaw, pitch and roll.
    angles: Vec3,
    jaw: f32,
    eyes_shut: f32,
    wings: f32,
    wag: f32,
    flame: f32,
    /// How far the head leaves its place.
    shift: Vec3,
}

#[derive(Component)]
pub struct Pose {
    face: Face,
    head: Vec3,
    stride: f32,
    gait: f32,
}

impl Pose {
    pub fn new(body: &Body) -> Self {
        Self { face: default(), head: body.head_offset(), stride: 0.0, gait: 0.0 }
    }

    fn advance(&mut self, body: &Body, wanted: Face, seconds: f32) {
        let ease = 1.0 - (-14.0 * seconds).exp();
        let face = &mut self.face;
        face.angles = face.angles.lerp(wanted.angles, ease);
        face.shift = face.shift.lerp(wanted.shift, ease);
        for (value, wanted) in [
            (&mut face.jaw, wanted.jaw),
            (&mut face.eyes_shut, wanted.eyes_shut),
            (&mut face.wings, wanted.wings),
            (&mut face.wag, wanted.wag),
            (&mut face.flame, wanted.flame),
        ] {
            *value = value.lerp(wanted, ease);
        }
        self.head.smooth_nudge(&body.head_offset(), 40.0, seconds);
        let pace = body.speed + body.turn_rate.abs() * 0.06;
        self.stride = (self.stride + pace * seconds / STRIDE_M * TAU) % TAU;
        self.gait = self.gait.lerp((pace.abs() * 2.5).min(1.0), ease);
    }

    fn head_pose(&self, now: f32) -> Transform {
        let Vec3 { x: yaw, y: pitch, z: roll } = self.face.angles;
        let bob = 0.003 * (now * 2.4).sin() + 0.006 * self.gait * (2.0 * self.stride).sin();
        Transform::from_translation(self.head + self.face.shift + Vec3::Y * bob)
            .with_rotation(Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll))
    }

    fn apply(&self, part: Part, pose: &mut Transform, now: f32) {
        let face = &self.face;
        match part {
            Part::Head => *pose = self.head_pose(now),
            Part::Neck => *pose = rod(NECK_BASE, self.head_pose(now).translation, 0.04),
            Part::Jaw => pose.rotation = Quat::from_rotation_x(-0.7 * face.jaw),
            Part::Eye => {
                pose.scale.y = if now % BLINK_EVERY_S > BLINK_EVERY_S - 0.12 {
                    0.12
                } else {
                    1.0 - 0.88 * face.eyes_shut
                }
            }
            Part::Flame => {
                pose.scale = Vec3::splat((face.flame * (1.0 + 0.15 * (now * 40.0).sin())).max(1e-3))
            }
            Part::Wing { side } => {
                pose.rotation =
                    Quat::from_rotation_z(side * (0.1 - face.wings + 0.06 * (now * 2.4).sin()))
            }
            Part::Leg { phase } => {
                pose.rotation = Quat::from_rotation_x(0.7 * self.gait * (self.stride + phase).sin())
            }
            Part::Tail { segment } => {
                let swish = 0.1 * (now * 1.7 - segment).sin()
                    + 0.3 * face.wag * (now * 13.0 - segment * 0.7).sin();
                pose.rotation = Quat::from_euler(EulerRot::YXZ, swish, 0.3 - 0.2 * segment, 0.0);
            }
        }
    }
}

pub fn animate(
    time: Res<Time>,
    steps: Res<Time<Fixed>>,
    pets: Query<(&Body, &Intent)>,
    items: Query<&Item>,
    children: Query<&Children>,
    mut dragons: Query<(Entity, &Follows, &mut Pose, &mut Jaws, &mut Transform), Without<Part>>,
    mut parts: Query<(&Part, &mut Transform)>,
) {
    let now = time.elapsed_secs_wrapped();
    for (dragon, follows, mut pose, mut jaws, mut root) in &mut dragons {
        let Ok((body, intent)) = pets.get(follows.subject) else {
            continue;
        };
        let carrying = items.iter().any(|item| item.holder == Holder::Pet(follows.subject));
        pose.advance(body, face_for(body, intent, carrying, now), time.delta_secs());
        *root = follows.pose(&steps);
        jaws.0 = *root * pose.head_pose(now) * Transform::from_translation(BITE);
        for entity in children.iter_descendants(dragon) {
            if let Ok((&part, mut transform)) = parts.get_mut(entity) {
                pose.apply(part, &mut transform, now);
            }
        }
    }
}

fn face_for(body: &Body, intent: &Intent, carrying: bool, now: f32) -> Face {
    let watched = intent.look_at.filter(|_| intent.mouth_to.is_none());
    let towards = watched.map_or(Vec3::NEG_Z, |point| {
        body.transform().rotation.inverse() * (point - body.position()) - body.head_offset()
    });
    let gaze = vec3(
        yaw_of(towards.xz()).clamp(-0.9, 0.9),
        towards.y.atan2(towards.xz().length()).clamp(-0.5, 0.65),
        0.0,
    );
    let flap = if body.is_airborne() { 0.5 + 0.6 * (now * 30.0).sin() } else { 0.0 };
    let calm = Face {
        angles: gaze,
        jaw: if carrying || intent.mouth_to.is_some() { 0.75 } else { 0.0 },
        wings: flap,
        ..default()
    };
    match intent.expression {
        Expression::Calm => calm,
        Expression::Eager => Face { wag: 1.0, jaw: calm.jaw.max(0.25), ..calm },
        Expression::Roaring => Face {
            angles: gaze.with_y(0.55),
            jaw: 1.0,
            eyes_shut: 0.45,
            wings: 0.8,
            flame: 1.0,
            ..calm
        },
        Expression::Straining => Face {
            jaw: 0.6,
            wings: 0.5 + 0.6 * (now * 30.0).sin(),
            shift: vec3(0.0, 0.0, -0.02 * (now * 12.0).sin()),
            ..calm
        },
        Expression::Dejected => Face {
            angles: vec3(0.55 * (now * 8.0).sin(), -0.35, 0.0),
            eyes_shut: 0.55,
            wings: 1.0,
            shift: vec3(0.0, -0.07, -0.03),
            ..calm
        },
        Expression::Chewing => Face {
            angles: vec3(0.0, 0.15 + 0.1 * (now * 14.0).sin(), 0.0),
            jaw: 0.6 + 0.4 * (now * 14.0).sin(),
            wag: 0.6,
            ..calm
        },
        Expression::Blissful => {
            let lean = towards.clamp_length_max(0.02);
            Face {
                angles: vec3(0.0, 0.3, 0.25 * (now * 2.5).sin()),
                eyes_shut: 1.0,
                wag: 0.7,
                shift: lean.with_y(0.0),
                ..calm
            }
        }
    }
}
