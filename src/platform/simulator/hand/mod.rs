//! The mouse's hand. It carries out orders by moving and closing, as a real hand would, and the
//! game reads the outcome from its joints.

mod carrying;
mod gesturing;
mod resting;

use std::collections::VecDeque;

use bevy::prelude::*;
pub use gesturing::Gesture;

use self::resting::{RESTING, Rest};
use super::{aim::Aim, controls::Controls, cursor::Cursor, head::Head};
use crate::{
    base::{
        geometry::{approach, yaw_of},
        step::STEP,
    },
    game::pet::Hold,
    input::{
        LATEST_RELEASE_S, PerHand, Side, Tracking, Trick, acting,
        hand_model::{GripStyle, HandPose, Swing},
    },
    platform::{
        quest_hands::QuestHands,
        sight::{Sight, Target},
    },
};

/// How far along the cursor's ray the hand floats at the start.
const DEFAULT_REACH_M: f32 = 0.75;
/// An empty hand floats at least this far short of a dragon, so that it pets only when asked to.
const SHORT_OF_DRAGON_M: f32 = 0.3;
/// But no nearer to the eyes than this.
const NEAREST_M: f32 = 0.25;
/// An empty hand is pitched up by no more than this. A raised one would wave, or ask for a high five.
const STEEPEST_RAD: f32 = 0.3;
/// The hand draws back to this distance along the cursor's ray while a throw charges.
const WOUND_UP_M: f32 = 0.45;
/// How far above its place a hat is held. The dragon lifts its head to it.
const OVER_HEAD_M: f32 = 0.09;
/// How far the floating hand stays off the room's surfaces.
const SURFACE_GAP_M: f32 = 0.07;
/// Where a right hand's fingertips hold out a palm, from the eyes with -Z ahead and +Y up. A dragon
/// that lands there fills the view.
const OFFERED: Vec3 = vec3(0.1, -0.42, -0.62);
/// A hand opens under food once its palm faces up this much, where 1 is straight up...
const LEVEL_UPTURN: f32 = 0.95;
/// ...and it is this near its place. Opening sooner would toss the food.
const SETTLED_M: f32 = 0.001;
/// The decay rate at which the hand follows the cursor. Lower is smoother, but lags.
const FOLLOW_PER_S: f32 = 25.0;
/// The gentler decay rate at which the hand turns, and moves while stroking.
const STROKE_PER_S: f32 = 12.0;
/// How long the hand takes to close or open fully.
const CLOSING_S: f32 = 0.07;
/// The hand is still for this long before it opens, so that a drop is at rest.
const STEADY_S: f32 = 0.2;
/// A hand that has gone faster than this waits longer, or the game would see a throw.
const SWUNG_M_S: f32 = 0.9;
/// How long a throwing hand takes from rest to its peak speed.
const THROW_RISE_S: f32 = 0.18;
/// With an item this near its back, the dragon is taken by its head.
const CROWDED_M: f32 = 0.2;
/// The hand gives up on grabbing an item or the dragon after this long.
const TAKING_S: f32 = 1.5;

#[derive(Debug, Clone, Copy)]
pub enum Order {
    Take(Target),
    Gesture(Gesture),
    Drop,
    /// Carry the dragon or the nest to this ground, and let go.
    Place(Vec3),
    Throw(Vec3),
    SwapHands,
}

#[derive(Debug, Clone, Copy)]
enum Task {
    Follow,
    Take(Target),
    Gesture(Gesture),
    Drop,
    Place(Vec3),
    Throw { swing: Swing, from: Vec3 },
}

#[derive(Resource)]
pub struct MouseHand {
    /// How far along the cursor's ray the hand floats, when not reaching for something.
    pub reach: f32,
    /// Closes an empty hand.
    pub squeeze: bool,
    /// Holds an empty hand out, palm up.
    pub offer: bool,
    pose: HandPose,
    /// The other hand, while it passes something over or makes a gesture.
    other: Option<HandPose>,
    orders: VecDeque<Order>,
    task: Task,
    task_seconds: f32,
    holding: bool,
    rest: Rest,
    velocity: Vec3,
    /// Seconds since it last went faster than [`SWUNG_M_S`].
    calm_for: f32,
    /// Where the fingertips were after the last step. They also move with the head between steps.
    stepped_to: Vec3,
    /// The head's pose when the hand last moved. `None` until the hand has moved.
    head: Option<Transform>,
}

