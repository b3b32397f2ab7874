//! The simulator's view, and the headset's view laid over the drawn room in place of passthrough.

use bevy::camera::visibility::RenderLayers;

use super::{
    controls::just_pressed,
    prelude::*,
    window::{WindowCamera, drawn_size},
};
use crate::view::{
    self, DRAWN_WORLD_LAYER, GAME_LAYER, NEAR_PLANE_M, OCCLUDER_LAYER,
    render::{Corner, DrawTarget, GpuAssets, Material, Pipelines, Quads, RenderSystems, Shading},
};

/// Dims the drawn room, so that what the headset adds stands out.
const DIMMING: Color = Color::srgba(0.2, 0.2, 0.2, 0.6);

pub fn plugin(app: &mut App) {
    let toggle = toggle_headset_view.run_if(just_pressed(Control::HeadsetView));
    app.add_systems(Startup, spawn_cameras)
        .add_systems(Update, (toggle, fit_image, fit_lenses).chain())
        .add_systems(PostUpdate, lend_image.in_set(RenderSystems::Acquire));
}

/// The camera that sees what a headset adds, with the image that it draws in.
#[derive(Component)]
pub struct HeadsetView(Handle<Image>);

/// Covers the window while that camera is on.
#[derive(Component)]
struct HeadsetCover;

fn spawn_cameras(mut commands: Commands, images: Res<Assets<Image>>) {
    let lens = PerspectiveProjection { near: NEAR_PLANE_M, ..default() };
    let (lens, image) = (Projection::from(lens), images.reserve_handle());
    let cover = |material: Material| {
        let corners = [vec2(0.0, 0.0), vec2(0.0, 1.0), vec2(1.0, 1.0), vec2(1.0, 0.0)].map(|uv| {
            let position = vec3(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, -1.1 * NEAR_PLANE_M);
            Corner { position, uv, colour: LinearRgba::WHITE }
        });
        let layer = RenderLayers::layer(DRAWN_WORLD_LAYER);
        (HeadsetCover, Quads(vec![corners]), material, layer, Visibility::Hidden)
    };
    commands
        .spawn((view::eye_camera(), WindowCamera))
        .insert(lens.clone())
        .with_child(cover(Material::tinted(Shading::Board, DIMMING)))
        .with_child(cover(Material::textured(Shading::Screen, image.clone())));

    let first =
        Camera { is_active: false, order: -1, clear_color: Color::NONE.into(), ..default() };
    commands
        .spawn((view::eye_camera(), HeadsetView(image), first))
        .insert((lens, RenderLayers::from_layers(&[GAME_LAYER, OCCLUDER_LAYER])));
}

fn toggle_headset_view(
    mut covers: Query<&mut Visibility, With<HeadsetCover>>,
    mut headset: Single<&mut Camera, With<HeadsetView>>,
    mut layers: Single<&mut RenderLayers, With<WindowCamera>>,
) {
    headset.is_active = !headset.is_active;
    covers.iter_mut().for_each(|mut cover| cover.toggle_inherited_hidden());
    let world = RenderLayers::layer(DRAWN_WORLD_LAYER);
    **layers = if headset.is_active { world } else { world.with(GAME_LAYER) };
}

fn fit_lenses(head: Res<Head>, mut lenses: Query<&mut Projection>) {
    for mut lens in &mut lenses {
        if let Projection::Perspective(lens) = &mut *lens {
            lens.fov = 2.0 * head.half_view().atan();
        }
    }
}

fn fit_image(
    headset: Single<(&Camera, &HeadsetView)>,
    (window, pipelines): (Single<&Window>, If<Res<Pipelines>>),
    mut images: ResMut<Assets<Image>>,
) -> Result {
    let ((camera, HeadsetView(image)), size) = (*headset, drawn_size(&window));
    if camera.is_active && images.get(image).is_none_or(|image| image.size() != size) {
        images.insert(image, Image::new_target_texture(size.x, size.y, pipelines.format, None))?;
    }
    Ok(())
}

fn lend_image(headset: Single<(&HeadsetView, &mut DrawTarget)>, assets: Res<GpuAssets>) {
    let (HeadsetView(image), mut target) = headset.into_inner();
    target.0 = assets.view_of(image);
}
