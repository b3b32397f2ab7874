//! The dragon as gameplay sees it: a place, a heading, a mouth point and touch capsules.

use bevy::prelude::*;

use super::Intent;
use crate::{
    game::{GRAVITY, STEP},
    geometry::{Capsule, approach, at_height, heading},
    items::Mouth,
    nav::{AGENT_HEIGHT, Place},
    player::TouchShape,
    playground::{FloorSpot, Playground},
    tuning::Tuning,
};

// Offsets are from between the feet, with -Z ahead.
const RESTING_MOUTH: Vec3 = vec3(0.0, 0.225, -0.2);
const CHEST: Vec3 = vec3(0.0, 0.14, 0.0);
/// How far out and how high the mouth can go.
const NECK_REACH_M: f32 = 0.3;
const HIGHEST_MOUTH_M: f32 = 0.32;
const NECK_SPEED_M_S: f32 = 0.9;
/// How quickly its feet follow bumps in the floor.
const CLIMB_M_S: f32 = 0.8;
/// It takes this long to put its head down to an item, and to gather itself for a jump.
pub const STOOP_S: f32 = 0.28;
const CROUCH_S: f32 = 0.14;

#[derive(Component, Debug, Clone)]
pub struct Body {
    pub place: Place,
    pub yaw: f32,
    /// Along its heading; negative when it backs up.
    pub speed: f32,
    /// In radians a second.
    pub turn_rate: f32,
    mouth_offset: Vec3,
    ground: f32,
    lift: f32,
    lift_speed: f32,
    crouched_for: f32,
}

impl Body {
    pub fn standing_at(spot: &FloorSpot, yaw: f32) -> Self {
        Self {
            place: spot.place,
            yaw,
            speed: 0.0,
            turn_rate: 0.0,
            mouth_offset: RESTING_MOUTH,
            ground: spot.point.y,
            lift: 0.0,
            lift_speed: 0.0,
            crouched_for: 0.0,
        }
    }

    /// Between its feet.
    pub fn position(&self) -> Vec3 {
        at_height(self.place.xz(), self.ground + self.lift)
    }

    pub fn transform(&self) -> Transform {
        Transform::from_translation(self.position()).with_rotation(Quat::from_rotation_y(self.yaw))
    }

    pub fn forward(&self) -> Vec3 {
        at_height(heading(self.yaw), 0.0)
    }

    pub fn is_facing(&self, point: Vec2) -> bool {
        (point - self.place.xz()).normalize_or_zero().dot(heading(self.yaw)) > 0.9
    }

    pub fn is_airborne(&self) -> bool {
        self.lift > 0.0
    }

    pub fn is_crouching(&self) -> bool {
        self.crouched_for > 0.0
    }

    pub fn chest(&self) -> Vec3 {
        self.position() + CHEST
    }

    pub fn mouth(&self) -> Vec3 {
        self.transform().transform_point(self.mouth_offset)
    }

    pub fn touch_shape(&self) -> TouchShape {
        let capsule = |start, end, radius| {
            let [start, end] = [start, end].map(|offset| self.transform() * offset);
            Capsule { start, end, radius }
        };
        let [head, muzzle] =
            [vec3(0.0, 0.035, 0.125), vec3(0.0, 0.005, 0.05)].map(|back| self.mouth_offset + back);
        TouchShape {
            head: capsule(head, head, 0.085),
            muzzle: capsule(muzzle, muzzle, 0.05),
            back: capsule(vec3(0.0, 0.125, -0.015), vec3(0.0, 0.12, 0.09), 0.072),
        }
    }

    /// Whether a dragon that stands at `feet` can put its mouth to a sphere.
    pub fn could_reach(playground: &Playground, feet: Vec3, centre: Vec3, radius: f32) -> bool {
        feet.xz().distance(centre.xz()) < NECK_REACH_M + radius / 2.0
            && (-0.1..HIGHEST_MOUTH_M + radius / 2.0).contains(&(centre.y - feet.y))
            && Self::has_line_to(playground, feet, centre)
    }

    /// Whether nothing is between `point` and a dragon at `feet`, with its head low or high.
    pub fn has_line_to(playground: &Playground, feet: Vec3, point: Vec3) -> bool {
        [0.08, 0.28]
            .into_iter()
            .any(|height| playground.solid.is_clear(feet + Vec3::Y * height, point))
    }

    fn follow_ground(&mut self, playground: &Playground) {
        self.ground = approach(self.ground, playground.footing(self.place).y, CLIMB_M_S * STEP);
    }

    /// Once it has begun to crouch, it goes through with the jump.
    fn jump(&mut self, playground: &Playground, height: f32, wanted: bool) {
        let needed = AGENT_HEIGHT + height;
        let may_start =
            || wanted && playground.solid.headroom(self.chest(), needed) + CHEST.y >= needed;
        if !self.is_airborne() && (self.is_crouching() || may_start()) {
            self.crouched_for += STEP;
        }
        if self.crouched_for > CROUCH_S {
            (self.crouched_for, self.lift_speed) = (0.0, (2.0 * GRAVITY * height).sqrt());
        }
    }

    fn fall(&mut self) {
        self.lift = (self.lift + (self.lift_speed - GRAVITY * STEP / 2.0) * STEP).max(0.0);
        self.lift_speed = if self.is_airborne() { self.lift_speed - GRAVITY * STEP } else { 0.0 };
    }

    fn move_mouth(&mut self, target: Option<Vec3>) {
        let offset = target.map_or(RESTING_MOUTH, |target| {
            let offset = self.transform().rotation.inverse() * (target - self.position());
            at_height(offset.xz().clamp_length_max(NECK_REACH_M), offset.y.min(HIGHEST_MOUTH_M))
        });
        self.mouth_offset = self.mouth_offset.move_towards(offset, NECK_SPEED_M_S * STEP);
    }
}

/// Everything but walking: height, jumps and the neck.
pub fn pose(
    playground: Res<Playground>,
    tuning: Res<Tuning>,
    mut pets: Query<(&mut Body, &Intent, &mut Mouth)>,
) {
    for (mut body, intent, mut mouth) in &mut pets {
        body.follow_ground(&playground);
        body.jump(&playground, tuning.play.jump_m, intent.jump);
        body.fall();
        body.move_mouth(intent.mouth_to);
        *mouth = Mouth { point: body.mouth(), chest: body.chest() };
    }
}
