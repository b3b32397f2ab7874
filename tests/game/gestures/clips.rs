//! Recorded movements, moved to where they would matter.

use glam::{Affine3A, Mat3, Quat};

use super::{
    Movement, STAGE,
    actor::{Actor, Posture},
    holding, petting,
    real_poses::{point, points, read},
    score::Gesture,
    shape::{INDEX_TIP, THUMB_TIP},
};
use crate::{
    real_hands::real_samples,
    support::{
        samples::{Joints, Sample},
        *,
    },
};

pub const MEANT: &[Movement] = &[
    ("Leap grab", |actor| take(actor, "grab", in_hand)),
    ("Leap pinch", |actor| take(actor, "pinch", pinch_point)),
    ("Leap pinch-2", |actor| take(actor, "pinch-2", pinch_point)),
    ("Leap wave", |actor| {
        actor.mean(Gesture::Wave);
        in_the_air(actor, leap("wave"));
    }),
    ("Leap three-claps", |actor| {
        actor.mean(Gesture::Clap);
        in_the_air(actor, leap("three-claps"));
    }),
    ("Leap flapping, on the dragon", |actor| {
        petting::kneel(actor);
        actor.mean(Gesture::Pet);
        let mut clip = leap("flapping");
        clip.iter_mut().for_each(|sample| sample.hands[actor.seed as usize % 2] = None);
        let middle = mean(&clip, in_hand);
        play(actor, &clip, middle, petting::head() + Vec3::Y * 0.07);
    }),
];

pub const IDLE: &[Movement] = &[
    ("Leap splay", |actor| in_the_air(actor, leap("splay"))),
    ("Leap drumming", |actor| in_the_air(actor, leap("drumming"))),
    ("Leap roll-and-pitch", |actor| in_the_air(actor, leap("roll-and-pitch"))),
    ("Leap finger-gun", |actor| in_the_air(actor, leap("finger-gun"))),
    ("Leap finger-tap", |actor| in_the_air(actor, leap("finger-tap"))),
    ("Leap swipe", |actor| in_the_air(actor, leap("swipe"))),
    ("Leap flapping", |actor| in_the_air(actor, leap("flapping"))),
    ("Leap hands-overlap", |actor| in_the_air(actor, leap("hands-overlap"))),
    ("Quest flexing", |actor| in_the_air(actor, real_samples())),
    ("Leap splay, at the ball", |actor| at_ball(actor, leap("splay"))),
    ("Leap drumming, at the ball", |actor| at_ball(actor, leap("drumming"))),
    ("Leap roll-and-pitch, at the ball", |actor| at_ball(actor, leap("roll-and-pitch"))),
    ("Quest flexing, at the ball", |actor| at_ball(actor, real_samples())),
];

/// At 72 a second. The clips have no head.
fn leap(name: &str) -> Vec<Sample> {
    let clip = read(&format!("leap-{name}"));
    let frames = clip["frames"].as_array().unwrap();
    let hand = |hand: &Value| {
        let up = -point(&hand["palm_normal"]).normalize();
        let back = -point(&hand["direction"]).reject_from(up).normalize();
        (Quat::from_mat3(&Mat3::from_cols(up.cross(back), up, back)), points(&hand["joints"]))
    };
    let due = (0..).map_while(|step| {
        let seconds = f64::from(step) / 72.0;
        frames.get(frames.partition_point(|frame| frame["t"].as_f64().unwrap() < seconds))
    });
    due.map(|frame| Sample {
        hands: ["left", "right"].map(|side| frame.get(side).map(hand)),
        ..Sample::default()
    })
    .collect()
}

fn in_hand((palm, joints): &Joints) -> Vec3 {
    joints[0] + *palm * holding::IN_HAND
}

fn pinch_point((_, joints): &Joints) -> Vec3 {
    joints[THUMB_TIP].midpoint(joints[INDEX_TIP])
}

fn hands(clip: &[Sample]) -> impl Iterator<Item = &Joints> {
    clip.iter().flat_map(|sample| sample.hands.iter().flatten())
}

fn mean(clip: &[Sample], place: fn(&Joints) -> Vec3) -> Vec3 {
    hands(clip).map(place).sum::<Vec3>() / hands(clip).count() as f32
}

/// Plays the clip's hands under the actor's head, with one of its points moved to a place.
fn play(actor: &mut Actor, clip: &[Sample], from: Vec3, to: Vec3) {
    let head = actor.samples.last().unwrap().head;
    let (yaw, ..) = clip[0].head.0.to_euler(glam::EulerRot::YXZ);
    let turn = actor.body * Quat::from_rotation_y(-yaw);
    let shift = Affine3A::from_rotation_translation(turn, to + actor.scatter(0.01))
        * Affine3A::from_translation(-from);
    // The actor's own hands would otherwise leap to the clip's.
    actor.samples.iter_mut().for_each(|sample| sample.hands = [None, None]);
    let held = std::iter::repeat_n(clip.last().unwrap(), 12);
    actor.samples.extend(clip.iter().chain(held).map(|at| Sample { head, ..at.moved_by(shift) }));
}

fn in_the_air(actor: &mut Actor, clip: Vec<Sample>) {
    actor.start_by(Posture::Standing, STAGE.opening[0].pet().pos, 1.8);
    let at = actor.at(vec3(0.05, -0.22, -0.42)) + actor.scatter(0.04);
    play(actor, &clip, mean(&clip, in_hand), at);
}

fn at_ball(actor: &mut Actor, clip: Vec<Sample>) {
    holding::kneel_by_ball(actor);
    play(actor, &clip, mean(&clip, in_hand), STAGE.opening[0].ball().pos);
}

/// The ball lies where the hand is when its index finger first nears its tightest.
fn take(actor: &mut Actor, name: &str, place: fn(&Joints) -> Vec3) {
    holding::kneel_by_ball(actor);
    let clip = leap(name);
    let openness = |hand: &Joints| hand.1[INDEX_TIP].distance(place(hand));
    let tightest = hands(&clip).map(openness).fold(f32::MAX, f32::min);
    let closed = hands(&clip).find(|hand| openness(hand) < tightest + 0.003).unwrap();
    actor.mean(Gesture::Take);
    actor.mean(Gesture::Release);
    play(actor, &clip, place(closed), STAGE.opening[0].ball().pos + Vec3::Y * 0.03);
}
