//! The parts of Bevy that every source needs in order to draw.

use bevy::{app::PluginGroupBuilder, prelude::*};

/// With no window and no log. Bevy's own plugins for meshes and cameras only feed its renderer.
pub fn plugins() -> PluginGroupBuilder {
    // Systems run on one thread, so the pool for their parallel work has nothing to do.
    let mut task_pool_options = TaskPoolOptions::default();
    task_pool_options.compute.max_threads = 1;
    MinimalPlugins
        .set(TaskPoolPlugin { task_pool_options })
        .add(TransformPlugin)
        .add(AssetPlugin::default())
        .add(ImagePlugin::default())
        .add(|app: &mut App| _ = app.init_asset::<Mesh>())
}
