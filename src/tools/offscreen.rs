//! Renders pictures without a window, with the game's clock stopped.

use std::time::{Duration, Instant};

use bevy::{
    log::{Level, LogPlugin},
    prelude::*,
    time::TimeUpdateStrategy,
};
use tiny_skia::Pixmap;

use crate::{
    platform::{Failure, desktop_gpu, engine},
    view::{
        self,
        render::{DrawTarget, Gpu, Pipelines, TARGET_FORMATS, read_back},
    },
};

/// The samples in a pixel, as on a headset.
const SAMPLES: u32 = 4;
/// How long to wait for the room before failing.
const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Resource)]
struct PictureImage(wgpu::TextureView);

/// Adds the renderer and the view. Returns the camera.
pub fn add_to(app: &mut App, size: UVec2) -> Result<Entity, Failure> {
    add_engine(app, desktop_gpu::open()?.0);
    let (camera, image) = spawn_camera(app.world_mut(), size);
    app.insert_resource(PictureImage(image));
    Ok(camera)
}

/// Returns a camera that is switched off, and the image that it draws in.
pub fn spawn_camera(world: &mut World, size: UVec2) -> (Entity, wgpu::TextureView) {
    let readable = wgpu::TextureUsages::COPY_SRC;
    let image = world.resource::<Gpu>().attachment("picture", size, TARGET_FORMATS[0], 1, readable);
    let switched_off = Camera { is_active: false, ..default() };
    (world.spawn((view::eye_camera(), switched_off, DrawTarget(Some(image.clone())))).id(), image)
}

/// Adds the renderer, with all of a headset's pipelines, and the view, with no camera.
pub fn add_engine(app: &mut App, gpu: Gpu) {
    // A process has one logger, however many apps it makes.
    if !bevy::log::tracing::dispatcher::has_been_set() {
        app.add_plugins(LogPlugin { level: Level::WARN, ..default() });
    }
    let mut pipelines = Pipelines::new(&gpu, TARGET_FORMATS[0], SAMPLES);
    pipelines.compile_for_live_depth(&gpu);
    app.insert_resource(gpu).insert_resource(pipelines);
    app.add_plugins((engine::plugins(), view::plugin));
}

pub fn take_picture(app: &mut App) -> Result<Pixmap, Failure> {
    draw_from_now_on(app);
    switch_cameras(app, false);
    let world = app.world();
    read_back(world.resource(), &world.resource::<PictureImage>().0)
        .map_err(|cause| Failure::Run(cause.to_string()))
}

/// Switches the cameras on, and draws their first frame.
pub fn draw_from_now_on(app: &mut App) {
    switch_cameras(app, true);
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(0)).update();
}

/// For what other threads are making.
pub fn update_until(app: &mut App, is_done: impl Fn(&mut World) -> bool) -> Result<(), Failure> {
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(0));
    let started = Instant::now();
    while !is_done(app.world_mut()) {
        if started.elapsed() > PATIENCE {
            return Err(Failure::Run("the room was not ready to be drawn in time".into()));
        }
        std::thread::sleep(Duration::from_millis(3));
        app.update();
    }
    Ok(())
}

pub fn switch_cameras(app: &mut App, on: bool) {
    let world = app.world_mut();
    world.query::<&mut Camera>().iter_mut(world).for_each(|mut camera| camera.is_active = on);
}
