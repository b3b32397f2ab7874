//! The calls that make, describe and destroy the depth swapchain.

use ash::vk::Handle as _;
use openxr_sys::{self as xr, Handle};

use super::{
    raster::{HEIGHT, WIDTH},
    ring::Ring,
};
use crate::{Layer, layer};

pub struct Swapchain {
    handle: xr::EnvironmentDepthSwapchainMETA,
    pub(super) ring: Ring,
}

impl Layer {
    /// The fault, if this is not the live swapchain.
    fn dead_swapchain(&mut self, handle: xr::EnvironmentDepthSwapchainMETA) -> Option<xr::Result> {
        self.depth.swapchain.as_ref().is_none_or(|live| live.handle != handle).then(|| {
            self.fault(xr::Result::ERROR_HANDLE_INVALID, "a depth swapchain that is not alive")
        })
    }

    pub(super) unsafe fn destroy_depth_swapchain(&mut self) {
        if let (Some(swapchain), Some(gpu)) = (self.depth.swapchain.take(), &self.gpu) {
            swapchain.ring.destroy(gpu);
        }
    }
}

pub unsafe extern "system" fn create(
    provider: xr::EnvironmentDepthProviderMETA,
    info: *const xr::EnvironmentDepthSwapchainCreateInfoMETA,
    swapchain: *mut xr::EnvironmentDepthSwapchainMETA,
) -> xr::Result {
    let mut layer = layer();
    if let Some(fault) = layer.dead_provider(provider) {
        return fault;
    }
    if !typed!(layer, info, EnvironmentDepthSwapchainCreateInfoMETA).create_flags.is_empty() {
        return layer.fault(xr::Result::ERROR_VALIDATION_FAILURE, "flags for a depth swapchain");
    }
    if layer.depth.swapchain.is_some() {
        return layer.fault(xr::Result::ERROR_LIMIT_REACHED, "a second depth swapchain");
    }
    let Ok(ring) = Ring::new(layer.gpu.as_ref().unwrap()) else {
        return xr::Result::ERROR_RUNTIME_FAILURE;
    };
    *swapchain = xr::EnvironmentDepthSwapchainMETA::from_raw(layer.depth.new_handle());
    layer.depth.swapchain = Some(Swapchain { handle: *swapchain, ring });
    xr::Result::SUCCESS
}

pub unsafe extern "system" fn destroy(swapchain: xr::EnvironmentDepthSwapchainMETA) -> xr::Result {
    let mut layer = layer();
    if let Some(fault) = layer.dead_swapchain(swapchain) {
        return fault;
    }
    layer.destroy_depth_swapchain();
    xr::Result::SUCCESS
}

pub unsafe extern "system" fn get_state(
    swapchain: xr::EnvironmentDepthSwapchainMETA,
    state: *mut xr::EnvironmentDepthSwapchainStateMETA,
) -> xr::Result {
    let mut layer = layer();
    if let Some(fault) = layer.dead_swapchain(swapchain) {
        return fault;
    }
    let state = typed!(layer, state, EnvironmentDepthSwapchainStateMETA);
    (state.width, state.height) = (WIDTH as u32, HEIGHT as u32);
    xr::Result::SUCCESS
}

pub unsafe extern "system" fn enumerate_images(
    swapchain: xr::EnvironmentDepthSwapchainMETA,
    capacity: u32,
    count: *mut u32,
    out: *mut xr::SwapchainImageBaseHeader,
) -> xr::Result {
    let mut layer = layer();
    if let Some(fault) = layer.dead_swapchain(swapchain) {
        return fault;
    }
    let images = layer.depth.swapchain.as_ref().unwrap().ring.images();
    *count = images.len() as u32;
    if capacity == 0 {
        return xr::Result::SUCCESS;
    }
    if capacity < *count {
        return xr::Result::ERROR_SIZE_INSUFFICIENT;
    }
    for (index, image) in images.into_iter().enumerate() {
        let slot = out.cast::<xr::SwapchainImageVulkanKHR>().wrapping_add(index);
        typed!(layer, slot, SwapchainImageVulkanKHR).image = image.as_raw();
    }
    xr::Result::SUCCESS
}
