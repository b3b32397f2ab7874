//! Bevy's renderer, set up the same way for every source.

use bevy::{
    app::PluginGroupBuilder,
    log::{Level, LogPlugin},
    prelude::*,
    render::{
        pipelined_rendering::PipelinedRenderingPlugin, renderer::RenderAdapterInfo,
        settings::WgpuLimits, storage_buffers_are_unsupported, view::NoIndirectDrawing,
    },
};
use wgpu::DeviceType;

use super::Failure;

pub fn plugins() -> PluginGroupBuilder {
    // Skins in storage buffers are corrupted on the Quest 2's GPU (Bevy issue 24926). Bevy keeps
    // the first answer to this question, which governs only skins and morphs.
    storage_buffers_are_unsupported(&WgpuLimits {
        max_storage_buffers_per_shader_stage: 0,
        ..default()
    });
    DefaultPlugins
        .set(LogPlugin { level: Level::WARN, ..default() })
        // The hands would be drawn a frame late.
        .disable::<PipelinedRenderingPlugin>()
}

/// Indirect draws flicker on a Quest (wgpu issue 8801), and Bevy panics if only some cameras avoid
/// them. Desktops do the same, so that their tests run the headset's code.
pub fn avoid_indirect_drawing(app: &mut App) {
    app.register_required_components::<Camera, NoIndirectDrawing>();
}

/// Without a GPU, smooth edges cost too much of the frame rate.
pub fn antialiasing(adapter: &RenderAdapterInfo) -> Msaa {
    if adapter.device_type == DeviceType::Cpu { Msaa::Off } else { Msaa::Sample4 }
}

pub fn require_display() -> Result<(), Failure> {
    if cfg!(target_os = "linux")
        && std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty())
    {
        return Err(Failure::Run(
            "this needs an X11 or XWayland display, and DISPLAY is not set".into(),
        ));
    }
    Ok(())
}
