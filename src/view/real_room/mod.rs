//! Gives materials the real room's light and its depth. Both are written in place, so that no
//! material is prepared again when they change.

mod light;

use bevy::{
    asset::uuid_handle,
    ecs::system::lifetimeless::SRes,
    mesh::MeshVertexBufferLayoutRef,
    pbr::{ExtendedMaterial, MaterialExtension, MaterialExtensionKey, MaterialExtensionPipeline},
    prelude::*,
    render::{
        RenderApp,
        render_resource::{binding_types::*, *},
        renderer::{RenderDevice, RenderQueue},
    },
};
pub use light::{RoomLight, SUN};

use super::{ViewSystems, add_shader};
use crate::world::depth::{DepthImage, DepthView};

const SHADER: Handle<Shader> = uuid_handle!("9c41f0b6-3d7a-4e25-b8f3-60a2d5c7e194");
/// The side of each eye's half of the depth map.
pub const DEPTH_MAP_PX: u32 = 320;
/// The depth map holds metres.
pub const DEPTH_MAP_FORMAT: TextureFormat = TextureFormat::R32Float;
/// Depth hides nothing this near a modelled hand, which is room for a dragon that it carries.
const ROUND_HAND_M: f32 = 0.3;
/// The first of the bindings in `room.wgsl`, which are clear of any material's own.
const FIRST_BINDING: u32 = 100;

/// `Room` in `room.wgsl`.
type Uniform = [Vec4; 15];

/// A material whose shader may import `room.wgsl`. It is compiled with `IN_ROOM` defined.
pub type InRoom<M> = ExtendedMaterial<M, RoomBindings>;

pub fn in_room<M: Material>(base: M) -> InRoom<M> {
    ExtendedMaterial { base, extension: RoomBindings }
}

pub struct RealRoomPlugin;

impl Plugin for RealRoomPlugin {
    fn build(&self, app: &mut App) {
        add_shader(app, &SHADER, include_str!("../../../assets/room.wgsl"), "room.wgsl");
        app.init_resource::<RoomLight>()
            .init_resource::<ShownDepth>()
            .init_resource::<HandsInDepth>()
            .add_systems(Update, light::follow_the_room.in_set(ViewSystems::Creatures))
            .add_systems(PostUpdate, upload);
    }

    fn finish(&self, app: &mut App) {
        let buffers = RoomBuffers::new(app.world().resource());
        app.sub_app_mut(RenderApp).insert_resource(buffers.clone());
        app.insert_resource(buffers);
    }
}

/// Compiles the test against live depth in or out. Even while they skip it, its registers halve
/// the work that a headset's GPU does at once. A change compiles every pipeline again.
pub fn compile_depth_test(world: &mut World, has_test: bool) {
    let mut shaders = world.resource_mut::<Assets<Shader>>();
    if shaders.get(&SHADER).is_some_and(|shader| shader.shader_defs.is_empty() != has_test)
        && let Some(mut shader) = shaders.get_mut(&SHADER)
    {
        shader.shader_defs = if has_test { vec![] } else { vec!["NO_DEPTH".into()] };
    }
}

/// Where the images in the depth map were taken, and their side. Without any, it hides nothing.
#[derive(Resource, Default, PartialEq)]
pub struct ShownDepth(pub Option<([DepthView; 2], u32)>);

/// The palms of real hands that depth still sees, such as those on controllers. They would cut
/// into the hands that are drawn there, and into what those hold.
#[derive(Resource, Default, PartialEq)]
pub struct HandsInDepth(pub [Option<Vec3>; 2]);

#[derive(Resource, Clone)]
pub struct RoomBuffers {
    uniform: Buffer,
    /// The left eye's image, and the right's beside it.
    pub depth_map: Texture,
    pub depth_view: TextureView,
    sampler: Sampler,
}

impl RoomBuffers {
    fn new(device: &RenderDevice) -> Self {
        let depth_map = device.create_texture(&TextureDescriptor {
            label: Some("depth map"),
            size: Extent3d { width: 2 * DEPTH_MAP_PX, height: DEPTH_MAP_PX, ..default() },
            mip_level_count: 1,
            sample_count: 1,
            dimension: TextureDimension::D2,
            format: DEPTH_MAP_FORMAT,
            usage: TextureUsages::TEXTURE_BINDING
                | TextureUsages::RENDER_ATTACHMENT
                | TextureUsages::COPY_SRC
                | TextureUsages::COPY_DST,
            view_formats: &[],
        });
        Self {
            uniform: device.create_buffer(&BufferDescriptor {
                label: Some("real room"),
                size: size_of::<Uniform>() as u64,
                usage: BufferUsages::UNIFORM | BufferUsages::COPY_DST,
                mapped_at_creation: false,
            }),
            depth_view: depth_map.create_view(&default()),
            depth_map,
            sampler: device.create_sampler(&default()),
        }
    }

