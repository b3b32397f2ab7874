//! Copies out the swapchain images that the app hands to the compositor.

use std::{collections::HashMap, path::PathBuf};

use ash::vk::{self, Handle};
use openxr_sys::{self as xr, pfn};

use crate::{layer, protocol::EYE_PIXELS};

const EYE_BYTES: usize = 4 * (EYE_PIXELS * EYE_PIXELS) as usize;

#[derive(Default)]
pub struct Camera {
    /// Where to save the next image.
    pub path: Option<PathBuf>,
    gpu: Option<Gpu>,
    swapchains: HashMap<xr::Swapchain, Swapchain>,
}

#[derive(Default)]
struct Swapchain {
    layers: u32,
    acquired: usize,
    /// Those of the last image to be released while a picture was wanted.
    pixels: Vec<u8>,
}

struct Gpu {
    _library: ash::Entry,
    device: ash::Device,
    queue: vk::Queue,
    queue_family: u32,
    memory: vk::PhysicalDeviceMemoryProperties,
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

    pub unsafe fn connect(&mut self, binding: &xr::GraphicsBindingVulkanKHR) {
        let library = ash::Entry::load().unwrap();
        let instance = ash::Instance::load(
            library.static_fn(),
            vk::Instance::from_raw(binding.instance as u64),
        );
        let device =
            ash::Device::load(instance.fp_v1_0(), vk::Device::from_raw(binding.device as u64));
        self.gpu = Some(Gpu {
            queue: device.get_device_queue(binding.queue_family_index, binding.queue_index),
            queue_family: binding.queue_family_index,
            memory: instance.get_physical_device_memory_properties(vk::PhysicalDevice::from_raw(
                binding.physical_device as u64,
            )),
            device,
            _library: library,
        });
    }
}

impl Gpu {
    /// The layers of an image, which is left in the layout that OpenXR requires at release.
    unsafe fn read(&self, image: vk::Image, layers: u32) -> ash::prelude::VkResult<Vec<u8>> {
        use vk::ImageLayout as Layout;
        let (device, bytes) = (&self.device, EYE_BYTES as u64 * u64::from(layers));
        let buffer = device.create_buffer(
            &vk::BufferCreateInfo::default().size(bytes).usage(vk::BufferUsageFlags::TRANSFER_DST),
            None,
        )?;
        let readable =
            vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        let kind = self
            .memory
            .memory_types
            .iter()
            .position(|kind| kind.property_flags.contains(readable))
            .unwrap();
        let size = device.get_buffer_memory_requirements(buffer).size;
        let memory = device.allocate_memory(
            &vk::MemoryAllocateInfo::default().allocation_size(size).memory_type_index(kind as u32),
            None,
        )?;
        device.bind_buffer_memory(buffer, memory, 0)?;

        let pool = device.create_command_pool(
            &vk::CommandPoolCreateInfo::default().queue_family_index(self.queue_family),
            None,
        )?;
        let commands = device.allocate_command_buffers(
            &vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1),
        )?;
        let colour = vk::ImageAspectFlags::COLOR;
        let change_layout = |from, to| {
            let whole = vk::ImageSubresourceRange::default()
                .aspect_mask(colour)
                .level_count(1)
                .layer_count(layers);
            let barrier = vk::ImageMemoryBarrier::default()
                .image(image)
                .subresource_range(whole)
                .old_layout(from)
                .new_layout(to);
            let all = vk::PipelineStageFlags::ALL_COMMANDS;
            device.cmd_pipeline_barrier(
                commands[0],
                all,
                all,
                Default::default(),
                &[],
                &[],
                &[barrier],
            );
        };
        let region = vk::BufferImageCopy::default()
            .image_subresource(
                vk::ImageSubresourceLayers::default().aspect_mask(colour).layer_count(layers),
            )
            .image_extent(vk::Extent3D { width: EYE_PIXELS, height: EYE_PIXELS, depth: 1 });
        device.begin_command_buffer(commands[0], &Default::default())?;
        change_layout(Layout::COLOR_ATTACHMENT_OPTIMAL, Layout::TRANSFER_SRC_OPTIMAL);
        device.cmd_copy_image_to_buffer(
            commands[0],
            image,
            Layout::TRANSFER_SRC_OPTIMAL,
            buffer,
            &[region],
        );
        change_layout(Layout::TRANSFER_SRC_OPTIMAL, Layout::COLOR_ATTACHMENT_OPTIMAL);
        device.end_command_buffer(commands[0])?;
        device.queue_wait_idle(self.queue)?;
        device.queue_submit(
            self.queue,
            &[vk::SubmitInfo::default().command_buffers(&commands)],
            vk::Fence::null(),
        )?;
        device.queue_wait_idle(self.queue)?;

        let pixels = std::slice::from_raw_parts(
            device.map_memory(memory, 0, bytes, Default::default())?.cast::<u8>(),
            bytes as usize,
        )
        .to_vec();
        device.destroy_command_pool(pool, None);
        device.destroy_buffer(buffer, None);
        device.free_memory(memory, None);
        Ok(pixels)
    }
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
    let camera = &mut layer().camera;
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
        state.pixels = camera.gpu.as_ref().unwrap().read(image, state.layers).unwrap();
    }
    next!(ReleaseSwapchainImage(swapchain, info))
}
