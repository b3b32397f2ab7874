//! Draws the chest, the hats, the hoard and a gift on its way. All but the finds share one texture.

use std::collections::HashMap;

use bevy::{camera::primitives::MeshAabb, prelude::*};

use super::{
    ViewSystems,
    animation::Figure,
    assembly::{Assembled, Assembly},
    finds,
    furnishings::{self, DrawnFurnishings},
    hands::DrawnHands,
    hats,
    loose_trinkets::LooseTrinkets,
    model::{DragonModel, Surface, belonging_surfaces},
    soft, treasure_effects,
    treasures::{self, DrawnTreasures},
};
use crate::{
    game::{
        household::{Gift, GiftKind, Treasure},
        items::Chest,
        pet::ShownProp,
    },
    input::Side,
};

/// From the bite to a hat that it holds by the brim, with -Z ahead, and how far that leans away from its face.
const HELD_OUT: Vec3 = vec3(0.03, -0.02, -0.016);
const TILT_RAD: f32 = -0.9;

pub fn plugin(app: &mut App) {
    app.init_resource::<DrawnTreasures>()
        .init_resource::<DrawnFurnishings>()
        .add_systems(Startup, (spawn, finds::spawn))
        .add_systems(
            Update,
            (treasures::place, furnishings::place, treasure_effects::give, draw, finds::draw)
                .chain()
                .in_set(ViewSystems::Shadows),
        );
}

/// By their names in the model's file.
#[derive(Resource)]
struct BelongingShapes(HashMap<String, BelongingShape>);

struct BelongingShape {
    mesh: Mesh,
    /// How far it rises above its origin.
    height: f32,
}

fn spawn(
    mut commands: Commands,
    (mut meshes, mut images): (ResMut<Assets<Mesh>>, ResMut<Assets<Image>>),
) {
    let surfaces = belonging_surfaces();
    let material = soft::material(&surfaces[0].materials[0], &mut images);
    let assembly = Assembly::<&'static str>::bundle(&surfaces[0].mesh, &mut meshes);
    commands.spawn((Name::new("Belongings"), assembly, material));
    let shapes = surfaces.into_iter().map(|Surface { name, mesh, .. }| {
        let height = mesh.compute_aabb().unwrap_or_default().max().y;
        (name, BelongingShape { mesh, height })
    });
    commands.insert_resource(BelongingShapes(shapes.collect()));
}

fn shape_of(gift: Gift) -> &'static str {
    match gift.kind() {
        GiftKind::Hat | GiftKind::Keepsake => gift.name(),
        GiftKind::Item(_) | GiftKind::Trick(_) => "parcel",
    }
}

fn draw(
    (chest, treasures, loose_trinkets): (Res<Chest>, Res<DrawnTreasures>, LooseTrinkets),
    (model, steps, hands): (Res<DragonModel>, Res<Time<Fixed>>, DrawnHands),
    (figures, shapes, furnishings): (Query<&Figure>, Res<BelongingShapes>, Res<DrawnFurnishings>),
    mut drawn: Single<Assembled<&'static str>>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    let mut things = Vec::from_iter(chest.pose().map(|pose| ("chest", pose)));
    // A new hat is on the chest from the moment that it is given, while the dragon still shows it.
    let is_shown = |hat| figures.iter().any(|figure| figure.prop == Some(ShownProp::Gift(hat)));
    things.extend(
        loose_trinkets
            .hats()
            .filter(|&(hat, _)| !is_shown(hat))
            .map(|(hat, pose)| (shape_of(hat), pose)),
    );
    things.extend(loose_trinkets.handiwork().map(|(it, pose)| (it.into(), pose)));
    things.extend(treasures.bank.map(|pose| ("hoard", pose)));
    things.extend(furnishings.poses.iter().map(|&(theme, pose)| (theme.spec().furnishing, pose)));
    things.extend(treasures.iter().filter_map(|(treasure, pose)| match treasure {
        Treasure::Keepsake(keepsake) => Some((shape_of(keepsake), pose)),
        Treasure::Find(_) => None,
    }));
    for figure in figures.iter().filter(|figure| figure.hat.is_some() || figure.prop.is_some()) {
        let head = figure.joint_facing_ahead(model.rig.head, steps.overstep_fraction());
        things.extend(figure.hat.map(shape_of).map(|hat| {
            let drawn = |side| hands.joints(side, steps.overstep_fraction());
            let hands: Vec<_> = Side::BOTH.into_iter().filter_map(drawn).collect();
            (hat, hats::worn(head, shapes.0[hat].height, &hands))
        }));
        if let Some(ShownProp::Gift(gift)) = figure.prop {
            let bite = figure.joint(model.rig.bite, steps.overstep_fraction()).translation;
            let by_the_brim = Transform::from_translation(HELD_OUT)
                .with_rotation(Quat::from_rotation_z(TILT_RAD));
            let held = if gift.kind() == GiftKind::Hat { by_the_brim } else { Transform::IDENTITY };
            things.push((shape_of(gift), head.with_translation(bite) * held));
        }
    }
    drawn.show(&things, |shape| shapes.0[shape].mesh.clone(), &mut meshes)
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::game::{handiwork::Handiwork, household::SetTheme};

    #[test]
    fn the_model_has_a_shape_for_every_gift() {
        let surfaces = belonging_surfaces();
        for shape in Gift::VARIANTS
            .iter()
            .map(|&gift| shape_of(gift))
            .chain(["chest", "hoard"])
            .chain(SetTheme::VARIANTS.iter().map(|it| it.spec().furnishing))
            .chain(Handiwork::VARIANTS.iter().map(|it| it.into()))
        {
            let is_there = surfaces.iter().any(|surface| surface.name == shape);
            assert!(is_there, "art/belongings.py makes no `{shape}`");
        }
    }
}
