//! Each frame's calls to the runtime, and the clock that they give the game.
//!
//! A frame begins at the start of an update and ends after it, as drawing later would make the
//! hands late.
//! bevy_oxr's own systems for this panic when the runtime returns an error.

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_mod_openxr::{
    error::OxrError,
    init::should_run_frame_loop,
    layer_builder::{CompositionLayer, LayerProvider, PassthroughLayer},
    render::{locate_views, update_views},
    resources::{OxrFrameState, OxrFrameStream, OxrFrameWaiter, OxrViews},
};
use bevy_mod_xr::{
    camera::XrCamera,
    session::{XrFirst, XrHandleEvents},
    spaces::XrPrimaryReferenceSpace,
};

use super::{
    display::Backdrop,
    session::{self, Focused},
    swapchains::Swapchains,
};
use crate::view::render::{DrawTarget, HasDrawn};

/// With no frames to wait for, the app polls at this interval instead of spinning.
const DOZE: Duration = Duration::from_millis(20);

pub fn plugin(app: &mut App) {
    let start = (begin.run_if(should_run_frame_loop), keep_time);
    let place_eyes = (locate_views, update_views).chain().run_if(should_run_frame_loop);
    app.init_resource::<OxrViews>()
        .add_systems(XrFirst, start.chain().in_set(XrHandleEvents::FrameLoop))
        .add_systems(PostUpdate, place_eyes.before(TransformSystems::Propagate));
}

/// Present from the beginning of a frame to its end.
#[derive(Resource)]
struct OpenFrame(openxr::FrameState);

fn begin(world: &mut World) {
    match wait_and_acquire(world) {
        Ok(frame) => {
            world.insert_resource(OxrFrameState(frame));
            world.insert_resource(OpenFrame(frame));
        }
        Err(error) => session::stop(world, no_more_frames(error)),
    }
}

fn wait_and_acquire(world: &mut World) -> Result<openxr::FrameState, OxrError> {
    let frame = world.resource_mut::<OxrFrameWaiter>().wait()?;
    world.resource_mut::<OxrFrameStream>().begin()?;
    if frame.should_render {
        let images = world.resource_mut::<Swapchains>().acquire()?;
        lend_to_eyes(world, images);
    }
    Ok(frame)
}

/// An eye that gets no image is not drawn.
fn lend_to_eyes(world: &mut World, images: Vec<wgpu::TextureView>) {
    fn lend(images: In<Vec<wgpu::TextureView>>, eyes: Query<(&XrCamera, &mut DrawTarget)>) {
        for (&XrCamera(eye), mut target) in eyes {
            target.0 = images.get(eye as usize).cloned();
        }
    }
    world.run_system_cached_with(lend, images).expect("a query always runs");
}

/// Call after each update, when the eyes have been drawn. An error ends the session.
pub fn end(world: &mut World) -> Result<(), String> {
    let Some(OpenFrame(frame)) = world.remove_resource() else {
        return Ok(());
    };
    lend_to_eyes(world, Vec::new());
    if frame.should_render {
        world.resource_mut::<Swapchains>().release().map_err(no_more_frames)?;
    }
    world.resource_scope(|world, mut stream: Mut<OxrFrameStream>| {
        let (views, space) =
            (world.resource::<OxrViews>(), world.resource::<XrPrimaryReferenceSpace>());
        let passthrough = PassthroughLayer.get(world).filter(|_| frame.should_render);
        // The views are unknown until the head has been tracked, and empty until the room is ready.
        let has_drawn = world.resource::<HasDrawn>().0;
        let eyes = (frame.should_render && !views.is_empty() && has_drawn)
            .then(|| world.resource::<Swapchains>().layer(views, space));
        let eyes = eyes.as_ref().map(|eyes| eyes as &dyn CompositionLayer);
        let layers: Vec<_> = passthrough.as_deref().into_iter().chain(eyes).collect();
        let blend = world.resource::<Backdrop>().blend_mode();
        // The next frame may be accepted. If the session is lost, the next wait fails too.
        if let Err(error) = stream.end(frame.predicted_display_time, blend, &layers) {
            warn_once!("the OpenXR runtime refused a frame: {error}");
        }
    });
    Ok(())
}

fn no_more_frames(error: OxrError) -> String {
    format!("the OpenXR runtime gives no more frames: {error}")
}

/// Poses are for the moment that a frame is displayed, so the game's clock follows those moments.
/// The clock stops while the game lacks focus.
fn keep_time(
    frame: Option<Res<OpenFrame>>,
    focused: Res<Focused>,
    mut clock: ResMut<TimeUpdateStrategy>,
    mut game_time: ResMut<Time<Virtual>>,
    mut last_display: Local<Option<i64>>,
) {
    let display = frame.map(|frame| frame.0.predicted_display_time.as_nanos());
    let elapsed = display
        .zip(*last_display)
        .map(|(now, then)| Duration::from_nanos((now - then).max(0) as u64));
    *last_display = display;
    *clock = TimeUpdateStrategy::ManualDuration(elapsed.unwrap_or(DOZE));
    if display.is_none() {
        std::thread::sleep(DOZE);
    }
    if **focused { game_time.unpause() } else { game_time.pause() }
}
