//! The dragon as gameplay sees it: a place, a heading, a mouth point and touch capsules.

use serde::Serialize;

use crate::{
    base::{
        geometry::{Ball, Capsule, approach, pose_at},
        step::GRAVITY,
    },
    game::prelude::*,
    input::TouchShape,
    world::{
        nav::{Island, NavPoint},
        physique::Physique,
        solid::Solid,
    },
};

// Lengths are for size 1. Offsets are from between the feet, with -Z ahead.
/// Where the mouth is while the neck is relaxed.
const RESTING_MOUTH: Vec3 = vec3(0.0, 0.225, -0.2);
/// From the mouth to the middle of the face.
const FACE: Vec3 = vec3(0.0, 0.04, 0.06);
/// The radius of a sphere there that holds the eyes and the muzzle.
const FACE_M: f32 = 0.06;
/// From the mouth to the middle of a hat.
const HAT: Vec3 = vec3(0.0, 0.135, 0.11);
/// The middle of the chest, where the pickup scan's overlap and the headroom check are made.
const CHEST: Vec3 = vec3(0.0, 0.14, 0.0);
/// The farthest that the mouth can go from the feet, horizontally.
const NECK_REACH_M: f32 = 0.3;
/// The highest that the mouth can reach above the feet.
const HIGHEST_MOUTH_M: f32 = 0.32;
/// The lowest that the mouth can reach. Negative is below the feet, as when hovering.
const LOWEST_MOUTH_M: f32 = -0.14;
/// How fast the mouth moves towards its target.
const NECK_SPEED_M_S: f32 = 0.9;
/// How fast the dragon's feet follow bumps in the floor. Too slow, and they sink into a rug.
const CLIMB_M_S: f32 = 0.8;
/// How long the dragon takes to put its head down to an item.
pub const STOOP_S: f32 = 0.28;
/// How long the dragon tumbles when the other end of a rope is let go.
pub const TUMBLE_S: f32 = 1.3;
/// How long the dragon crouches before a jump or a take-off.
const CROUCH_S: f32 = 0.14;
/// A jump stops rising when the dragon's middle comes this near a surface.
const JUMP_ROOM_M: f32 = 0.08;

/// The dragon's upward speed at take-off.
const LEAP_M_S: f32 = 0.9;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Support {
    Floor,
    /// On a part of the furniture where it can walk.
    #[serde(rename = "perch")]
    Furniture,
    /// Anywhere else that it can stand.
    Perch,
    Air,
    Hand,
}

impl Support {
    fn at(place: NavPoint) -> Self {
        if place.island.is_furniture { Self::Furniture } else { Self::Floor }
    }
}

#[derive(Component, Debug, Clone, PartialEq)]
pub struct Body {
    pub physique: Physique,
    pub support: Support,
    /// Where it is on the navmesh, or last was.
    pub place: NavPoint,
    /// In flight.
    pub velocity: Vec3,
    /// Its feet while it is off the navmesh. Zero on it, so that all standing bodies compare equal.
    aloft: Vec3,
    pub yaw: f32,
    /// On foot, along its heading; negative when it backs up.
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
    pub fn standing_at(physique: Physique, place: NavPoint, ground: f32, yaw: f32) -> Self {
        Self {
            physique,
            support: Support::at(place),
            place,
            velocity: Vec3::ZERO,
            aloft: Vec3::ZERO,
            yaw,
            speed: 0.0,
            turn_rate: 0.0,
            mouth_offset: physique.scaled(RESTING_MOUTH),
            ground,
            lift: 0.0,
            lift_speed: 0.0,
            crouched_for: 0.0,
        }
    }

    /// A length or an offset of this dragon, from the same at size 1.
    pub fn scaled<T: std::ops::Mul<f32, Output = T>>(&self, at_size_one: T) -> T {
        self.physique.scaled(at_size_one)
    }

    /// The same for how far it can stretch. A small dragon lunges as far as a youngster reaches, or
    /// it could never take what lies between the player's feet.
    pub fn stretch(&self, at_size_one: f32) -> f32 {
        self.scaled(at_size_one).max(at_size_one)
    }

    /// Between its feet.
    pub fn position(&self) -> Vec3 {
        self.base() + Vec3::Y * self.lift
    }

    /// How high it has jumped.
    pub fn lift(&self) -> f32 {
        self.lift
    }

