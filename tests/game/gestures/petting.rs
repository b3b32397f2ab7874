//! Ways to touch the dragon.

use glam::Quat;

use super::{
    Movement, STAGE,
    actor::{Actor, Hand, Posture},
    score::Gesture,
    shape::{INDEX_TIP, Shape},
};
use crate::support::*;

const HEAD_RADIUS_M: f32 = 0.085;

pub const MOVEMENTS: &[Movement] = &[
    ("a stroke", |actor| {
        let hand = lay_hand(actor, Vec3::NEG_Y, actor.one_of(&actor.poses.relaxed));
        stroke(actor, hand);
    }),
    ("a pat", |actor| {
        let hand = lay_hand(actor, Vec3::NEG_Y, actor.one_of(&actor.poses.flat));
        let raised = hand.moved(Vec3::Y * actor.any(0.025..0.1));
        actor.repeat(1.8, 1.5..3.5, [raised, actor.hands[1]]);
    }),
    ("a scratch", |actor| {
        let relaxed = actor.one_of(&actor.poses.relaxed);
        let hand = lay_hand(actor, vec3(0.0, -1.0, 0.6), relaxed);
        let curl = relaxed.curl() + actor.any(20.0..55.0);
        let curled = relaxed.until(&actor.one_of(&actor.poses.fist), |shape| shape.curl() > curl);
        actor.repeat(1.5, 2.0..4.0, [hand.shaped(curled.with_thumb_of(&relaxed)), actor.hands[1]]);
    }),
    ("one finger", |actor| {
        let hand = lay_hand(actor, vec3(0.0, -1.0, 0.5), actor.one_of(&actor.poses.point));
        stroke(actor, hand);
    }),
    ("the back of the hand", |actor| {
        let hand = lay_hand(actor, Vec3::Y, actor.one_of(&actor.poses.relaxed));
        stroke(actor, hand);
    }),
    ("a hand that rests on it", |actor| {
        lay_hand(actor, Vec3::NEG_Y, actor.one_of(&actor.poses.relaxed));
        actor.wait(1.5);
    }),
    ("two hands on its cheeks", |actor| {
        kneel(actor);
        let hands = either_side(actor, head(), HEAD_RADIUS_M + 0.02);
        actor.mean(Gesture::Pet);
        actor.reach_both(0.7..1.2, hands);
        let along = actor.way(Vec3::Z) * actor.any(0.03..0.06);
        actor.repeat(1.5, 0.8..2.0, hands.map(|hand| hand.moved(along)));
    }),
    ("a poke", poke),
    ("a lift by the scruff", |actor| {
        kneel(actor);
        let closed = actor.one_of(&[&actor.poses.fist[..], &actor.poses.pinch[..]].concat());
        let hand = actor.hands[0].facing(Vec3::NEG_Y, actor.way(Vec3::NEG_Z));
        let scruff = back() + Vec3::Y * 0.085 + actor.scatter(0.01);
        let hand = hand.shaped(actor.one_of(&actor.poses.flat)).with(closed.pinch_point(), scruff);
        // Over its head, and not through it.
        let above = hand.moved(Vec3::Y * 0.25);
        actor.reach(0.4..0.7, above.moved(actor.way(Vec3::Z) * 0.4));
        actor.reach(0.4..0.7, above);
        actor.reach(0.35..0.6, hand);
        actor.mean(Gesture::Lift);
        actor.reach(0.12..0.3, hand.shaped(closed));
        actor.reach(0.6..1.0, actor.hands[0].moved(Vec3::Y * 0.3));
    }),
    ("a lift between two hands", |actor| {
        kneel(actor);
        let [wide, close] = [0.25, 0.1].map(|apart| either_side(actor, back(), apart));
        actor.reach_both(0.6..1.0, wide);
        actor.reach_both(0.35..0.6, close);
        actor.mean(Gesture::Lift);
        actor.reach_both(0.6..1.0, close.map(|hand| hand.moved(Vec3::Y * 0.3)));
    }),
];

