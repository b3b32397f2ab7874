//! After the cameras, Bevy submits to the GPU a second time, for screenshots, and then presents its
//! windows. A headset has neither, and each submission is a call into the kernel.

use std::any::type_name_of_val;

use bevy::{
    prelude::*,
    render::{
        Extract, Render, RenderApp, RenderSystems,
        camera::ExtractedCamera,
        renderer::{RenderGraph, render_system},
        view::screenshot::Screenshot,
    },
};

use super::systems::run_only_if;

/// For an app without windows.
pub fn submit_once(app: &mut App) {
    let draw = draw_cameras.run_if(has_only_cameras).after(render_system);
    app.sub_app_mut(RenderApp)
        .init_resource::<IsScreenshotDue>()
        .add_systems(ExtractSchedule, look_for_screenshots)
        .add_systems(Render, draw.in_set(RenderSystems::Render));
    run_only_if(app, type_name_of_val(&render_system), not(has_only_cameras));
}

#[derive(Resource, Default)]
struct IsScreenshotDue(bool);

fn look_for_screenshots(
    screenshots: Extract<Query<(), With<Screenshot>>>,
    mut is_due: ResMut<IsScreenshotDue>,
) {
    is_due.0 = !screenshots.is_empty();
}

/// With no camera, only Bevy's own submission sends the frame's uploads.
fn has_only_cameras(
    cameras: Query<(), With<ExtractedCamera>>,
    is_screenshot_due: Res<IsScreenshotDue>,
) -> bool {
    !cameras.is_empty() && !is_screenshot_due.0
}

fn draw_cameras(world: &mut World) {
    world.run_schedule(RenderGraph);
}
