//! Gives each animated figure its skinned mesh.

use bevy::prelude::*;

use super::{
    ViewSystems,
    animation::Figure,
    model::DragonModel,
    render::{Material, Skin},
    soft,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, load_assets)
        .add_observer(add_surfaces)
        .add_systems(Update, follow_figures.in_set(ViewSystems::Creatures));
}

/// Made at the start, so that neither a newcomer nor a new colour stalls a frame.
#[derive(Resource)]
struct DragonSurfaces(Vec<(Mesh3d, Coats)>);

/// A surface's material in each colour.
#[derive(Component, Clone)]
struct Coats(Vec<Material>);

fn load_assets(
    mut commands: Commands,
    model: Res<DragonModel>,
    (mut meshes, mut images): (ResMut<Assets<Mesh>>, ResMut<Assets<Image>>),
) {
    let surfaces = model.surfaces.iter().map(|surface| {
        let coats = surface.materials.iter().map(|data| soft::material(data, &mut images));
        (Mesh3d(meshes.add(surface.mesh.clone())), Coats(coats.collect()))
    });
    commands.insert_resource(DragonSurfaces(surfaces.collect()));
}

fn add_surfaces(figure: On<Add, Figure>, mut commands: Commands, surfaces: Res<DragonSurfaces>) {
    commands.entity(figure.entity).insert((Transform::IDENTITY, Visibility::default()));
    for (mesh, coats) in &surfaces.0 {
        let surface = (mesh.clone(), coats.0[0].clone(), coats.clone(), Skin::default());
        commands.spawn((surface, ChildOf(figure.entity)));
    }
}

fn follow_figures(
    (model, steps): (Res<DragonModel>, Res<Time<Fixed>>),
    figures: Query<&Figure>,
    mut surfaces: Query<(&ChildOf, &Coats, &mut Material, &mut Skin, &mut Transform)>,
) -> Result {
    for (owner, coats, mut material, mut skin, mut place) in &mut surfaces {
        let figure = figures.get(owner.parent())?;
        *material = soft::with_markings(&coats.0[figure.coat], figure.markings);
        place.translation = figure.pose().body.translation;
        let joints = model.skeleton.skinned.iter();
        let joints = joints.map(|&joint| figure.joint(joint, steps.overstep_fraction()));
        skin.pose(joints, &model.skeleton.inverse_binds);
    }
    Ok(())
}
