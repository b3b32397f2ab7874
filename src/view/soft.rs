//! The one lit material. Its shader has one light, and is far cheaper than Bevy's PBR.

use bevy::{
    asset::uuid_handle, prelude::*, render::render_resource::AsBindGroup, shader::ShaderRef,
};

use super::{
    add_shader,
    model::MaterialData,
    real_room::{InRoom, in_room},
    textures::decode,
};
use crate::game::household::Markings;

const SHADER: Handle<Shader> = uuid_handle!("b3a7c1d4-0e69-4f52-8c3b-5a91d7e204f6");

pub fn plugin(app: &mut App) {
    add_shader(app, &SHADER, include_str!("../../assets/soft.wgsl"), "soft.wgsl");
    app.add_plugins(MaterialPlugin::<LitMaterial>::default());
}

pub type LitMaterial = InRoom<Soft>;

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct Soft {
    #[uniform(0)]
    tint: LinearRgba,
    #[uniform(1)]
    roughness: Vec4,
    #[texture(2)]
    #[sampler(3)]
    colour_map: Option<Handle<Image>>,
    #[texture(4)]
    #[sampler(5)]
    roughness_map: Option<Handle<Image>>,
    /// How strongly the stripes (x) and the blaze (y) in the roughness map show.
    #[uniform(6)]
    markings: Vec4,
}

impl Material for Soft {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

impl Soft {
    pub fn with_markings(self, markings: Markings) -> LitMaterial {
        let (stripes, blaze) = match markings {
            Markings::Plain => (0.0, 0.0),
            Markings::Stripes => (1.0, 0.0),
            Markings::Blaze => (0.0, 1.0),
            Markings::StripesAndBlaze => (1.0, 1.0),
        };
        in_room(Self { markings: vec4(stripes, blaze, 0.0, 0.0), ..self })
    }

    pub fn new(data: &MaterialData, images: &mut Assets<Image>) -> Self {
        let mut add =
            |png: &Option<Vec<u8>>, is_srgb| Some(images.add(decode(png.as_ref()?, is_srgb)?));
        Self {
            tint: data.tint,
            roughness: Vec4::splat(data.roughness),
            colour_map: add(&data.colour_map, true),
            roughness_map: add(&data.roughness_map, false),
            markings: Vec4::ZERO,
        }
    }
}
