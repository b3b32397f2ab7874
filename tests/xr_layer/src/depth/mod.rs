//! `XR_META_environment_depth`: the provider, and the acquisition of its images.

mod raster;
mod ring;
mod sensor;
pub mod swapchain;
mod true_room;

use openxr_sys::{self as xr, Handle, pfn};

use self::{sensor::Sensor, swapchain::Swapchain, true_room::TrueRoom};
use crate::{Layer, layer, protocol::DepthQuality, spaces::to_xr};

pub const EXTENSION: &str = "XR_META_environment_depth";
const FIRST_HANDLE: u64 = 0xD000_0000_0000_0000;

#[derive(Default)]
pub struct Depth {
    pub room: TrueRoom,
    pub sensor: Sensor,
    provider: Option<xr::EnvironmentDepthProviderMETA>,
    swapchain: Option<Swapchain>,
    frame: Frame,
    serial: u64,
}

#[derive(Default, Clone, Copy)]
enum Frame {
    #[default]
    Ended,
    Begun,
    /// The app has asked for this frame's image, whatever the answer was.
    Asked,
}

impl Depth {
    /// No handle is used twice, so a dead one is always noticed.
    fn new_handle(&mut self) -> u64 {
        self.serial += 1;
        FIRST_HANDLE + self.serial
    }
}

impl Layer {
    /// The fault, if this is not the live provider.
    fn dead_provider(&mut self, provider: xr::EnvironmentDepthProviderMETA) -> Option<xr::Result> {
        (self.depth.provider != Some(provider)).then(|| {
            self.fault(xr::Result::ERROR_HANDLE_INVALID, "a depth provider that is not alive")
        })
    }

    /// A swapchain ends with its provider, as a provider does with its session.
    pub unsafe fn destroy_depth_provider(&mut self) {
        self.destroy_depth_swapchain();
        self.depth.provider = None;
        (self.report.depth_running, self.report.hand_removal) = (false, false);
    }

    /// Takes back the image that the app acquired in this frame.
    pub unsafe fn end_depth_frame(&mut self) {
        self.depth.frame = Frame::Ended;
        if let (Some(swapchain), Some(gpu)) = (&mut self.depth.swapchain, &self.gpu) {
            // A test may have taken the GPU away, which is for the app to notice.
            let _ = swapchain.ring.take_back(gpu);
        }
    }
}

pub unsafe extern "system" fn begin_frame(
    session: xr::Session,
    info: *const xr::FrameBeginInfo,
) -> xr::Result {
    let result = next!(BeginFrame(session, info));
    if result.into_raw() >= 0 {
        let Layer { depth, world, .. } = &mut *layer();
        depth.frame = Frame::Begun;
        depth.sensor.follow(world.head);
    }
    result
}

pub unsafe extern "system" fn create_provider(
    session: xr::Session,
    info: *const xr::EnvironmentDepthProviderCreateInfoMETA,
    provider: *mut xr::EnvironmentDepthProviderMETA,
) -> xr::Result {
    let mut layer = layer();
    if session != layer.session.handle {
        return layer.fault(xr::Result::ERROR_HANDLE_INVALID, "a session that is not alive");
    }
    if !typed!(layer, info, EnvironmentDepthProviderCreateInfoMETA).create_flags.is_empty() {
        return layer.fault(xr::Result::ERROR_VALIDATION_FAILURE, "flags for a depth provider");
    }
    if layer.depth.provider.is_some() {
        return layer.fault(xr::Result::ERROR_LIMIT_REACHED, "a second depth provider");
    }
    if layer.scene.denied {
        return xr::Result::ERROR_NOT_PERMITTED_PASSTHROUGH_FB;
    }
    *provider = xr::EnvironmentDepthProviderMETA::from_raw(layer.depth.new_handle());
    layer.depth.provider = Some(*provider);
    xr::Result::SUCCESS
}

pub unsafe extern "system" fn destroy_provider(
    provider: xr::EnvironmentDepthProviderMETA,
) -> xr::Result {
    let mut layer = layer();
    if let Some(fault) = layer.dead_provider(provider) {
        return fault;
    }
    layer.destroy_depth_provider();
    xr::Result::SUCCESS
}

