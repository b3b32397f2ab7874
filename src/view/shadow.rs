//! A soft blot under each thing, which is the main cue to how far away and how high it is.

use bevy::{camera::visibility::RenderLayers, prelude::*};

use super::{ViewSystems, texture};
use crate::playground::Playground;

/// Clears the bumps of a scanned floor.
const HOVER_M: f32 = 0.012;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (spawn_shadows, place_shadows).chain().in_set(ViewSystems::Shadows));
}

/// Gives a top-level entity a shadow of this radius, on its own layers.
#[derive(Component)]
pub struct CastsShadow(pub f32);

#[derive(Component)]
struct ShadowOf(Entity);

fn spawn_shadows(
    mut commands: Commands,
    casters: Query<(Entity, Option<&RenderLayers>), Added<CastsShadow>>,
    assets: Res<AssetServer>,
    mut look: Local<Option<(Mesh3d, MeshMaterial3d<StandardMaterial>)>>,
) {
    for (caster, layers) in &casters {
        let look = look.get_or_insert_with(|| {
            let blot = texture(64, |point| {
                let closeness = (1.0 - (point * 2.0 - 1.0).length_squared()).max(0.0);
                Srgba::new(0.05, 0.02, 0.02, 0.6 * closeness * closeness)
            });
            let material = StandardMaterial {
                base_color_texture: Some(assets.add(blot)),
                alpha_mode: AlphaMode::Blend,
                unlit: true,
                ..default()
            };
            (
                Mesh3d(assets.add(Plane3d::new(Vec3::Y, Vec2::ONE).into())),
                MeshMaterial3d(assets.add(material)),
            )
        });
        commands.spawn((
            Name::new("Shadow"),
            ShadowOf(caster),
            look.clone(),
            layers.cloned().unwrap_or_default(),
        ));
    }
}

fn place_shadows(
    playground: Res<Playground>,
    casters: Query<(&Transform, &Visibility, &CastsShadow), Without<ShadowOf>>,
    mut shadows: Query<(&ShadowOf, &mut Transform, &mut Visibility)>,
) {
    for (shadow, mut pose, mut visibility) in &mut shadows {
        let caster = casters
            .get(shadow.0)
            .ok()
            .filter(|(_, visibility, _)| **visibility != Visibility::Hidden);
        let placed = caster.and_then(|(caster, _, radius)| {
            let hit = playground.solid.below(caster.translation + Vec3::Y * 0.03, 3.0)?;
            let spread = 1.0 + 0.3 * (caster.translation.y - hit.point.y);
            Some(
                Transform::from_translation(hit.point + Vec3::Y * HOVER_M)
                    .with_scale(Vec3::splat(radius.0 * spread)),
            )
        });
        visibility.set_if_neq(if placed.is_some() {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
        *pose = placed.unwrap_or(*pose);
    }
}
