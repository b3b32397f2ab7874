//! Which item a hand would take: one in its reach, or else a far one that it points at.

use bevy::prelude::*;

use crate::{
    base::{geometry::least_by, tuning::HandTuning},
    game::{
        item_kinds::ItemId,
        items::{Holder, Item, Mouth},
    },
    input::{HandJoints, Side, Tracking},
};

/// An arm points once the fingertips are this far from the shoulder.
const ARM_OUT_M: f32 = 0.42;
/// An item must be at least this far beyond the fingertips to be pointed at.
const BEYOND_M: f32 = 0.2;
/// The player must be looking within this angle of an item to point at it.
const IN_VIEW_RAD: f32 = 0.5;
/// A hand this near a dragon's chest is reaching for the dragon, not pointing past it.
const AT_PET_M: f32 = 0.2;

/// The distance from an item's surface to the fingertips or the hollow of the palm.
pub fn gap_to_hand(joints: &HandJoints, item: &Item, centre: Vec3) -> f32 {
    joints.pinch_point().distance(centre).min(joints.hollow().distance(centre)) - item.radius()
}

/// A hand that is at a pet is not pointing past it.
pub fn is_clear_of_pets<'a>(
    joints: &HandJoints,
    pets: impl IntoIterator<Item = &'a Mouth>,
) -> bool {
    pets.into_iter().all(|pet| pet.chest.distance(joints.aim_point()) > AT_PET_M)
}

/// What an empty hand would take if it closed now. A far item needs a pinch, not a fist.
pub fn item_for_hand<'a>(
    items: impl Iterator<Item = (&'a Item, &'a Transform)> + Clone,
    player: &Tracking,
    side: Side,
    can_point: bool,
    tuning: &HandTuning,
) -> Option<ItemId> {
    let joints = player.hands[side].as_ref()?;

    let free = items.filter(|(item, _)| item.can_be_grabbed());
    let near =
        free.clone().map(|(item, pose)| (item.id, gap_to_hand(joints, item, pose.translation)));
    let near = least_by(near, |(_, gap)| *gap).filter(|(_, gap)| *gap < tuning.grab_reach_m);

    // A line from the shoulder is far steadier than one along a finger.
    let shoulder = player.shoulder(side);
    let arm = joints.aim_point() - shoulder;
    let far = free.filter(|(item, pose)| {
        let in_view =
            player.head.forward().angle_between(pose.translation - player.head.translation)
                < IN_VIEW_RAD;
        let beyond = pose.translation.distance(shoulder) > arm.length() + BEYOND_M;
        can_point && item.holder == Holder::Nobody && arm.length() > ARM_OUT_M && in_view && beyond
    });
    let far = far
        .map(|(item, pose)| (item.id, arm.angle_between(pose.translation - shoulder).to_degrees()));
    let far = least_by(far, |(_, miss)| *miss).filter(|(_, miss)| *miss < tuning.pointing_deg);
    near.or(far).map(|(item, _)| item)
}
