//! Copies a runtime's depth image into the view's depth map, and now and then reads that back.
//!
//! The image may only be sampled, and only until the frame ends, so one small pass copies it. Its
//! commands go in the frame's one submission, before the eyes'.

#![expect(unsafe_code, reason = "this is the Vulkan boundary")]

use std::sync::{Arc, OnceLock};

use ash::vk;
use bevy::prelude::*;
use wgpu::hal::api::Vulkan;

use crate::{
    view::render::{DEPTH_MAP_FORMAT, DEPTH_MAP_PX, DepthMap, Gpu},
    world::depth::{DepthImage, DepthView, FUSED_PX},
};

/// The layout in which the runtime lends an image, and wants it back.
const LENT: vk::ImageLayout = vk::ImageLayout::SHADER_READ_ONLY_OPTIMAL;
/// The layout in which wgpu samples any depth texture.
const SAMPLED: vk::ImageLayout = vk::ImageLayout::DEPTH_STENCIL_READ_ONLY_OPTIMAL;

/// The distances of a depth image's planes. A far one that is nearer is at infinity.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Planes {
    pub near: f32,
    pub far: f32,
}

/// One of the runtime's images.
pub struct DepthSource {
    /// None once the GPU is lost.
    raw: Option<vk::Image>,
    bindings: wgpu::BindGroup,
}

#[derive(Resource)]
pub struct DepthCopier {
    gpu: Gpu,
    map: DepthMap,
    pipeline: wgpu::RenderPipeline,
    lens: wgpu::Buffer,
    planes: Planes,
    reading: Option<Readback>,
}

/// The left eye's image, on its way from the GPU.
struct Readback {
    buffer: wgpu::Buffer,
    view: DepthView,
    is_mapped: Arc<OnceLock<bool>>,
}

