//! The hand's mesh, and the frames that bend it.

use bevy::prelude::*;

use crate::{
    input::{Finger, HandJoints, JOINT_COUNT, Joint, Side},
    view::model::hand_model,
};

/// The inverse of each joint's frame when the mesh was bound.
#[derive(Component, Clone, Deref)]
pub struct InverseBinds([Mat4; JOINT_COUNT]);

pub fn mesh_for(side: Side) -> Result<(Mesh, InverseBinds)> {
    let (mesh, joints) = hand_model();
    let joint = |index: usize| Joint { position: side.mirror(joints[index]), ..default() };
    let binds =
        frames(&HandJoints(std::array::from_fn(joint))).map(|frame| frame.to_matrix().inverse());
    let mesh = match side {
        Side::Right => mesh,
        Side::Left => mesh.scaled_by(side.mirror(Vec3::ONE)).with_inverted_winding()?,
    };
    Ok((mesh, InverseBinds(binds)))
}

/// Each joint's frame, stretched to its bone. Of the joints' rotations only the palm's is used, as
/// runtimes disagree about the thumb's and a recording has no other.
pub fn frames(hand: &HandJoints) -> [Transform; JOINT_COUNT] {
    let span = hand.wrist().position.distance(hand.finger(Finger::Middle)[1].position);
    let palm = hand.palm().with_scale(Vec3::splat(span));
    let mut frames = hand.0.map(|joint| palm.with_translation(joint.position));
    for finger in Finger::ALL {
        let mut rotation = palm.rotation;
        for (frame, ends) in frames[finger.joints()].iter_mut().zip(hand.finger(finger).windows(2))
        {
            let (ahead, bone) = (rotation * Vec3::NEG_Z, ends[1].position - ends[0].position);
            rotation =
                Quat::from_rotation_arc(ahead.normalize(), bone.normalize_or(ahead)) * rotation;
            (frame.rotation, frame.scale.z) = (rotation, bone.length().max(1e-3));
        }
    }
    frames
}