impl Default for MouseHand {
    fn default() -> Self {
        Self {
            reach: DEFAULT_REACH_M,
            squeeze: false,
            offer: false,
            pose: HandPose::open(Side::Right, Vec3::ZERO),
            other: None,
            orders: VecDeque::new(),
            task: Task::Follow,
            task_seconds: 0.0,
            holding: false,
            rest: default(),
            velocity: Vec3::ZERO,
            calm_for: 0.0,
            stepped_to: Vec3::ZERO,
            head: None,
        }
    }
}

impl MouseHand {
    pub fn order(&mut self, order: Order) {
        self.orders.push_back(order);
    }

    pub fn side(&self) -> Side {
        self.pose.side
    }

    /// Whether the hand will be holding something after carrying out its orders.
    pub fn is_full(&self) -> bool {
        let now = matches!(self.task, Task::Take(_))
            || (self.holding && matches!(self.task, Task::Follow | Task::Gesture(_)));
        self.orders.iter().fold(now, |full, order| match order {
            Order::Take(_) => true,
            Order::Drop | Order::Place(_) | Order::Throw(_) => false,
            Order::SwapHands | Order::Gesture(_) => full,
        })
    }

    pub fn is_gesturing(&self) -> bool {
        matches!(self.task, Task::Gesture(_))
    }

    pub fn is_up_for_a_high_five(&self) -> bool {
        matches!(self.task, Task::Gesture(Gesture::Sign(Trick::HighFive)))
    }

    /// The ground that it is taking the dragon or the nest to.
    pub fn placing(&self) -> Option<Vec3> {
        if let Task::Place(ground) = self.task { Some(ground) } else { None }
    }

    /// Where a throw at this velocity would let go.
    pub fn release_point(&self, velocity: Vec3) -> Vec3 {
        self.pose.fingertips + Swing::new(velocity, THROW_RISE_S).at(THROW_RISE_S).0
    }

    /// Whether the hand has something to do, however still the cursor is.
    fn is_busy(&self) -> bool {
        let by_other_hand = |gesture| matches!(gesture, Gesture::Sign(_) | Gesture::Wave);
        let is_free = match self.task {
            Task::Follow => true,
            Task::Gesture(gesture) => by_other_hand(gesture),
            Task::Take(_) | Task::Drop | Task::Place(_) | Task::Throw { .. } => false,
        };
        self.offer
            || !is_free
            || self.orders.iter().any(|order| matches!(order, Order::Take(_) | Order::Drop))
    }

    fn begin(&mut self, task: Task) {
        (self.task, self.task_seconds) = (task, 0.0);
    }

    fn take_next_order(&mut self, sight: &Sight) {
        if self.orders.front().is_some_and(|&order| self.rest.delays(order, self.velocity)) {
            return;
        }
        // The palm would be down again before the dragon was free to slap it.
        let is_high_five =
            matches!(self.orders.front(), Some(Order::Gesture(Gesture::Sign(Trick::HighFive))));
        if is_high_five && sight.is_a_trick_on() {
            return;
        }
        match self.orders.pop_front() {
            Some(Order::Take(target)) => self.begin(Task::Take(target)),
            Some(Order::Gesture(gesture)) => self.begin_gesture(gesture, sight),
            Some(Order::Drop) if self.holding => self.begin(Task::Drop),
            Some(Order::Place(ground)) if self.holding => self.begin(Task::Place(ground)),
            Some(Order::Throw(velocity)) if self.holding => {
                self.begin(Task::Throw {
                    swing: Swing::new(velocity, THROW_RISE_S),
                    from: self.pose.fingertips,
                });
            }
            Some(Order::SwapHands) => {
                if let Some(held) = in_grip(self.pose.side, sight) {
                    self.other = Some(self.pose);
                    self.begin(Task::Take(held));
                }
                (self.pose.side, self.pose.closure, self.holding) =
                    (self.pose.side.other(), 0.0, false);
            }
            _ => {}
        }
    }