impl DepthCopier {
    pub fn new(gpu: &Gpu, map: &DepthMap) -> Self {
        let shader = wgpu::include_wgsl!("../../assets/shaders/depth_copy.wgsl");
        let module = &gpu.device.create_shader_module(shader);
        let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("depth copy"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: default(),
                targets: &[Some(DEPTH_MAP_FORMAT.into())],
            }),
            primitive: default(),
            depth_stencil: None,
            multisample: default(),
            multiview_mask: None,
            cache: None,
        });
        let lens = gpu.buffer("depth lens", size_of::<Vec4>(), wgpu::BufferUsages::UNIFORM);
        let (gpu, map) = (gpu.clone(), map.clone());
        Self { gpu, map, pipeline, lens, planes: default(), reading: None }
    }

    /// The texture is `Depth16Unorm`, with a layer for each eye.
    pub fn source(&self, texture: &wgpu::Texture) -> DepthSource {
        let layers = texture.create_view(&default());
        let resources =
            [wgpu::BindingResource::TextureView(&layers), self.lens.as_entire_binding()];
        let bindings = self.gpu.bind(&self.pipeline.get_bind_group_layout(0), resources);
        // SAFETY: the handle is only read, and the bindings keep the texture alive.
        let raw = unsafe { texture.as_hal::<Vulkan>().map(|texture| texture.raw_handle()) };
        DepthSource { raw, bindings }
    }

    /// Returns commands for the renderer's `EarlierCommands`. With the left eye's view, the copy is
    /// also read back, unless another is still on its way.
    pub fn copy(
        &mut self,
        source: &DepthSource,
        planes: Planes,
        read: Option<DepthView>,
    ) -> Vec<wgpu::CommandBuffer> {
        let Some(image) = source.raw else { return Vec::new() };
        if std::mem::replace(&mut self.planes, planes) != planes {
            let Planes { near, far } = planes;
            let beyond = if far > near { 1.0 - near / far } else { 1.0 };
            let lens = [near, beyond, DEPTH_MAP_PX as f32, 0.0];
            self.gpu.queue.write_buffer(&self.lens, 0, bytemuck::cast_slice(&lens));
        }
        let mut encoder = self.gpu.device.create_command_encoder(&default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("depth copy"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.map,
                depth_slice: None,
                resolve_target: None,
                ops: default(),
            })],
            ..default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &source.bindings, &[]);
        pass.draw(0..3, 0..1);
        drop(pass);
        if let Some(view) = read.filter(|_| self.reading.is_none()) {
            self.reading = Some(self.read(view, &mut encoder));
        }
        let [before, after] =
            [(LENT, SAMPLED), (SAMPLED, LENT)].map(|(from, to)| self.transition(image, from, to));
        vec![before, encoder.finish(), after]
    }

    /// The image that has been read back, once it has come.
    pub fn take_image(&mut self) -> Option<DepthImage> {
        let Readback { buffer, view, is_mapped } =
            self.reading.take_if(|reading| reading.is_mapped.get().is_some())?;
        // A lost GPU takes its buffers with it.
        if is_mapped.get() != Some(&true) || self.gpu.fault().is_some() {
            return None;
        }
        let (bytes, stride) = (buffer.get_mapped_range(..), DEPTH_MAP_PX / FUSED_PX);
        let metres: &[f32] = bytemuck::cast_slice(&bytes);
        Some(DepthImage::new(view, FUSED_PX, |pixel| {
            let texel = pixel.as_uvec2() * stride + stride / 2;
            metres[(texel.y * DEPTH_MAP_PX + texel.x) as usize]
        }))
    }

    fn read(&self, view: DepthView, encoder: &mut wgpu::CommandEncoder) -> Readback {
        let row = DEPTH_MAP_PX * size_of::<f32>() as u32;
        let bytes = (row * DEPTH_MAP_PX) as usize;
        let buffer = self.gpu.buffer("depth reading", bytes, wgpu::BufferUsages::MAP_READ);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row), ..default() };
        encoder.copy_texture_to_buffer(
            self.map.texture().as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            wgpu::Extent3d { width: DEPTH_MAP_PX, height: DEPTH_MAP_PX, ..default() },
        );
        let is_mapped = Arc::new(OnceLock::new());
        let outcome = Arc::clone(&is_mapped);
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |result| {
            outcome.get_or_init(|| result.is_ok());
        });
        Readback { buffer, view, is_mapped }
    }

    /// In a command buffer of its own, as wgpu does not mix raw commands with its own.
    fn transition(
        &self,
        image: vk::Image,
        from: vk::ImageLayout,
        to: vk::ImageLayout,
    ) -> wgpu::CommandBuffer {
        let both_eyes = vk::ImageSubresourceRange::default()
            .aspect_mask(vk::ImageAspectFlags::DEPTH)
            .level_count(1)
            .layer_count(2);
        let barrier = vk::ImageMemoryBarrier::default()
            .image(image)
            .subresource_range(both_eyes)
            .old_layout(from)
            .new_layout(to)
            .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
            .dst_access_mask(vk::AccessFlags::MEMORY_READ)
            .src_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
            .dst_queue_family_index(vk::QUEUE_FAMILY_IGNORED);
        let all = vk::PipelineStageFlags::ALL_COMMANDS;
        let mut encoder = self.gpu.device.create_command_encoder(&default());
        // SAFETY: the image is this device's and is in `from`. The second transition undoes the
        // first, and between them the image is in the layout that wgpu has on record.
        unsafe {
            let device = self.gpu.device.as_hal::<Vulkan>();
            encoder.as_hal_mut::<Vulkan, _, _>(|raw| {
                // A lost GPU gives no encoder, and the game ends for that with its own message.
                let Some((raw, device)) = raw.zip(device) else { return };
                let (commands, device) = (raw.raw_handle(), device.raw_device());
                device.cmd_pipeline_barrier(commands, all, all, default(), &[], &[], &[barrier]);
            });
        }
        encoder.finish()
    }
}
