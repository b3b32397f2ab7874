//! Every pipeline that the game draws with. They are compiled up front, so that nothing stalls a
//! frame by appearing.

use bevy::prelude::*;
use wgpu::{BlendState, ShaderStages, TextureFormat};

use super::{Gpu, Shading};

/// The formats that a camera can draw in, best first. Each is four bytes a pixel.
pub const TARGET_FORMATS: [TextureFormat; 2] =
    [TextureFormat::Rgba8UnormSrgb, TextureFormat::Bgra8UnormSrgb];
pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

const SHADERS: &str = concat!(
    include_str!("../../../assets/shaders/frame.wgsl"),
    include_str!("../../../assets/shaders/vertex.wgsl"),
    include_str!("../../../assets/shaders/soft.wgsl"),
    include_str!("../../../assets/shaders/hand.wgsl"),
    include_str!("../../../assets/shaders/unlit.wgsl"),
);
/// These are kept from the driver until they are wanted, in case its compiler crashes on them.
const LIVE_DEPTH_SHADERS: &str = include_str!("../../../assets/shaders/depth.wgsl");

/// The attributes that a mesh may have, in the order in which Bevy packs them.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum VertexLayout {
    /// A position.
    Bare,
    /// A position, a UV and a colour.
    Painted,
    /// A position, a normal and a UV.
    Rigid,
    /// Those, and the weights and indices of four joints.
    Skinned,
}

impl VertexLayout {
    pub fn of(mesh: &Mesh) -> Option<Self> {
        [Self::Bare, Self::Painted, Self::Rigid, Self::Skinned].into_iter().find(|layout| {
            let formats = layout.attributes().iter().map(|attribute| attribute.format);
            formats.eq(mesh.attributes().map(|(attribute, _)| attribute.format))
        })
    }

    fn attributes(self) -> &'static [wgpu::VertexAttribute] {
        use wgpu::vertex_attr_array as at;
        match self {
            Self::Bare => &const { at![0 => Float32x3] },
            Self::Painted => &const { at![0 => Float32x3, 1 => Float32x2, 2 => Float32x4] },
            Self::Rigid => &const { at![0 => Float32x3, 1 => Float32x3, 2 => Float32x2] },
            Self::Skinned => {
                &const {
                    at![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x4, 4 => Uint16x4]
                }
            }
        }
    }
}

#[derive(Clone, Copy)]
struct PipelineSpec {
    shading: Shading,
    layout: VertexLayout,
    /// The shaders' entry points.
    vertex: &'static str,
    fragment: &'static str,
    /// The fragment shader to use instead while there is live depth.
    with_live_depth: Option<&'static str>,
}

