//! The hand's mesh and material, and the frames that bend it.

use bevy::{
    asset::uuid_handle,
    mesh::{MeshVertexBufferLayoutRef, skinning::SkinnedMeshInverseBindposes},
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{
        AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
};

use crate::{
    input::{Finger, HandJoints, JOINT_COUNT, Joint, Side},
    view::{add_shader, model::hand_model},
};

const SHADER: Handle<Shader> = uuid_handle!("8c5e3b92-41d7-4a6f-b0c8-27e9f15d6a34");
/// The hands are drawn over the shadows, and under the particles and the boards.
const DRAW_ORDER: f32 = -50.0;

pub fn plugin(app: &mut App) {
    add_shader(app, &SHADER, include_str!("../../../assets/hand.wgsl"), "hand.wgsl");
    app.add_plugins(MaterialPlugin::<HandMaterial>::default());
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct HandMaterial {
    #[uniform(0)]
    pub tint: LinearRgba,
}

impl Material for HandMaterial {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Blend
    }

    fn depth_bias(&self) -> f32 {
        DRAW_ORDER
    }

    /// Only the wrist is translucent, and the fingers must hide each other.
    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        if let Some(depth) = &mut descriptor.depth_stencil {
            depth.depth_write_enabled = Some(true);
        }
        Ok(())
    }
}

pub fn mesh_for(side: Side) -> Result<(Mesh, SkinnedMeshInverseBindposes)> {
    let (mesh, joints) = hand_model();
    let joint = |index: usize| Joint { position: side.mirror(joints[index]), ..default() };
    let binds =
        frames(&HandJoints(std::array::from_fn(joint))).map(|frame| frame.to_matrix().inverse());
    let mesh = match side {
        Side::Right => mesh,
        Side::Left => mesh.scaled_by(side.mirror(Vec3::ONE)).with_inverted_winding()?,
    };
    Ok((mesh, binds.to_vec().into()))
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
