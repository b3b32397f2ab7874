//! The depth swapchain's Vulkan images, which are written in turn.

use ash::{
    prelude::VkResult,
    vk::{self, ImageLayout as Layout, ImageUsageFlags as Usage},
};

use super::raster::{HEIGHT, WIDTH};
use crate::gpu::Gpu;

/// A Quest 3 has four, which an app must not assume.
const LENGTH: usize = 3;
const EYES: u32 = 2;
const EXTENT: vk::Extent3D = vk::Extent3D { width: WIDTH as u32, height: HEIGHT as u32, depth: 1 };
const DEPTH: vk::ImageAspectFlags = vk::ImageAspectFlags::DEPTH;
/// The layout in which the app gets an image, and must give it back.
const SHARED: Layout = Layout::SHADER_READ_ONLY_OPTIMAL;
const WRITABLE: Layout = Layout::TRANSFER_DST_OPTIMAL;

pub struct Ring {
    images: Vec<(vk::Image, vk::DeviceMemory)>,
    writes: usize,
    /// The image that the app has until its frame ends.
    lent: Option<vk::Image>,
}

impl Ring {
    pub unsafe fn new(gpu: &Gpu) -> VkResult<Self> {
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(vk::Format::D16_UNORM)
            .extent(EXTENT)
            .mip_levels(1)
            .array_layers(EYES)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(Usage::SAMPLED | Usage::DEPTH_STENCIL_ATTACHMENT | Usage::TRANSFER_DST);
        let create = |_| {
            let image = gpu.device.create_image(&info, None)?;
            let needs = gpu.device.get_image_memory_requirements(image);
            let memory = gpu.allocate(needs, vk::MemoryPropertyFlags::DEVICE_LOCAL)?;
            gpu.device.bind_image_memory(image, memory, 0)?;
            Ok((image, memory))
        };
        Ok(Self {
            images: (0..LENGTH).map(create).collect::<VkResult<_>>()?,
            writes: 0,
            lent: None,
        })
    }

    /// It does not wait for the GPU, as that is the app's duty.
    pub unsafe fn destroy(self, gpu: &Gpu) {
        for (image, memory) in self.images {
            gpu.device.destroy_image(image, None);
            gpu.device.free_memory(memory, None);
        }
    }

    pub fn images(&self) -> Vec<vk::Image> {
        self.images.iter().map(|(image, _)| *image).collect()
    }

    pub fn is_blank(&self) -> bool {
        self.writes == 0
    }

    /// The pixels are the left eye's, then the right's.
    pub unsafe fn write_next(&mut self, gpu: &Gpu, pixels: &[u16]) -> VkResult<()> {
        let (image, _) = self.images[self.writes % LENGTH];
        let before = if self.writes < LENGTH { Layout::UNDEFINED } else { SHARED };
        let layers = vk::ImageSubresourceLayers::default().aspect_mask(DEPTH).layer_count(EYES);
        let region = vk::BufferImageCopy::default().image_subresource(layers).image_extent(EXTENT);
        gpu.with_buffer(size_of_val(pixels), |buffer, mapped| {
            mapped.copy_from_nonoverlapping(pixels.as_ptr().cast(), size_of_val(pixels));
            gpu.run(|commands| {
                gpu.change_layout(commands, image, DEPTH, [before, WRITABLE]);
                gpu.device.cmd_copy_buffer_to_image(commands, buffer, image, WRITABLE, &[region]);
                gpu.change_layout(commands, image, DEPTH, [WRITABLE, SHARED]);
            })
        })?;
        self.writes += 1;
        Ok(())
    }

    /// The index of the newest image.
    pub fn lend(&mut self) -> u32 {
        let index = (self.writes - 1) % LENGTH;
        self.lent = Some(self.images[index].0);
        index as u32
    }

    /// Vulkan's validation layer objects here if the app left another layout. The layout changes
    /// and changes back, since a barrier between equal layouts need not be checked.
    pub unsafe fn take_back(&mut self, gpu: &Gpu) -> VkResult<()> {
        let Some(image) = self.lent.take() else {
            return Ok(());
        };
        gpu.run(|commands| {
            gpu.change_layout(commands, image, DEPTH, [SHARED, WRITABLE]);
            gpu.change_layout(commands, image, DEPTH, [WRITABLE, SHARED]);
        })
    }
}
