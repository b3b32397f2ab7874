//! Fits a drawn hand to the dragon. Nothing stops a real hand at the dragon's skin, but a drawn one
//! lies on it, curves its fingers to it, and holds the dragon by its flank.

use std::ops::Range;

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    game::{
        items::{Holder, Item},
        trinkets::HeldTrinkets,
    },
    input::{
        Finger, HandJoints, Side, Tracking,
        hand_model::{GripStyle, HandPose},
    },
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
/// How many times a wrapped joint is put back at its bone's length, and out of the flesh.
const WRAPPINGS: u8 = 5;
/// The fingers go round its ribs, and the thumb lies on its chest. It is from the chest's joint, and the
/// dragon faces the player, so a right hand is on its left.
const ON_FLANK: Handhold = Handhold {
    palm: vec3(-0.085, -0.045, -0.05),
    along: vec3(0.16, 0.75, 0.6),
    back: vec3(-0.6, 0.3, -0.7),
    closure: 0.25,
    size: 1.2,
};
/// The fingers curl over the near edge of the nest.
const ON_RIM: Handhold = Handhold {
    palm: vec3(0.165, 0.0, 0.145),
    along: vec3(-0.35, 0.7, -0.6),
    back: vec3(0.6, 0.3, 0.7),
    closure: 0.45,
    size: 1.35,
};
/// A hand that comes to help starts this far back from its place, along its fingers.
const HELPING_M: f32 = 0.5;

/// How a right hand holds something, in that thing's frame with -Z ahead.
struct Handhold {
    palm: Vec3,
    /// The ways that the fingers and the back of the hand face.
    along: Vec3,
    back: Vec3,
    /// From 0, open, to 1, a fist.
    closure: f32,
    /// A load is held farther off than a toy, where a hand of its true size looks like a doll's.
    size: f32,
}

impl Handhold {
    /// The hand is drawn to the scale of what it holds.
    fn on(&self, held: Transform, side: Side) -> HandJoints {
        let turn = Transform::IDENTITY.looking_to(side.mirror(self.along), side.mirror(self.back));
        let open = HandPose::open(side, Vec3::ZERO);
        let hand = HandPose {
            rotation: turn.rotation,
            style: GripStyle::Fist,
            closure: self.closure,
            ..open
        };
        let hand = HandPose { fingertips: hand.fingertips_for_palm_on(Vec3::ZERO), ..hand };
        let place = Transform::from_translation(side.mirror(self.palm));
        hand.joints().moved_by(held * place.with_scale(Vec3::splat(self.size)))
    }
}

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
            let flesh = self.flesh_of(figure, share);
            let chest = figure.pose().body.with_translation(chest);
            curve_fingers(&flesh, push_out(&flesh, &hand))
                .blend(&wrap(&flesh, ON_FLANK.on(chest, side)), figure.gripped[side])
        }))
    }

    /// The mouse is only one hand, but a dragon looks held only between two.
    pub fn helping(&self, side: Side, share: f32) -> Option<HandJoints> {
        let figure = self.figures.iter().find(|figure| figure.gripped[side.other()] > 0.0)?;
        let chest = figure
            .pose()
            .body
            .with_translation(figure.joint(self.model.rig.chest, share).translation);
        let back = chest.rotation
            * side.mirror(ON_FLANK.along)
            * HELPING_M
            * (figure.gripped[side.other()] - 1.0);
        Some(
            wrap(&self.flesh_of(figure, share), ON_FLANK.on(chest, side))
                .moved_by(Transform::from_translation(back)),
        )
    }

    /// The same goes for the nest, which is held by its rim.
    pub fn round_nest(&self, side: Side) -> Option<HandJoints> {
        let nest = self.items.iter().find_map(|item| match item.holder {
            Holder::Hand { side, grasp, .. } if item.spec().is_nest() => {
                Some(self.tracking.hands[side]?.palm() * grasp.translation)
            }
            _ => None,
        })?;
        let ahead = (nest - self.tracking.head.translation).with_y(0.0);
        Some(ON_RIM.on(Transform::from_translation(nest).looking_to(ahead, Vec3::Y), side))
    }

    fn flesh_of(&self, figure: &Figure, share: f32) -> Vec<Transform> {
        self.model.rig.flesh.iter().map(|&joint| figure.joint(joint, share)).collect()
    }
}

/// Lays each finger that would enter the spheres along them instead, from its knuckle outwards.
fn wrap(spheres: &[Transform], mut hand: HandJoints) -> HandJoints {
    let before = hand;
    for finger in Finger::ALL.map(Finger::joints) {
        for index in finger.start + 1..finger.end {
            let bone = before.0[index].position - before.0[index - 1].position;
            let (root, radius) = (hand.0[index - 1].position, hand.0[index].radius);
            let outside = |point: Vec3| {
                spheres.iter().fold(point, |point, sphere| {
                    let offset = point - sphere.translation;
                    sphere.translation + offset.clamp_length_min(sphere.scale.x + radius)
                })
            };
            hand.0[index].position = (0..WRAPPINGS).fold(root + bone, |point, _| {
                outside(root + (point - root).normalize_or_zero() * bone.length())
            });
        }
    }
    hand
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
