//! The renderer, which takes the place of Bevy's. The game has about twenty things to draw and no
//! lights, shadow maps or effects, so one system draws them all, straight from the game's world.
//! `docs/rendering.md` says how to use it.
//!
//! An entity is drawn if it has a `material`, and a `Mesh3d` or `quads`. The platform (a headset, the
//! simulator or a tool) supplies the `gpu`, the `pipelines` and each camera's [`DrawTarget`]. Then,
//! in each frame:
//!
//! 1. `assets` uploads the meshes and images that have changed.
//! 2. `draw` lists what is visible, in order, and packs its data with `frame_data`.
//! 3. `pass` records one render pass for each camera, and `draw` submits them together.
//!
//! `depth_map` holds a headset's live depth, and `read_back` fetches a picture.

mod assets;
mod depth_map;
mod draw;
mod frame_data;
mod gpu;
mod material;
mod pass;
mod pipelines;
mod quads;
mod read_back;
#[cfg(test)]
mod tests;

pub use assets::{GpuAssets, ImagePatch};
use bevy::{asset::AssetEventSystems, prelude::*};
pub use depth_map::{
    DEPTH_MAP_FORMAT, DEPTH_MAP_PX, DepthImages, DepthMap, HandsInDepth, ShownDepth,
};
pub use draw::{DrawTarget, EarlierCommands, HasDrawn};
pub use gpu::Gpu;
pub use material::{Material, Shading, Skin};
pub use pipelines::{Pipelines, TARGET_FORMATS};
pub use quads::{Corner, Quads};
pub use read_back::read_back;

/// The stages of drawing, in order, at the end of `PostUpdate`.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum RenderSystems {
    /// Meshes and images go to the GPU.
    Upload,
    /// The platform gives each camera its target, unless that is always the same.
    Acquire,
    Draw,
    /// The platform shows the targets.
    Present,
}

/// Add this after the [`Gpu`].
pub fn plugin(app: &mut App) {
    use RenderSystems::*;

    let stages = (Upload, Acquire, Draw, Present).chain();
    app.register_required_components::<Camera, DrawTarget>()
        .init_resource::<GpuAssets>()
        .init_resource::<DepthMap>()
        .init_resource::<ShownDepth>()
        .init_resource::<HandsInDepth>()
        .init_resource::<EarlierCommands>()
        .init_resource::<HasDrawn>()
        .configure_sets(
            PostUpdate,
            stages.after(AssetEventSystems).after(TransformSystems::Propagate),
        )
        .add_systems(PostUpdate, assets::upload.in_set(Upload))
        .add_systems(PostUpdate, (draw::draw, gpu::exit_on_fault).chain().in_set(Draw));
}