/// The middle of the dragon's head.
pub fn head() -> Vec3 {
    let pet = STAGE.opening[0].pet();
    pet.mouth - pet.forward * 0.125 + Vec3::Y * 0.035
}

/// The middle of its back.
fn back() -> Vec3 {
    let pet = STAGE.opening[0].pet();
    pet.pos - pet.forward * 0.05 + Vec3::Y * 0.125
}

/// Before the dragon, and looking at it.
pub fn kneel(actor: &mut Actor) {
    let pet = STAGE.opening[0].pet();
    let bearing = Quat::from_rotation_y(actor.any(-0.3..0.3)) * pet.forward;
    let feet = pet.pos + bearing * actor.any(0.55..0.7);
    actor.start(Posture::Kneeling, feet.xz(), head());
}

/// A hand that is let down until its nearest joint is this far from the dragon's head.
pub fn over_head(actor: &mut Actor, palm: Vec3, shape: Shape, gap: f32) -> Hand {
    let hand = actor.hands[0].facing(actor.way(palm), actor.way(Vec3::NEG_Z)).shaped(shape);
    let touching = if palm.z > 0.0 { shape.0[INDEX_TIP] } else { Vec3::NEG_Z * 0.03 };
    let above = head() + Vec3::Y * 0.4 + actor.scatter(0.015);
    let mut lowered = (0..).map(|step| hand.with(touching, above - Vec3::Y * 0.002 * step as f32));
    let is_there = |joint: &Vec3| joint.distance(head()) < HEAD_RADIUS_M + gap;
    lowered.find(|hand| hand.joints().1.iter().any(is_there)).unwrap()
}

fn lay_hand(actor: &mut Actor, palm: Vec3, shape: Shape) -> Hand {
    kneel(actor);
    let gap = actor.any(0.0..0.015);
    let hand = over_head(actor, palm, shape, gap);
    actor.reach(0.6..1.0, hand.moved(Vec3::Y * 0.12 + actor.way(Vec3::Z) * 0.08));
    actor.mean(Gesture::Pet);
    actor.reach(0.3..0.7, hand);
    hand
}

fn stroke(actor: &mut Actor, hand: Hand) {
    let along = actor.way(Vec3::NEG_Z) * actor.any(0.03..0.08);
    actor.repeat(1.5, 0.7..1.8, [hand.moved(along), actor.hands[1]]);
}

/// Flat hands that face each other, each this far from a point.
fn either_side(actor: &Actor, middle: Vec3, apart: f32) -> [Hand; 2] {
    [(0, 1.0), (1, -1.0)].map(|(hand, out)| {
        let out = actor.way(Vec3::X * out);
        let hand = actor.hands[hand].facing(-out, actor.way(vec3(0.0, -0.5, -1.0)));
        hand.shaped(actor.one_of(&actor.poses.flat)).with(Vec3::NEG_Z * 0.02, middle + out * apart)
    })
}

pub fn poke(actor: &mut Actor) {
    kneel(actor);
    let out = (actor.way(vec3(0.4, 1.0, 0.6)) + actor.scatter(0.25)).normalize();
    let shape = actor.one_of(&actor.poses.point);
    let hand = actor.hands[0].facing(Vec3::NEG_Y.reject_from(out), -out).shaped(shape);
    let skin = head() + out * (HEAD_RADIUS_M + actor.any(-0.015..0.005));
    let jab = hand.with(shape.0[INDEX_TIP], skin);
    let ready = jab.moved(out * actor.any(0.08..0.18));
    actor.reach(0.6..1.0, ready);
    actor.mean(Gesture::Poke);
    actor.reach(0.18..0.4, jab);
    actor.pause(0.0..0.15);
    actor.reach(0.18..0.4, ready);
    actor.wait(0.3);
}
