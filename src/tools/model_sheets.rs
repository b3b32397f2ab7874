//! `hearthling model`: a dragon's summary, and sheets of pictures of it as the game draws it.

use std::path::Path;

use bevy::prelude::*;
use serde_json::{Value, json};
use strum::VariantArray;
use tiny_skia::Pixmap;

use crate::{
    base::files,
    game::{
        GamePlugin,
        household::{Features, Gift, Household, Markings, Stage},
        item_kinds::Feature,
    },
    platform::Failure,
    tools::offscreen,
    view::{
        Eye,
        animation::{Figure, Proportions},
        lettering::{self, Rgba},
        model::{Carriage, Clip, DragonModel, Surface},
    },
    world::{baked_home::BakedHome, home::Home},
};

/// The background colour of the sheets.
const BACKDROP: Color = Color::srgb(0.93, 0.9, 0.85);
/// The colour of the captions.
const INK: Rgba = [70, 60, 56, 255];
/// The point on a standing dragon that the camera looks at, in metres from its feet.
const AIM: Vec3 = vec3(0.0, 0.18, 0.06);
/// The moment of a clip that the pictures show, as a share of the clip's length.
const TELLING_SHARE: f32 = 0.48;
/// The distant portraits' resolution: about a Quest 2's, to show the detail that a player gets.
const PIXELS_PER_DEGREE: f32 = 20.0;

pub fn summary(model: &DragonModel) -> Value {
    let meshes = model.surfaces.iter().map(|surface| &surface.mesh);
    let positions = meshes.filter_map(|mesh| mesh.attribute(Mesh::ATTRIBUTE_POSITION));
    let heights = positions.filter_map(|values| values.as_float3()).flatten().map(|point| point[1]);
    json!({
        "triangles": model.surfaces.iter().map(Surface::triangles).sum::<usize>(),
        "draws": model.surfaces.len(),
        "joints": model.skeleton.skinned.len(),
        "height_m": (f64::from(heights.fold(0.0, f32::max)) * 1000.0).round() / 1000.0,
        "clips": Clip::VARIANTS.iter().map(|clip| clip.name()).collect::<Vec<_>>(),
        "coats": model.coats,
    })
}

/// One picture. The camera's angles are in degrees, round from the front and up.
#[derive(Default)]
struct Shot {
    caption: String,
    clip: Clip,
    coat: usize,
    angles: Vec2,
    distance: f32,
    fov_deg: f32,
    stage: Stage,
    features: Features,
    hat: Option<Gift>,
    markings: Option<Markings>,
}

/// Every clip from the front and the side.
pub fn save_clips(model: &DragonModel, path: &Path) -> Result<(), Failure> {
    let shots = Clip::VARIANTS.iter().flat_map(|&clip| {
        [(clip.name(), vec2(28.0, 14.0), 24.0), ("", vec2(90.0, 4.0), 27.0)].map(
            |(name, angles, fov_deg)| Shot {
                caption: name.into(),
                clip,
                angles,
                distance: 1.3,
                fov_deg,
                ..default()
            },
        )
    });
    save_sheet(model, shots.collect(), uvec2(300, 260), 6, path)
}

/// The front, the side and the top from 0.5 m and from 2 m, and then each coat.
pub fn save_portraits(model: &DragonModel, path: &Path) -> Result<(), Failure> {
    let size = uvec2(640, 600);
    let sides =
        [("front", vec2(0.0, 12.0)), ("side", vec2(90.0, 12.0)), ("above", vec2(20.0, 62.0))];
    let lenses = [(0.5, 66.0), (2.0, size.y as f32 / PIXELS_PER_DEGREE)];
    let portraits = lenses.into_iter().flat_map(|(distance, fov_deg)| {
        sides.map(|(side, angles)| Shot {
            caption: format!("{side}, {distance} m"),
            clip: Clip::Idle,
            angles,
            distance,
            fov_deg,
            ..default()
        })
    });
    let coats = model.coats.iter().enumerate().map(|(coat, name)| Shot {
        caption: name.clone(),
        clip: [Clip::Eager, Clip::Sit, Clip::PetHead, Clip::Roar, Clip::Sleep][coat % 5],
        coat,
        angles: vec2(35.0 * (1.0 - coat as f32 % 3.0), 20.0),
        distance: 1.0,
        fov_deg: 32.0,
        ..default()
    });
    save_sheet(model, portraits.chain(coats).collect(), size, 3, path)
}

