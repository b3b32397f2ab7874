//! The device that draws, and its first fault.

use std::sync::{Arc, OnceLock};

use bevy::prelude::*;

#[derive(Resource, Clone)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    fault: Arc<OnceLock<String>>,
}

impl Gpu {
    /// Records the device's first error. By default, wgpu would panic.
    pub fn new(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        let fault = Arc::new(OnceLock::new());
        let (on_loss, on_error) = (Arc::clone(&fault), Arc::clone(&fault));
        device.set_device_lost_callback(move |_, cause| {
            on_loss.get_or_init(|| format!("the GPU was lost (DeviceLost: {cause})"));
        });
        device.on_uncaptured_error(Arc::new(move |error| {
            on_error.get_or_init(|| format!("drawing failed: {error}"));
        }));
        Self { device, queue, fault }
    }

    /// Why nothing more can be drawn. Later errors only follow from the first.
    pub fn fault(&self) -> Option<&str> {
        self.fault.get().map(String::as_str)
    }

    /// Ends the game after this frame.
    pub fn fail(&self, cause: String) {
        self.fault.get_or_init(|| cause);
    }

    /// How many samples a pixel should have. Without a real GPU, antialiasing costs too much of
    /// the frame rate, unless a test asks for it.
    pub fn affordable_samples(&self) -> u32 {
        let is_software = self.device.adapter_info().device_type == wgpu::DeviceType::Cpu;
        if is_software && std::env::var_os("HEARTHLING_FORCE_MSAA").is_none() { 1 } else { 4 }
    }

    pub fn buffer(&self, label: &str, bytes: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: bytes as u64,
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    /// A texture that a pass can draw in.
    pub fn attachment(
        &self,
        label: &str,
        size: UVec2,
        format: wgpu::TextureFormat,
        samples: u32,
        extra_usages: wgpu::TextureUsages,
    ) -> wgpu::TextureView {
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width: size.x, height: size.y, ..default() },
            mip_level_count: 1,
            sample_count: samples,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | extra_usages,
            view_formats: &[],
        });
        texture.create_view(&default())
    }

    /// Binds the resources in their order, from binding 0.
    pub fn bind<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        let group = wgpu::BindGroupDescriptor { label: None, layout, entries: &entries };
        self.device.create_bind_group(&group)
    }
}

/// This comes before `Last`, where the game is saved on any exit.
pub fn exit_on_fault(gpu: Res<Gpu>, mut exit: MessageWriter<AppExit>) {
    if gpu.fault().is_some() {
        exit.write(AppExit::error());
    }
}