    /// Where its feet would be if it were not jumping.
    pub fn base(&self) -> Vec3 {
        if self.can_walk() { at_height(self.place.xz(), self.ground) } else { self.aloft }
    }

    pub fn xz(&self) -> Vec2 {
        self.position().xz()
    }

    /// The centre of the dragon's collision sphere in flight.
    pub fn middle(&self) -> Vec3 {
        self.position() + self.physique.middle()
    }

    /// Whether the dragon stands on the navmesh.
    pub fn can_walk(&self) -> bool {
        matches!(self.support, Support::Floor | Support::Furniture)
    }

    pub fn is_on_floor(&self) -> bool {
        self.support == Support::Floor
    }

    /// `None` in the air, and on furniture too.
    pub fn floor_island(&self) -> Option<Island> {
        self.is_on_floor().then_some(self.place.island)
    }

    pub fn transform(&self) -> Transform {
        pose_at(self.position(), self.yaw)
    }

    pub fn forward(&self) -> Vec3 {
        at_height(heading(self.yaw), 0.0)
    }

    pub fn is_facing(&self, point: Vec2) -> bool {
        self.alignment_with(point) > 0.9
    }

    pub fn is_squarely_facing(&self, point: Vec2) -> bool {
        self.alignment_with(point) > 0.98
    }

    /// The cosine of the angle from its heading to a point.
    pub fn alignment_with(&self, point: Vec2) -> f32 {
        (point - self.xz()).normalize_or_zero().dot(heading(self.yaw))
    }

    pub fn is_airborne(&self) -> bool {
        self.lift > 0.0 || matches!(self.support, Support::Air | Support::Hand)
    }

    pub fn is_held(&self) -> bool {
        self.support == Support::Hand
    }

    pub fn is_crouching(&self) -> bool {
        self.crouched_for > 0.0
    }

    pub fn chest(&self) -> Vec3 {
        self.position() + self.scaled(CHEST)
    }

    pub fn mouth(&self) -> Vec3 {
        self.transform().transform_point(self.mouth_offset)
    }

    pub fn face(&self) -> Ball {
        let centre = self.transform() * (self.mouth_offset + self.scaled(FACE));
        Ball { centre, radius: self.scaled(FACE_M) }
    }

    /// Where its face would be if it stood at `feet`, turned towards a point.
    pub fn face_at(&self, feet: Vec3, towards: Vec2) -> Ball {
        let offset = self.scaled(RESTING_MOUTH + FACE);
        let ahead = (towards - feet.xz()).normalize_or_zero() * -offset.z;
        Ball { centre: feet + at_height(ahead, offset.y), radius: self.scaled(FACE_M) }
    }

    /// Puts it somewhere else, with no way between.
    pub fn appear_at(&mut self, place: Destination, solid: &Solid) {
        self.take_off_from(place.feet(solid));
        self.alight(place);
    }

    /// The middle of its hat, if it wears one.
    pub fn hat(&self) -> Vec3 {
        self.transform() * (self.mouth_offset + self.scaled(HAT))
    }

    pub fn touch_shape(&self) -> TouchShape {
        let capsule = |start, end, radius| {
            let [start, end] = [start, end].map(|offset| self.transform() * offset);
            Capsule { start, end, radius: self.scaled(radius) }
        };
        let [head, muzzle] = [vec3(0.0, 0.035, 0.125), vec3(0.0, 0.005, 0.05)]
            .map(|back| self.mouth_offset + self.scaled(back));
        let [shoulders, hips] =
            [vec3(0.0, 0.125, -0.015), vec3(0.0, 0.12, 0.09)].map(|offset| self.scaled(offset));
        TouchShape {
            head: capsule(head, head, 0.085),
            muzzle: capsule(muzzle, muzzle, 0.05),
            back: capsule(shoulders, hips, 0.072),
            is_airborne: self.is_airborne(),
        }
    }

    /// Whether the dragon could put its mouth to a sphere, standing at `feet`.
    pub fn could_reach(
        &self,
        baked_home: &BakedHome,
        feet: Vec3,
        centre: Vec3,
        radius: f32,
    ) -> bool {
        let heights = self.scaled(LOWEST_MOUTH_M)..self.scaled(HIGHEST_MOUTH_M) + radius / 2.0;
        feet.xz().distance(centre.xz()) < self.stretch(NECK_REACH_M) + radius / 2.0
            && heights.contains(&(centre.y - feet.y))
            && self.has_line_to(baked_home, feet, centre)
    }

