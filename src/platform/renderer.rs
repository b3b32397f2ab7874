//! Bevy's renderer, set up the same way for every source.

use bevy::{
    app::PluginGroupBuilder,
    light::cluster::GlobalClusterSettings,
    log::{Level, LogPlugin},
    pbr::PbrPlugin,
    prelude::*,
    render::{
        pipelined_rendering::PipelinedRenderingPlugin, renderer::RenderAdapterInfo,
        settings::WgpuLimits, storage_buffers_are_unsupported, view::NoIndirectDrawing,
    },
};
use wgpu::DeviceType;

use super::Failure;
use crate::view::render::SinglePassPlugin;

/// The game's engine plugins. Desktops take the headset's code paths, so that tests cover them.
pub fn plugins() -> PluginGroupBuilder {
    // With more threads, Bevy spends longer sharing out a hundred entities than on the work.
    let mut task_pool_options = TaskPoolOptions::default();
    task_pool_options.compute.max_threads = 1;
    stock_plugins()
        .set(TaskPoolPlugin { task_pool_options })
        .set(PbrPlugin {
            use_gpu_instance_buffer_builder: false,
            add_default_deferred_lighting_plugin: false,
            ..default()
        })
        .add(SinglePassPlugin)
}

/// Bevy's own plugins and passes, with only the changes without which a Quest draws wrongly.
pub fn stock_plugins() -> PluginGroupBuilder {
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
        .add(avoid_indirect_drawing)
        .add(cluster_on_the_cpu)
}

/// As Bevy does on Android.
fn cluster_on_the_cpu(app: &mut App) {
    app.add_systems(PreStartup, |mut settings: ResMut<GlobalClusterSettings>| {
        settings.gpu_clustering = None;
    });
}

/// Indirect draws flicker on a Quest (wgpu issue 8801), and Bevy panics if only some cameras avoid
/// them.
fn avoid_indirect_drawing(app: &mut App) {
    app.register_required_components::<Camera, NoIndirectDrawing>();
}

/// For a source that draws only to textures.
pub fn without_window(plugins: PluginGroupBuilder) -> PluginGroupBuilder {
    #[cfg(not(target_os = "android"))]
    let plugins = plugins.disable::<bevy::winit::WinitPlugin>();
    plugins.set(WindowPlugin {
        primary_window: None,
        exit_condition: bevy::window::ExitCondition::DontExit,
        ..default()
    })
}

/// Leaves out the plugins that only the simulator uses. Android's build lacks most of them.
pub fn without_interface(plugins: PluginGroupBuilder) -> PluginGroupBuilder {
    #[cfg(not(target_os = "android"))]
    let plugins = plugins
        .disable::<bevy::sprite::SpritePlugin>()
        .disable::<bevy::sprite_render::SpriteRenderPlugin>()
        .disable::<bevy::ui::UiPlugin>()
        .disable::<bevy::ui_render::UiRenderPlugin>()
        .disable::<bevy::text::TextPlugin>()
        .disable::<bevy::gizmos::GizmoPlugin>()
        .disable::<bevy::gizmos_render::GizmoRenderPlugin>();
    plugins.disable::<bevy::a11y::AccessibilityPlugin>().disable::<bevy::input::InputPlugin>()
}

/// Without a GPU, antialiasing costs too much of the frame rate, unless a test asks for it.
pub fn antialiasing(adapter: &RenderAdapterInfo) -> Msaa {
    let is_forced = std::env::var_os("HEARTHLING_FORCE_MSAA").is_some();
    if adapter.device_type == DeviceType::Cpu && !is_forced { Msaa::Off } else { Msaa::Sample4 }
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
