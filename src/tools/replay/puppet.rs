//! The scripted player's body. Steps set its goals, and it moves towards them at human speed.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use super::habits::Habits;
use crate::{
    base::{
        geometry::{approach, at_height, pose_at, turn_between, yaw_of},
        step::STEP,
    },
    game::pet::Hold,
    input::{
        Finger, HandJoints, HandShape, PerHand, SHOULDER, Side, Tracking,
        hand_model::{Build, GripStyle, HandPose},
    },
    platform::sight::Sight,
    world::home::Home,
};

/// The height of a standing player's eyes.
const STANDING_M: f32 = 1.6;
/// The height of a seated player's eyes.
const SEATED_M: f32 = 1.15;
/// How far from the shoulder a seated player reaches.
const SEATED_REACH_M: f32 = 0.6;
/// A trembling pinch's mean closure.
const TREMBLE_MEAN: f32 = 0.84;
/// How far that closure wavers each way.
const TREMBLE_AMPLITUDE: f32 = 0.07;
/// How many times a second it wavers.
const TREMBLE_HZ: f32 = 7.0;
/// The lowest that the eyes go when the player crouches to reach something.
const CROUCHED_M: f32 = 0.7;
/// The highest that the eyes go when the player stretches to reach something.
const STRETCHED_M: f32 = 1.75;
/// How far the player keeps their eyes above what they reach for.
const ABOVE_HAND_M: f32 = 0.55;
/// A crouching player's idle hand stays this far off the floor.
const ON_KNEE_M: f32 = 0.62;
/// The player's top walking speed.
const WALK_M_S: f32 = 1.3;
/// How quickly the player starts and stops walking.
const WALK_ACCELERATION_M_S2: f32 = 5.0;
/// How fast the head rises and sinks, in a crouch or on a change of floor level.
const CROUCH_M_S: f32 = 1.8;
/// How fast the player turns. The head pitches at half this rate.
const TURN_RAD_S: f32 = 6.0;
/// A reaching hand's top speed.
const HAND_M_S: f32 = 2.4;
/// How quickly a reaching hand speeds up and brakes.
const HAND_ACCELERATION_M_S2: f32 = 14.0;
/// How fast a hand rolls between palm down and palm up.
const ROLL_RAD_S: f32 = 10.0;
/// The fastest that a hand rotates towards the orientation that it should have.
const WRIST_RAD_S: f32 = 14.0;
/// With the dragon in hand, the player turns and reaches at this share of their speed.
const CAREFUL_SHARE: f32 = 0.3;
/// How far a standing player reaches, measured along the floor from their feet.
const ARM_M: f32 = 0.85;
/// The head's pitch unless a step has the player look elsewhere: down at the floor ahead.
const RESTING_PITCH_RAD: f32 = -0.65;
/// Where an empty right hand rests, in metres from the head with -Z ahead.
const HANGING: Vec3 = vec3(0.22, -0.8, 0.0);
/// Where a right hand carries an item, in metres from the head with -Z ahead.
const AT_CHEST: Vec3 = vec3(0.16, -0.35, -0.33);
/// Where a right hand carries the dragon, in metres from the head with -Z ahead.
const WITH_DRAGON: Vec3 = vec3(0.1, -0.48, -0.5);
/// The gap between two palms that clasp the dragon.
pub const CLASP_M: f32 = 0.15;
/// The gap between the palms once they have let go.
const UNCLASP_M: f32 = 0.5;

/// What the running step wants. Each frame starts from the default, which is to stand at rest.
#[derive(Default)]
pub struct Goals {
    pub walk_to: Option<Vec2>,
    pub look_at: Option<Vec3>,
    pub face: Option<Vec2>,
    /// Crouch or stretch to bring this height into reach.
    pub reach_height: Option<f32>,
    pub hands: PerHand<HandGoal>,
    /// How an open hand closes, if it does.
    pub grips: PerHand<GripStyle>,
    pub palm_up: PerHand<bool>,
    /// Turn the palms to each other.
    pub clasp: bool,
}

#[derive(Default, Clone, Copy)]
pub enum HandGoal {
    /// Hang down if empty, else carry at the chest.
    #[default]
    Rest,
    Reach {
        to: Vec3,
        closed: bool,
    },
    /// The step moves the hand itself.
    Exactly {
        at: Vec3,
        closure: f32,
    },
    Gesture(HandPose),
}

