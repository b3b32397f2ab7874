//! Someone who walks into the true room, and may stop to wave.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::objects::{Limb, RealObject};
use crate::base::{
    geometry::{approach, at_height, turn_between, yaw_of},
    step::STEP,
};

const STRIDES_PER_M: f32 = 2.4;
/// With each stride, they rock by this angle and their limbs swing by this one.
const SWAY_RAD: f32 = 0.02;
const SWING_RAD: f32 = 0.3;
const TURNING_RAD_S: f32 = 5.0;
/// How much they turn to the dragon, for each unit that they turn to the player.
const TO_DRAGON: f32 = 0.95;
/// To wave, they raise an arm this far, in this time.
const RAISED_RAD: f32 = 2.5;
const RAISING_S: f32 = 0.5;
const WAVING_RAD_S: f32 = 8.0;

/// They walk from one place to another, and stand there. They are then gone, unless they walk back first.
#[derive(Clone, Copy)]
pub struct Visit {
    pub from: Vec2,
    pub to: Vec2,
    pub speed: f32,
    pub stays_s: f32,
    pub walks_back: bool,
}

#[derive(Clone)]
pub struct Visitor {
    pub object: RealObject,
    visit: Visit,
    at: Vec3,
    /// The way that their back is turned.
    yaw: f32,
    stood_for: f32,
    raised: f32,
    /// That of the arm nearer to the dragon.
    waving_side: f32,
}

impl Visitor {
    pub fn new(visit: Visit, ground: f32) -> Self {
        let (at, yaw) = (at_height(visit.from, ground), yaw_of(visit.from - visit.to));
        Self {
            object: RealObject::person(),
            visit,
            at,
            yaw,
            stood_for: 0.0,
            raised: 0.0,
            waving_side: 1.0,
        }
    }

    /// Where they stop.
    pub fn stage(&self) -> Vec3 {
        at_height(self.visit.to, self.at.y)
    }

    /// Call once a step. Returns whether they are still here. Once they stop, they turn to the dragon, but not
    /// so far that the player loses their face.
    pub fn walk(&mut self, player: Vec2, dragon: Vec2) -> bool {
        let Visit { from, to, speed, stays_s, walks_back } = self.visit;
        let is_leaving = self.stood_for > stays_s;
        let goal = if is_leaving { from } else { to };
        self.at = self.at.move_towards(at_height(goal, self.at.y), speed * STEP);
        let is_there = self.at.xz() == goal;
        self.stood_for += if is_there { STEP } else { 0.0 };
        let [to_player, to_dragon] =
            [player, dragon].map(|it| (it - self.at.xz()).normalize_or_zero());
        let ahead = if is_there { to_player + TO_DRAGON * to_dragon } else { goal - self.at.xz() };
        let turn = turn_between(self.yaw, yaw_of(-ahead));
        self.waving_side = if self.raised == 0.0 {
            to_dragon.perp_dot(to_player).signum()
        } else {
            self.waving_side
        };
        self.yaw += approach(0.0, turn, TURNING_RAD_S * STEP);
        self.raised = approach(self.raised, f32::from(is_there), STEP / RAISING_S);
        !is_leaving || (walks_back && !is_there)
    }

    pub fn pose(&self) -> Transform {
        Transform::from_translation(self.at).with_rotation(Quat::from_euler(
            EulerRot::YXZ,
            self.yaw,
            0.0,
            SWAY_RAD * self.stride(),
        ))
    }

    pub fn pose_of(&self, limb: Limb) -> Transform {
        let swing = SWING_RAD * self.stride() * if limb.is_arm { limb.side } else { -limb.side };
        let raised = self.raised * f32::from(limb.is_arm && limb.side == self.waving_side);
        let waving =
            limb.side * raised * (RAISED_RAD + SWING_RAD * (WAVING_RAD_S * self.stood_for).sin());
        self.pose()
            * Transform::from_translation(limb.joint()).with_rotation(Quat::from_euler(
                EulerRot::XYZ,
                swing,
                0.0,
                waving,
            ))
    }

    /// From -1 to 1.
    fn stride(&self) -> f32 {
        (STRIDES_PER_M * PI * self.at.xz().distance(self.visit.to)).sin()
    }
}