    /// A floating hand moves with the head. One that is busy with the room stays put.
    fn ride_with(&mut self, head: Transform, aim: Aim) {
        let floating = matches!(self.task, Task::Follow)
            && !self.offer
            && (self.holding || self.rest.is_resting() || matches!(aim, Aim::Air));
        match self.head.replace(head) {
            None => self.pose.fingertips = head * (self.side().mirror(RESTING) * self.reach),
            Some(before) if floating && before != head => {
                self.pose.fingertips = head
                    * (before.rotation.inverse() * (self.pose.fingertips - before.translation));
            }
            Some(_) => {}
        }
    }

    fn follow(
        &mut self,
        head: Transform,
        ray: Ray3d,
        aim: Aim,
        charge: Option<f32>,
        sight: &Sight,
    ) {
        let aim = match aim {
            Aim::Pet { .. } if sight.held_hats[self.side()].is_some() => aim,
            Aim::Pet { is_rubbed: false, .. } => Aim::Air,
            _ if self.holding || self.offer || self.rest.is_resting() => Aim::Air,
            _ => aim,
        };
        if let (Aim::Menu(point), Some(panel)) = (aim, &sight.menu.panel) {
            return self.take_pose(acting::point_at(
                self.side(),
                point,
                panel.pose.rotation,
                acting::HOVER_M,
            ));
        }
        if let Aim::Egg { point, is_rubbed } = aim {
            return self.point_at_egg(point, head, is_rubbed || self.squeeze);
        }
        let (ray, reach) = match (sight.load_in(self.side()), self.rest.line(head, self.side())) {
            _ if self.offer => (self.line_to_palm(head), OFFERED.length()),
            (Some(load), _) => self.line_with(load, head, ray),
            (_, Some(resting)) => (resting, self.reach),
            _ if self.holding => (ray, self.reach),
            _ => (ray, self.reach.min(short_of_dragons(ray, sight))),
        };
        if self.pose.style != GripStyle::Pinch {
            (self.pose.style, self.pose.closure) = (GripStyle::Pinch, 0.0);
        }
        let (target, rate) = match aim {
            Aim::Pet { index, .. } if self.holding => (
                sight
                    .pet(index)
                    .map_or(self.pose.fingertips, |(body, _)| body.hat() + Vec3::Y * OVER_HEAD_M),
                FOLLOW_PER_S,
            ),
            Aim::Hat(place) => (sight.hat_at(place).unwrap_or(self.pose.fingertips), FOLLOW_PER_S),
            Aim::Pet { skin, under: true, .. } => {
                (self.pose.fingertips_for_fingers_on(skin), STROKE_PER_S)
            }
            Aim::Pet { skin, .. } => (self.pose.fingertips_for_palm_on(skin), STROKE_PER_S),
            Aim::Item(item) => (
                grasp_point(Target::Item(item), sight).unwrap_or(self.pose.fingertips),
                FOLLOW_PER_S,
            ),
            Aim::Air | Aim::Menu(_) | Aim::Egg { .. } => {
                let reach =
                    reach.lerp(WOUND_UP_M, charge.map_or(0.0, |charge| (4.0 * charge).min(1.0)));
                let surface =
                    sight.baked_home.solid.cast(ray.origin, ray.get_point(reach + SURFACE_GAP_M));
                (
                    surface
                        .map_or(ray.get_point(reach), |hit| hit.point + hit.normal * SURFACE_GAP_M),
                    FOLLOW_PER_S,
                )
            }
        };
        // A palm that lies on the furniture calls nobody.
        let is_on_furniture =
            self.offer && sight.baked_home.solid.below(target, 2.0 * SURFACE_GAP_M).is_some();
        let target = target + Vec3::Y * SURFACE_GAP_M * f32::from(is_on_furniture);
        self.pose.fingertips.smooth_nudge(&target, rate, STEP);
        self.turn(ray, aim, sight.nest_in(self.side()).is_some());
        let is_serving = self.offer
            && self.pose.joints().upturn() > LEVEL_UPTURN
            && self.pose.fingertips.distance(target) < SETTLED_M
            && sight
                .held_in(self.side())
                .is_some_and(|(item, _)| item.kind.spec().edible.is_some());
        self.close(
            (self.holding && !is_serving) || (self.squeeze && !matches!(aim, Aim::Pet { .. })),
        );
    }

