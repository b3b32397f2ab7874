//! Fits a drawn hand to the dragon. Nothing stops a real hand at the dragon's skin, but a drawn one
//! lies on it, curves its fingers to it, and carries the dragon under the belly.

use std::ops::Range;

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    game::{items::Item, trinkets::HeldTrinkets},
    input::{Finger, HandJoints, Side, Tracking, hand_model::HandPose},
    view::{animation::Figure, model::DragonModel},
};

/// A hand farther than this from a dragon's chest is not fitted to it.
const FARTHEST_M: f32 = 0.5;
/// Over this range of gaps between the hand and the skin, the fingers go from curved to straight.
const CURVING_M: Range<f32> = 0.015..0.05;
/// The most that each joint of a finger bends to reach the skin.
const CURVE_RAD: f32 = 0.36;
/// How many times the search for that bend halves its step.
const HALVINGS: u8 = 6;
/// From the chest's joint to where a palm carries the dragon, in the body's frame with -Z ahead.
const BELLY_M: Vec3 = vec3(0.0, -0.06, -0.02);
/// The way that a right hand's fingers point there, in the same frame. The dragon faces the
/// player, so that hand comes from the dragon's left.
const ACROSS_BELLY: Vec3 = vec3(0.9, 0.15, 0.3);
/// The way that the back of that hand faces.
const UNDER_BELLY: Vec3 = vec3(0.0, -1.0, 0.1);

#[derive(SystemParam)]
pub struct DrawnHands<'w, 's> {
    pub tracking: Res<'w, Tracking>,
    model: Res<'w, DragonModel>,
    figures: Query<'w, 's, &'static Figure>,
    items: Query<'w, 's, &'static Item>,
    trinkets: Res<'w, HeldTrinkets>,
}

impl DrawnHands<'_, '_> {
    /// At this share of the way from the previous step to the latest.
    pub fn joints(&self, side: Side, share: f32) -> Option<HandJoints> {
        let is_empty = self.trinkets[side].is_none()
            && self.items.iter().all(|item| item.hand() != Some(side));
        let (rig, figures) = (&self.model.rig, self.figures.iter().filter(|_| is_empty));
        Some(figures.fold(self.tracking.hands[side]?, |hand, figure| {
            let chest = figure.joint(rig.chest, share).translation;
            if chest.distance(hand.palm().translation) > FARTHEST_M {
                return hand;
            }
            let flesh: Vec<_> = rig.flesh.iter().map(|&joint| figure.joint(joint, share)).collect();
            let chest = figure.pose().body.with_translation(chest);
            let hand = hand.blend(&under_belly(chest, side), figure.gripped[side]);
            curve_fingers(&flesh, push_out(&flesh, &hand))
        }))
    }
}

fn under_belly(chest: Transform, side: Side) -> HandJoints {
    let turn = Transform::IDENTITY.looking_to(side.mirror(ACROSS_BELLY), UNDER_BELLY).rotation;
    let hand = HandPose { rotation: chest.rotation * turn, ..HandPose::open(side, Vec3::ZERO) };
    HandPose { fingertips: hand.fingertips_for_palm_on(chest * BELLY_M), ..hand }.joints()
}

/// The hand, moved just enough to lie on the spheres instead of in them.
fn push_out(spheres: &[Transform], hand: &HandJoints) -> HandJoints {
    // From the middle of a sphere to a joint of the hand, and how far apart those must be.
    let overlaps = |offset: Vec3| {
        let pairs = spheres.iter().flat_map(move |sphere| {
            hand.0.iter().map(move |joint| {
                (joint.position + offset - sphere.translation, sphere.scale.x + joint.radius)
            })
        });
        pairs.filter(|(apart, least)| apart.length() < least - 1e-4)
    };
    let pushes = overlaps(Vec3::ZERO).map(|(apart, least)| apart * (least - apart.length()));
    let Some(out) = pushes.sum::<Vec3>().try_normalize() else {
        return *hand;
    };
    let mut offset = Vec3::ZERO;
    // Leaving one sphere can mean entering the next.
    for _ in 0..2 * spheres.len() {
        let exits = overlaps(offset).map(|(apart, least)| {
            let along = apart.dot(out);
            (least * least - apart.length_squared() + along * along).sqrt() - along
        });
        offset += out * exits.fold(0.0, f32::max);
    }
    hand.moved_by(Transform::from_translation(offset))
}

/// Bends each open finger, from the knuckle outwards, until it meets the spheres.
fn curve_fingers(spheres: &[Transform], mut hand: HandJoints) -> HandJoints {
    let gap = |point: Vec3, radius: f32| {
        let to = |sphere: &Transform| sphere.translation.distance(point) - sphere.scale.x - radius;
        spheres.iter().map(to).fold(f32::MAX, f32::min)
    };
    let (palm, inwards) = (hand.palm(), *hand.palm().down());
    let nearest =
        hand.0.iter().map(|joint| gap(joint.position, joint.radius)).fold(f32::MAX, f32::min);
    // Only a palm that faces the skin has anything to curve round.
    let faces_skin =
        gap(palm.translation + inwards * 0.02, 0.0) < gap(palm.translation, 0.0) - 0.01;
    let most = CURVE_RAD * f32::inverse_lerp(CURVING_M.end, CURVING_M.start, nearest).min(1.0);
    if most <= 0.0 || !faces_skin || hand.pinch_gap() < CURVING_M.end {
        return hand;
    }
    for finger in Finger::WITHOUT_THUMB.map(Finger::joints) {
        for joint in finger.start + 1..finger.end - 1 {
            let (pivot, beyond) = (hand.0[joint].position, &mut hand.0[joint + 1..finger.end]);
            let bent = |point: Vec3, angle| {
                pivot + Quat::from_axis_angle(*palm.left(), angle) * (point - pivot)
            };
            let mut angle = 0.0;
            for halving in 1..=HALVINGS {
                let tried = angle + most / f32::from(1_u8 << halving);
                if beyond.iter().all(|joint| gap(bent(joint.position, tried), joint.radius) > 0.0) {
                    angle = tried;
                }
            }
            beyond.iter_mut().for_each(|joint| joint.position = bent(joint.position, angle));
        }
    }
    hand
}