pub struct Puppet {
    pub feet: Vec2,
    pub yaw: f32,
    pub seated: bool,
    pub hands: PerHand<HandPose>,
    pub habits: Habits,
    pitch: f32,
    ground: f32,
    height: f32,
    walk_velocity: Vec2,
    hand_speeds: PerHand<f32>,
    rolls: PerHand<f32>,
    /// The share of their usual speed at which the player turns and reaches.
    care: f32,
    settled_for: f32,
    seconds: f32,
}

impl Puppet {
    pub fn new(feet: Vec3, yaw: f32, seated: bool, habits: Habits) -> Self {
        let height = if seated { SEATED_M } else { STANDING_M };
        let (feet, ground) = (feet.xz(), feet.y);
        let head = pose_at(at_height(feet, ground + height), yaw);
        let lowest = vec3(f32::MIN, ground + ON_KNEE_M, f32::MIN);
        let hand = |side: Side| HandPose::open(side, (head * side.mirror(HANGING)).max(lowest));
        Self {
            feet,
            yaw,
            seated,
            habits,
            seconds: 0.0,
            hands: PerHand::new(|side| HandPose { rotation: head.rotation, ..hand(side) }),
            pitch: RESTING_PITCH_RAD,
            ground,
            height,
            walk_velocity: Vec2::ZERO,
            hand_speeds: default(),
            rolls: default(),
            care: 1.0,
            settled_for: STEP,
        }
    }

    pub fn head(&self) -> Vec3 {
        at_height(self.feet, self.ground + self.height)
    }

    /// Where the head would be to reach `height` from `feet`.
    pub fn head_when_reaching(&self, feet: Vec2, height: f32) -> Vec3 {
        let eyes = (height - self.ground + ABOVE_HAND_M).clamp(CROUCHED_M, STRETCHED_M);
        at_height(feet, self.ground + eyes)
    }

    /// A point given as a right-hand offset from the head.
    pub fn beside(&self, side: Side, offset: Vec3) -> Vec3 {
        self.head() + Quat::from_rotation_y(self.yaw) * side.mirror(offset)
    }

    /// The direction from the player's middle to this side.
    pub fn outwards(&self, side: Side) -> Vec3 {
        Quat::from_rotation_y(self.yaw) * side.mirror(Vec3::X)
    }

    pub fn shoulder(&self, side: Side) -> Vec3 {
        self.beside(side, SHOULDER)
    }

    /// Where the fingertips go for a seated player to point at `target`.
    pub fn pointing_at(&self, side: Side, target: Vec3) -> Vec3 {
        let hand = self.hands[side];
        self.shoulder(side).move_towards(target, SEATED_REACH_M - 0.05) + hand.fingertips
            - hand.joints().aim_point()
    }

    /// Whether a seated player cannot reach `point`. A standing one walks there.
    pub fn cannot_reach(&self, side: Side, point: Vec3) -> bool {
        self.seated && point.distance(self.shoulder(side)) > SEATED_REACH_M
    }

    pub fn is_striding(&self) -> bool {
        self.walk_velocity.length() > WALK_M_S / 2.0
    }

    /// Whether the player had met every goal in the last frame.
    pub fn is_settled(&self) -> bool {
        self.settled_for > 0.0
    }

    /// Whether the player has been still for long enough that even a slow tracker sees it.
    pub fn has_been_still(&self) -> bool {
        self.settled_for > 0.3
    }

