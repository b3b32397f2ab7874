//! The mouse's hand holds the rope, and hauls on it for as long as the mouse is shaken.

use std::{f32::consts::TAU, ops::Range};

use bevy::prelude::*;

use crate::{base::step::STEP, input::Side, platform::sight::Sight};

/// The height at which the rope is held, if that is within this reach.
const HEIGHT_M: f32 = 0.26;
const REACH_M: Range<f32> = 0.5..1.45;
/// How far below the middle of the view it may be, 1 m from the eyes.
const LOWEST: f32 = 0.2;
/// It is this far to the hand's own side, clear of the muzzle, and moves across this share as far as the cursor.
const ASIDE: f32 = 0.3;
const SHARE: f32 = 0.4;
/// A cursor at this speed, in window heights a second, hauls with all the hand's strength.
const SHAKEN: f32 = 0.6;
/// The hand then goes this far each way, this often a second.
const STROKE_M: f32 = 0.11;
const STROKES_PER_S: f32 = 1.7;
/// A stroke along the line of sight would hardly show, so it also goes this far each way across the view.
const YANK: f32 = 0.1;
/// The decay rate at which its strength follows the cursor's speed.
const STRENGTH_PER_S: f32 = 14.0;

/// A hand that only copied the cursor would make little of a quick, short shake.
#[derive(Default)]
pub struct Hauling {
    /// From 0 to 1.
    strength: f32,
    strokes: f32,
}

impl Hauling {
    /// Call once a step, with the cursor's speed while a dragon pulls.
    pub fn update(&mut self, speed: f32) {
        self.strength.smooth_nudge(&(speed / SHAKEN).min(1.0), STRENGTH_PER_S, STEP);
        self.strokes = (self.strokes + STROKES_PER_S * STEP).fract();
    }

    /// The line that the hand keeps to, and how far along it. That is so low that a dragon can pull with its
    /// feet on the floor, but above the bar of prompts.
    pub fn line(&self, cursor: Ray3d, head: Transform, side: Side, sight: &Sight) -> (Ray3d, f32) {
        let way = head.rotation.inverse() * *cursor.direction;
        let at = way.xy() / -way.z;
        let stroke = self.strength * (self.strokes * TAU).sin();
        let across =
            side.mirror(Vec3::X).x * (ASIDE + YANK * (self.strength - stroke)) + at.x * SHARE;
        let way = head.rotation * vec3(across, at.y.max(-LOWEST), -1.0);
        let ray = Ray3d::new(cursor.origin, Dir3::new(way).unwrap_or(cursor.direction));
        let drop = ray.origin.y - sight.baked_home.home.ground_height(ray.origin) - HEIGHT_M;
        let reach = (drop / (-ray.direction.y).max(0.01)).clamp(REACH_M.start, REACH_M.end);
        (ray, reach + STROKE_M * stroke)
    }
}
