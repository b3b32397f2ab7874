//! Gives each animated figure its skinned mesh.

use bevy::{
    camera::visibility::NoFrustumCulling,
    mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes},
    prelude::*,
};
use strum::VariantArray;

use super::{
    ViewSystems,
    animation::Figure,
    model::{DragonModel, JointIndex},
    soft::{LitMaterial, Soft},
    warm_up::PipelineWarmUp,
};
use crate::game::household::Markings;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, load_assets).add_systems(
        Update,
        (add_skins, change_coats, pose_bones).chain().in_set(ViewSystems::Creatures),
    );
}

/// The figure has already placed this joint in the room, so it has no `Transform` to propagate.
#[derive(Component)]
#[require(GlobalTransform)]
struct Bone(JointIndex);

/// Made at the start, so that neither a newcomer nor a new colour stalls a frame.
#[derive(Resource)]
struct DragonAssets {
    bindposes: Handle<SkinnedMeshInverseBindposes>,
    surfaces: Vec<(Mesh3d, Coats)>,
}

/// A surface's material in each colour, with each of the markings in turn.
#[derive(Component, Clone)]
struct Coats(Vec<MeshMaterial3d<LitMaterial>>);

impl Coats {
    fn worn_by(&self, figure: &Figure) -> MeshMaterial3d<LitMaterial> {
        self.0[figure.coat * Markings::VARIANTS.len() + figure.markings as usize].clone()
    }
}

fn load_assets(
    mut commands: Commands,
    model: Res<DragonModel>,
    (mut meshes, mut images): (ResMut<Assets<Mesh>>, ResMut<Assets<Image>>),
    mut materials: ResMut<Assets<LitMaterial>>,
    mut bindposes: ResMut<Assets<SkinnedMeshInverseBindposes>>,
) {
    let surfaces = model.surfaces.iter().map(|surface| {
        let colours = surface.materials.iter().map(|data| Soft::new(data, &mut images));
        let coats = colours.flat_map(|coat| {
            Markings::VARIANTS.iter().map(move |&markings| coat.clone().with_markings(markings))
        });
        let coats = coats.map(|material| MeshMaterial3d(materials.add(material)));
        (Mesh3d(meshes.add(surface.mesh.clone())), Coats(coats.collect()))
    });
    let assets = DragonAssets {
        surfaces: surfaces.collect(),
        bindposes: bindposes.add(model.skeleton.inverse_binds.clone()),
    };
    for (mesh, coats) in &assets.surfaces {
        let joints = vec![commands.spawn(PipelineWarmUp).id(); model.skeleton.skinned.len()];
        let skin = SkinnedMesh { inverse_bindposes: assets.bindposes.clone(), joints };
        commands.spawn((PipelineWarmUp, mesh.clone(), coats.0[0].clone(), skin));
    }
    commands.insert_resource(assets);
}

fn add_skins(
    mut commands: Commands,
    (model, assets): (Res<DragonModel>, Res<DragonAssets>),
    figures: Query<(Entity, &Figure), Added<Figure>>,
) {
    for (entity, figure) in &figures {
        let bones = model.skeleton.skinned.iter().map(|&joint| (Bone(joint), ChildOf(entity)));
        let skin = SkinnedMesh {
            inverse_bindposes: assets.bindposes.clone(),
            joints: bones.map(|bone| commands.spawn(bone).id()).collect(),
        };
        commands.entity(entity).insert((Transform::IDENTITY, Visibility::default()));
        for (mesh, coats) in &assets.surfaces {
            // The mesh's own bounds stay at the origin.
            let surface = (mesh.clone(), coats.worn_by(figure), coats.clone(), skin.clone());
            commands.spawn((surface, NoFrustumCulling, ChildOf(entity)));
        }
    }
}

fn change_coats(
    figures: Query<&Figure>,
    mut surfaces: Query<(&ChildOf, &Coats, &mut MeshMaterial3d<LitMaterial>)>,
) {
    for (owner, coats, mut material) in &mut surfaces {
        if let Ok(figure) = figures.get(owner.parent()) {
            material.set_if_neq(coats.worn_by(figure));
        }
    }
}

fn pose_bones(
    steps: Res<Time<Fixed>>,
    figures: Query<&Figure>,
    mut bones: Query<(&ChildOf, &Bone, &mut GlobalTransform)>,
) -> Result {
    for (owner, &Bone(joint), mut place) in &mut bones {
        *place = figures.get(owner.parent())?.joint(joint, steps.overstep_fraction()).into();
    }
    Ok(())
}
