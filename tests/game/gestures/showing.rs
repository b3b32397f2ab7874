//! Gestures that are shown in the air, in any posture.

use std::f32::consts::TAU;

use glam::Quat;

use super::{
    Movement, STAGE,
    actor::{Actor, Hand, Posture},
    score::Gesture,
    shape::{INDEX_TIP, Shape},
};
use crate::support::*;

pub const MOVEMENTS: &[Movement] = &[
    ("a palm held out", |actor| {
        let at = start(actor, vec3(0.15, -0.3, -0.4));
        // To someone who lies down, either way is up.
        let up = if actor.seed % 4 < 2 { Vec3::Y } else { actor.way(Vec3::Y) };
        let (up, open) =
            (up + actor.scatter(0.25), [&actor.poses.relaxed[..], &actor.poses.flat[..]]);
        let hand = actor.hands[0].facing(up, actor.way(vec3(-0.5, 0.0, -1.0)));
        actor.mean(Gesture::Call);
        actor.reach(0.5..0.9, hand.shaped(actor.one_of(&open.concat())).with(Vec3::ZERO, at));
        actor.wait(1.8);
    }),
    ("one finger up", |actor| {
        start(actor, RAISED);
        actor.mean(Gesture::Sit);
        raise(actor, actor.one_of(&actor.poses.point));
        actor.wait(1.2);
    }),
    ("two fingers up", |actor| {
        start(actor, RAISED);
        actor.mean(Gesture::Fire);
        raise(actor, actor.one_of(&actor.poses.victory));
        actor.wait(1.2);
    }),
    ("a circling finger", |actor| circle(actor, &actor.poses.point, Gesture::Spin)),
    ("a look at the wrist", |actor| {
        start(actor, WATCH);
        actor.mean(Gesture::Menu);
        read_watch(actor);
    }),
    ("a wave", |actor| {
        start(actor, RAISED);
        let hand = raise(actor, actor.one_of(&actor.poses.flat));
        // From the wrist or from the elbow.
        let (pivot, angle) = if actor.seed % 4 < 2 { (0.06, 0.45) } else { (0.3, 0.2) };
        let (pivot, angle) = (Vec3::Z * pivot, angle * actor.any(0.7..1.5));
        let [from, to] = [-angle, angle].map(|angle| {
            let mut tilted = hand;
            tilted.turn *= Quat::from_rotation_y(angle);
            tilted.with(pivot, hand.place_of(pivot))
        });
        actor.mean(Gesture::Wave);
        actor.reach(0.15..0.3, from);
        actor.repeat(1.6, 1.3..3.0, [to, actor.hands[1]]);
    }),
    ("two claps", |actor| {
        let at = start(actor, vec3(0.0, -0.25, -0.35));
        let tilt = actor.any(0.0..0.6);
        let [apart, together] = [actor.any(0.07..0.18), actor.any(0.012..0.02)].map(|half| {
            [(0, 1.0), (1, -1.0)].map(|(hand, out)| {
                let out = actor.way(vec3(1.0, tilt, 0.0).normalize() * out);
                let hand = actor.hands[hand].facing(-out, actor.way(vec3(0.0, 0.6, -1.0)));
                hand.shaped(actor.one_of(&actor.poses.flat)).with(Vec3::ZERO, at + out * half)
            })
        });
        actor.reach_both(0.5..0.9, apart);
        actor.mean(Gesture::Clap);
        for _ in 0..2 {
            actor.reach_both(0.12..0.25, together);
            actor.reach_both(0.15..0.3, apart);
        }
        actor.wait(0.3);
    }),
    ("a palm held low from a crouch", |actor| {
        let dragon = STAGE.opening[0].pet().pos;
        actor.start_by(Posture::Kneeling, dragon, 1.8);
        let at = (actor.eyes + actor.way(vec3(0.1, 0.0, -0.62))).with_y(actor.any(0.12..0.3));
        let hand = actor.hands[0].facing(Vec3::Y, actor.way(Vec3::NEG_Z));
        actor.mean(Gesture::Call);
        actor.reach(0.5..0.9, hand.with(Vec3::ZERO, at));
        actor.wait(1.8);
    }),
    ("two circling fingers", |actor| circle(actor, &actor.poses.victory, Gesture::RollOver)),
    ("a palm held up", |actor| {
        start(actor, RAISED);
        actor.mean(Gesture::HighFive);
        raise(actor, actor.one_of(&actor.poses.flat));
        actor.wait(1.8);
    }),
];

/// Where a sign is made, and where a watch is read.
const RAISED: Vec3 = vec3(0.15, -0.14, -0.36);
const WATCH: Vec3 = vec3(0.03, -0.2, -0.3);

/// Looks between straight ahead and a point by the body, and returns about where that is.
pub fn start(actor: &mut Actor, offset: Vec3) -> Vec3 {
    actor.start_by(actor.any_posture(), STAGE.opening[0].pet().pos, 1.8);
    let at = actor.at(offset) + actor.scatter(0.04);
    let sight = at.lerp(actor.at(Vec3::NEG_Z * 0.4), actor.any(0.0..0.7));
    actor.look_at(sight);
    at
}

/// With the index finger up, and the palm away from the player.
pub fn raise(actor: &mut Actor, shape: Shape) -> Hand {
    let palm = actor.way(vec3(-0.3, -0.1, -1.0)) + actor.scatter(0.25);
    let (fingers, at) = (actor.way(Vec3::Y), actor.at(RAISED) + actor.scatter(0.04));
    let mut hand = actor.hands[0].facing(palm, fingers).shaped(shape);
    // The wrist tips back to make up for half of a straight finger's bend at the knuckle.
    let index = shape.0[INDEX_TIP] - shape.0[INDEX_TIP - 3];
    if index.z < 0.0 {
        hand.turn *= Quat::from_rotation_x((-index.y).atan2(-index.z) / 2.0);
    }
    let hand = hand.with(Vec3::ZERO, at);
    actor.reach(0.5..0.9, hand);
    hand
}

fn circle(actor: &mut Actor, shapes: &[Shape], meaning: Gesture) {
    start(actor, RAISED);
    raise(actor, actor.one_of(shapes));
    let (rate, radius) = (actor.any(1.0..2.2), actor.any(0.035..0.09));
    let axis = actor.way(if actor.seed % 4 < 2 { Vec3::Y } else { Vec3::Z });
    let spoke = actor.way(Vec3::X) * radius;
    actor.mean(meaning);
    actor.act(2.5 / rate, |[hand, other], seconds| {
        [hand.moved(Quat::from_axis_angle(axis, seconds * rate * TAU) * spoke - spoke), other]
    });
}

pub fn read_watch(actor: &mut Actor) {
    let at = actor.at(WATCH) + actor.scatter(0.03);
    let palm = (at - actor.eyes).normalize() + actor.scatter(0.25);
    let across = actor.way(Vec3::NEG_X) + actor.scatter(0.25);
    actor.look_at(at);
    actor.reach(0.5..0.9, actor.hands[0].facing(palm, across).with(Vec3::Z * 0.06, at));
    actor.wait(2.0);
}
