//! Live depth, as the shaders see it: how far away the real room is in each direction.

use bevy::prelude::*;
use wgpu::TextureUsages;

use super::Gpu;
use crate::world::depth::{DepthImage, DepthView};

/// The side of each eye's half of the depth map.
pub const DEPTH_MAP_PX: u32 = 320;
/// The depth map holds metres.
pub const DEPTH_MAP_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R32Float;

/// The left eye's image, and the right's beside it.
#[derive(Resource, Clone, Deref)]
pub struct DepthMap(wgpu::TextureView);

/// What is in the depth map. With `None`, live depth hides nothing.
#[derive(Resource, Default)]
pub struct ShownDepth(pub Option<DepthImages>);

#[derive(Clone, Copy)]
pub struct DepthImages {
    /// Where each eye's image was taken.
    pub views: [DepthView; 2],
    /// The width of each, which is also its height.
    pub width_px: u32,
}

/// The palms of real hands that depth still sees, such as those on controllers. They would cut
/// into the hands that are drawn there, and into what those hold.
#[derive(Resource, Default)]
pub struct HandsInDepth(pub [Option<Vec3>; 2]);

impl FromWorld for DepthMap {
    fn from_world(world: &mut World) -> Self {
        let size = uvec2(2, 1) * DEPTH_MAP_PX;
        let uses =
            TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
        Self(world.resource::<Gpu>().attachment("depth map", size, DEPTH_MAP_FORMAT, 1, uses))
    }
}

impl DepthMap {
    /// For images that were made on the CPU.
    pub fn fill(&self, gpu: &Gpu, images: [&DepthImage; 2]) -> ShownDepth {
        for (eye, DepthImage { side, metres, .. }) in (0..).zip(images) {
            let origin = wgpu::Origin3d { x: eye * DEPTH_MAP_PX, ..default() };
            gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo { origin, ..self.texture().as_image_copy() },
                bytemuck::cast_slice(metres),
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * side), ..default() },
                wgpu::Extent3d { width: *side, height: *side, ..default() },
            );
        }
        let views = images.map(|image| image.view);
        ShownDepth(Some(DepthImages { views, width_px: images[0].side }))
    }
}
