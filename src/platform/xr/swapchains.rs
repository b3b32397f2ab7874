//! The runtime's images that the eyes are drawn in.
//!
//! bevy_oxr has one swapchain, with a layer for each eye. Qualcomm's drivers are reported to
//! resolve samples wrongly into any layer but the first (Dawn issue 1569), so here each eye has a
//! swapchain of its own.
#![expect(unsafe_code, reason = "the runtime's Vulkan images are lent to wgpu")]

use ash::vk::{self, Handle};
use bevy::prelude::*;
use bevy_mod_openxr::{
    error::OxrError,
    graphics::GraphicsWrap,
    layer_builder::{
        CompositionLayerProjection, CompositionLayerProjectionView, SwapchainSubImage,
    },
    resources::{OxrSwapchain, OxrSystemId},
    session::OxrSession,
    types::SwapchainCreateInfo,
};
use bevy_mod_xr::spaces::XrSpace;
use openxr::{CompositionLayerFlags, SwapchainUsageFlags, ViewConfigurationType};
use wgpu::{TextureFormat, hal};

use crate::view::render::TARGET_FORMATS;

/// The use of an eye's image, as wgpu and the layer under it name it.
const DRAWN_IN: (wgpu::TextureUsages, wgpu::TextureUses) =
    (wgpu::TextureUsages::RENDER_ATTACHMENT, wgpu::TextureUses::COLOR_TARGET);

/// The left eye's, then the right's.
#[derive(Resource)]
pub struct Swapchains(Vec<Swapchain>);

struct Swapchain {
    raw: OxrSwapchain,
    size: UVec2,
    /// The part of it that is drawn in, from the top left corner.
    drawn: UVec2,
    images: Vec<wgpu::TextureView>,
}

impl Swapchains {
    /// `scale` multiplies the width and the height that the runtime recommends.
    pub fn new(
        session: &OxrSession,
        system: OxrSystemId,
        device: &wgpu::Device,
        scale: f32,
    ) -> Result<Self, OxrError> {
        let offered = session.enumerate_swapchain_formats()?;
        let format = TARGET_FORMATS.into_iter().find(|format| offered.contains(format));
        let format = format.ok_or(OxrError::NoAvailableFormat)?;
        let stereo = ViewConfigurationType::PRIMARY_STEREO;
        let eyes = session.instance().enumerate_view_configuration_views(*system, stereo)?;
        let swapchains = eyes.iter().map(|eye| {
            let size = uvec2(eye.recommended_image_rect_width, eye.recommended_image_rect_height);
            let most = uvec2(eye.max_image_rect_width, eye.max_image_rect_height);
            let most = most.min(UVec2::splat(device.limits().max_texture_dimension_2d));
            let scale = scale.min((most.as_vec2() / size.as_vec2()).min_element());
            Swapchain::new(session, device, scaled(size, scale).min(most), format)
        });
        swapchains.collect::<Result<_, _>>().map(Self)
    }

    pub fn format(&self) -> TextureFormat {
        self.0[0].images[0].texture().format()
    }

    /// Borrows an image for each eye.
    pub fn acquire(&mut self) -> Result<Vec<wgpu::TextureView>, OxrError> {
        let images = self.0.iter_mut().map(|swapchain| {
            let index = swapchain.raw.acquire_image()?;
            swapchain.raw.wait_image(openxr::Duration::INFINITE)?;
            Ok(swapchain.images[index as usize].clone())
        });
        images.collect()
    }

    /// Returns the size of the part of this eye's image that is to be drawn from now on.
    pub fn draw_share(&mut self, eye: u32, share: f32) -> UVec2 {
        let swapchain = &mut self.0[eye as usize];
        swapchain.drawn = scaled(swapchain.size, share);
        swapchain.drawn
    }

    pub fn release(&mut self) -> Result<(), OxrError> {
        self.0.iter_mut().try_for_each(|swapchain| swapchain.raw.release_image())
    }

    /// The released images, as seen from these views. Lower layers show through clear pixels.
    pub fn layer(&self, views: &[openxr::View], space: &XrSpace) -> CompositionLayerProjection<'_> {
        let views = self.0.iter().zip(views).map(|(Swapchain { raw, drawn, .. }, view)| {
            let extent = openxr::Extent2Di { width: drawn.x as i32, height: drawn.y as i32 };
            let part = openxr::Rect2Di { extent, ..default() };
            let image = SwapchainSubImage::new().swapchain(raw).image_rect(part);
            CompositionLayerProjectionView::new().pose(view.pose).fov(view.fov).sub_image(image)
        });
        CompositionLayerProjection::new()
            .layer_flags(CompositionLayerFlags::BLEND_TEXTURE_SOURCE_ALPHA)
            .space(space)
            .views(&views.collect::<Vec<_>>())
    }
}

impl Swapchain {
    fn new(
        session: &OxrSession,
        device: &wgpu::Device,
        size: UVec2,
        format: TextureFormat,
    ) -> Result<Self, OxrError> {
        let raw = session.create_swapchain(SwapchainCreateInfo {
            create_flags: openxr::SwapchainCreateFlags::EMPTY,
            usage_flags: SwapchainUsageFlags::COLOR_ATTACHMENT | SwapchainUsageFlags::SAMPLED,
            format,
            sample_count: 1,
            width: size.x,
            height: size.y,
            face_count: 1,
            array_size: 1,
            mip_count: 1,
        })?;
        let GraphicsWrap::Vulkan(vulkan) = &raw.0;
        let images = vulkan.enumerate_images()?.into_iter().map(|image| {
            // SAFETY: the image was just made with this size and format, and lasts as long as
            // `raw`.
            let texture = unsafe {
                borrow(vk::Image::from_raw(image), device, size.extend(1), format, DRAWN_IN)
            };
            texture.create_view(&default())
        });
        Ok(Self { images: images.collect(), raw, size, drawn: size })
    }
}

fn scaled(size: UVec2, scale: f32) -> UVec2 {
    (size.as_vec2() * scale).round().as_uvec2().max(UVec2::ONE)
}

/// # Safety
/// The image is this device's, is as described, and outlives the texture's use.
pub unsafe fn borrow(
    image: vk::Image,
    device: &wgpu::Device,
    size_and_layers: UVec3,
    format: TextureFormat,
    (usage, raw_usage): (wgpu::TextureUsages, wgpu::TextureUses),
) -> wgpu::Texture {
    let [width, height, depth_or_array_layers] = size_and_layers.to_array();
    let texture = wgpu::TextureDescriptor {
        label: Some("swapchain image"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    };
    let raw = hal::TextureDescriptor {
        label: texture.label,
        size: texture.size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: texture.dimension,
        format,
        usage: raw_usage,
        memory_flags: hal::MemoryFlags::empty(),
        view_formats: Vec::new(),
    };
    // SAFETY: as the caller promises. With a callback, wgpu does not destroy the image itself.
    unsafe {
        let vulkan = device.as_hal::<hal::api::Vulkan>().expect("the runtime made a Vulkan device");
        let memory = hal::vulkan::TextureMemory::External;
        let raw = vulkan.texture_from_raw(image, &raw, Some(Box::new(|| {})), memory);
        device.create_texture_from_hal::<hal::api::Vulkan>(raw, &texture)
    }
}
