//! Soft blots under each thing, draped over whatever is below. They are the main cue that it
//! stands in the room, and they darken passthrough as they do a drawn floor.

use bevy::{camera::visibility::RenderLayers, prelude::*};

use super::{
    DRAWN_WORLD_LAYER, GAME_LAYER, ViewSystems,
    animation::Figure,
    model::DragonModel,
    quads::{Corner, Quads},
    textures::texture,
};
use crate::{playground::Playground, room::Solid};

/// Clears the bumps of a scanned floor.
const HOVER_M: f32 = 0.005;
/// A blot follows the surface at points about this far apart, and fades out at a step this high.
const SPACING_M: f32 = 0.09;
const EDGE_M: f32 = 0.045;
const DEEPEST_M: f32 = 3.0;
const INK: LinearRgba = LinearRgba::rgb(0.012, 0.006, 0.008);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_canvases)
        .add_systems(Update, draw_shadows.in_set(ViewSystems::Shadows));
}

/// Gives a top-level entity the shadow of a sphere of this radius, on its own layer.
#[derive(Component)]
pub struct CastsShadow(pub f32);

#[derive(Component)]
struct Shadows;

struct Blot {
    /// The middle of what casts it.
    caster: Vec3,
    radius: f32,
    darkness: f32,
    /// It has half its darkness when the caster is this high over the surface.
    fading_m: f32,
}

fn spawn_canvases(mut commands: Commands, assets: Res<AssetServer>) {
    for layer in [GAME_LAYER, DRAWN_WORLD_LAYER] {
        let blot = texture(64, |point| {
            let closeness = (1.0 - (point * 2.0 - 1.0).length_squared()).max(0.0);
            Srgba::WHITE.with_alpha(closeness.powf(2.2))
        });
        let canvas = Quads::canvas(&assets, blot, -100.0);
        commands.spawn((Name::new("Shadows"), Shadows, canvas, RenderLayers::layer(layer)));
    }
}

fn draw_shadows(
    playground: Res<Playground>,
    (model, steps): (Res<DragonModel>, Res<Time<Fixed>>),
    figures: Query<&Figure>,
    casters: Query<(&Transform, &Visibility, &CastsShadow, Option<&RenderLayers>)>,
    canvases: Query<(&Mesh3d, &RenderLayers), With<Shadows>>,
    cameras: Query<&RenderLayers, With<Camera>>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let game = RenderLayers::layer(GAME_LAYER);
    // Over passthrough no camera sees the drawn world.
    let seen =
        canvases.iter().filter(|(_, layer)| cameras.iter().any(|camera| camera.intersects(layer)));
    for (canvas, layer) in seen {
        let shown = casters.iter().filter(|(_, visibility, _, own)| {
            **visibility != Visibility::Hidden && own.unwrap_or(&game) == layer
        });
        let spheres = shown.map(|(place, _, radius, _)| {
            let radius = 1.6 * radius.0 * place.scale.x;
            Blot { caster: place.translation, radius, darkness: 0.8, fading_m: 0.35 }
        });
        let dragons = figures.iter().filter(|_| *layer == game);
        let dragons =
            dragons.flat_map(|figure| dragon_blots(figure, &model, steps.overstep_fraction()));
        let mut quads = Quads::default();
        spheres.chain(dragons).for_each(|blot| blot.drape(&playground.solid, &mut quads));
        quads.show_on(canvas, &mut meshes);
    }
}

fn dragon_blots(figure: &Figure, model: &DragonModel, share: f32) -> impl Iterator<Item = Blot> {
    let rig = &model.rig;
    let tail = rig.tail.iter().skip(2).step_by(2).map(|&joint| (joint, 0.06, 0.35, 0.15));
    let feet = rig.legs.map(|leg| (leg.foot, 0.052, 1.0, 0.05));
    let parts = [(rig.belly, 0.16, 0.85, 0.5), (rig.jaw, 0.13, 0.5, 0.5)];
    parts.into_iter().chain(tail).chain(feet).map(move |(joint, radius, darkness, fading_m)| Blot {
        caster: figure.joint(joint, share).translation,
        radius,
        darkness,
        fading_m,
    })
}

impl Blot {
    fn drape(&self, solid: &Solid, quads: &mut Quads) {
        let Some(middle) = solid.below(self.caster + Vec3::Y * 0.01, DEEPEST_M) else {
            return;
        };
        let height = (self.caster.y - middle.point.y).max(0.0);
        let darkness = self.darkness / (1.0 + (height / self.fading_m).powf(1.5));
        let radius = self.radius * (1.0 + 0.5 * height);
        let cells = ((2.0 * self.radius / SPACING_M).ceil() as usize).clamp(2, 4);
        let corner = |index: usize| {
            let uv =
                vec2((index % (cells + 1)) as f32, (index / (cells + 1)) as f32) / cells as f32;
            let level = middle.point + ((2.0 * uv - 1.0) * radius).extend(0.0).xzy();
            let surface = solid.below(level + Vec3::Y * EDGE_M, 2.0 * EDGE_M);
            Corner {
                position: surface.map_or(level, |hit| hit.point) + Vec3::Y * HOVER_M,
                uv,
                colour: INK.with_alpha(surface.map_or(0.0, |_| darkness)),
            }
        };
        let grid: Vec<Corner> = (0..(cells + 1).pow(2)).map(corner).collect();
        for first in (0..cells * (cells + 1)).filter(|index| index % (cells + 1) < cells) {
            quads.push([0, cells + 1, cells + 2, 1].map(|step| grid[first + step]));
        }
    }
}
