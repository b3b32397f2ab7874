//! All that changes from frame to frame, packed into one buffer and sent in one upload. A draw
//! finds its view, its object, its skin and any quads by their offsets.

use std::num::NonZero;

use bevy::{ecs::system::SystemParam, prelude::*};
use bytemuck::{Pod, Zeroable, bytes_of};
use wgpu::{BindingResource, BufferUsages};

use super::{
    DEPTH_MAP_PX, DepthImages, DepthMap, Gpu, HandsInDepth, Material, Pipelines, Quads, ShownDepth,
    Skin,
};
use crate::view::{light::RoomLight, model::MOST_JOINTS};

/// Live depth hides nothing within this radius of a drawn hand, so a carried dragon stays visible.
const HAND_CLEARANCE_M: f32 = 0.3;
/// How many reads of the depth map a pixel makes. `frame.wgsl` says why this is a uniform.
const DEPTH_GATHERS: u32 = 4;
/// The largest alignment that a GPU may ask of a uniform's offset.
const ALIGNMENT: usize = 256;
/// The buffer's first size. A headset's frames fit in it.
const FIRST_BYTES: usize = 512 << 10;
/// A skin is bound at its largest size, however little of that it uses.
const SKIN_BYTES: usize = MOST_JOINTS * size_of::<AffineRows>();

/// A matrix without its last row, which is (0, 0, 0, 1).
type AffineRows = [Vec4; 3];

/// `View` in `frame.wgsl`, which explains the fields.
#[derive(Default, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ViewUniform {
    clip_from_room: Mat4,
    eye: Vec3,
    depth_gathers: u32,
    light: Vec4,
    key: Vec4,
    ambient: Vec4,
    depth_pixels_from_room: Mat4,
    depth_camera: Vec3,
    depth_pixel_rad: f32,
    depth_map_px: Vec2,
    depth_left_px: f32,
    depth_width_px: f32,
    hands: [Vec4; 2],
}

/// `Object` in `frame.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ObjectUniform {
    room_from_mesh: AffineRows,
    tint: Vec4,
    markings: Vec2,
    roughness: f32,
    padding: f32,
}

/// What the shaders are told of the real room.
#[derive(SystemParam)]
pub struct RealRoom<'w> {
    light: Res<'w, RoomLight>,
    pub depth: Res<'w, ShownDepth>,
    pub depth_map: Res<'w, DepthMap>,
    hands: Res<'w, HandsInDepth>,
}

/// Each `push` returns the offset of what it has added.
#[derive(Default)]
pub struct FrameData {
    bytes: Vec<u8>,
    uploaded: Option<UploadedFrame>,
}

pub struct UploadedFrame {
    pub buffer: wgpu::Buffer,
    /// Group 0 in `frame.wgsl`.
    pub bindings: wgpu::BindGroup,
}

impl FrameData {
    pub fn push_view(
        &mut self,
        projection: Mat4,
        transform: &GlobalTransform,
        room: &RealRoom,
    ) -> u32 {
        let eye = transform.translation();
        let sphere = |palm: Option<Vec3>| palm.map_or(Vec4::ZERO, |at| at.extend(HAND_CLEARANCE_M));
        let mut view = ViewUniform {
            clip_from_room: projection * transform.affine().inverse(),
            eye,
            depth_gathers: DEPTH_GATHERS,
            light: room.light.at.extend(1.0),
            key: room.light.key.extend(1.0),
            ambient: room.light.ambient.extend(1.0),
            hands: room.hands.0.map(sphere),
            ..default()
        };
        if let Some(DepthImages { views, width_px }) = room.depth.0 {
            let [left, right] = views.map(|view| view.pose.translation.distance(eye));
            let nearer = usize::from(right < left);
            view.depth_pixels_from_room = views[nearer].to_pixels(width_px);
            view.depth_camera = views[nearer].pose.translation;
            view.depth_pixel_rad = views[nearer].tangents.height() / width_px as f32;
            view.depth_map_px = vec2(2.0, 1.0) * DEPTH_MAP_PX as f32;
            view.depth_left_px = nearer as f32 * DEPTH_MAP_PX as f32;
            view.depth_width_px = width_px as f32;
        }
        self.push([view])
    }

    pub fn push_object(&mut self, transform: &GlobalTransform, material: &Material) -> u32 {
        self.push([ObjectUniform {
            room_from_mesh: rows(&transform.to_matrix()),
            tint: material.tint.to_vec4(),
            markings: material.markings,
            roughness: material.roughness,
            padding: 0.0,
        }])
    }

    pub fn push_skin(&mut self, skin: &Skin) -> u32 {
        self.push(skin.0.iter().map(rows))
    }

    pub fn push_quads(&mut self, quads: &Quads) -> u32 {
        self.push(quads.triangles())
    }

    fn push<T: Pod>(&mut self, values: impl IntoIterator<Item = T>) -> u32 {
        let offset = self.bytes.len().next_multiple_of(ALIGNMENT);
        self.bytes.resize(offset, 0);
        values.into_iter().for_each(|value| self.bytes.extend_from_slice(bytes_of(&value)));
        offset as u32
    }

    /// Sends what has been pushed, and starts afresh.
    pub fn upload(&mut self, gpu: &Gpu, pipelines: &Pipelines, depth: &DepthMap) -> &UploadedFrame {
        let needed = self.bytes.len() + SKIN_BYTES;
        self.uploaded.take_if(|uploaded| uploaded.buffer.size() < needed as u64);
        let uploaded = self.uploaded.get_or_insert_with(|| {
            UploadedFrame::new(gpu, pipelines, depth, FIRST_BYTES.max(needed.next_power_of_two()))
        });
        gpu.queue.write_buffer(&uploaded.buffer, 0, &self.bytes);
        self.bytes.clear();
        uploaded
    }
}

impl UploadedFrame {
    fn new(gpu: &Gpu, pipelines: &Pipelines, depth_map: &DepthMap, bytes: usize) -> Self {
        let buffer = gpu.buffer("frame", bytes, BufferUsages::UNIFORM | BufferUsages::VERTEX);
        let part = |bytes: usize| {
            let size = NonZero::new(bytes as u64);
            BindingResource::Buffer(wgpu::BufferBinding { buffer: &buffer, offset: 0, size })
        };
        let nearest = gpu.device.create_sampler(&default());
        let resources = [
            part(size_of::<ViewUniform>()),
            part(size_of::<ObjectUniform>()),
            part(SKIN_BYTES),
            BindingResource::TextureView(depth_map),
            BindingResource::Sampler(&nearest),
        ];
        Self { bindings: gpu.bind(&pipelines.frame_layout, resources), buffer }
    }
}

fn rows(matrix: &Mat4) -> AffineRows {
    let Mat4 { x_axis, y_axis, z_axis, .. } = matrix.transpose();
    [x_axis, y_axis, z_axis]
}
