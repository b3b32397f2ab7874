//! The GPU's copies of Bevy's meshes and images.

use bevy::{
    asset::RenderAssetUsages,
    image::{ImageSampler, ImageSamplerDescriptor},
    mesh::Indices,
    platform::collections::HashMap,
    prelude::*,
};
use wgpu::{BindingResource, BufferUsages};

use super::{Gpu, Material, Pipelines, pipelines::VertexLayout};

#[derive(Resource, Default)]
pub struct GpuAssets {
    meshes: HashMap<AssetId<Mesh>, GpuMesh>,
    images: HashMap<AssetId<Image>, GpuImage>,
    /// For each pair of a colour map and a finish map that has been drawn with.
    texture_bind_groups: HashMap<[AssetId<Image>; 2], wgpu::BindGroup>,
    patches: Vec<ImagePatch>,
}

pub struct GpuMesh {
    pub layout: VertexLayout,
    /// The vertices, and then any indices.
    pub buffer: wgpu::Buffer,
    /// Where the indices start, and their format.
    pub indices: Option<(u64, wgpu::IndexFormat)>,
    /// How many are drawn, which is three for each triangle.
    pub vertex_count: u32,
}

struct GpuImage {
    view: wgpu::TextureView,
    sampler: wgpu::Sampler,
}

/// A small picture to write into an image, with the same format and mip levels.
pub struct ImagePatch {
    pub image: AssetId<Image>,
    pub corner: UVec2,
    pub picture: Image,
}

impl GpuAssets {
    /// Changes only the GPU's copy. To change the asset would upload all of it again.
    pub fn patch(&mut self, patch: ImagePatch) {
        self.patches.push(patch);
    }

    /// For a camera that draws in an image which a material shows.
    pub fn view_of(&self, image: &Handle<Image>) -> Option<wgpu::TextureView> {
        self.images.get(&image.id()).map(|image| image.view.clone())
    }

    pub(super) fn mesh(&self, mesh: &Mesh3d) -> Option<&GpuMesh> {
        self.meshes.get(&mesh.id())
    }

    /// Both maps are read with the colour map's sampler.
    pub(super) fn bind_textures(
        &mut self,
        gpu: &Gpu,
        pipelines: &Pipelines,
        material: &Material,
    ) -> Option<wgpu::BindGroup> {
        let ids = [material.colour_map.id(), material.finish_map.id()];
        if let Some(bound) = self.texture_bind_groups.get(&ids) {
            return Some(bound.clone());
        }
        let (colour, finish) = (self.images.get(&ids[0])?, self.images.get(&ids[1])?);
        let resources = [
            BindingResource::TextureView(&colour.view),
            BindingResource::TextureView(&finish.view),
            BindingResource::Sampler(&colour.sampler),
        ];
        let bound = gpu.bind(&pipelines.textures_layout, resources);
        self.texture_bind_groups.insert(ids, bound.clone());
        Some(bound)
    }
}

pub fn upload(
    gpu: Res<Gpu>,
    (meshes, mut mesh_events): (Res<Assets<Mesh>>, MessageReader<AssetEvent<Mesh>>),
    (mut images, mut image_events): (ResMut<Assets<Image>>, MessageReader<AssetEvent<Image>>),
    mut copies: ResMut<GpuAssets>,
) {
    for id in mesh_events.read().filter_map(changed) {
        copies.meshes.remove(&id);
        if let Some(copy) = meshes.get(id).and_then(|mesh| upload_mesh(&gpu, mesh)) {
            copies.meshes.insert(id, copy);
        }
    }
    for id in image_events.read().filter_map(changed) {
        copies.images.remove(&id);
        copies.texture_bind_groups.retain(|ids, _| !ids.contains(&id));
        if let Some(image) = images.get_mut_untracked(id) {
            copies.images.insert(id, upload_image(&gpu, image));
            if !image.asset_usage.contains(RenderAssetUsages::MAIN_WORLD) {
                image.data = None;
            }
        }
    }
    for ImagePatch { image, corner, picture } in std::mem::take(&mut copies.patches) {
        if let Some(copy) = copies.images.get(&image) {
            write_texels(&gpu, copy.view.texture(), corner, &picture);
        }
    }
}

fn changed<A: Asset>(event: &AssetEvent<A>) -> Option<AssetId<A>> {
    use AssetEvent::*;
    match *event {
        Added { id } | Modified { id } | Removed { id } => Some(id),
        Unused { .. } | LoadedWithDependencies { .. } => None,
    }
}

/// None if there is nothing to draw.
fn upload_mesh(gpu: &Gpu, mesh: &Mesh) -> Option<GpuMesh> {
    let vertex_count = mesh.indices().map_or(mesh.count_vertices(), Indices::len) as u32;
    if vertex_count == 0 {
        return None;
    }
    let Some(layout) = VertexLayout::of(mesh) else {
        gpu.fail("a mesh's attributes match no `VertexLayout`".into());
        return None;
    };
    let mut bytes = mesh.create_packed_vertex_buffer_data();
    let indices = mesh.indices().map(|indices| (bytes.len() as u64, indices.into()));
    bytes.extend(mesh.get_index_buffer_bytes().unwrap_or_default());
    bytes.resize(bytes.len().next_multiple_of(wgpu::COPY_BUFFER_ALIGNMENT as usize), 0);
    let buffer = gpu.buffer("mesh", bytes.len(), BufferUsages::VERTEX | BufferUsages::INDEX);
    gpu.queue.write_buffer(&buffer, 0, &bytes);
    Some(GpuMesh { layout, buffer, indices, vertex_count })
}

fn upload_image(gpu: &Gpu, image: &Image) -> GpuImage {
    let texture = gpu.device.create_texture(&image.texture_descriptor);
    write_texels(gpu, &texture, UVec2::ZERO, image);
    let sampler = match &image.sampler {
        ImageSampler::Default => &ImageSamplerDescriptor::linear(),
        ImageSampler::Descriptor(own) => own,
    };
    GpuImage {
        view: texture.create_view(&default()),
        sampler: gpu.device.create_sampler(&sampler.as_wgpu()),
    }
}

fn write_texels(gpu: &Gpu, texture: &wgpu::Texture, corner: UVec2, picture: &Image) {
    let (Some(texels), Some(texel_bytes)) = (&picture.data, texture.format().block_copy_size(None))
    else {
        return;
    };
    let mut rest = texels.as_slice();
    for mip_level in 0..picture.texture_descriptor.mip_level_count {
        let (UVec2 { x, y }, size) = (corner >> mip_level, picture.size() >> mip_level);
        let origin = wgpu::Origin3d { x, y, z: 0 };
        let (level, smaller) = rest.split_at((size.element_product() * texel_bytes) as usize);
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() },
            level,
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(size.x * texel_bytes), ..default() },
            wgpu::Extent3d { width: size.x, height: size.y, ..default() },
        );
        rest = smaller;
    }
}
