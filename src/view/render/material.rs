//! How an entity is drawn. These are components and not assets, as each frame sends them afresh.

use bevy::prelude::*;

/// The kinds of surface, in the order in which they are drawn. `pipelines.rs` defines each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shading {
    /// Writes depth and a clear pixel, so that a headset shows the real thing there.
    Occluder,
    /// The one that is lit: dragons and their things.
    Soft,
    /// Opaque, with its light already in its vertices' colours: the drawn room.
    Painted,
    /// A blob shadow, which lies on a surface.
    Shadow,
    /// A drawn hand.
    Glove,
    /// The rim round an item.
    Halo,
    /// Particles, bubbles and lines.
    Sprite,
    /// The interface, which live depth does not hide.
    Board,
    /// Premultiplied colours over the whole view, at positions that run from -1 to 1.
    Screen,
}

#[derive(Component, Clone, PartialEq)]
#[require(Transform, Visibility)]
pub struct Material {
    pub shading: Shading,
    pub tint: LinearRgba,
    /// Each map is white by default.
    pub colour_map: Handle<Image>,
    /// For `Soft`: roughness in green, and masks for the markings in red and blue.
    pub finish_map: Handle<Image>,
    pub roughness: f32,
    /// How strongly the red mask's stripes (x) and the blue mask's blaze (y) show.
    pub markings: Vec2,
}

impl Material {
    pub fn new(shading: Shading) -> Self {
        Self {
            shading,
            tint: LinearRgba::WHITE,
            colour_map: default(),
            finish_map: default(),
            roughness: 1.0,
            markings: Vec2::ZERO,
        }
    }

    pub fn tinted(shading: Shading, tint: impl Into<LinearRgba>) -> Self {
        Self { tint: tint.into(), ..Self::new(shading) }
    }

    pub fn textured(shading: Shading, colour_map: Handle<Image>) -> Self {
        Self { colour_map, ..Self::new(shading) }
    }
}

/// One matrix for each joint of a skinned mesh, from mesh space to room space. The entity's
/// `Transform` then decides only its place in the order of drawing.
#[derive(Component, Default)]
pub struct Skin(pub Vec<Mat4>);

impl Skin {
    /// From each joint's frame in the room, and the inverse of its frame when the mesh was bound.
    pub fn pose(&mut self, joints: impl IntoIterator<Item = Transform>, inverse_binds: &[Mat4]) {
        let joints = joints.into_iter().zip(inverse_binds);
        self.0.clear();
        self.0.extend(joints.map(|(joint, inverse_bind)| joint.to_matrix() * *inverse_bind));
    }
}
