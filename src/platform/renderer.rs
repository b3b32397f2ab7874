//! Bevy's rendering plugins as the desktop sources use them.

use bevy::{
    app::PluginGroupBuilder,
    audio::AudioPlugin,
    log::{Level, LogPlugin},
    prelude::*,
    render::pipelined_rendering::PipelinedRenderingPlugin,
};

pub fn plugins() -> PluginGroupBuilder {
    DefaultPlugins
        .set(LogPlugin { level: Level::WARN, ..default() })
        // The hand would trail the cursor by a frame.
        .disable::<PipelinedRenderingPlugin>()
        // The game makes no sound.
        .disable::<AudioPlugin>()
}