    /// For images that were made on the CPU.
    pub fn fill(&self, queue: &RenderQueue, images: [&DepthImage; 2]) -> ShownDepth {
        for (eye, DepthImage { side, metres, .. }) in (0..).zip(images) {
            let origin = Origin3d { x: eye * DEPTH_MAP_PX, ..default() };
            queue.write_texture(
                TexelCopyTextureInfo { origin, ..self.depth_map.as_image_copy() },
                bytemuck::cast_slice(metres),
                TexelCopyBufferLayout { bytes_per_row: Some(4 * side), ..default() },
                Extent3d { width: *side, height: *side, ..default() },
            );
        }
        ShownDepth(Some((images.map(|image| image.view), images[0].side)))
    }
}

fn upload(
    (light, depth, hands): (Res<RoomLight>, Res<ShownDepth>, Res<HandsInDepth>),
    (buffers, queue): (Res<RoomBuffers>, Res<RenderQueue>),
) {
    if !light.is_changed() && !depth.is_changed() && !hands.is_changed() {
        return;
    }
    let mut uniform = Uniform::default();
    let side = depth.0.map_or(0, |(_, side)| side);
    for (eye, view) in depth.0.iter().flat_map(|(views, _)| views).enumerate() {
        let columns = view.to_pixels(side).to_cols_array_2d().map(Vec4::from);
        uniform[4 * eye..][..4].copy_from_slice(&columns);
        uniform[8 + eye] = view.pose.translation.extend(view.tangents.height() / side as f32);
    }
    let lighting = [light.at.extend(side as f32), light.key.extend(0.0), light.ambient.extend(0.0)];
    uniform[10..13].copy_from_slice(&lighting);
    let spheres = hands.0.map(|palm| palm.map_or(Vec4::ZERO, |palm| palm.extend(ROUND_HAND_M)));
    uniform[13..].copy_from_slice(&spheres);
    queue.write_buffer(&buffers.uniform, 0, bytemuck::cast_slice(&uniform));
}

#[derive(Asset, TypePath, Clone)]
pub struct RoomBindings;

impl MaterialExtension for RoomBindings {
    fn specialize(
        _: &MaterialExtensionPipeline,
        pipeline: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: MaterialExtensionKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        pipeline.fragment.iter_mut().for_each(|stage| stage.shader_defs.push("IN_ROOM".into()));
        Ok(())
    }
}

/// The derived one would give each material a uniform buffer of its own.
impl AsBindGroup for RoomBindings {
    type Data = ();
    type Param = SRes<RoomBuffers>;

    fn label() -> &'static str {
        "in the real room"
    }

    fn bind_group_data(&self) {}

    fn unprepared_bind_group(
        &self,
        _: &BindGroupLayout,
        _: &RenderDevice,
        buffers: &mut Res<RoomBuffers>,
        _: bool,
    ) -> Result<UnpreparedBindGroup, AsBindGroupError> {
        let RoomBuffers { uniform, depth_view, sampler, .. } = buffers.clone();
        let resources = [
            OwnedBindingResource::Buffer(uniform),
            OwnedBindingResource::TextureView(TextureViewDimension::D2, depth_view),
            OwnedBindingResource::Sampler(SamplerBindingType::NonFiltering, sampler),
        ];
        let bindings = BindingResources((FIRST_BINDING..).zip(resources).collect());
        Ok(UnpreparedBindGroup { bindings })
    }

    fn bind_group_layout_entries(_: &RenderDevice, _: bool) -> Vec<BindGroupLayoutEntry> {
        let entries = [
            uniform_buffer_sized(false, None),
            texture_2d(TextureSampleType::Float { filterable: false }),
            sampler(SamplerBindingType::NonFiltering),
        ];
        let numbered = (FIRST_BINDING..).zip(entries);
        numbered.map(|(binding, entry)| entry.build(binding, ShaderStages::FRAGMENT)).collect()
    }
}
