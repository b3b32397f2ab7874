//! The material for all that takes no light. Bevy's own would compile its whole lighting model.

use bevy::{
    asset::uuid_handle, prelude::*, render::render_resource::AsBindGroup, shader::ShaderRef,
};

use super::{add_shader, real_room::InRoom};

const SHADER: Handle<Shader> = uuid_handle!("2d94e7a1-7c3f-4b08-a6d5-91f0c84e3b27");

pub fn plugin(app: &mut App) {
    add_shader(app, &SHADER, include_str!("../../assets/unlit.wgsl"), "unlit.wgsl");
    app.add_plugins((
        MaterialPlugin::<Unlit>::default(),
        MaterialPlugin::<InRoom<Unlit>>::default(),
    ));
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct Unlit {
    #[uniform(0)]
    tint: LinearRgba,
    #[texture(1)]
    #[sampler(2)]
    pub texture: Option<Handle<Image>>,
    /// The draw order, which only a translucent material has.
    order: Option<f32>,
}

impl Material for Unlit {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        self.order.map_or(AlphaMode::Opaque, |_| AlphaMode::Blend)
    }

    fn depth_bias(&self) -> f32 {
        self.order.unwrap_or_default()
    }
}

impl Unlit {
    pub fn opaque(texture: Option<Handle<Image>>) -> Self {
        Self { tint: LinearRgba::WHITE, texture, order: None }
    }

    /// It is blended, so that it can fade behind something real.
    pub fn plain(tint: Color) -> Self {
        Self { tint: tint.into(), texture: None, order: Some(0.0) }
    }

    /// A higher `order` is drawn over a lower.
    pub fn translucent(texture: Handle<Image>, order: f32) -> Self {
        Self { tint: LinearRgba::WHITE, texture: Some(texture), order: Some(order) }
    }
}