    /// The palm keeps its place as the head looks up and down.
    fn line_to_palm(&self, head: Transform) -> Ray3d {
        let facing = Quat::from_rotation_y(Tracking { head, ..default() }.yaw());
        Ray3d::new(
            head.translation,
            Dir3::new_unchecked((facing * self.side().mirror(OFFERED)).normalize()),
        )
    }

    fn take(&mut self, target: Target, sight: &Sight) {
        self.pose.style = GripStyle::Pinch;
        match grasp_point(target, sight).filter(|_| !self.holding && self.task_seconds < TAKING_S) {
            Some(target) => {
                // A fixed speed, unlike easing, catches up with a flying ball.
                let arrived = self.pose.fingertips.distance(target) < 0.3;
                self.pose.fingertips = self.pose.fingertips.move_towards(target, 15.0 * STEP);
                self.close(arrived);
            }
            None => {
                self.other = None;
                self.begin(Task::Follow);
            }
        }
    }

    /// Palm to the dragon to stroke; otherwise rolled outwards, so that the pinch is in view.
    fn turn(&mut self, ray: Ray3d, aim: Aim, is_level: bool) {
        let inwards = self.pose.side.mirror(Vec3::X).x;
        let raised = 1.0 + ray.direction.y.asin();
        let (yaw, pitch, roll) = match aim {
            Aim::Pet { .. } if self.holding => (1.15, 0.0, 0.0),
            Aim::Pet { under: true, .. } => (0.25, 0.0, -3.0),
            // Across its head, so that the fingers show and the wrist is off its face.
            Aim::Pet { .. } => (1.15, 0.0, 0.0),
            // From the side, so that a dragon on the palm does not hide the hand.
            _ if self.offer => (0.9, 0.0, -3.0),
            _ if is_level => (0.25, 0.0, -0.45),
            _ if self.holding => (0.25, raised, -0.45),
            _ => (0.25, raised.min(STEEPEST_RAD), -0.45),
        };
        let rotation = Quat::from_euler(
            EulerRot::YXZ,
            yaw_of(ray.direction.xz()) + yaw * inwards,
            pitch,
            roll * inwards,
        );
        self.pose.rotation.smooth_nudge(&rotation, STROKE_PER_S, STEP);
        self.pose.rotation = self.pose.rotation.normalize();
    }

    fn close(&mut self, closed: bool) {
        self.pose.closure = approach(self.pose.closure, f32::from(closed), STEP / CLOSING_S);
    }

    fn tracking(&self, head: Transform, seconds_ahead: f32) -> Tracking {
        let pose = HandPose {
            fingertips: self.pose.fingertips + self.velocity * seconds_ahead,
            ..self.pose
        };
        let joints = |side| {
            [Some(pose), self.other]
                .into_iter()
                .flatten()
                .find(|pose| pose.side == side)
                .map(|pose| pose.joints())
        };
        Tracking { head, hands: PerHand::new(joints), ..default() }
    }
}

fn short_of_dragons(ray: Ray3d, sight: &Sight) -> f32 {
    let reaches = sight.pets().filter_map(|(_, body, _)| {
        let along = (body.middle() - ray.origin).dot(*ray.direction);
        let is_in_line = ray.get_point(along).distance(body.middle()) < SHORT_OF_DRAGON_M;
        (along > 0.0 && is_in_line).then_some(along - body.stretch(SHORT_OF_DRAGON_M))
    });
    reaches.fold(f32::MAX, f32::min).max(NEAREST_M)
}

fn grasp_point(target: Target, sight: &Sight) -> Option<Vec3> {
    match target {
        Target::Item(item) => sight
            .item(item)
            .filter(|(item, _)| item.can_be_grabbed())
            .map(|(_, centre)| centre + Vec3::Y * item.kind.radius()),
        Target::Hat(place) => sight.hat_at(place),
        Target::Pet(index) => {
            let shape = sight.pet(index)?.0.touch_shape();
            let [back, head] =
                [shape.back, shape.head].map(|part| part.end + Vec3::Y * part.radius);
            // A hand that is near an item, as its nest, would not lift the dragon.
            let is_crowded = sight.items().any(|(_, at)| at.distance(back) < CROWDED_M);
            Some(if is_crowded { head } else { back })
        }
    }
}

