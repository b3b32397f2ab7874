//! The mouse's hand. It carries out orders by moving and closing, as a real hand would, and the
//! game reads the outcome from its joints.

mod carrying;
mod following;
mod gesturing;
mod hauling;
mod offering;
mod orders;
mod resting;
mod stroking;
mod taking;

use std::collections::VecDeque;

use bevy::prelude::*;
pub use orders::{MouseAction, Order};

use self::{
    hauling::Hauling,
    orders::HandTask,
    resting::{RESTING, Rest},
};
use super::{aim::Aim, cursor::Cursor, head::Head};
use crate::{
    base::{geometry::approach, step::STEP},
    game::pet::Hold,
    input::{LATEST_RELEASE_S, Side, Tracking, hand_model::HandPose},
    platform::{
        quest_hands::QuestHands,
        sight::{Sight, Target},
    },
};

/// How far along the cursor's ray the hand floats at the start.
const DEFAULT_REACH_M: f32 = 0.75;
/// How long the hand takes to close or open fully.
const CLOSING_S: f32 = 0.07;
/// The hand is still for this long before it opens, so that a drop is at rest.
const STEADY_S: f32 = 0.2;
/// A hand that has gone faster than this waits longer, or the game would see a throw.
const SWUNG_M_S: f32 = 0.9;
/// Eyes that stay within this distance are still.
const STILL_M: f32 = 0.01;

#[derive(Resource)]
pub struct MouseHand {
    /// How far along the cursor's ray the hand floats, when not reaching for something.
    pub reach: f32,
    /// Closes an empty hand.
    pub squeeze: bool,
    /// Holds an empty hand out, palm up.
    pub offer: bool,
    /// While a throw is aimed, how far the hand has wound up, from 0 to 1.
    pub charge: Option<f32>,
    /// A click would throw, so the hand keeps aside and shows where that would land.
    pub points_a_throw: bool,
    pose: HandPose,
    /// The other hand, while it passes something over, makes a gesture or pets.
    other: Option<HandPose>,
    orders: VecDeque<Order>,
    task: HandTask,
    task_seconds: f32,
    /// The nearest that a load has been to its place, and when in the task that was.
    progress: (f32, f32),
    /// From 0, with a dragon carried at arm's length, to 1, with it held close.
    cradling: f32,
    /// Where the cursor has lately been, 1 m from the eyes.
    trailing: Vec2,
    /// Where the palm is held out, from the eyes.
    palm_place: Option<Vec3>,
    holding: bool,
    hauling: Hauling,
    rest: Rest,
    velocity: Vec3,
    /// Seconds since the hand last went faster than [`SWUNG_M_S`].
    calm_for: f32,
    /// Where the fingertips were after the last step. They also move with the head between steps.
    stepped_to: Vec3,
    /// Where the eyes last moved to, and the seconds since.
    eyes: (Vec3, f32),
    /// The head's pose when the hand last moved. `None` until the hand has moved.
    head: Option<Transform>,
}

impl Default for MouseHand {
    fn default() -> Self {
        Self {
            reach: DEFAULT_REACH_M,
            squeeze: false,
            offer: false,
            charge: None,
            points_a_throw: false,
            pose: HandPose::open(Side::Right, Vec3::ZERO),
            other: None,
            orders: VecDeque::new(),
            task: HandTask::Follow,
            task_seconds: 0.0,
            progress: (f32::MAX, 0.0),
            cradling: 0.0,
            trailing: Vec2::ZERO,
            palm_place: None,
            holding: false,
            hauling: default(),
            rest: default(),
            velocity: Vec3::ZERO,
            calm_for: 0.0,
            stepped_to: Vec3::ZERO,
            eyes: default(),
            head: None,
        }
    }
}

impl MouseHand {
    pub fn side(&self) -> Side {
        self.pose.side
    }

    /// A floating hand moves with the head. One that is busy with the room stays put.
    fn ride_with(&mut self, head: Transform, aim: Aim) {
        let is_free = matches!(self.task, HandTask::Follow)
            && (self.holding || self.rest.is_resting() || matches!(aim, Aim::Air));
        // The other hand makes a sign, and the eyes may lean back for that.
        let floating = !self.offer && (is_free || self.is_signing());
        match self.head.replace(head) {
            None => self.pose.fingertips = head * (self.side().mirror(RESTING) * self.reach),
            Some(before) if floating && before != head => {
                self.pose.fingertips = head
                    * (before.rotation.inverse() * (self.pose.fingertips - before.translation));
            }
            Some(_) => {}
        }
    }

