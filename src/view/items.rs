//! Draws the items, with a halo on whatever a closing hand would take.

use std::f32::consts::FRAC_PI_2;

use bevy::{
    camera::primitives::{Aabb, MeshAabb},
    prelude::*,
};
use strum::VariantArray;

use super::{
    ViewSystems,
    animation::Prop,
    model::item_surfaces,
    render::{Material, Shading},
    shadow::CastsShadow,
    shown_if, soft,
};
use crate::{
    base::{geometry::yaw_of, tuning::Tuning},
    game::{
        hand_use::{HandArbiter, HandUse, item_in_reach, item_pointed_at},
        hoard::NEST_SCALE,
        item_kinds::{Edible, ItemKind},
        items::{Holder, Item, Mouth},
    },
    input::{Hands, Posture, Side, Tracking},
};

/// The colour of the rim round the item that a closing hand would take.
const HALO: Color = Color::srgb(1.0, 0.98, 0.45);
/// The width of that rim, round an item that is far from round.
const RIM_M: f32 = 0.006;
/// The nest is far wider than the part that a hand takes.
const NEST_SHADOW_M: f32 = 0.12;
/// How long an item takes to shrink away before it respawns.
const VANISH_S: f32 = 0.3;
/// The decay rate at which an item's drawn size approaches its goal, as when new food appears.
const GROWTH_PER_S: f32 = 10.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, load_assets)
        .add_observer(add_model)
        .add_systems(Update, (place_models, show_halos).chain().in_set(ViewSystems::Props));
}

/// An item's shapes, from whole to nearly eaten.
#[derive(Component, Clone)]
struct EatingStages(Vec<(Mesh3d, Material)>);

#[derive(Component)]
struct Halo(Entity);

/// In the order of [`ItemKind`]. They are made at the start, as decoding them would stall the frame
/// in which the room appears.
#[derive(Resource)]
struct ItemModels(Vec<ItemModel>);

struct ItemModel {
    stages: EatingStages,
    halo: Mesh3d,
    /// Of the whole item. The simulator's cursor aims at these.
    bounds: Aabb,
}

fn load_assets(
    mut commands: Commands,
    (mut meshes, mut images): (ResMut<Assets<Mesh>>, ResMut<Assets<Image>>),
) -> Result {
    let mut items = Vec::new();
    for &kind in ItemKind::VARIANTS {
        let surfaces = item_surfaces(kind);
        let bounds = surfaces[0].mesh.compute_aabb().ok_or("an item has no vertices")?;
        let shell = if kind.spec().site.is_from_the_start() {
            Sphere::new(kind.radius() * 1.4).mesh().uv(24, 14)
        } else {
            swollen(&surfaces[0].mesh)
        };
        let stages = surfaces.into_iter().map(|surface| {
            let material = soft::material(&surface.materials[0], &mut images);
            (Mesh3d(meshes.add(surface.mesh)), material)
        });
        let stages = EatingStages(stages.collect());
        // Only the halo's back faces are drawn, so it shows as a rim.
        let halo = Mesh3d(meshes.add(shell.with_inverted_winding()?));
        items.push(ItemModel { stages, halo, bounds });
    }
    commands.insert_resource(ItemModels(items));
    Ok(())
}

fn swollen(mesh: &Mesh) -> Mesh {
    let column = |attribute| {
        mesh.attribute(attribute).and_then(|values| values.as_float3()).unwrap_or_default()
    };
    let points = column(Mesh::ATTRIBUTE_POSITION).iter().zip(column(Mesh::ATTRIBUTE_NORMAL));
    let points: Vec<Vec3> =
        points.map(|(&point, &normal)| Vec3::from(point) + Vec3::from(normal) * RIM_M).collect();
    mesh.clone().with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, points)
}

fn add_model(
    added: On<Add, Prop>,
    mut commands: Commands,
    (props, items, models): (Query<&Prop>, Query<&Item>, Res<ItemModels>),
) -> Result {
    let item = props.get(added.entity)?.item;
    let kind = items.get(item)?.id.kind;
    let ItemModel { stages, halo, bounds } = &models.0[kind as usize];
    let glow = Material::tinted(Shading::Halo, HALO);
    commands
        .entity(added.entity)
        .insert((
            stages.0[0].clone(),
            stages.clone(),
            *bounds,
            CastsShadow(if kind.spec().is_nest() { NEST_SHADOW_M } else { kind.radius() }),
        ))
        .with_child((Halo(item), halo.clone(), glow, Visibility::Hidden));
    Ok(())
}

fn place_models(
    (steps, time): (Res<Time<Fixed>>, Res<Time>),
    (tracking, hands): (Res<Tracking>, Res<Hands>),
    items: Query<(&Item, Option<&Edible>)>,
    mut models: Query<(&Prop, &EatingStages, &mut Transform, &mut Mesh3d, &mut Material)>,
) -> Result {
    for (prop, stages, mut model, mut mesh, mut material) in &mut models {
        let (item, edible) = items.get(prop.item)?;
        let eaten = edible.map_or(0.0, |edible| edible.eaten);
        let in_hand = match item.holder {
            Holder::Hand { side, grasp, .. } if item.spec().tug_length().is_none() => {
                tracking.hands[hands.label(side)].map(|joints| joints.palm() * grasp)
            }
            _ => None,
        };
        let whole = if item.spec().is_nest() { NEST_SCALE } else { 1.0 };
        let size =
            whole * item.back_in.map_or(1.0, |seconds| (seconds / VANISH_S).clamp(0.01, 1.0));
        let mut scale = Vec3::splat(model.scale.x.min(size));
        let stage = ((eaten * stages.0.len() as f32).round() as usize).min(stages.0.len() - 1);
        let (shape, paint) = &stages.0[stage];
        if mesh.set_if_neq(shape.clone()) {
            *material = paint.clone();
            // New food grows into place.
            scale *= if stage == 0 { 0.01 } else { 1.0 };
        }
        scale.smooth_nudge(&Vec3::splat(size), GROWTH_PER_S, time.delta_secs());
        let pose = prop.pose(steps.overstep_fraction());
        *model = in_hand.unwrap_or(pose).with_scale(scale * pose.scale);
        // A nest stays level, or its treasures would spill.
        if item.spec().is_nest() {
            model.rotation = Quat::from_rotation_y(yaw_of(model.right().xz()) + FRAC_PI_2);
        }
    }
    Ok(())
}

fn show_halos(
    (hands, posture): (Res<Hands>, Res<Posture>),
    (tuning, arbiter): (Res<Tuning>, Res<HandArbiter>),
    items: Query<(&Item, &Transform)>,
    mouths: Query<&Mouth>,
    mut halos: Query<(&Halo, &mut Visibility)>,
) {
    let wanted = Side::BOTH.map(|side| {
        let is_empty = arbiter.use_of(side) != HandUse::HoldingItem;
        let joints = hands[side].joints.as_ref().filter(|_| is_empty)?;
        item_in_reach(items.iter(), joints, &tuning.hands).or_else(|| {
            item_pointed_at(items.iter(), mouths, (side, joints), &posture, &tuning.hands)
        })
    });
    for (halo, mut visibility) in &mut halos {
        let lit = items.get(halo.0).is_ok_and(|(item, _)| wanted.contains(&Some(item.id)));
        visibility.set_if_neq(shown_if(lit));
    }
}