    pub fn tracking(&self) -> Tracking {
        let rotation = Quat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, 0.0);
        Tracking {
            head: Transform::from_translation(self.head()).with_rotation(rotation),
            hands: PerHand::new(|side| Some(self.joints(side))),
            ..default()
        }
    }

    fn joints(&self, side: Side) -> HandJoints {
        let hand = self.trembled(self.hands[side]);
        // A trembling pinch has its own gap, which only just closes.
        let pinch_gap =
            if hand.style == GripStyle::Trembling { 1.0 } else { self.habits.build.pinch_gap };
        let joints = hand.joints_of(Build { pinch_gap, ..self.habits.build });
        // Whatever their hand's size, people know where their pointing fingertip is.
        let care =
            if hand.style == GripStyle::Sign(HandShape::OneFinger) { hand.closure } else { 0.0 };
        let shortfall = hand.joints().tip(Finger::Index) - joints.tip(Finger::Index);
        if care > 0.0 {
            joints.moved_by(Transform::from_translation(shortfall * care))
        } else {
            joints
        }
    }

    fn trembled(&self, hand: HandPose) -> HandPose {
        let wavering = TREMBLE_MEAN + TREMBLE_AMPLITUDE * (self.seconds * TREMBLE_HZ * TAU).sin();
        let most = if hand.style == GripStyle::Trembling { wavering } else { 1.0 };
        HandPose { closure: hand.closure.min(most), ..hand }
    }

    pub fn pursue(&mut self, goals: &Goals, sight: &Sight) {
        self.seconds += STEP;
        let (head, yaw, pitch, hands) = (self.head(), self.yaw, self.pitch, self.hands.clone());
        self.walk(goals, &sight.baked_home.home);
        let is_carrying = Side::BOTH.into_iter().any(|side| sight.carried_in(side).is_some());
        self.care = if is_carrying { CAREFUL_SHARE } else { 1.0 };
        self.turn(goals);
        for side in Side::BOTH {
            // Hands travel with the body.
            self.hands[side].fingertips += (self.feet - head.xz()).extend(0.0).xzy();
            let (goal, roll) = self.aim_hand(side, goals, sight);
            self.rolls[side] = approach(self.rolls[side], roll, ROLL_RAD_S * STEP);
            // Fingers open before they take another shape.
            if self.hands[side].closure == 0.0 {
                self.hands[side].style = match goal {
                    HandGoal::Rest | HandGoal::Reach { .. } => goals.grips[side],
                    HandGoal::Gesture(pose) => pose.style,
                    HandGoal::Exactly { .. } => self.hands[side].style,
                };
            }
            self.move_hand(side, goal, sight.held_in(side).is_some());
        }
        let hand_is_still = |side| {
            let (then, now): (HandPose, HandPose) = (hands[side], self.hands[side]);
            then.fingertips.distance(now.fingertips) < 1e-4
                && then.closure == now.closure
                && then.rotation.abs_diff_eq(now.rotation, 1e-4)
        };
        let is_settled = (head, yaw, pitch) == (self.head(), self.yaw, self.pitch)
            && Side::BOTH.into_iter().all(hand_is_still);
        self.settled_for = if is_settled { self.settled_for + STEP } else { 0.0 };
    }

    /// A hand's goal and roll. Where open hands carry the dragon, "closed" means keeping hold.
    fn aim_hand(&self, side: Side, goals: &Goals, sight: &Sight) -> (HandGoal, f32) {
        let roll = if goals.clasp { PI / 2.0 } else { PI * f32::from(goals.palm_up[side]) };
        let Some((_, hold, _)) = sight.carried_in(side) else {
            return (goals.hands[side], roll);
        };
        let lead = if hold == Hold::Clasp { Side::Right } else { side };
        let (to, holds) = match goals.hands[lead] {
            HandGoal::Rest => (self.beside(lead, WITH_DRAGON), true),
            HandGoal::Reach { to, closed } => (to, closed || goals.palm_up[lead] || goals.clasp),
            goal => return (goal, self.rolls[side]),
        };
        match hold {
            Hold::Grip(_) => (HandGoal::Reach { to, closed: holds }, roll),
            Hold::Palm(_) => (HandGoal::Reach { to, closed: false }, PI * f32::from(holds)),
            Hold::Clasp => {
                let palm = to - self.hands[lead].fingertips_for_palm_on(Vec3::ZERO);
                let spread = if holds { 0.0 } else { (UNCLASP_M - CLASP_M) / 2.0 };
                let across = if side == lead { spread } else { -CLASP_M - spread };
                let to = self.hands[side].fingertips_for_palm_on(
                    palm + Quat::from_rotation_y(self.yaw) * Vec3::X * across,
                );
                (HandGoal::Reach { to, closed: false }, PI / 2.0)
            }
        }
    }

    fn walk(&mut self, goals: &Goals, home: &Home) {
        let to = goals.walk_to.unwrap_or(self.feet);
        let distance = to.distance(self.feet);
        let wanted = (to - self.feet).normalize_or_zero()
            * WALK_M_S.min((WALK_ACCELERATION_M_S2 * distance).sqrt());
        self.walk_velocity = self.walk_velocity.move_towards(wanted, WALK_ACCELERATION_M_S2 * STEP);
        if goals.walk_to.is_some() && distance < 0.004 {
            (self.feet, self.walk_velocity) = (to, Vec2::ZERO);
        }
        self.feet += self.walk_velocity * STEP;
        let foothold = home.foothold(at_height(self.feet, self.ground));
        self.ground = approach(self.ground, foothold.y, CROUCH_M_S * STEP);
        let height = goals.reach_height.map_or(STANDING_M, |height| {
            self.head_when_reaching(self.feet, height).y - self.ground
        });
        self.height =
            if self.seated { SEATED_M } else { approach(self.height, height, CROUCH_M_S * STEP) };
    }

    fn turn(&mut self, goals: &Goals) {
        let ahead = goals.face.or(goals.look_at.map(Vec3::xz)).or(goals.walk_to);
        let offset = ahead.map(|point| point - self.feet);
        if let Some(offset) = offset.filter(|offset| offset.length() > 0.1) {
            let turn = turn_between(self.yaw, yaw_of(offset));
            if turn.abs() > 1e-3 {
                self.yaw += approach(0.0, turn, self.care * TURN_RAD_S * STEP);
            }
        }
        let pitch = match goals.look_at.map(|point| point - self.head()) {
            Some(offset) => offset.y.atan2(offset.xz().length()),
            None if ahead.is_some() => RESTING_PITCH_RAD,
            None => self.pitch,
        };
        if (pitch - self.pitch).abs() > 1e-3 {
            self.pitch = approach(self.pitch, pitch, TURN_RAD_S / 2.0 * STEP);
        }
    }

    fn resting_place(&self, side: Side, holding: bool) -> Vec3 {
        let place = self.beside(side, if holding { AT_CHEST } else { HANGING });
        place.with_y(place.y.max(self.ground + ON_KNEE_M))
    }

    fn move_hand(&mut self, side: Side, goal: HandGoal, holding: bool) {
        let (to, closed) = match goal {
            HandGoal::Rest => (self.resting_place(side, holding), holding),
            HandGoal::Reach { to, closed } if self.seated => {
                (self.shoulder(side).move_towards(to, SEATED_REACH_M), closed)
            }
            HandGoal::Reach { to, closed } => {
                // The arm stretches as far up or down as it has to.
                (at_height(self.feet + (to.xz() - self.feet).clamp_length_max(ARM_M), to.y), closed)
            }
            HandGoal::Gesture(pose) => {
                (pose.fingertips, pose.closure > 0.0 && self.hands[side].style == pose.style)
            }
            HandGoal::Exactly { at, closure } => {
                (self.hands[side].fingertips, self.hands[side].closure, self.hand_speeds[side]) =
                    (at, closure, 0.0);
                return;
            }
        };
        let (hand, speed) = (&mut self.hands[side], &mut self.hand_speeds[side]);
        let braking = (HAND_ACCELERATION_M_S2 * hand.fingertips.distance(to)).sqrt();
        *speed = (*speed + HAND_ACCELERATION_M_S2 * STEP)
            .min(self.care * self.habits.pace * HAND_M_S)
            .min(braking);
        hand.fingertips = hand.fingertips.move_towards(to, *speed * STEP);
        hand.closure = approach(hand.closure, f32::from(closed), STEP / self.habits.closing_s);
        let outwards = -side.mirror(Vec3::X).x;
        let rotation = match goal {
            HandGoal::Gesture(pose) => pose.rotation,
            _ => Quat::from_euler(EulerRot::YXZ, self.yaw, 0.0, outwards * self.rolls[side]),
        };
        let is_near = hand.rotation.angle_between(rotation) < WRIST_RAD_S * STEP;
        hand.rotation = if is_near {
            rotation
        } else {
            hand.rotation.rotate_towards(rotation, WRIST_RAD_S * STEP).normalize()
        };
    }
}
