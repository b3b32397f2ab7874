//! Copies out the swapchain images that the app hands to the compositor.

use std::{collections::HashMap, path::PathBuf};

use ash::vk::{self, Handle};
use openxr_sys::{self as xr, pfn};

use crate::{Layer, gpu::Gpu, layer, protocol::EYE_PIXELS};

const EYE_BYTES: usize = 4 * (EYE_PIXELS * EYE_PIXELS) as usize;

#[derive(Default)]
pub struct Camera {
    /// Where to save the next image.
    pub path: Option<PathBuf>,
    swapchains: HashMap<xr::Swapchain, Swapchain>,
}

#[derive(Default)]
struct Swapchain {
    layers: u32,
    acquired: usize,
    /// Those of the last image to be released while a picture was wanted.
    pixels: Vec<u8>,
}

impl Camera {
    pub fn save(&mut self, eyes: &[xr::CompositionLayerProjectionView]) {
        let Some(path) = self.path.take() else {
            return;
        };
        let pixels = eyes.iter().map(|eye| {
            let mut layers = self.swapchains[&eye.sub_image.swapchain].pixels.chunks(EYE_BYTES);
            layers.nth(eye.sub_image.image_array_index as usize).unwrap()
        });
        std::fs::write(path, pixels.collect::<Vec<_>>().concat()).unwrap();
    }
}

/// The layers of an image, which is left in the layout that OpenXR requires at release.
unsafe fn read(gpu: &Gpu, image: vk::Image, layers: u32) -> ash::prelude::VkResult<Vec<u8>> {
    let (drawn, readable) =
        (vk::ImageLayout::COLOR_ATTACHMENT_OPTIMAL, vk::ImageLayout::TRANSFER_SRC_OPTIMAL);
    let (colour, bytes) = (vk::ImageAspectFlags::COLOR, EYE_BYTES * layers as usize);
    let region = vk::BufferImageCopy::default()
        .image_subresource(
            vk::ImageSubresourceLayers::default().aspect_mask(colour).layer_count(layers),
        )
        .image_extent(vk::Extent3D { width: EYE_PIXELS, height: EYE_PIXELS, depth: 1 });
    gpu.with_buffer(bytes, |buffer, mapped| {
        gpu.run(|commands| {
            gpu.change_layout(commands, image, colour, [drawn, readable]);
            gpu.device.cmd_copy_image_to_buffer(commands, image, readable, buffer, &[region]);
            gpu.change_layout(commands, image, colour, [readable, drawn]);
        })?;
        Ok(std::slice::from_raw_parts(mapped, bytes).to_vec())
    })
}

pub unsafe extern "system" fn create_swapchain(
    session: xr::Session,
    info: *const xr::SwapchainCreateInfo,
    swapchain: *mut xr::Swapchain,
) -> xr::Result {
    let readable = xr::SwapchainCreateInfo {
        usage_flags: (*info).usage_flags | xr::SwapchainUsageFlags::TRANSFER_SRC,
        ..*info
    };
    let result = next!(CreateSwapchain(session, &readable, swapchain));
    layer().camera.swapchains.entry(*swapchain).or_default().layers = readable.array_size;
    result
}

pub unsafe extern "system" fn acquire_image(
    swapchain: xr::Swapchain,
    info: *const xr::SwapchainImageAcquireInfo,
    index: *mut u32,
) -> xr::Result {
    let result = next!(AcquireSwapchainImage(swapchain, info, index));
    layer().camera.swapchains.get_mut(&swapchain).unwrap().acquired = *index as usize;
    result
}

pub unsafe extern "system" fn release_image(
    swapchain: xr::Swapchain,
    info: *const xr::SwapchainImageReleaseInfo,
) -> xr::Result {
    let Layer { camera, gpu, .. } = &mut *layer();
    if camera.path.is_some() {
        let blank = xr::SwapchainImageVulkanKHR {
            ty: xr::SwapchainImageVulkanKHR::TYPE,
            next: std::ptr::null_mut(),
            image: 0,
        };
        let (mut images, mut count) = ([blank; 8], 0);
        next!(EnumerateSwapchainImages(
            swapchain,
            images.len() as u32,
            &mut count,
            images.as_mut_ptr().cast()
        ));
        let state = camera.swapchains.get_mut(&swapchain).unwrap();
        let image = vk::Image::from_raw(images[state.acquired].image);
        state.pixels = read(gpu.as_ref().unwrap(), image, state.layers).unwrap();
    }
    next!(ReleaseSwapchainImage(swapchain, info))
}