/// What the hand grips. A dragon that only stands on the palm does not count.
fn in_grip(side: Side, sight: &Sight) -> Option<Target> {
    let pet = sight
        .carried_in(side)
        .filter(|(_, hold, _)| *hold == Hold::Grip(side))
        .map(|(pet, ..)| Target::Pet(pet.index));
    sight.held_in(side).map(|(item, _)| Target::Item(item)).or(pet)
}

pub fn step(
    (head, cursor, aim, controls): (Res<Head>, Res<Cursor>, Res<Aim>, Res<Controls>),
    sight: Sight,
    mut hand: ResMut<MouseHand>,
    mut tracking: ResMut<Tracking>,
    quest: Option<ResMut<QuestHands>>,
) {
    hand.ride_with(head.pose(), *aim);
    hand.holding = in_grip(hand.side(), &sight).is_some() || sight.held_hats[hand.side()].is_some();
    let (side, is_busy) = (hand.side(), hand.is_busy());
    hand.rest.update(&cursor, *aim, is_busy, side, &sight);
    if let Task::Follow = hand.task {
        hand.take_next_order(&sight);
    }
    hand.task_seconds += STEP;
    let (before, seconds) = (hand.pose, hand.task_seconds);
    match hand.task {
        Task::Follow => hand.follow(head.pose(), head.ray(&cursor), *aim, controls.charge, &sight),
        Task::Take(target) => hand.take(target, &sight),
        Task::Gesture(gesture) => hand.gesture(gesture, head.pose(), &sight),
        Task::Place(ground) => hand.place(ground, sight.load_in(side)),
        Task::Drop if hand.pose.closure == 0.0 => hand.begin(Task::Follow),
        Task::Drop => {
            let is_early = seconds < STEADY_S || hand.calm_for < LATEST_RELEASE_S;
            hand.close(is_early)
        }
        Task::Throw { swing, .. } if seconds > swing.duration() => hand.begin(Task::Follow),
        Task::Throw { swing, from } => {
            let (offset, closure) = swing.at(seconds);
            (hand.pose.fingertips, hand.pose.closure) = (from + offset, closure);
        }
    }
    if let (Some(panel), Task::Follow | Task::Take(_)) = (&sight.menu.panel, hand.task) {
        hand.go_round(panel, before);
    }
    if let Some((_, Hold::Grip(_), dragon)) = sight.carried_in(side)
        && matches!(hand.task, Task::Follow | Task::Place(_))
    {
        hand.wait_for(dragon);
    }
    hand.velocity = if let Task::Take(_) = hand.task {
        Vec3::ZERO
    } else {
        (hand.pose.fingertips - before.fingertips) / STEP
    };
    let (fingertips, last) = (hand.pose.fingertips, hand.stepped_to);
    let is_swung = fingertips.distance(last) > SWUNG_M_S * STEP;
    hand.calm_for = if is_swung { 0.0 } else { hand.calm_for + STEP };
    hand.stepped_to = fingertips;
    *tracking = hand.tracking(head.pose(), 0.0);
    // Like a real hand that hangs at the player's side, it is out of the tracker's sight.
    if hand.rest.is_resting() && !hand.holding {
        tracking.hands[hand.side()] = None;
    }
    if let Some(mut quest) = quest {
        quest.add_noise(&mut tracking);
    }
}

/// Gives the view the head and the hand as they are at this frame, which falls between two steps.
pub fn show_between_steps(
    head: Res<Head>,
    aim: Res<Aim>,
    steps: Res<Time<Fixed>>,
    quest: Option<Res<QuestHands>>,
    mut hand: ResMut<MouseHand>,
    mut tracking: ResMut<Tracking>,
) {
    hand.ride_with(head.pose(), *aim);
    *tracking = hand.tracking(head.pose(), steps.overstep().as_secs_f32());
    if let Some(quest) = quest {
        tracking.hands = quest.latest.clone();
    }
}
