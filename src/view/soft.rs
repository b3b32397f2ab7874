//! The one lit material. Its light is in its shader, which is far cheaper than Bevy's general one.

use bevy::{
    asset::uuid_handle,
    image::{CompressedImageFormats, ImageSampler, ImageType},
    prelude::*,
    render::render_resource::{AsBindGroup, TextureFormat},
    shader::ShaderRef,
};

use super::{SUN, model::Finish};

const SHADER: Handle<Shader> = uuid_handle!("b3a7c1d4-0e69-4f52-8c3b-5a91d7e204f6");
/// Any more would blur one patch of a texture into the next.
const MIP_LEVELS: u32 = 4;

pub fn plugin(app: &mut App) {
    let shader = Shader::from_wgsl(include_str!("../../assets/soft.wgsl"), "soft.wgsl");
    app.world_mut()
        .resource_mut::<Assets<Shader>>()
        .insert(&SHADER, shader)
        .expect("a UUID is always a valid id");
    app.add_plugins(MaterialPlugin::<Soft>::default());
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct Soft {
    #[uniform(0)]
    tint: LinearRgba,
    #[uniform(1)]
    sun_and_roughness: Vec4,
    #[texture(2)]
    #[sampler(3)]
    colour_map: Option<Handle<Image>>,
    #[texture(4)]
    #[sampler(5)]
    roughness_map: Option<Handle<Image>>,
}

impl Material for Soft {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

impl Soft {
    pub fn matte(colour: Color) -> Self {
        let sun_and_roughness = SUN.extend(0.7);
        Self { tint: colour.into(), sun_and_roughness, colour_map: None, roughness_map: None }
    }

    pub fn new(finish: &Finish, images: &mut Assets<Image>) -> Self {
        let mut add =
            |png: &Option<Vec<u8>>, is_srgb| Some(images.add(decode(png.as_ref()?, is_srgb)?));
        Self {
            tint: finish.tint,
            sun_and_roughness: SUN.extend(finish.roughness),
            colour_map: add(&finish.colour_map, true),
            roughness_map: add(&finish.roughness_map, false),
        }
    }
}

fn decode(png: &[u8], is_srgb: bool) -> Option<Image> {
    let (kind, formats) = (ImageType::Extension("png"), CompressedImageFormats::NONE);
    let mut image =
        Image::from_buffer(png, kind, formats, is_srgb, ImageSampler::linear(), default())
            .inspect_err(|error| warn!("a model's texture is left out: {error}"))
            .ok()?;
    if image.texture_descriptor.format.remove_srgb_suffix() == TextureFormat::Rgba8Unorm {
        add_mipmaps(&mut image);
    }
    Some(image)
}

/// Without them, a distant dragon's markings would shimmer.
pub fn add_mipmaps(image: &mut Image) {
    let (mut width, mut height) = (image.width() as usize, image.height() as usize);
    let (Some(texels), levels) = (&mut image.data, &mut image.texture_descriptor.mip_level_count)
    else {
        return;
    };
    while *levels < MIP_LEVELS && width.min(height) >= 2 {
        let larger = texels.len() - 4 * width * height;
        for (y, x) in (0..height / 2).flat_map(|y| (0..width / 2).map(move |x| (y, x))) {
            for channel in 0..4 {
                let corner = larger + 8 * (y * width + x) + channel;
                let four =
                    [0, 4, 4 * width, 4 * width + 4].map(|at| u16::from(texels[corner + at]));
                texels.push(((four[0] + four[1] + four[2] + four[3] + 2) / 4) as u8);
            }
        }
        (width, height, *levels) = (width / 2, height / 2, *levels + 1);
    }
}
