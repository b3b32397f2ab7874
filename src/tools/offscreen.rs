//! Renders pictures without a window, with the game's clock stopped.

use std::time::{Duration, Instant};

use bevy::{
    app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin},
    camera::RenderTarget,
    prelude::*,
    render::{
        RenderPlugin,
        render_resource::TextureFormat,
        settings::RenderCreation,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    time::TimeUpdateStrategy,
};
use tiny_skia::{IntSize, Pixmap};

use crate::{
    platform::{Failure, renderer},
    view,
};

/// How many updates new meshes and materials get to reach the GPU before a picture is taken.
const WARM_UP_UPDATES: u8 = 4;
/// How long to wait for the GPU to return a picture before failing.
const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Resource)]
struct Capture {
    target: Handle<Image>,
    image: Option<Image>,
}

/// Adds the renderer and the view. Returns the camera.
pub fn add_to(app: &mut App, size: UVec2) -> Result<Entity, Failure> {
    renderer::require_driver()?;
    add_engine(app, renderer::without_interface(renderer::plugins()), default());
    let (camera, target) = spawn_camera(app.world_mut(), size);
    app.insert_resource(Capture { target, image: None });
    Ok(camera)
}

/// Returns a camera that is switched off, and the image that it draws in.
pub fn spawn_camera(world: &mut World, UVec2 { x, y }: UVec2) -> (Entity, Handle<Image>) {
    let image =
        world.add_asset(Image::new_target_texture(x, y, TextureFormat::Rgba8UnormSrgb, None));
    let switched_off = Camera { is_active: false, ..default() };
    (world.spawn((view::eye_camera(), switched_off, RenderTarget::from(image.clone()))).id(), image)
}

/// Adds the renderer and the view, with no camera.
pub fn add_engine(app: &mut App, mut engine: PluginGroupBuilder, render_creation: RenderCreation) {
    // A process has one logger, however many apps it makes.
    if bevy::log::tracing::dispatcher::has_been_set() {
        engine = engine.disable::<bevy::log::LogPlugin>();
    }
    app.add_plugins((
        renderer::without_window(engine)
            .set(RenderPlugin {
                render_creation,
                synchronous_pipeline_compilation: true,
                ..default()
            })
            // Nothing here would answer its request to exit.
            .disable::<TerminalCtrlCHandlerPlugin>(),
        view::plugin,
    ));
}

/// Call before the first picture of anything new.
pub fn warm_up(app: &mut App) {
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(0));
    switch_cameras(app, true);
    (0..WARM_UP_UPDATES).for_each(|_| app.update());
}

pub fn take_picture(app: &mut App) -> Result<Pixmap, Failure> {
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(0));
    switch_cameras(app, true);
    let screenshot = Screenshot::image(app.world().resource::<Capture>().target.clone());
    app.world_mut().spawn(screenshot).observe(
        |captured: On<ScreenshotCaptured>, mut capture: ResMut<Capture>| {
            capture.image = Some(captured.image.clone());
        },
    );
    app.update();
    switch_cameras(app, false);
    let image = update_until(app, |world| world.resource_mut::<Capture>().image.take())?;
    let size = IntSize::from_wh(image.width(), image.height());
    let picture = image.data.zip(size).and_then(|(pixels, size)| Pixmap::from_vec(pixels, size));
    picture.ok_or_else(no_picture)
}

pub fn update_until<T>(
    app: &mut App,
    mut result: impl FnMut(&mut World) -> Option<T>,
) -> Result<T, Failure> {
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(0));
    let started = Instant::now();
    while started.elapsed() < PATIENCE && app.should_exit().is_none() {
        if let Some(result) = result(app.world_mut()) {
            return Ok(result);
        }
        std::thread::sleep(Duration::from_millis(3));
        app.update();
    }
    Err(no_picture())
}

pub fn switch_cameras(app: &mut App, on: bool) {
    let world = app.world_mut();
    world.query::<&mut Camera>().iter_mut(world).for_each(|mut camera| camera.is_active = on);
}

fn no_picture() -> Failure {
    Failure::Run("the renderer produced no picture".into())
}