    fn close(&mut self, closed: bool) {
        self.pose.closure = approach(self.pose.closure, f32::from(closed), STEP / CLOSING_S);
    }

    fn tracking(&self, head: Transform, seconds_ahead: f32) -> Tracking {
        let fingertips = self.pose.fingertips + self.velocity * seconds_ahead;
        let mut tracking = Tracking { head, ..default() };
        for pose in self.other.into_iter().chain([HandPose { fingertips, ..self.pose }]) {
            tracking.hands[pose.side] = Some(pose.joints());
        }
        tracking
    }
}

/// What the hand grips. A dragon that only stands on the palm does not count.
fn in_grip(side: Side, sight: &Sight) -> Option<Target> {
    let gripped = sight.carried_in(side).filter(|(_, hold, _)| *hold == Hold::Grip(side));
    let pet = gripped.map(|(pet, ..)| Target::Pet(pet.id));
    sight.held_in(side).map(|(item, _)| Target::Item(item)).or(pet)
}

pub fn step(
    (head, cursor, aim): (Res<Head>, Res<Cursor>, Res<Aim>),
    sight: Sight,
    mut hand: ResMut<MouseHand>,
    mut tracking: ResMut<Tracking>,
    quest: Option<ResMut<QuestHands>>,
) {
    hand.ride_with(head.pose(), *aim);
    hand.holding =
        in_grip(hand.side(), &sight).is_some() || sight.held_trinkets[hand.side()].is_some();
    let (side, is_busy) = (hand.side(), hand.is_busy());
    let is_aiming = hand.charge.is_some() || (hand.points_a_throw && !is_busy);
    hand.rest.update(&cursor, *aim, is_busy, is_aiming, side, &sight);
    let is_tugged = sight.pets().any(|(.., status)| status.is_pulling);
    hand.hauling.update(if is_tugged { cursor.flick.length() } else { 0.0 });
    hand.choose_palm_place(head.pose(), &sight);
    hand.ease_load(
        cursor.is_parked() && sight.carried_in(side).is_some(),
        head.pose(),
        head.ray(&cursor),
    );
    if let HandTask::Follow = hand.task {
        hand.take_next_order(&sight);
    }
    hand.task_seconds += STEP;
    let (eyes, (last, still_for)) = (head.pose().translation, hand.eyes);
    hand.eyes = if eyes.distance(last) > STILL_M { (eyes, 0.0) } else { (last, still_for + STEP) };
    let (before, seconds) = (hand.pose, hand.task_seconds);
    match hand.task {
        HandTask::Follow => hand.follow(head.pose(), head.ray(&cursor), *aim, &sight),
        HandTask::Take(target) => hand.take(target, &sight),
        HandTask::Act(gesture) => hand.gesture(gesture, head.pose(), &sight),
        HandTask::Place(ground) => hand.place(ground, head.pose(), &sight),
        HandTask::Dress(dragon) => hand.dress(dragon, head.pose(), &sight),
        HandTask::Drop if hand.pose.closure == 0.0 => hand.begin(HandTask::Follow),
        HandTask::Drop => {
            let is_early = seconds < STEADY_S || hand.calm_for < LATEST_RELEASE_S;
            hand.close(is_early)
        }
        HandTask::Throw { swing, .. } if seconds > swing.duration() => {
            hand.rest.after_throw();
            hand.begin(HandTask::Follow);
        }
        HandTask::Throw { swing, from } => {
            let (offset, closure) = swing.at(seconds);
            (hand.pose.fingertips, hand.pose.closure) = (from + offset, closure);
        }
    }
    if let (Some(panel), HandTask::Follow | HandTask::Take(_)) = (&sight.menu.panel, hand.task) {
        hand.go_round(panel, before);
    }
    if let Some((_, Hold::Grip(_), dragon)) = sight.carried_in(side)
        && matches!(hand.task, HandTask::Follow | HandTask::Place(_))
    {
        hand.wait_for(dragon);
    }
    let is_taking = matches!(hand.task, HandTask::Take(_));
    let moved = if is_taking { Vec3::ZERO } else { hand.pose.fingertips - before.fingertips };
    hand.velocity = moved / STEP;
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
