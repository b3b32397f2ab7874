//! Draws the chest, the hats, the keepsakes and a gift on its way. They are one skinned mesh with a
//! joint for each, so they take one draw. The mesh is made again when the set changes.

use std::{collections::HashMap, f32::consts::TAU};

use bevy::{camera::primitives::MeshAabb, mesh::VertexAttributeValues, prelude::*};

use super::{
    ViewSystems,
    animation::{Figure, Prop},
    hands::DrawnHands,
    hats,
    loose_hats::LooseHats,
    model::{DragonModel, Surface, belonging_surfaces},
    render::Skin,
    shown_if, soft,
};
use crate::{
    game::{
        household::{Gift, GiftKind, Household},
        items::{Chest, Item},
        pet::ShownProp,
    },
    input::Side,
};

/// The most keepsakes that the nest shows.
const MOST_KEEPSAKES: usize = 10;

/// A keepsake is shown off at this many times its size.
const SHOWN_OFF: f32 = 1.7;
/// From the bite to where a hat or a keepsake is held, below the face, with -Z ahead.
const HELD_OUT: Vec3 = vec3(0.0, -0.045, -0.03);
/// Where the keepsakes lie: x is the distance from the nest's middle, and y is up.
const ON_THE_RIM_M: Vec2 = vec2(0.155, 0.028);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, place.in_set(ViewSystems::Shadows));
}

#[derive(Component)]
struct Belongings {
    /// By their names in the model's file.
    shapes: HashMap<String, BelongingShape>,
    shown: Vec<&'static str>,
}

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
    let mesh = Mesh3d(meshes.add(bound_to(0, &surfaces[0].mesh)));
    let shapes = surfaces.into_iter().map(|Surface { name, mesh, .. }| {
        let height = mesh.compute_aabb().unwrap_or_default().max().y;
        (name, BelongingShape { mesh, height })
    });
    commands.spawn((
        Name::new("Belongings"),
        Belongings { shapes: shapes.collect(), shown: Vec::new() },
        mesh,
        material,
        Skin::default(),
        Visibility::Hidden,
    ));
}

fn bound_to(joint: u16, shape: &Mesh) -> Mesh {
    let count = shape.count_vertices();
    let joints = VertexAttributeValues::Uint16x4(vec![[joint, 0, 0, 0]; count]);
    (shape.clone())
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_INDEX, joints)
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, vec![Vec4::X; count])
}

fn shape_of(gift: Gift) -> &'static str {
    match gift.kind() {
        GiftKind::Hat | GiftKind::Keepsake => gift.name(),
        GiftKind::Item(_) | GiftKind::Trick(_) => "parcel",
    }
}

fn place(
    (chest, household, loose_hats): (Res<Chest>, Res<Household>, LooseHats),
    (model, steps, hands): (Res<DragonModel>, Res<Time<Fixed>>, DrawnHands),
    (figures, props, items): (Query<&Figure>, Query<(&Prop, &Transform)>, Query<&Item>),
    drawn: Single<(&mut Belongings, &Mesh3d, &mut Skin, &mut Visibility)>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    let (mut belongings, mesh, mut skin, mut visibility) = drawn.into_inner();
    let mut things: Vec<(&str, Transform)> =
        chest.pose().map(|pose| ("chest", pose)).into_iter().collect();
    things.extend(loose_hats.iter().map(|(hat, pose)| (shape_of(hat), pose)));
    let is_nest = |prop: &Prop| items.get(prop.item).is_ok_and(|item| item.spec().is_nest());
    if let Some((_, &nest)) = props.iter().find(|(prop, _)| is_nest(prop)) {
        for (keepsake, number) in household.life.keepsakes().take(MOST_KEEPSAKES).zip(0_u8..) {
            let turn = Quat::from_rotation_y(f32::from(3 * number) * TAU / MOST_KEEPSAKES as f32);
            let on_rim = Transform::from_translation(turn * ON_THE_RIM_M.extend(0.0).zyx());
            things.push((shape_of(keepsake), nest * on_rim.with_rotation(turn)));
        }
    }
    for figure in figures.iter().filter(|figure| figure.hat.is_some() || figure.prop.is_some()) {
        let joint = |joint| figure.joint(joint, steps.overstep_fraction());
        let head = figure.joint_facing_ahead(model.rig.head, steps.overstep_fraction());
        things.extend(figure.hat.map(shape_of).map(|hat| {
            let drawn = |side| hands.joints(side, steps.overstep_fraction());
            let hands: Vec<_> = Side::BOTH.into_iter().filter_map(drawn).collect();
            (hat, hats::worn(head, belongings.shapes[hat].height, &hands))
        }));
        if let Some(ShownProp::Gift(gift)) = figure.prop {
            let bite = head.with_translation(joint(model.rig.bite).translation);
            let held = match gift.kind() {
                GiftKind::Keepsake => {
                    Transform::from_translation(HELD_OUT).with_scale(Vec3::splat(SHOWN_OFF))
                }
                GiftKind::Hat => Transform::from_translation(HELD_OUT * 1.6),
                GiftKind::Item(_) | GiftKind::Trick(_) => Transform::IDENTITY,
            };
            things.push((shape_of(gift), bite * held));
        }
    }
    skin.0 = things.iter().map(|(_, pose)| pose.to_matrix()).collect();
    visibility.set_if_neq(shown_if(!things.is_empty()));
    if !things.is_empty() && !things.iter().map(|(shape, _)| shape).eq(&belongings.shown) {
        belongings.shown = things.iter().map(|&(shape, _)| shape).collect();
        let shapes = belongings.shown.iter().map(|&shape| &belongings.shapes[shape].mesh);
        let mut parts = (0..).zip(shapes).map(|(joint, shape)| bound_to(joint, shape));
        let mut whole = parts.next().ok_or("there is something to show")?;
        parts.try_for_each(|part| whole.merge(&part))?;
        meshes.insert(mesh, whole)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn the_model_has_a_shape_for_every_gift() {
        let surfaces = belonging_surfaces();
        for shape in Gift::VARIANTS.iter().map(|&gift| shape_of(gift)).chain(["chest"]) {
            let is_there = surfaces.iter().any(|surface| surface.name == shape);
            assert!(is_there, "art/belongings.py makes no `{shape}`");
        }
    }
}
