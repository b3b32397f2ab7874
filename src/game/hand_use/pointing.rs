//! Which item a hand would take: one in its reach, or else a far one that it points at.

use bevy::prelude::*;

use crate::{
    base::{geometry::least_by, tuning::HandTuning},
    game::{
        item_kinds::ItemId,
        items::{Item, Mouth},
    },
    input::{HandJoints, Posture, Side},
};

/// An arm points once the fingertips are this far from the shoulder. A child's reach 0.4 m.
const ARM_OUT_M: f32 = 0.3;
/// An item must be at least this far beyond the fingertips to be pointed at.
const BEYOND_M: f32 = 0.2;
/// The player must be looking within this angle of an item to point at it.
const IN_VIEW_RAD: f32 = 0.5;
/// A hand this near the chest of a dragon on the floor may be reaching for it.
const AT_PET_M: f32 = 0.2;
/// The same for a dragon that is off the floor.
const AT_RAISED_PET_M: f32 = 0.14;

/// The distance from an item's surface to the fingertips or the hollow of the palm.
pub fn gap_to_hand(joints: &HandJoints, item: &Item, centre: Vec3) -> f32 {
    joints.pinch_point().distance(centre).min(joints.hollow().distance(centre)) - item.radius()
}

/// The item that an empty hand would take if it closed now.
pub fn item_in_reach<'a>(
    items: impl Iterator<Item = (&'a Item, &'a Transform)>,
    joints: &HandJoints,
    tuning: &HandTuning,
) -> Option<ItemId> {
    let gaps = items
        .filter(|(item, _)| item.can_be_grabbed())
        .map(|(item, pose)| (item.id, gap_to_hand(joints, item, pose.translation)));
    least_by(gaps, |(_, gap)| *gap).filter(|(_, gap)| *gap < tuning.grab_reach_m).map(|(id, _)| id)
}

/// The far item that a pinch would take, if there is none in reach.
pub fn item_pointed_at<'a>(
    items: impl Iterator<Item = (&'a Item, &'a Transform)>,
    pets: Query<&Mouth>,
    (side, joints): (Side, &HandJoints),
    posture: &Posture,
    tuning: &HandTuning,
) -> Option<ItemId> {
    let misses = items.filter(|(item, _)| item.holder.is_free()).filter_map(|(item, pose)| {
        Some((item.id, miss_by_pointing(pose.translation, pets, (side, joints), posture)?))
    });
    let best = least_by(misses, |(_, miss)| *miss);
    best.filter(|(_, miss)| *miss < tuning.pointing_deg).map(|(id, _)| id)
}

/// The degrees by which the arm misses a far thing, if the player could be pointing at it.
pub fn miss_by_pointing(
    thing: Vec3,
    pets: Query<&Mouth>,
    (side, joints): (Side, &HandJoints),
    posture: &Posture,
) -> Option<f32> {
    let fingertips = joints.aim_point();
    let is_meant = posture.off_gaze(thing) < IN_VIEW_RAD
        && !pets.iter().any(|pet| is_meant_instead(pet, thing, fingertips, posture));
    // A line from the shoulder is far steadier than one along a finger.
    let misses = posture.arm_roots(side).filter(|_| is_meant).filter_map(|root| {
        let (arm, line) = (fingertips - root, thing - root);
        (arm.length() > ARM_OUT_M && line.length() > arm.length() + BEYOND_M)
            .then(|| arm.angle_between(line).to_degrees())
    });
    misses.reduce(f32::min)
}

/// A dragon that hovers by the player is often in the way, so there the gaze decides.
fn is_meant_instead(pet: &Mouth, item: Vec3, fingertips: Vec3, posture: &Posture) -> bool {
    let distance = pet.chest.distance(fingertips);
    if pet.is_on_floor {
        distance < AT_PET_M
    } else {
        distance < AT_RAISED_PET_M && posture.off_gaze(pet.chest) < posture.off_gaze(item)
    }
}
