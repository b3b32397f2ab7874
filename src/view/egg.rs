//! Draws the egg, its lid and its nest.

use bevy::prelude::*;

use super::{
    ViewSystems,
    animation::{EggFigure, Figure},
    model::{DragonModel, egg_surfaces},
    shadow::CastsShadow,
    shown_if, soft,
};
use crate::game::household::{Household, OWN_DRAGON};

/// The radius of the sphere whose shadow the nest casts.
const NEST_M: f32 = 0.12;

pub fn plugin(app: &mut App) {
    let has_egg = |household: Res<Household>| household.egg.is_some();
    app.add_systems(Startup, spawn_parts.run_if(has_egg)).add_systems(
        Update,
        place_parts.in_set(ViewSystems::Props).run_if(any_with_component::<EggPart>),
    );
}

#[derive(Component, Clone, Copy)]
enum EggPart {
    Nest,
    Lid,
    /// At this stage of cracking.
    Shell(usize),
}

fn spawn_parts(
    mut commands: Commands,
    (mut meshes, mut images): (ResMut<Assets<Mesh>>, ResMut<Assets<Image>>),
) {
    let parts = [EggPart::Nest, EggPart::Lid].into_iter().chain((0..).map(EggPart::Shell));
    for (surface, part) in egg_surfaces().into_iter().zip(parts) {
        let material = soft::material(&surface.materials[0], &mut images);
        let shape = (Mesh3d(meshes.add(surface.mesh)), material);
        let mut entity = commands.spawn((Name::new("Egg"), part, shape, Visibility::Hidden));
        entity.insert_if(CastsShadow(NEST_M), || matches!(part, EggPart::Nest));
    }
}

fn place_parts(
    (figure, model, steps): (Res<EggFigure>, Res<DragonModel>, Res<Time<Fixed>>),
    dragons: Query<&Figure>,
    mut parts: Query<(&EggPart, &mut Transform, &mut Visibility)>,
) {
    let head = dragons
        .iter()
        .find(|dragon| dragon.id == OWN_DRAGON)
        .map(|hatchling| hatchling.joint_facing_ahead(model.rig.head, steps.overstep_fraction()));
    for (part, mut place, mut visibility) in &mut parts {
        let wanted = match *part {
            EggPart::Nest => figure.nest,
            EggPart::Lid => figure.lid(head),
            EggPart::Shell(own) => {
                figure.shell.filter(|(_, stage)| *stage == own).map(|(place, _)| place)
            }
        };
        visibility.set_if_neq(shown_if(wanted.is_some()));
        place.set_if_neq(wanted.unwrap_or_default());
    }
}
