//! Makes textures, from a formula or from a PNG file.

use bevy::{asset::RenderAssetUsages, prelude::*};
use wgpu::{Extent3d, TextureDimension, TextureFormat};

/// Nothing reads a texture back, so its texels are freed once the GPU has them.
pub const ONLY_DRAWN: RenderAssetUsages = RenderAssetUsages::RENDER_WORLD;
/// The most mip levels in a texture. Any more would blur one patch into the next.
pub const MIP_LEVELS: u32 = 4;

/// A square texture, with the colour that `shade` gives for each point from (0, 0) to (1, 1).
pub fn texture(side: u32, shade: impl Fn(Vec2) -> Srgba) -> Image {
    let texels = (0..side * side)
        .map(|texel| (uvec2(texel % side, texel / side).as_vec2() + 0.5) / side as f32);
    Image::new(
        Extent3d { width: side, height: side, ..default() },
        TextureDimension::D2,
        texels.flat_map(|point| shade(point).to_u8_array()).collect(),
        TextureFormat::Rgba8UnormSrgb,
        ONLY_DRAWN,
    )
}

/// Gives 8 bits a channel, whatever the file has.
pub fn decode(png: &[u8], is_srgb: bool) -> Option<Image> {
    let pixels = image::load_from_memory_with_format(png, image::ImageFormat::Png)
        .inspect_err(|error| warn!("a model's texture is left out: {error}"))
        .ok()?;
    let mut image = Image::from_dynamic(pixels.into_rgba8().into(), is_srgb, ONLY_DRAWN);
    add_mipmaps(&mut image);
    Some(image)
}

/// Without mipmaps, a distant dragon's markings would shimmer.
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

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    #[test]
    fn a_png_of_16_bits_is_read_like_one_of_8() {
        let mut png = Cursor::new(Vec::new());
        let orange = image::ImageBuffer::from_pixel(8, 8, image::Rgb([0xffff_u16, 0x8080, 0]));
        orange.write_to(&mut png, image::ImageFormat::Png).unwrap();
        let texture = decode(png.get_ref(), true).unwrap();
        assert_eq!(texture.texture_descriptor.format, TextureFormat::Rgba8UnormSrgb);
        assert_eq!(texture.data.unwrap()[..4], [255, 128, 0, 255]);
    }
}
