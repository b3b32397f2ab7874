//! Keeps the horns, the wings and the tail out of the furniture. Gameplay leaves room only for the
//! body, so each of these swings aside about its root when its tip would go through a surface.

use super::prelude::*;

// Offsets are from a joint of the model as it was made, on its left side, with -Z ahead.
/// From the head to a horn's tip.
const HORN: Vec3 = vec3(-0.057, 0.149, 0.04);
/// From the wrist to the tips of a wing's fingers, in their order.
pub const FINGERS: [Vec3; 3] =
    [vec3(-0.133, -0.01, 0.028), vec3(-0.09, -0.012, 0.1), vec3(-0.013, -0.012, 0.118)];
/// From the tail's last joint to the point of its fin.
const FIN: Vec3 = vec3(0.0, 0.0, 0.08);
/// How far a tip keeps from a surface. This also gives a part the time to swing aside.
const MARGIN_M: f32 = 0.04;
/// A moving dragon also clears the place that it will reach in this long, or an edge would come too suddenly.
const FORESIGHT_S: f32 = 0.1;
/// The fastest that a part swings aside.
const SWING_RAD_S: f32 = 14.0;
/// How quickly that speed can change. Quicker looks like a twitch.
const SWING_RAD_S2: f32 = 220.0;
/// The same for each of the tail's two swings, which add up at its tip.
const TAIL_RAD_S2: f32 = 150.0;
/// How quickly a part goes back once the way is clear.
const RETURN_PER_S: f32 = 3.0;
/// No tip is farther than this from the dragon's middle.
const REACH_M: f32 = 0.42;
/// A surface that faces up more than this, at the feet, is the ground. Other layers see to that.
const GROUND: f32 = 0.7;
/// How far above the feet the ground may be.
const GROUND_M: f32 = 0.05;

#[derive(Default)]
pub struct Clearing {
    /// Whether anything but the ground is within reach. If not, no part is tested.
    pub is_cramped: bool,
    neck: Deflection,
    wings: [Deflection; 2],
    tail: [Deflection; 2],
}

/// How far a part is swung aside, as a rotation in the body's frame, and how fast that changes.
#[derive(Default)]
struct Deflection {
    angle: Vec3,
    speed: Vec3,
}

impl Clearing {
    pub fn duck(&mut self, now: &AnimationInput, pose: &mut Pose) {
        let rig = &now.model.rig;
        let (middle, reach) = (now.body.middle(), now.body.scaled(Vec3::splat(REACH_M)));
        let reach = reach + (now.body.velocity * FORESIGHT_S).abs();
        let lowest = (middle - reach).with_y(now.body.position().y + GROUND_M);
        self.is_cramped = now.baked_home.solid.may_touch(lowest, middle + reach);
        let horns = [HORN, mirrored(HORN)].map(|horn| (rig.head, horn));
        let tips = horns.into_iter().filter(|_| self.is_cramped);
        clear(now, pose, rig.neck, tips, Vec3::NEG_Z, &mut self.neck);
    }

    pub fn tuck(&mut self, now: &AnimationInput, pose: &mut Pose) {
        let rig = &now.model.rig;
        for (side, swing) in self.wings.iter_mut().enumerate() {
            let fingers = rig.fingers.iter().copied().skip(side).step_by(2).zip(FINGERS);
            let tips =
                fingers.map(|(finger, tip)| (finger, if side == 0 { tip } else { mirrored(tip) }));
            let wrist = rig.fingers.get(side).map(|&finger| (finger, Vec3::ZERO));
            let tips = tips.chain(wrist).filter(|_| self.is_cramped);
            clear(now, pose, rig.wings[side], tips, Vec3::Z, swing);
        }
        let Some(&last) = rig.tail.last() else {
            return;
        };
        // The whole tail swings, and then its far half, which may have curled another way.
        let middle = rig.tail[rig.tail.len() / 2];
        for (root, swing) in [rig.tail[0], middle].into_iter().zip(&mut self.tail) {
            let tips = [(middle, Vec3::ZERO), (last, FIN)]
                .into_iter()
                .filter(|&(joint, _)| joint != root && self.is_cramped);
            clear(now, pose, root, tips, Vec3::Y, swing);
        }
    }
}

fn mirrored(offset: Vec3) -> Vec3 {
    offset.with_x(-offset.x)
}

/// Swings `root` until its tips are clear. One that meets a surface squarely goes to `aside`.
fn clear(
    now: &AnimationInput,
    pose: &mut Pose,
    root: JointIndex,
    tips: impl Iterator<Item = (JointIndex, Vec3)>,
    aside: Vec3,
    swing: &mut Deflection,
) {
    let mut tips = tips.peekable();
    if tips.peek().is_none() && swing.angle.length() < 1e-4 {
        return;
    }
    let (body, pivot) = (pose.body.rotation, pose.position(root));
    let mut turn = Quat::from_scaled_axis(body * swing.angle * (1.0 - RETURN_PER_S * STEP));
    let (solid, ahead) = (&now.baked_home.solid, pivot + now.body.velocity * FORESIGHT_S);
    let foresees = ahead.distance(pivot) > MARGIN_M && solid.is_clear(pivot, ahead);
    let origins = || foresees.then_some(ahead).into_iter().chain([pivot]);
    for ((joint, offset), origin) in tips.flat_map(|tip| origins().map(move |origin| (tip, origin)))
    {
        let parent = now.model.skeleton.parent(joint);
        let parent_scale = parent.map_or(1.0, |parent| pose.local[parent].scale.x);
        let offset = pose.facing(joint) * offset * pose.body.scale.x;
        let tip = pose.position(joint) + offset * pose.local[joint].scale.x * parent_scale;
        let limb = turn * (tip - pivot);
        let (direction, length) = limb.normalize_and_length();
        let hit = solid.cast(origin, origin + direction * (length + 2.0 * MARGIN_M));
        let Some(hit) = hit.filter(|hit| {
            hit.normal.y < GROUND || hit.point.y > pose.body.translation.y + GROUND_M
        }) else {
            continue;
        };
        // The sine of the steepest angle towards the surface at which the tip stays off it.
        let steepest = (((origin - hit.point).dot(hit.normal) - MARGIN_M) / length).clamp(0.0, 1.0);
        if -direction.dot(hit.normal) > steepest {
            let along = (direction + body * aside * 0.3)
                .reject_from_normalized(hit.normal)
                .normalize_or_zero();
            let wanted = along * (1.0 - steepest * steepest).sqrt() - hit.normal * steepest;
            turn = Quat::from_rotation_arc(direction, wanted.normalize_or(direction)) * turn;
        }
    }
    let wanted = (body.inverse() * turn.normalize().to_scaled_axis() - swing.angle) / STEP;
    let agility = if now.model.rig.tail.contains(&root) { TAIL_RAD_S2 } else { SWING_RAD_S2 };
    // No faster than it can stop from.
    let fastest = SWING_RAD_S.min((agility * wanted.length() * STEP).sqrt());
    swing.speed = swing.speed.move_towards(wanted.clamp_length_max(fastest), agility * STEP);
    swing.angle += swing.speed * STEP;
    pose.turn(root, Quat::from_scaled_axis(body * swing.angle));
}
