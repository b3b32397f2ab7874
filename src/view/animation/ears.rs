//! The ears turn to a voice, and the head tilts at one that the dragon is trying to make out.

use super::prelude::*;
use crate::game::pet::Ears;

/// How far pricked ears rise, and how far they turn to the player.
const RISE_RAD: f32 = 0.55;
const TURN_RAD: f32 = 0.4;
/// How far the head tilts.
const TILT_RAD: f32 = 0.38;

#[derive(Default)]
pub struct EarMotion {
    pricked: Spring<f32>,
    tilt: Spring<f32>,
}

impl EarMotion {
    pub fn apply(&mut self, now: &AnimationInput, pose: &mut Pose) {
        let (pricked, tilt) = match now.status.look.ears {
            Ears::Relaxed => (0.0, 0.0),
            Ears::Pricked => (1.0, 0.0),
            Ears::Cocked(side) => (1.0, f32::from(side)),
        };
        // The ears overshoot, which makes them twitch.
        let (pricked, tilt) =
            (self.pricked.swing(pricked, 20.0, 0.45), self.tilt.swing(tilt, 11.0, 0.7));
        if pricked.abs().max(tilt.abs()) < 1e-3 {
            return;
        }
        let rig = &now.model.rig;
        pose.turn(
            rig.head,
            Quat::from_axis_angle(pose.facing(rig.head) * Vec3::NEG_Z, TILT_RAD * tilt),
        );
        let (head, up) = (pose.position(rig.head), pose.facing(rig.head) * Vec3::Y);
        let to_player = (now.player.head.translation - head).normalize_or_zero();
        for &ear in &rig.ears {
            let outwards = (pose.position(ear) - head).reject_from(up).normalize_or_zero();
            let turn = outwards.cross(up * RISE_RAD + to_player * TURN_RAD);
            pose.turn(ear, Quat::from_scaled_axis(turn * pricked));
        }
    }
}
