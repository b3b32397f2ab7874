//! What hands do when their owner means nothing by it.

use super::{
    DESK, Movement, STAGE,
    actor::{Actor, Posture},
    holding, petting,
    shape::INDEX_TIP,
    showing,
};
use crate::support::*;

pub const MOVEMENTS: &[Movement] = &[
    ("scratching the nose", |actor| {
        showing::start(actor, Vec3::NEG_Z);
        let shape = actor.one_of(&[&actor.poses.point[..], &actor.poses.victory[..]].concat());
        let nose = actor.at(vec3(0.015, -0.04, -0.04)) + actor.scatter(0.02);
        let hand = actor.hands[0].facing(actor.way(vec3(-0.6, 0.0, 1.0)), actor.way(Vec3::Y));
        let hand = hand.shaped(shape).with(shape.0[INDEX_TIP], nose);
        actor.reach(0.5..1.0, hand);
        let rub = actor.scatter(0.015);
        actor.repeat(2.0, 1.5..4.0, [hand.moved(rub), actor.hands[1]]);
    }),
    ("the chin on a palm", |actor| {
        showing::start(actor, vec3(0.0, -0.4, -0.5));
        let chin = actor.at(vec3(0.0, -0.13, -0.03)) + actor.scatter(0.015);
        let hand = actor.hands[0].facing(actor.way(Vec3::Y), actor.way(vec3(1.0, 0.0, 0.5)));
        actor.reach(0.5..1.0, hand.with(Vec3::ZERO, chin));
        actor.wait(2.0);
    }),
    ("palms up on the lap", |actor| {
        actor.start_by(Posture::Seated, STAGE.opening[0].pet().pos, 1.2);
        let hands = [(0, 0.14), (1, -0.14)].map(|(hand, out)| {
            let at = actor.at(vec3(out, -0.62, -0.25)) + actor.scatter(0.05);
            actor.hands[hand].facing(Vec3::Y, actor.way(Vec3::NEG_Z)).with(Vec3::ZERO, at)
        });
        actor.reach_both(0.5..1.0, hands);
        actor.wait(2.0);
    }),
    ("a forearm on the desk", |actor| at_desk(actor, Vec3::NEG_Y, Vec3::NEG_X)),
    ("a palm up on the desk", |actor| at_desk(actor, Vec3::Y, Vec3::NEG_Z)),
    ("folding the hands", fold),
    ("swinging the arms", |actor| {
        actor.start_by(Posture::Standing, STAGE.opening[0].pet().pos, 1.0);
        let swing = actor.way(vec3(0.0, 0.08, -0.3));
        actor.repeat(2.5, 0.7..1.2, actor.hands.map(|hand| hand.moved(swing)));
    }),
    ("a raised hand in some other shape", |actor| {
        actor.start_by(Posture::Standing, STAGE.opening[0].pet().pos, 1.8);
        showing::raise(actor, actor.one_of(&actor.poses.other));
        actor.wait(1.5);
    }),
    ("a relaxed hand on the ball", |actor| {
        let at = STAGE.opening[0].ball().pos + actor.scatter(0.015);
        let hand = holding::kneel_by_ball(actor).with(holding::IN_HAND, at);
        // It opens on the way, and goes slack when it is there.
        actor.reach(0.6..1.0, hand.shaped(actor.one_of(&actor.poses.flat)));
        actor.reach(0.3..1.0, hand);
        actor.wait(1.5);
    }),
    ("a quick hand that brushes the dragon", |actor| pass(actor, 0.01, 0.8..1.2)),
    ("a slow hand that passes over the dragon", |actor| pass(actor, 0.08, 2.0..3.5)),
];

pub fn fold(actor: &mut Actor) {
    let at = showing::start(actor, vec3(0.0, -0.3, -0.28));
    let [apart, folded] = [0.15, 0.02].map(|half| {
        [(0, 1.0), (1, -1.0)].map(|(hand, out)| {
            let out = actor.way(Vec3::X * out);
            actor.hands[hand].facing(-out, actor.way(Vec3::NEG_Z)).with(Vec3::ZERO, at + out * half)
        })
    });
    actor.reach_both(0.5..0.9, apart);
    actor.reach_both(0.3..0.8, folded);
    actor.wait(0.9);
    actor.reach_both(0.3..0.8, apart);
}

fn at_desk(actor: &mut Actor, palm: Vec3, fingers: Vec3) {
    let at = DESK + vec3(actor.any(0.08..0.2), actor.any(0.015..0.045), 0.6);
    actor.start(Posture::Seated, DESK.xz() + vec2(-0.12, 0.6), at);
    let hand = actor.hands[0].facing(palm, actor.way(fingers)).with(Vec3::Z * 0.06, at);
    actor.reach(0.5..1.0, hand.moved(Vec3::Y * 0.1));
    actor.reach(0.2..0.5, hand);
    actor.wait(2.2);
}

fn pass(actor: &mut Actor, gap: f32, seconds: std::ops::Range<f32>) {
    petting::kneel(actor);
    let hand = petting::over_head(actor, Vec3::NEG_Y, actor.one_of(&actor.poses.flat), gap);
    let aside = actor.way(Vec3::X) * 0.5;
    actor.reach(0.6..1.0, hand.moved(aside));
    actor.reach(seconds, hand.moved(-aside));
    actor.wait(0.3);
}
