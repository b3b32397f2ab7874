//! Opens the window, and lends its images to the camera.

use bevy::{
    a11y::AccessibilityPlugin,
    ecs::system::NonSendMarker,
    input::InputPlugin,
    prelude::*,
    window::{CursorOptions, RawHandleWrapper},
    winit::WinitPlugin,
};
use wgpu::CurrentSurfaceTexture;

use super::controls::just_pressed;
use crate::{
    platform::{Failure, desktop_gpu::GraphicsDriver},
    view::{
        Control,
        render::{DrawTarget, Gpu, Pipelines, RenderSystems, TARGET_FORMATS},
    },
};

/// Marks the camera that draws in the window.
#[derive(Component)]
pub struct WindowCamera;

#[derive(Component)]
struct WindowSurface {
    /// From the start of drawing until it is shown. It must be dropped before its surface.
    image: Option<wgpu::SurfaceTexture>,
    raw: wgpu::Surface<'static>,
    /// The size that it is set up for, unless it must be set up again.
    size: Option<UVec2>,
}

pub fn require_display() -> Result<(), Failure> {
    #[cfg(target_os = "linux")]
    if let Err(error) = x11rb::connect(None) {
        let cause = match std::env::var("DISPLAY").unwrap_or_default().as_str() {
            "" => "DISPLAY is not set".into(),
            display => format!("the display {display} does not answer ({error})"),
        };
        return Err(Failure::Run(format!(
            "this needs an X11 or XWayland display, and {cause}. Start it from a desktop, or use `hearthling replay`, which needs none"
        )));
    }
    Ok(())
}

pub fn open(app: &mut App, size: UVec2) {
    let window = WindowPlugin {
        primary_window: Some(Window {
            title: "Hearthling".into(),
            resolution: size.into(),
            // `loading` shows the window once there is something in it.
            visible: false,
            ..default()
        }),
        primary_cursor_options: Some(CursorOptions { visible: false, ..default() }),
        ..default()
    };
    // A photo is drawn in an image of its own, so the window keeps its last frame.
    let lend = lend_image.run_if(not(just_pressed(Control::Photo)));
    app.add_plugins((InputPlugin, window, AccessibilityPlugin, WinitPlugin::default()))
        .add_systems(PostUpdate, (create_surface, lend).chain().in_set(RenderSystems::Acquire))
        .add_systems(PostUpdate, present.in_set(RenderSystems::Present));
}

#[expect(unsafe_code, reason = "this is the boundary between the window and the graphics driver")]
fn create_surface(
    mut commands: Commands,
    window: Single<(Entity, &RawHandleWrapper), Without<WindowSurface>>,
    (driver, gpu): (Res<GraphicsDriver>, Res<Gpu>),
    _on_the_main_thread: NonSendMarker,
) {
    let (entity, handle) = *window;
    // SAFETY: the handle may be used only on the main thread, where this system runs.
    let raw = match driver.instance.create_surface(unsafe { handle.get_handle() }) {
        Ok(raw) => raw,
        Err(error) => return gpu.fail(format!("the window cannot be drawn in: {error}")),
    };
    let offered = raw.get_capabilities(&driver.adapter).formats;
    let Some(format) = TARGET_FORMATS.into_iter().find(|format| offered.contains(format)) else {
        let name = driver.adapter.get_info().name;
        return gpu.fail(format!("the graphics driver for {name} cannot draw in this window"));
    };
    let mut pipelines = Pipelines::new(&gpu, format, gpu.affordable_samples());
    // For the preview of a headset's view.
    pipelines.compile_for_live_depth(&gpu);
    commands.insert_resource(pipelines);
    commands.entity(entity).insert(WindowSurface { image: None, raw, size: None });
}

fn lend_image(
    window: Single<(&Window, &mut WindowSurface)>,
    mut target: Single<&mut DrawTarget, With<WindowCamera>>,
    (gpu, pipelines): (Res<Gpu>, If<Res<Pipelines>>),
) {
    let (window, mut surface) = window.into_inner();
    let size = drawn_size(window);
    if surface.size.replace(size) != Some(size) {
        let configuration = wgpu::SurfaceConfiguration {
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            format: pipelines.format,
            width: size.x,
            height: size.y,
            present_mode: wgpu::PresentMode::Fifo,
            desired_maximum_frame_latency: 2,
            alpha_mode: default(),
            view_formats: Vec::new(),
        };
        surface.raw.configure(&gpu.device, &configuration);
    }
    // wgpu panics at a surface that it could not set up.
    if gpu.fault().is_some() {
        return;
    }
    match surface.raw.get_current_texture() {
        CurrentSurfaceTexture::Success(image) | CurrentSurfaceTexture::Suboptimal(image) => {
            target.0 = Some(image.texture.create_view(&default()));
            surface.image = Some(image);
        }
        CurrentSurfaceTexture::Outdated => surface.size = None,
        CurrentSurfaceTexture::Lost => gpu.fail("the window can no longer be drawn in".into()),
        // Nobody can see the window, or the device has reported the fault itself.
        CurrentSurfaceTexture::Timeout
        | CurrentSurfaceTexture::Occluded
        | CurrentSurfaceTexture::Validation => {}
    }
}

fn present(
    mut surface: Single<&mut WindowSurface>,
    mut target: Single<&mut DrawTarget, With<WindowCamera>>,
) {
    if let Some(image) = surface.image.take() {
        target.0 = None;
        image.present();
    }
}

/// In pixels. A window that is minimised has no size, but an image must have one.
pub fn drawn_size(window: &Window) -> UVec2 {
    window.physical_size().max(UVec2::ONE)
}
