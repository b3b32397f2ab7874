//! Many small patches, such as letters or sparks, that are listed afresh in each frame and take
//! one draw.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};

/// A vertex in the layout `VertexLayout::Painted`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Corner {
    pub position: Vec3,
    pub uv: Vec2,
    pub colour: LinearRgba,
}

/// Each quad's corners go anticlockwise, seen from the front. Later quads go over earlier ones.
#[derive(Component, Default, Deref, DerefMut)]
pub struct Quads(pub Vec<[Corner; 4]>);

impl Quads {
    /// Each quad's two triangles.
    pub(super) fn triangles(&self) -> impl Iterator<Item = [Corner; 6]> {
        self.iter().map(|&[a, b, c, d]| [a, b, c, a, c, d])
    }
}
