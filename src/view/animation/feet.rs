//! Foot planting: a foot stays put until its next step, whatever the body does above.

use std::f32::consts::PI;

use super::{gait::Gait, mixer::MixedPose, prelude::*};
use crate::{base::geometry::turn_between, view::model::Leg};

/// A foot this far from home steps at its turn in the gait.
const UNEASY: FootDrift = FootDrift { metres: 0.013, twist_rad: 0.3 };
/// A foot this far from home steps at once, out of turn.
const STRAINED: FootDrift = FootDrift { metres: 0.056, twist_rad: 0.9 };
/// The farthest ahead of home that a foot lands. Too far overstretches the leg.
const FARTHEST_LANDING_M: f32 = 0.045;
/// Caps how far a foot trails after it lifts, and overshoots before it lands.
const FOLLOW_THROUGH_M: f32 = 0.18;
/// The shortest time that a stepping foot is in the air, from a trot to a bound.
const SHORTEST_SWING_S: Range<f32> = 0.11..0.18;
/// The longest time that a stepping foot is in the air.
const LONGEST_SWING_S: f32 = 0.3;
/// The shortest time that a foot stays planted, unless [`STRAINED`].
const SHORTEST_STANCE_S: f32 = 0.035;
/// How high a stepping foot lifts, from a trot to a bound.
const LIFT_M: Range<f32> = 0.017..0.03;
/// How far the toes pitch down at the top of a step.
const TOES_DOWN_RAD: f32 = 0.4;
/// A foot that a clip holds this far above its standing height counts as lifted, not planted.
const LIFTED_M: f32 = 0.003;
/// A foot that a clip tips until its upright share is less than this is not planted either.
const ON_ITS_SOLE: f32 = 0.7;
/// The soft IK exponent. A leg stretches as it nears full length, so that the knee does not snap
/// straight. A higher value starts the stretch later.
const STIFFNESS: f32 = 14.0;

struct FootDrift {
    metres: f32,
    twist_rad: f32,
}

#[derive(Default)]
pub struct Feet {
    feet: [Foot; 4],
    rest: Option<MixedPose>,
}

/// A foot's home is where the clips would have it.
#[derive(Default)]
struct Foot {
    /// Home on the floor, and its yaw, in the last step.
    home: Option<(Vec2, f32)>,
    /// Home's velocity, smoothed so that a swing does not twitch.
    velocity: Vec2,
    offset: Vec2,
    twist: f32,
    planted_for: f32,
    swing: Option<FootSwing>,
}

#[derive(Clone, Copy)]
struct FootSwing {
    from: Vec2,
    twist: f32,
    /// A whole number of steps, so that the foot never skims the floor for part of one.
    steps: f32,
    done: f32,
}

impl Feet {
    /// Returns where any feet have just landed.
    pub fn place(
        &mut self,
        now: &AnimationInput,
        gait: &Gait,
        stance: [Transform; 4],
        lunge: Vec3,
        pose: &mut Pose,
    ) -> Vec<Vec3> {
        let MixedPose { pose: rest, stance: standing } = self.rest.get_or_insert_with(|| {
            MixedPose::of(Pose::at_rest(&now.model.skeleton), &now.model.rig)
        });
        let (mut footfalls, size) = (Vec::new(), now.body.physique.size);
        for (index, foot) in self.feet.iter_mut().enumerate() {
            let mut place = pose.body * stance[index];
            place.translation += lunge;
            let is_on_its_side = stance[index].up().dot(*standing[index].up()) < ON_ITS_SOLE;
            let lifted = now.body.is_airborne()
                || is_on_its_side
                || stance[index].translation.y > standing[index].translation.y + LIFTED_M;
            let was_swinging = foot.swing.is_some();
            // Steps are planned as if for size 1.
            foot.advance(place.with_translation(place.translation / size), lifted, gait, index);

            let arc =
                foot.swing.map_or(0.0, |swing| (swing.done / swing.steps * PI).sin().max(0.0));
            let height = LIFT_M.start.lerp(LIFT_M.end, gait.running()) * arc.powf(0.8);
            place.translation += vec3(foot.offset.x, height, foot.offset.y) * size;
            place.rotation = Quat::from_rotation_y(foot.twist)
                * place.rotation
                * Quat::from_rotation_x(-TOES_DOWN_RAD * arc * arc);
            // Starting from its rest pose's bend, a knee can only go the right way.
            let leg = now.model.rig.legs[index];
            pose.blend_joints(rest, 1.0, [leg.upper, leg.lower]);
            bend(leg, place, pose);
            footfalls.extend((was_swinging && foot.swing.is_none()).then_some(place.translation));
        }
        footfalls
    }
}

