//! Blob shadows, draped over whatever is below each thing. They are the main cue that the thing
//! stands in the room, and they darken passthrough as they do a drawn floor.

use bevy::{camera::visibility::RenderLayers, prelude::*};

use super::{
    DRAWN_WORLD_LAYER, GAME_LAYER, ViewSystems,
    animation::Figure,
    light::RoomLight,
    model::DragonModel,
    render::{Corner, Material, Quads, Shading},
    textures::texture,
};
use crate::{
    base::geometry::at_height,
    world::{baked_home::BakedHome, solid::Solid},
};

/// How far a shadow floats above the surface, to clear the bumps of a scanned floor.
const HOVER_M: f32 = 0.005;
/// The rough spacing of the points at which a shadow follows the surface. Smaller costs more.
const SPACING_M: f32 = 0.09;
/// A shadow fades out where the surface steps up or down by more than this, as at a table's edge.
const EDGE_M: f32 = 0.045;
/// The surface under a shadow is searched for again once the caster has moved this far...
const STALE_M: f32 = 0.025;
/// ...or this far, while it keeps moving over a surface with no step in it.
const STALE_IN_MOTION_M: f32 = 0.08;
/// A caster that goes less far than this in a frame has stopped.
const MOVING_M: f32 = 0.002;
/// A caster with no surface within this distance below has no shadow.
const DEEPEST_M: f32 = 3.0;
/// A shadow falls away from the light, but no farther than that of something this high. It must
/// still show what a thrown ball is over, and a dragon beside its shadow would seem to float.
const TALLEST_CAST_M: f32 = 0.05;
/// The colour of a shadow, before its opacity is applied.
const INK: LinearRgba = LinearRgba::rgb(0.012, 0.006, 0.008);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_canvases)
        .add_systems(Update, draw_shadows.in_set(ViewSystems::Shadows));
}

/// Gives a top-level entity the shadow of a sphere of this radius, on its own layer.
#[derive(Component)]
pub struct CastsShadow(pub f32);

/// A mesh of blob shadows, with the ground under each cached. Finding that takes two searches.
#[derive(Component, Default)]
#[require(Quads)]
struct Shadows(Vec<Option<ShadowGround>>);

struct ShadowGround {
    /// Where the caster was at the search, and in the last frame.
    caster: Vec3,
    latest: Vec3,
    radius: f32,
    /// How far the shadow falls aside for each metre of height.
    slant: Vec2,
    /// The surface's height under the caster, if there is one.
    level: Option<f32>,
    /// The surface's height at each corner of the shadow's grid, or `None` beyond a step.
    heights: Vec<Option<f32>>,
}

struct BlobShadow {
    /// The middle of the thing that casts the shadow.
    caster: Vec3,
    radius: f32,
    darkness: f32,
    /// The shadow has half its darkness when the caster is this high over the surface.
    fading_m: f32,
}

fn spawn_canvases(mut commands: Commands, mut images: ResMut<Assets<Image>>) {
    let blob = images.add(texture(64, |point| {
        let closeness = (1.0 - (point * 2.0 - 1.0).length_squared()).max(0.0);
        Srgba::WHITE.with_alpha(closeness.powf(2.2))
    }));
    for layer in [GAME_LAYER, DRAWN_WORLD_LAYER].map(RenderLayers::layer) {
        let material = Material::textured(Shading::Shadow, blob.clone());
        commands.spawn((Name::new("Shadows"), Shadows::default(), material, layer));
    }
}

fn draw_shadows(
    (baked_home, light): (Res<BakedHome>, Res<RoomLight>),
    (model, steps): (Res<DragonModel>, Res<Time<Fixed>>),
    figures: Query<&Figure>,
    casters: Query<(&Transform, &Visibility, &CastsShadow, Option<&RenderLayers>)>,
    mut canvases: Query<(&mut Quads, &RenderLayers, &mut Shadows)>,
    cameras: Query<&RenderLayers, With<Camera>>,
) {
    let game = RenderLayers::layer(GAME_LAYER);
    // Over passthrough no camera sees the drawn world.
    let seen = canvases
        .iter_mut()
        .filter(|(_, layer, _)| cameras.iter().any(|camera| camera.intersects(layer)));
    for (mut quads, layer, mut shadows) in seen {
        let shown = casters.iter().filter(|(_, visibility, _, own)| {
            **visibility != Visibility::Hidden && own.unwrap_or(&game) == layer
        });
        let spheres = shown.map(|(place, _, radius, _)| {
            let radius = 1.6 * radius.0 * place.scale.x;
            BlobShadow { caster: place.translation, radius, darkness: 0.8, fading_m: 0.35 }
        });
        let dragons = figures.iter().filter(|_| *layer == game);
        let dragons =
            dragons.flat_map(|figure| dragon_blobs(figure, &model, steps.overstep_fraction()));
        quads.clear();
        let blobs: Vec<BlobShadow> = dragons.chain(spheres).collect();
        shadows.0.resize_with(blobs.len(), || None);
        for (blob, ground) in blobs.iter().zip(&mut shadows.0) {
            let towards = light.towards(blob.caster);
            let slant = -towards.xz() / towards.y;
            ground.take_if(|ground| baked_home.is_changed() || !blob.is_still_over(ground, slant));
            let ground = ground.get_or_insert_with(|| blob.find_ground(&baked_home.solid, slant));
            ground.latest = blob.caster;
            blob.drape(ground, &mut quads);
        }
    }
}