const SPECS: [PipelineSpec; 11] = {
    use VertexLayout::*;

    const fn spec(
        shading: Shading,
        layout: VertexLayout,
        [vertex, fragment]: [&'static str; 2],
        with_live_depth: Option<&'static str>,
    ) -> PipelineSpec {
        PipelineSpec { shading, layout, vertex, fragment, with_live_depth }
    }
    [
        spec(Shading::Occluder, Bare, ["bare", "occluder"], Some("occluder_in_depth")),
        spec(Shading::Occluder, Skinned, ["skinned", "occluder"], None),
        spec(Shading::Soft, Rigid, ["rigid", "soft"], Some("soft_in_depth")),
        spec(Shading::Soft, Skinned, ["skinned", "soft"], Some("soft_in_depth")),
        spec(Shading::Painted, Painted, ["painted", "unlit"], None),
        spec(Shading::Shadow, Painted, ["painted", "unlit"], Some("unlit_in_depth")),
        spec(Shading::Glove, Skinned, ["skinned", "hand"], None),
        spec(Shading::Halo, Rigid, ["rigid", "unlit"], Some("unlit_in_depth")),
        spec(Shading::Sprite, Painted, ["painted", "unlit"], Some("unlit_in_depth")),
        spec(Shading::Board, Painted, ["painted", "unlit"], None),
        spec(Shading::Screen, Painted, ["on_screen", "unlit"], None),
    ]
};

impl Shading {
    /// How it is mixed with what is behind it, unless it is opaque.
    pub(super) fn blend(self) -> Option<BlendState> {
        match self {
            Self::Occluder | Self::Soft | Self::Painted => None,
            Self::Screen => Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            _ => Some(BlendState::ALPHA_BLENDING),
        }
    }

    /// A hand is blended, but its fingers must hide each other.
    fn writes_depth(self) -> bool {
        self.blend().is_none() || self == Self::Glove
    }
}

#[derive(Resource)]
pub struct Pipelines {
    /// Of every camera's target.
    pub format: TextureFormat,
    pub(super) samples: u32,
    /// Groups 0 and 1 in `frame.wgsl`.
    pub(super) frame_layout: wgpu::BindGroupLayout,
    pub(super) textures_layout: wgpu::BindGroupLayout,
    /// Both are in the order of [`SPECS`].
    plain: Vec<wgpu::RenderPipeline>,
    with_live_depth: Vec<Option<wgpu::RenderPipeline>>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu, format: TextureFormat, samples: u32) -> Self {
        let [frame_layout, textures_layout] = bind_group_layouts(gpu);
        let (plain, with_live_depth) = default();
        let mut pipelines =
            Self { format, samples, frame_layout, textures_layout, plain, with_live_depth };
        let module = parse(gpu, SHADERS);
        pipelines.plain = SPECS.map(|spec| pipelines.compile(gpu, &module, spec)).into();
        pipelines
    }

    /// Until this is called, live depth hides nothing. These pipelines need more of the GPU's
    /// registers, so a frame without depth does not use them.
    pub fn compile_for_live_depth(&mut self, gpu: &Gpu) {
        let module = parse(gpu, &[SHADERS, LIVE_DEPTH_SHADERS].concat());
        let compile = |spec: PipelineSpec| {
            let fragment = spec.with_live_depth?;
            Some(self.compile(gpu, &module, PipelineSpec { fragment, ..spec }))
        };
        self.with_live_depth = SPECS.map(compile).into();
    }

    pub fn has_live_depth(&self) -> bool {
        !self.with_live_depth.is_empty()
    }

    pub(super) fn find(
        &self,
        shading: Shading,
        layout: VertexLayout,
        has_live_depth: bool,
    ) -> Option<&wgpu::RenderPipeline> {
        let index =
            SPECS.iter().position(|spec| spec.shading == shading && spec.layout == layout)?;
        let with_live_depth =
            self.with_live_depth.get(index).filter(|_| has_live_depth).and_then(Option::as_ref);
        Some(with_live_depth.unwrap_or(&self.plain[index]))
    }

    fn compile(
        &self,
        gpu: &Gpu,
        module: &wgpu::ShaderModule,
        PipelineSpec { shading, layout, vertex, fragment, .. }: PipelineSpec,
    ) -> wgpu::RenderPipeline {
        let groups = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&self.frame_layout), Some(&self.textures_layout)],
            ..default()
        });
        let attributes = layout.attributes();
        let array_stride = attributes.iter().map(|attribute| attribute.format.size()).sum();
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(&groups),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: default(),
                buffers: &[wgpu::VertexBufferLayout {
                    array_stride,
                    step_mode: default(),
                    attributes,
                }],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: default(),
                targets: &[Some(wgpu::ColorTargetState {
                    blend: shading.blend(),
                    ..self.format.into()
                })],
            }),
            primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..default() },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(shading.writes_depth()),
                // Bevy's projections give 1 at the near plane, and 0 at infinity.
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: default(),
                bias: default(),
            }),
            multisample: wgpu::MultisampleState { count: self.samples, ..default() },
            multiview_mask: None,
            cache: None,
        })
    }
}

fn parse(gpu: &Gpu, wgsl: &str) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(wgsl.into());
    gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
}

fn bind_group_layouts(gpu: &Gpu) -> [wgpu::BindGroupLayout; 2] {
    use wgpu::{BindingType, SamplerBindingType::*};

    // Skins in storage buffers are corrupted on a Quest 2 (Bevy issue 24926).
    let uniform = |stages| {
        let ty = wgpu::BufferBindingType::Uniform;
        (stages, BindingType::Buffer { ty, has_dynamic_offset: true, min_binding_size: None })
    };
    let texture = |filterable| {
        let sample_type = wgpu::TextureSampleType::Float { filterable };
        let view_dimension = wgpu::TextureViewDimension::D2;
        let texture = BindingType::Texture { sample_type, view_dimension, multisampled: false };
        (ShaderStages::FRAGMENT, texture)
    };
    let sampler = |kind| (ShaderStages::FRAGMENT, BindingType::Sampler(kind));
    let (view, object) =
        (uniform(ShaderStages::VERTEX_FRAGMENT), uniform(ShaderStages::VERTEX_FRAGMENT));
    let (skin, depth_map, map) = (uniform(ShaderStages::VERTEX), texture(false), texture(true));
    let frame = [view, object, skin, depth_map, sampler(NonFiltering)];
    let textures = [map, map, sampler(Filtering)];
    [&frame[..], &textures].map(|bindings| {
        let entry = |(binding, &(visibility, ty))| wgpu::BindGroupLayoutEntry {
            binding,
            visibility,
            ty,
            count: None,
        };
        let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
        let layout = wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries };
        gpu.device.create_bind_group_layout(&layout)
    })
}
