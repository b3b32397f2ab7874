//! Puts the skin on each animated figure.

use bevy::{
    camera::visibility::NoFrustumCulling,
    mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes},
    prelude::*,
};

use super::{
    ViewSystems,
    animation::Figure,
    model::{DragonModel, Joint},
    soft::Soft,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (dress, pose_bones).chain().in_set(ViewSystems::Creatures));
}

/// The figure has already placed it in the room, so it needs no hierarchy of transforms.
#[derive(Component)]
#[require(GlobalTransform)]
struct Bone {
    figure: Entity,
    joint: Joint,
}

fn dress(
    mut commands: Commands,
    model: Res<DragonModel>,
    figures: Query<(Entity, &Figure), Added<Figure>>,
    (mut meshes, mut images): (ResMut<Assets<Mesh>>, ResMut<Assets<Image>>),
    mut materials: ResMut<Assets<Soft>>,
    mut bindposes: ResMut<Assets<SkinnedMeshInverseBindposes>>,
) {
    for (entity, figure) in &figures {
        let bones = model.skeleton.skinned.iter().map(|&joint| Bone { figure: entity, joint });
        let skin = SkinnedMesh {
            inverse_bindposes: bindposes.add(model.skeleton.inverse_binds.clone()),
            joints: bones.map(|bone| commands.spawn(bone).id()).collect(),
        };
        commands.entity(entity).insert((Transform::IDENTITY, Visibility::default()));
        for surface in &model.surfaces {
            commands.entity(entity).with_child((
                Mesh3d(meshes.add(surface.mesh.clone())),
                MeshMaterial3d(
                    materials.add(Soft::new(&surface.finishes[figure.coat], &mut images)),
                ),
                skin.clone(),
                // The mesh's own bounds stay at the origin.
                NoFrustumCulling,
            ));
        }
    }
}

fn pose_bones(
    steps: Res<Time<Fixed>>,
    figures: Query<&Figure>,
    mut bones: Query<(&Bone, &mut GlobalTransform)>,
) {
    for (bone, mut place) in &mut bones {
        if let Ok(figure) = figures.get(bone.figure) {
            *place = figure.joint(bone.joint, steps.overstep_fraction()).into();
        }
    }
}