impl Foot {
    fn advance(&mut self, home: Transform, lifted: bool, gait: &Gait, leg: usize) {
        let (home, yaw) = (home.translation.xz(), yaw_of(-home.right().xz().perp()));
        let (old_home, old_yaw) = self.home.replace((home, yaw)).unwrap_or((home, yaw));
        // A step that ends in the air has no ground to keep pace with.
        let is_aloft = lifted && self.swing.is_some();
        let velocity = if is_aloft { Vec2::ZERO } else { (home - old_home) / STEP };
        self.velocity.smooth_nudge(&velocity, 20.0, STEP);
        if let Some(swing) = &mut self.swing {
            swing.done += 1.0;
            (self.offset, self.twist) = swing.at(self.velocity, gait);
            self.swing.take_if(|swing| swing.done >= swing.steps);
            self.planted_for = 0.0;
        } else if lifted {
            (self.offset, self.twist) = (self.offset * 0.85, self.twist * 0.85);
        } else {
            self.offset -= home - old_home;
            self.twist -= turn_between(old_yaw, yaw);
            self.planted_for += STEP;
            self.swing = self.next_step(gait, leg);
        }
    }

    fn next_step(&self, gait: &Gait, leg: usize) -> Option<FootSwing> {
        let exceeds = |most: FootDrift| {
            self.offset.length() > most.metres || self.twist.abs() > most.twist_rad
        };
        let (since_lift, in_air) = (gait.since_lift(leg), 1.0 - gait.duty());
        let due = since_lift < in_air / 2.0 && self.planted_for > SHORTEST_STANCE_S;
        // Whatever made the foot lift, it lands in time with the gait.
        let to_landing = (in_air - since_lift).rem_euclid(1.0) / gait.cadence();
        let shortest = SHORTEST_SWING_S.start.lerp(SHORTEST_SWING_S.end, gait.running());
        let steps = (to_landing.clamp(shortest, LONGEST_SWING_S) / STEP).round();
        let lifts = exceeds(STRAINED) || (due && (gait.pace > 0.1 || exceeds(UNEASY)));
        lifts.then_some(FootSwing { from: self.offset, twist: self.twist, steps, done: 0.0 })
    }
}

impl FootSwing {
    /// The foot's offset and twist. It lands as far ahead of home as it will end up behind.
    fn at(self, velocity: Vec2, gait: &Gait) -> (Vec2, f32) {
        let stance_s = gait.duty() / gait.cadence();
        let landing = (velocity * stance_s / 2.0).clamp_length_max(FARTHEST_LANDING_M);
        // At both ends of the swing, the foot moves with the ground.
        let with_ground = (-velocity * self.steps * STEP).clamp_length_max(FOLLOW_THROUGH_M);
        let t = self.done / self.steps;
        let eased = ease(t);
        let offset = self.from.lerp(landing, eased) + with_ground * t * (1.0 - t) * (1.0 - 2.0 * t);
        (offset, self.twist * (1.0 - eased))
    }
}

/// Bends a leg so that its foot is exactly at `place`.
fn bend(leg: Leg, place: Transform, pose: &mut Pose) {
    let hip = pose.position(leg.upper);
    let distance = hip.distance(place.translation).max(0.02);
    let [upper, lower] =
        [leg.lower, leg.foot].map(|end| pose.local[end].translation.length() * pose.body.scale.x);
    let stretch = (1.0 + (1.01 * distance / (upper + lower)).powf(STIFFNESS)).powf(1.0 / STIFFNESS);
    pose.local[leg.lower].translation *= stretch;
    pose.local[leg.foot].translation *= stretch;
    let (upper, lower) = (upper * stretch, lower * stretch);

    pose.swing(leg.upper, pose.position(leg.foot), place.translation);
    let down = (place.translation - hip).normalize_or(Vec3::NEG_Y);
    let kneewards = (pose.position(leg.lower) - hip).reject_from(down).normalize_or_zero();
    let along = (upper * upper - lower * lower + distance * distance) / (2.0 * distance);
    let knee = hip + down * along + kneewards * (upper * upper - along * along).max(0.0).sqrt();
    pose.swing(leg.upper, pose.position(leg.lower), knee);
    pose.swing(leg.lower, pose.position(leg.foot), place.translation);
    pose.set_facing(leg.foot, place.rotation);
}
