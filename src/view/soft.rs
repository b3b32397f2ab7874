//! Makes the lit material from what a model's file says.

use bevy::prelude::*;

use super::{
    model::MaterialData,
    render::{Material, Shading},
    textures::decode,
};
use crate::game::household::Markings;

pub fn material(data: &MaterialData, images: &mut Assets<Image>) -> Material {
    let mut add = |png: &Option<Vec<u8>>, is_srgb| {
        let image = png.as_ref().and_then(|png| decode(png, is_srgb));
        image.map_or_else(default, |image| images.add(image))
    };
    Material {
        roughness: data.roughness,
        colour_map: add(&data.colour_map, true),
        finish_map: add(&data.roughness_map, false),
        ..Material::tinted(Shading::Soft, data.tint)
    }
}

pub fn with_markings(coat: &Material, markings: Markings) -> Material {
    let markings = match markings {
        Markings::Plain => Vec2::ZERO,
        Markings::Stripes => Vec2::X,
        Markings::Blaze => Vec2::Y,
        Markings::StripesAndBlaze => Vec2::ONE,
    };
    Material { markings, ..coat.clone() }
}
