//! `--frames`: renders the scripted player's view to PNG files, without a window.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use bevy::{
    camera::RenderTarget,
    prelude::*,
    render::{
        RenderPlugin,
        render_resource::TextureFormat,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    time::TimeUpdateStrategy,
    window::ExitCondition,
    winit::WinitPlugin,
};

use crate::{
    files::FileError,
    platform::{Failure, renderer},
    view,
};

const SIZE: UVec2 = uvec2(960, 540);
/// Updates for new meshes and materials to reach the GPU.
const WARM_UP_UPDATES: u8 = 4;
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Pictures {
    pub folder: PathBuf,
    /// Game frames from one picture to the next.
    pub every: u32,
}

#[derive(Resource)]
struct Film {
    target: Handle<Image>,
    camera: Entity,
    exposed: Option<Image>,
}

impl Pictures {
    pub(super) fn add_to(&self, app: &mut App) -> Result<(), FileError> {
        std::fs::create_dir_all(&self.folder)
            .map_err(|error| FileError::unwritable(&self.folder, error))?;
        app.add_plugins((
            renderer::plugins()
                .set(WindowPlugin {
                    primary_window: None,
                    exit_condition: ExitCondition::DontExit,
                    ..default()
                })
                .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
                .disable::<WinitPlugin>(),
            renderer::avoid_indirect_drawing,
            view::plugin,
            view::drawn_room_plugin,
        ));
        let world = app.world_mut();
        let target = world.add_asset(Image::new_target_texture(
            SIZE.x,
            SIZE.y,
            TextureFormat::Rgba8UnormSrgb,
            None,
        ));
        let switched_off = Camera { is_active: false, ..default() };
        let camera = world
            .spawn((view::eye_camera(), switched_off, RenderTarget::from(target.clone())))
            .id();
        world.insert_resource(Film { target, camera, exposed: None });
        Ok(())
    }

    /// Pictures are named after their line of the trace.
    pub(super) fn take_if_due(&self, app: &mut App, frame: u64) -> Result<(), Failure> {
        if !frame.is_multiple_of(self.every.into()) {
            return Ok(());
        }
        app.insert_resource(TimeUpdateStrategy::FixedTimesteps(0));
        update_until(app, |world| view::is_ready(world).then_some(()))?;
        switch_camera(app, true);
        if frame == 0 {
            (0..WARM_UP_UPDATES).for_each(|_| app.update());
        }
        let screenshot = Screenshot::image(app.world().resource::<Film>().target.clone());
        app.world_mut().spawn(screenshot).observe(
            |captured: On<ScreenshotCaptured>, mut film: ResMut<Film>| {
                film.exposed = Some(captured.image.clone());
            },
        );
        app.update();
        switch_camera(app, false);
        let image = update_until(app, |world| world.resource_mut::<Film>().exposed.take())?;

        let path = self.folder.join(format!("{frame:06}.png"));
        let pixels =
            image.try_into_dynamic().map_err(|error| FileError::unwritable(&path, error))?;
        Ok(pixels.to_rgb8().save(&path).map_err(|error| FileError::unwritable(&path, error))?)
    }
}

fn switch_camera(app: &mut App, on: bool) {
    let camera = app.world().resource::<Film>().camera;
    if let Some(mut camera) = app.world_mut().get_mut::<Camera>(camera) {
        camera.is_active = on;
    }
}

fn update_until<T>(
    app: &mut App,
    mut result: impl FnMut(&mut World) -> Option<T>,
) -> Result<T, Failure> {
    let started = Instant::now();
    while started.elapsed() < PATIENCE {
        if let Some(result) = result(app.world_mut()) {
            return Ok(result);
        }
        std::thread::sleep(Duration::from_millis(3));
        app.update();
    }
    Err(Failure::Run("the renderer produced no picture".into()))
}