    /// Whether the dragon at `feet`, with its head low or high, has a clear line to `point`.
    pub fn has_line_to(&self, baked_home: &BakedHome, feet: Vec3, point: Vec3) -> bool {
        [0.08, 0.28]
            .into_iter()
            .any(|height| baked_home.solid.is_clear(feet + Vec3::Y * self.scaled(height), point))
    }

    pub(super) fn take_off_from(&mut self, feet: Vec3) {
        (self.support, self.aloft, self.velocity) =
            (Support::Air, feet, self.forward() * self.speed);
        (self.speed, self.lift, self.lift_speed, self.crouched_for) = (0.0, 0.0, 0.0, 0.0);
    }

    pub(super) fn pick_up(&mut self) {
        if !self.is_held() {
            self.take_off_from(self.position());
            (self.support, self.velocity) = (Support::Hand, Vec3::ZERO);
        }
    }

    pub(super) fn fly_by(&mut self, step: Vec3) {
        (self.aloft, self.velocity) = (self.aloft + step, step / STEP);
    }

    pub(super) fn alight(&mut self, destination: Destination) {
        let feet = self.base();
        self.velocity = Vec3::ZERO;
        match destination {
            Destination::Ground(place) => {
                (self.support, self.place) = (Support::at(place), place);
                (self.ground, self.aloft) = (feet.y, Vec3::ZERO);
            }
            Destination::Perch(_) => (self.support, self.aloft) = (Support::Perch, feet),
            Destination::Hover(_) => {}
        }
    }

    pub(super) fn follow_ground(&mut self, baked_home: &BakedHome) {
        if self.can_walk() {
            self.ground =
                approach(self.ground, self.place.footing(&baked_home.solid).y, CLIMB_M_S * STEP);
        }
    }

    /// Crouches, and then jumps or takes off. It takes off with a leap only if it `may_leap`.
    pub(super) fn spring(
        &mut self,
        baked_home: &BakedHome,
        jump_m: f32,
        jumping: bool,
        flying: bool,
        may_leap: bool,
    ) {
        let needed = self.physique.height() + jump_m;
        let has_headroom =
            || baked_home.solid.headroom(self.chest(), needed) + self.scaled(CHEST.y) >= needed;
        if self.is_airborne() || !(flying || self.is_crouching() || (jumping && has_headroom())) {
            return;
        }
        let ready = self.crouched_for + STEP > CROUCH_S;
        let jumps = ready && !flying && has_headroom();
        self.crouched_for = if ready { 0.0 } else { self.crouched_for + STEP };
        if jumps {
            self.lift_speed = (2.0 * GRAVITY * jump_m).sqrt();
        } else if ready && flying {
            self.take_off_from(self.position());
            self.velocity.y = if may_leap { LEAP_M_S } else { 0.0 };
        }
    }

    /// `is_free` says whether other dragons leave room for a move of its middle.
    pub(super) fn fall(&mut self, baked_home: &BakedHome, is_free: impl Fn(Vec3, Vec3) -> bool) {
        // A jump ends early rather than run into anything.
        let room = self.scaled(JUMP_ROOM_M);
        let above = self.middle() + Vec3::Y * self.lift_speed * STEP;
        if self.lift_speed > 0.0
            && (!is_free(self.middle(), above) || baked_home.solid.clearance(above, room) < room)
        {
            self.lift_speed = 0.0;
        }
        self.lift = (self.lift + (self.lift_speed - GRAVITY * STEP / 2.0) * STEP).max(0.0);
        self.lift_speed = if self.lift > 0.0 { self.lift_speed - GRAVITY * STEP } else { 0.0 };
    }

    pub(super) fn move_mouth(&mut self, target: Option<Vec3>) {
        let offset = target.map_or(self.scaled(RESTING_MOUTH), |target| {
            let offset = self.transform().rotation.inverse() * (target - self.position());
            at_height(
                offset.xz().clamp_length_max(self.stretch(NECK_REACH_M)),
                offset.y.min(self.scaled(HIGHEST_MOUTH_M)),
            )
        });
        self.mouth_offset =
            self.mouth_offset.move_towards(offset, self.scaled(NECK_SPEED_M_S) * STEP);
    }
}