pub unsafe extern "system" fn start(provider: xr::EnvironmentDepthProviderMETA) -> xr::Result {
    set_running(provider, true, "a depth provider started twice")
}

pub unsafe extern "system" fn stop(provider: xr::EnvironmentDepthProviderMETA) -> xr::Result {
    set_running(provider, false, "a depth provider stopped twice")
}

fn set_running(provider: xr::EnvironmentDepthProviderMETA, runs: bool, twice: &str) -> xr::Result {
    let mut layer = layer();
    if let Some(fault) = layer.dead_provider(provider) {
        return fault;
    }
    if std::mem::replace(&mut layer.report.depth_running, runs) == runs {
        return layer.fault(xr::Result::ERROR_UNEXPECTED_STATE_PASSTHROUGH_FB, twice);
    }
    let now = layer.session.now;
    layer.depth.sensor.warm_up(now);
    xr::Result::SUCCESS
}

pub unsafe extern "system" fn set_hand_removal(
    provider: xr::EnvironmentDepthProviderMETA,
    info: *const xr::EnvironmentDepthHandRemovalSetInfoMETA,
) -> xr::Result {
    let mut layer = layer();
    if let Some(fault) = layer.dead_provider(provider) {
        return fault;
    }
    layer.report.hand_removal =
        typed!(layer, info, EnvironmentDepthHandRemovalSetInfoMETA).enabled.into();
    xr::Result::SUCCESS
}

pub unsafe extern "system" fn acquire(
    provider: xr::EnvironmentDepthProviderMETA,
    info: *const xr::EnvironmentDepthImageAcquireInfoMETA,
    image: *mut xr::EnvironmentDepthImageMETA,
) -> xr::Result {
    let mut layer = layer();
    if let Some(fault) = layer.dead_provider(provider) {
        return fault;
    }
    let info = typed!(layer, info, EnvironmentDepthImageAcquireInfoMETA);
    let image = typed!(layer, image, EnvironmentDepthImageMETA);
    for view in &mut image.views {
        typed!(layer, view, EnvironmentDepthImageViewMETA);
    }
    let too_soon = xr::Result::ERROR_CALL_ORDER_INVALID;
    match layer.depth.frame {
        Frame::Ended => return layer.fault(too_soon, "depth acquired outside a frame"),
        _ if !layer.report.depth_running => {
            return layer.fault(too_soon, "depth acquired from a stopped provider");
        }
        Frame::Asked => {
            return layer.fault(xr::Result::ERROR_LIMIT_REACHED, "depth acquired twice in a frame");
        }
        Frame::Begun => layer.depth.frame = Frame::Asked,
    }
    let to_base = layer.room_to(info.space, info.display_time);

    let Layer { depth: Depth { room, sensor, swapchain, .. }, gpu, session, report, .. } =
        &mut *layer;
    let (Some(Swapchain { ring, .. }), Some(gpu)) = (swapchain, gpu) else {
        return layer.fault(too_soon, "depth acquired without a swapchain");
    };
    if sensor.quality == DepthQuality::Failing {
        return xr::Result::ERROR_RUNTIME_FAILURE;
    }
    if !sensor.answers(session.now) {
        return xr::Result::ENVIRONMENT_DEPTH_NOT_AVAILABLE_META;
    }
    if ring.is_blank() || sensor.is_due(session.now) {
        if ring.write_next(gpu, &sensor.capture(session.now, room)).is_err() {
            return xr::Result::ERROR_RUNTIME_FAILURE;
        }
        report.depth_images += 1;
    }

    image.swapchain_index = ring.lend();
    (image.near_z, image.far_z) = (raster::NEAR_M, f32::INFINITY);
    for (view, camera) in image.views.iter_mut().zip(sensor.cameras()) {
        (view.fov, view.pose) = (camera.fov, to_xr(to_base * camera.pose));
    }
    match sensor.quality {
        DepthQuality::NanNearPlane => image.near_z = f32::NAN,
        DepthQuality::NanPose => {
            image.views.iter_mut().for_each(|view| view.pose.position.y = f32::NAN);
        }
        _ => {}
    }
    xr::Result::SUCCESS
}
