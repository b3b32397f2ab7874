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
    #[cfg(target_os = "linux")]
    if let Err(error) = x11rb::connect(None) {
        let cause = match std::env::var("DISPLAY").unwrap_or_default().as_str() {
            "" => "DISPLAY is not set".into(),
            display => format!("the display {display} does not answer ({error})"),
        };
        return Err(Failure::Run(format!(
            "this needs an X11 or XWayland display, and {cause}. Start it from a desktop, or use `hearthling replay`, which needs none"
        )));
    }
    Ok(())
}

/// Without this check, Bevy panics.
pub fn require_driver() -> Result<(), Failure> {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    // Bevy would fall back on OpenGL, and then fail to compile its shaders.
    if bevy::tasks::block_on(instance.enumerate_adapters(wgpu::Backends::PRIMARY)).is_empty() {
        return Err(Failure::Run(
            "this needs a graphics driver, and none was found. On Linux, install a Vulkan one: on Debian and Ubuntu, \
             `sudo apt install libvulkan1 mesa-vulkan-drivers`, which also works without a GPU".into(),
        ));
    }
    Ok(())
}