fn dragon_blobs(
    figure: &Figure,
    model: &DragonModel,
    share: f32,
) -> impl Iterator<Item = BlobShadow> {
    let rig = &model.rig;
    let tail = rig.tail.iter().skip(2).step_by(2).map(|&joint| (joint, 0.06, 0.35, 0.15));
    let feet = rig.legs.map(|leg| (leg.foot, 0.052, 1.0, 0.05));
    let parts = [(rig.belly, 0.16, 0.85, 0.5), (rig.jaw, 0.13, 0.5, 0.5)];
    parts.into_iter().chain(tail).chain(feet).map(move |(joint, radius, darkness, fading_m)| {
        BlobShadow {
            caster: figure.joint(joint, share).translation,
            radius: radius * figure.pose().body.scale.x,
            darkness,
            fading_m,
        }
    })
}

impl BlobShadow {
    fn cells(&self) -> usize {
        ((2.0 * self.radius / SPACING_M).ceil() as usize).clamp(2, 4)
    }

    fn height_over(&self, level: f32) -> f32 {
        (self.caster.y - level).max(0.0)
    }

    /// Each corner's place in the texture, and in the room if the surface is flat at `level`.
    fn grid(&self, level: f32, slant: Vec2) -> impl Iterator<Item = (Vec2, Vec3)> {
        let middle = self.caster.xz() + slant * self.height_over(level).min(TALLEST_CAST_M);
        let (cells, radius) = (self.cells(), self.radius * (1.0 + 0.5 * self.height_over(level)));
        (0..(cells + 1).pow(2)).map(move |index| {
            let uv =
                vec2((index % (cells + 1)) as f32, (index / (cells + 1)) as f32) / cells as f32;
            (uv, at_height(middle + (2.0 * uv - 1.0) * radius, level))
        })
    }

    fn is_still_over(&self, ground: &ShadowGround, slant: Vec2) -> bool {
        let is_open = ground.level.is_some() && ground.heights.iter().all(Option::is_some);
        let is_moving = self.caster.distance(ground.latest) > MOVING_M;
        let stale = if is_open && is_moving { STALE_IN_MOTION_M } else { STALE_M };
        self.radius == ground.radius
            && slant.distance(ground.slant) * TALLEST_CAST_M < STALE_M
            && self.caster.distance(ground.caster) < stale
    }

    fn find_ground(&self, solid: &Solid, slant: Vec2) -> ShadowGround {
        let level = solid.below(self.caster + Vec3::Y * 0.01, DEEPEST_M).map(|hit| hit.point.y);
        let heights = level.map_or_else(Vec::new, |level| {
            let corners: Vec<Vec2> = self.grid(level, slant).map(|(_, flat)| flat.xz()).collect();
            solid.heights(&corners, level - EDGE_M..=level + EDGE_M)
        });
        let Self { caster, radius, .. } = *self;
        ShadowGround { caster, latest: caster, radius, slant, level, heights }
    }

    fn drape(&self, ground: &ShadowGround, quads: &mut Quads) {
        let Some(level) = ground.level else {
            return;
        };
        let darkness = self.darkness / (1.0 + (self.height_over(level) / self.fading_m).powf(1.5));
        let points = self.grid(level, ground.slant).zip(&ground.heights);
        let corners = points.map(|((uv, flat), height)| Corner {
            position: flat.with_y(height.unwrap_or(level) + HOVER_M),
            uv,
            colour: INK.with_alpha(height.map_or(0.0, |_| darkness)),
        });
        let (grid, cells) = (corners.collect::<Vec<_>>(), self.cells());
        for first in (0..cells * (cells + 1)).filter(|index| index % (cells + 1) < cells) {
            quads.push([0, cells + 1, cells + 2, 1].map(|step| grid[first + step]));
        }
    }
}