/// The four stages of life, and then four grown dragons that were raised differently.
pub fn save_stages(model: &DragonModel, path: &Path) -> Result<(), Failure> {
    use Feature::*;
    let shot = |caption: &str, stage| Shot {
        caption: caption.into(),
        stage,
        angles: vec2(48.0, 16.0),
        distance: 2.0,
        fov_deg: 26.0,
        ..default()
    };
    let stages = Stage::VARIANTS.iter().map(|&stage| shot(stage.into(), stage));
    let lives = [
        ("meat and tug of war", [Horns, Belly], Some(Gift::Flower)),
        ("fish and the disc", [Stripes, Wings], None),
        ("berries and hide and seek", [Blaze, Ears], Some(Gift::Bow)),
        ("fish and fetch", [Stripes, Tail], Some(Gift::WizardHat)),
    ];
    let raised = lives.into_iter().map(|(caption, features, hat)| {
        let mut dragon = Household::new(0).dragons.remove(0);
        features.into_iter().cycle().take(80).for_each(|feature| dragon.shape(feature, 1.0));
        Shot {
            features: dragon.features,
            markings: Some(dragon.markings),
            hat,
            // Folded wings would not show their size.
            clip: if features.contains(&Wings) { Clip::Eager } else { Clip::Idle },
            ..shot(caption, Stage::Grown)
        }
    });
    save_sheet(model, stages.chain(raised).collect(), uvec2(400, 380), 4, path)
}

fn save_sheet(
    model: &DragonModel,
    shots: Vec<Shot>,
    size: UVec2,
    columns: u32,
    path: &Path,
) -> Result<(), Failure> {
    let (mut app, camera) = open(model, size)?;
    let rows = (shots.len() as u32).div_ceil(columns);
    let mut sheet = Pixmap::new(columns * size.x, rows * size.y).expect("a sheet is not empty");
    let [red, green, blue, alpha] = BACKDROP.to_srgba().to_u8_array();
    sheet.fill(tiny_skia::Color::from_rgba8(red, green, blue, alpha));
    let mut sitter: Option<(Entity, usize)> = None;
    for (index, shot) in (0..).zip(&shots) {
        let mut pose = model.clips.sample(shot.clip, TELLING_SHARE);
        pose.body.translation.y = shot.altitude();
        pose.body.scale *= shot.stage.size_on(0);
        Proportions::between_stages(shot.stage as u8 as f32, &shot.features)
            .apply(&model.rig, &mut pose);
        let mut figure = Figure::new(pose, shot.coat);
        let coats_own = Markings::VARIANTS[shot.coat % Markings::VARIANTS.len()];
        (figure.markings, figure.hat) = (shot.markings.unwrap_or(coats_own), shot.hat);
        let world = app.world_mut();
        world.entity_mut(camera).insert(shot.camera());
        if let Some((entity, _)) = sitter.take_if(|(_, coat)| *coat != shot.coat) {
            world.despawn(entity);
        }
        if let Some((entity, _)) = sitter {
            world.entity_mut(entity).insert(figure);
        } else {
            sitter = Some((world.spawn(figure).id(), shot.coat));
        }
        let mut picture = offscreen::take_picture(&mut app)?;
        lettering::write(&mut picture, &shot.caption, vec2(size.x as f32 / 2.0, 14.0), 19.0, INK);
        let corner = (uvec2(index % columns, index / columns) * size).as_ivec2();
        sheet.draw_pixmap(corner.x, corner.y, picture.as_ref(), &default(), default(), None);
    }
    Ok(files::save_png(&sheet, path)?)
}

/// A game on a bare floor. Its clock never runs, so nothing else appears.
fn open(model: &DragonModel, size: UVec2) -> Result<(App, Entity), Failure> {
    let mut app = App::new();
    app.insert_resource(model.clone());
    let camera = offscreen::add_to(&mut app, size)?;
    let room = Home::plain_floor(Vec3::ZERO, 1.0).map_err(Failure::Run)?;
    app.add_plugins(GamePlugin::new(Some(room), 0, default()))
        .insert_resource(ClearColor(BACKDROP));
    app.world_mut().entity_mut(camera).remove::<Eye>();
    app.finish();
    app.cleanup();
    offscreen::update_until(&mut app, |world| world.contains_resource::<BakedHome>())?;
    Ok((app, camera))
}

impl Shot {
    fn altitude(&self) -> f32 {
        let hangs = matches!(self.clip.spec().carriage, Carriage::Hanging | Carriage::Flying);
        if hangs { 0.08 } else { 0.0 }
    }

    fn camera(&self) -> (Transform, Projection) {
        let angles = self.angles.map(f32::to_radians);
        let direction = Quat::from_euler(EulerRot::YXZ, angles.x, angles.y, 0.0) * Vec3::NEG_Z;
        let aim = AIM + Vec3::Y * 1.15 * self.altitude();
        let lens = PerspectiveProjection { fov: self.fov_deg.to_radians(), ..default() };
        let pose = Transform::from_translation(aim + direction * self.distance);
        (pose.looking_at(aim, Vec3::Y), lens.into())
    }
}
