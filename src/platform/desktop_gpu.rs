//! Opens a desktop's GPU. On a headset, the OpenXR runtime does that.

use bevy::{prelude::*, tasks::block_on};

use super::Failure;
use crate::view::render::Gpu;

/// What a window needs besides the [`Gpu`].
#[derive(Resource)]
pub struct GraphicsDriver {
    pub instance: wgpu::Instance,
    pub adapter: wgpu::Adapter,
}

pub fn open() -> Result<(Gpu, GraphicsDriver), Failure> {
    // OpenGL cannot compile the shaders for live depth.
    let mut options = wgpu::InstanceDescriptor::new_without_display_handle();
    options.backends = wgpu::Backends::PRIMARY;
    let instance = wgpu::Instance::new(options.with_env());
    let power_preference =
        wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
    let wanted = wgpu::RequestAdapterOptions { power_preference, ..default() };
    let adapter = block_on(instance.request_adapter(&wanted)).map_err(|_| {
        Failure::Run(
            "this needs a graphics driver, and none was found. On Linux, install a Vulkan one: on Debian and Ubuntu, \
             `sudo apt install libvulkan1 mesa-vulkan-drivers`, which also works without a GPU".into(),
        )
    })?;
    let fullest = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..default() };
    let (device, queue) = block_on(adapter.request_device(&fullest))
        .map_err(|error| Failure::Run(format!("the graphics driver does not start: {error}")))?;
    Ok((Gpu::new(device, queue), GraphicsDriver { instance, adapter }))
}
