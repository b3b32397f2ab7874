//! The one render pass of a camera.
//!
//! A tiled GPU keeps a pass's samples on the chip, and pays for each byte that the pass stores or
//! loads. Here the samples and the depth never leave the chip: only the resolved image does.

use bevy::{camera::visibility::RenderLayers, prelude::*};
use wgpu::{LoadOp, Operations, StoreOp};

use super::{Gpu, Pipelines, assets::GpuMesh, frame_data::UploadedFrame, pipelines::DEPTH_FORMAT};

/// The depth buffer's clear value.
const FARTHEST: f32 = 0.0;

pub struct CameraPass<'a> {
    pub order: isize,
    pub target: &'a wgpu::TextureView,
    /// The part of the target that is drawn in, from its top left corner.
    pub size: Vec2,
    pub clear: Color,
    pub layers: &'a RenderLayers,
    pub eye: Vec3,
    /// In the frame's data.
    pub view_offset: u32,
}

pub struct Draw<'a> {
    pub pipeline: &'a wgpu::RenderPipeline,
    pub layers: &'a RenderLayers,
    /// Both are in the frame's data.
    pub object_offset: u32,
    pub skin_offset: u32,
    pub textures: wgpu::BindGroup,
    pub geometry: Geometry<'a>,
}

pub enum Geometry<'a> {
    Mesh(&'a GpuMesh),
    /// Vertices in the frame's data.
    InFrame {
        offset: u32,
        vertex_count: u32,
    },
}

impl CameraPass<'_> {
    pub fn record(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        attachments: &Attachments,
        frame: &UploadedFrame,
        draws: &[Draw],
    ) {
        let mut seen = draws.iter().filter(|draw| draw.layers.intersects(self.layers)).peekable();
        // Qualcomm's drivers skip the resolve if a pass draws nothing. An empty pass therefore
        // clears the target directly.
        let attachments = seen.peek().map(|_| attachments);
        let mut pass = self.begin(encoder, attachments);
        pass.set_viewport(0.0, 0.0, self.size.x, self.size.y, 0.0, 1.0);
        for draw in seen {
            pass.set_pipeline(draw.pipeline);
            let offsets = [self.view_offset, draw.object_offset, draw.skin_offset];
            pass.set_bind_group(0, &frame.bindings, &offsets);
            pass.set_bind_group(1, &draw.textures, &[]);
            match draw.geometry {
                Geometry::Mesh(GpuMesh { buffer, indices, vertex_count, .. }) => {
                    pass.set_vertex_buffer(0, buffer.slice(..));
                    if let Some((start, format)) = *indices {
                        pass.set_index_buffer(buffer.slice(start..), format);
                        pass.draw_indexed(0..*vertex_count, 0, 0..1);
                    } else {
                        pass.draw(0..*vertex_count, 0..1);
                    }
                }
                Geometry::InFrame { offset, vertex_count } => {
                    pass.set_vertex_buffer(0, frame.buffer.slice(u64::from(offset)..));
                    pass.draw(0..vertex_count, 0..1);
                }
            }
        }
    }

    fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        attachments: Option<&Attachments>,
    ) -> wgpu::RenderPass<'a> {
        let samples = attachments.and_then(|attachments| attachments.multisampled_colour.as_ref());
        let [r, g, b, a] = self.clear.to_linear().to_f32_array().map(f64::from);
        let colour = wgpu::RenderPassColorAttachment {
            view: samples.unwrap_or(self.target),
            resolve_target: samples.map(|_| self.target),
            depth_slice: None,
            ops: Operations {
                load: LoadOp::Clear(wgpu::Color { r, g, b, a }),
                store: if samples.is_some() { StoreOp::Discard } else { StoreOp::Store },
            },
        };
        let depth = attachments.map(|attachments| wgpu::RenderPassDepthStencilAttachment {
            view: &attachments.depth,
            depth_ops: Some(Operations { load: LoadOp::Clear(FARTHEST), store: StoreOp::Discard }),
            stencil_ops: None,
        });
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("eye"),
            color_attachments: &[Some(colour)],
            depth_stencil_attachment: depth,
            ..default()
        })
    }
}

/// Attachments that last only for a pass, so the cameras share them. A tiled GPU gives them no
/// memory.
#[derive(Default)]
pub struct Transients(Option<Attachments>);

pub struct Attachments {
    /// Without antialiasing, the pass draws in the target itself.
    multisampled_colour: Option<wgpu::TextureView>,
    depth: wgpu::TextureView,
}

impl Transients {
    pub fn sized_for(
        &mut self,
        gpu: &Gpu,
        pipelines: &Pipelines,
        target: &wgpu::TextureView,
    ) -> &Attachments {
        let size = target.texture().size();
        self.0.take_if(|attachments| attachments.depth.texture().size() != size);
        self.0.get_or_insert_with(|| {
            let (size, samples) = (uvec2(size.width, size.height), pipelines.samples);
            let make = |label, format| {
                gpu.attachment(label, size, format, samples, wgpu::TextureUsages::TRANSIENT)
            };
            Attachments {
                multisampled_colour: (samples > 1).then(|| make("eye samples", pipelines.format)),
                depth: make("eye depth", DEPTH_FORMAT),
            }
        })
    }
}
