//! Draws the ball and the food, with a halo on whatever a closing hand would take.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use super::{ViewSystems, dragon::Jaws, matte, shadow::CastsShadow, smoothing::Follows};
use crate::{
    items::{Holder, Item, ItemKind, gap_to_hand},
    player::{Side, Tracking},
    tuning::Tuning,
};

const BALL: Color = Color::srgb(0.95, 0.1, 0.45);
const STRIPE: Color = Color::srgb(1.0, 0.95, 0.8);
const MEAT: Color = Color::srgb(0.72, 0.3, 0.14);
const HALO: Color = Color::srgb(1.0, 0.98, 0.45);
/// An item shrinks away over this time before it comes back, and grows at this rate.
const VANISH_S: f32 = 0.3;
const GROWTH_PER_S: f32 = 10.0;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (spawn_models, place_models, show_halos).chain().in_set(ViewSystems::Props),
    );
}

#[derive(Component)]
struct DrawnItem;

#[derive(Component)]
struct Halo(Entity);

fn spawn_models(
    mut commands: Commands,
    items: Query<(Entity, &Item, &Transform), Added<Item>>,
    assets: Res<AssetServer>,
) {
    for (entity, item, pose) in &items {
        let radius = item.kind.radius();
        let part = |mesh: Mesh, material, pose: Transform| {
            (
                Mesh3d(assets.add(mesh)),
                MeshMaterial3d::<StandardMaterial>(assets.add(material)),
                pose,
            )
        };
        let sphere = |radius| Sphere::new(radius).mesh().uv(24, 14);
        let root = (
            Name::new("Drawn item"),
            DrawnItem,
            Follows::new(entity, *pose),
            *pose,
            Visibility::default(),
            CastsShadow(1.7 * radius),
        );
        commands.spawn(root).with_children(|model| {
            match item.kind {
                ItemKind::Ball => {
                    model.spawn(part(sphere(radius), matte(BALL), Transform::IDENTITY));
                    let stripe = Cylinder::new(radius * 1.01, radius * 0.3).into();
                    model.spawn(part(
                        stripe,
                        matte(STRIPE),
                        Transform::from_rotation(Quat::from_rotation_z(0.6)),
                    ));
                }
                ItemKind::Food => {
                    model.spawn(part(
                        sphere(radius),
                        matte(MEAT),
                        Transform::from_scale(vec3(1.25, 0.95, 0.95)),
                    ));
                    let bone = Cylinder::new(0.009, 0.16).into();
                    model.spawn(part(
                        bone,
                        matte(STRIPE),
                        Transform::from_rotation(Quat::from_rotation_z(FRAC_PI_2)),
                    ));
                    for (x, z) in [(-0.08, -0.009), (-0.08, 0.009), (0.08, -0.009), (0.08, 0.009)] {
                        model.spawn(part(
                            sphere(0.013),
                            matte(STRIPE),
                            Transform::from_xyz(x, 0.0, z),
                        ));
                    }
                }
            }
            // Only its inside is drawn, so it shows as a rim.
            let shell =
                sphere(radius * 1.5).with_inverted_winding().expect("a sphere is a triangle list");
            let glow = StandardMaterial { base_color: HALO, unlit: true, ..default() };
            model.spawn((Halo(entity), part(shell, glow, Transform::IDENTITY), Visibility::Hidden));
        });
    }
}

fn place_models(
    steps: Res<Time<Fixed>>,
    time: Res<Time>,
    tracking: Res<Tracking>,
    items: Query<&Item>,
    dragons: Query<(&Follows, &Jaws)>,
    mut models: Query<(&Follows, &mut Transform), With<DrawnItem>>,
) {
    for (follows, mut model) in &mut models {
        let Ok(item) = items.get(follows.subject) else {
            continue;
        };
        let held = match item.holder {
            Holder::Nobody => None,
            Holder::Hand { side, grasp } => {
                tracking.hands[side].map(|joints| joints.palm() * grasp)
            }
            Holder::Pet(pet) => {
                dragons.iter().find(|(dragon, _)| dragon.subject == pet).map(|(_, jaws)| jaws.0)
            }
        };
        let size = (1.0 - 0.8 * item.eaten)
            * item.back_in.map_or(1.0, |seconds| (seconds / VANISH_S).clamp(0.01, 1.0));
        let mut scale = model.scale.min(Vec3::splat(size));
        scale.smooth_nudge(&Vec3::splat(size), GROWTH_PER_S, time.delta_secs());
        *model = held.unwrap_or_else(|| follows.pose(&steps)).with_scale(scale);
    }
}

fn show_halos(
    tracking: Res<Tracking>,
    tuning: Res<Tuning>,
    items: Query<(&Item, &Transform)>,
    mut halos: Query<(&Halo, &mut Visibility)>,
) {
    let is_free = |side: &Side| items.iter().all(|(item, _)| item.hand() != Some(*side));
    for (halo, mut visibility) in &mut halos {
        let lit = items.get(halo.0).is_ok_and(|(item, pose)| {
            let mut free_hands =
                Side::BOTH.into_iter().filter(is_free).filter_map(|side| tracking.hands[side]);
            item.can_be_grabbed()
                && free_hands.any(|joints| {
                    gap_to_hand(&joints, item.kind, pose.translation) < tuning.hands.grab_reach_m
                })
        });
        visibility.set_if_neq(if lit { Visibility::Inherited } else { Visibility::Hidden });
    }
}
