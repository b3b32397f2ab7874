//! The dragon leans into its flight and into a hand that strokes it, and gives way to one that
//! pushes.

use super::prelude::*;
use crate::{base::geometry::least_by, game::pet::Hold, input::BodyPart};

/// The farthest that the dragon leans to meet a stroking hand.
const MEET_M: f32 = 0.03;
/// The farthest that the dragon gives way to a pushing hand.
const GIVE_M: f32 = 0.09;
/// The farthest that the neck moves. The trunk makes up the rest, or the neck would stretch.
const NECK_M: f32 = 0.03;
/// The rate of the spring with which the dragon leans in, per second.
const LEAN_RATE: f32 = 14.0;
/// The rate of the spring with which it gives way.
const GIVE_RATE: f32 = 30.0;
/// The most that a sitting dragon's trunk sinks under a hand.
const SEATED_SINK_M: f32 = 0.008;
/// The most that a standing dragon's trunk sinks.
const STANDING_SINK_M: f32 = 0.035;
/// A dragon whose hips are lower than this is sitting or lying.
const SEATED_M: f32 = 0.095;
/// The most that the trunk rises to a hand.
const RISE_M: f32 = 0.016;
/// The share of a lean that the neck makes when the head is touched.
const NECK_SHARE: f32 = 0.55;
/// How far the dragon tilts towards a hand at its side.
const TILT_RAD: f32 = 0.35;
/// How far a flying dragon tilts into its direction of travel, for each m/s.
const BANK_RAD_PER_M_S: f32 = 0.13;
/// The same for one that hangs from a hand, and the most. It swings back and forth with this damping.
const SWING_RAD_PER_M_S: f32 = 0.6;
const WIDEST_SWING_RAD: f32 = 0.4;
const SWING_DAMPING: f32 = 0.28;

#[derive(Default)]
pub struct Lean {
    trunk: Spring<Vec3>,
    neck: Spring<Vec3>,
    tilt: Spring<Vec3>,
    bank: Spring<Vec3>,
}

impl Lean {
    pub fn apply(&mut self, now: &AnimationInput, pose: &mut Pose) {
        let (rig, stroke) = (&now.model.rig, now.pet.touch.stroke);
        let (mut trunk, mut neck, mut tilt) = (Vec3::ZERO, Vec3::ZERO, Vec3::ZERO);
        let mut rate = LEAN_RATE;
        if let Some((towards, gap, on_head)) = nearest_contact(now, pose) {
            // Hands that carry the dragon move it themselves.
            let give = if now.body.is_held() { SEATED_SINK_M } else { GIVE_M };
            let shift = towards * gap.clamp(-give, if stroke.is_some() { MEET_M } else { 0.0 });
            neck = if on_head { (shift * NECK_SHARE).clamp_length_max(NECK_M) } else { Vec3::ZERO };
            let hips = pose.position(rig.hips).y - pose.body.translation.y;
            let sink =
                if hips < now.body.scaled(SEATED_M) { SEATED_SINK_M } else { STANDING_SINK_M };
            trunk = (shift - neck).with_y((shift.y - neck.y).clamp(-sink, RISE_M));
            rate = if gap < 0.0 { GIVE_RATE } else { rate };
            if stroke.is_some_and(|part| part != BodyPart::Chin) {
                let sideways = towards.project_onto(*pose.body.right());
                tilt = Vec3::Y.cross(sideways) * TILT_RAD;
            }
        }
        let speed = now.body.velocity.with_y(0.0);
        let bank = Vec3::Y.cross(speed) * BANK_RAD_PER_M_S - speed * now.body.turn_rate * 0.03;
        let (bank, damping) = match now.pet.hold {
            Some(Hold::Grip(_) | Hold::Clasp) => (
                (Vec3::Y.cross(speed) * SWING_RAD_PER_M_S).clamp_length_max(WIDEST_SWING_RAD),
                SWING_DAMPING,
            ),
            _ => (bank, 1.0),
        };
        pose.turn(rig.hips, Quat::from_scaled_axis(self.bank.swing(bank, 9.0, damping)));
        pose.shift(rig.hips, self.trunk.settle(trunk, rate));
        pose.shift(rig.neck, self.neck.settle(neck, rate));
        pose.turn(rig.head, Quat::from_scaled_axis(self.tilt.settle(tilt, 9.0)));
    }
}

/// The direction from the skin to the nearest hand, the gap, and whether the head is touched.
fn nearest_contact(now: &AnimationInput, pose: &Pose) -> Option<(Vec3, f32, bool)> {
    let hands = Side::BOTH.into_iter().filter_map(|side| now.player.hands[side].as_ref());
    let near = hands.filter(|hand| hand.palm().translation.distance(now.body.chest()) < 0.4);
    let (rig, skeleton) = (&now.model.rig, &now.model.skeleton);
    // The part that is being stroked moves to the hand.
    let flesh = rig.flesh.iter().map(|&flesh| (flesh, skeleton.parent(flesh) == Some(rig.head)));
    let flesh = flesh.filter(|&(_, on_head)| {
        now.pet.touch.stroke.is_none_or(|part| on_head == (part != BodyPart::Back))
    });
    let contacts = near.flat_map(|hand| {
        flesh.clone().flat_map(move |(flesh, on_head)| {
            let sphere = pose.in_room(flesh);
            hand.0.iter().map(move |joint| {
                let (towards, distance) =
                    (joint.position - sphere.translation).normalize_and_length();
                (towards, distance - sphere.scale.x - joint.radius, on_head)
            })
        })
    });
    least_by(contacts, |(_, gap, _)| *gap)
}
