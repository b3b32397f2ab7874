//! The calls of `XR_META_environment_depth`, which the openxr crate has only raw.

#![expect(unsafe_code, reason = "this is the OpenXR and Vulkan boundary")]

use std::ptr::{null, null_mut};

use ash::vk::{self, Handle as _};
use bevy::prelude::*;
use bevy_mod_openxr::{helper_traits::ToTransform, session::OxrSession};
use openxr::{
    raw::EnvironmentDepthMETA,
    sys::{self, Handle},
};

use crate::{
    platform::{
        depth_copy::Planes,
        xr::{check, frame::Locator, swapchains},
    },
    world::depth::DepthView,
};

/// The use of a depth image, as wgpu and the layer under it name it.
const SAMPLED: (wgpu::TextureUsages, wgpu::TextureUses) =
    (wgpu::TextureUsages::TEXTURE_BINDING, wgpu::TextureUses::RESOURCE);
/// The largest image that every GPU can bind.
const WIDEST_PX: u32 = 4096;
/// The narrowest and the widest that a depth camera sees, as differences of tangents.
const WIDTHS: std::ops::Range<f32> = 0.1..20.0;

/// What a headset's depth can do.
#[derive(Clone, Copy)]
pub struct DepthSupport {
    calls: EnvironmentDepthMETA,
    /// Only hands that it tracks, and so none that holds a controller.
    pub removes_hands: bool,
}

/// Once made, it lasts as long as the session, as the GPU may be reading its images.
pub struct DepthProvider {
    calls: EnvironmentDepthMETA,
    handle: sys::EnvironmentDepthProviderMETA,
    pub images: Vec<wgpu::Texture>,
    is_running: bool,
}

/// An image that may be used until the frame ends.
#[derive(Clone, Copy, PartialEq)]
pub struct AcquiredImage {
    pub index: usize,
    pub planes: Planes,
    /// Relative to the tracking origin.
    pub views: [DepthView; 2],
}

impl DepthSupport {
    /// `calls` are the instance's.
    pub fn of(
        instance: &openxr::Instance,
        system: openxr::SystemId,
        calls: EnvironmentDepthMETA,
    ) -> Result<Self, String> {
        let mut depth = sys::SystemEnvironmentDepthPropertiesMETA {
            ty: sys::SystemEnvironmentDepthPropertiesMETA::TYPE,
            next: null_mut(),
            supports_environment_depth: sys::FALSE,
            supports_hand_removal: sys::FALSE,
        };
        let mut all = sys::SystemProperties::out((&raw mut depth).cast());
        // SAFETY: both structures have their types, and outlive the call.
        let result = unsafe {
            (instance.fp().get_system_properties)(instance.as_raw(), system, all.as_mut_ptr())
        };
        checked(result, "the headset's properties are unknown")?;
        bool::from(depth.supports_environment_depth)
            .then_some(Self { calls, removes_hands: depth.supports_hand_removal.into() })
            .ok_or("this headset has none".into())
    }
}

impl DepthProvider {
    /// A new provider is stopped.
    pub fn new(
        support: DepthSupport,
        session: &OxrSession,
        device: &wgpu::Device,
    ) -> Result<Self, String> {
        let (calls, mut handle) = (support.calls, sys::EnvironmentDepthProviderMETA::NULL);
        let info = sys::EnvironmentDepthProviderCreateInfoMETA {
            ty: sys::EnvironmentDepthProviderCreateInfoMETA::TYPE,
            next: null(),
            create_flags: default(),
        };
        // SAFETY: the session is live, and the pointers outlive the call.
        let result = unsafe {
            (calls.create_environment_depth_provider)(session.as_raw(), &info, &mut handle)
        };
        checked(result, "no provider")?;
        let mut provider = Self { calls, handle, images: Vec::new(), is_running: false };
        match provider.set_up(support.removes_hands, device) {
            Ok(()) => Ok(provider),
            Err(cause) => {
                // SAFETY: nothing has used it. Its swapchain goes with it.
                unsafe { (calls.destroy_environment_depth_provider)(handle) };
                Err(cause)
            }
        }
    }

    fn set_up(&mut self, removes_hands: bool, device: &wgpu::Device) -> Result<(), String> {
        let (calls, mut swapchain) = (self.calls, sys::EnvironmentDepthSwapchainMETA::NULL);
        let removal = sys::EnvironmentDepthHandRemovalSetInfoMETA {
            ty: sys::EnvironmentDepthHandRemovalSetInfoMETA::TYPE,
            next: null(),
            enabled: sys::TRUE,
        };
        let info = sys::EnvironmentDepthSwapchainCreateInfoMETA {
            ty: sys::EnvironmentDepthSwapchainCreateInfoMETA::TYPE,
            next: null(),
            create_flags: default(),
        };
        let mut state = sys::EnvironmentDepthSwapchainStateMETA {
            ty: sys::EnvironmentDepthSwapchainStateMETA::TYPE,
            next: null_mut(),
            width: 0,
            height: 0,
        };
        let blank = sys::SwapchainImageVulkanKHR {
            ty: sys::SwapchainImageVulkanKHR::TYPE,
            next: null_mut(),
            image: 0,
        };
        // SAFETY: the handles are live, each structure has its type, and the list is as long as
        // the runtime is told.
        let images = unsafe {
            // The hands' own occluders are sharper, and a frame newer.
            if removes_hands {
                let result = (calls.set_environment_depth_hand_removal)(self.handle, &removal);
                checked(result, "no hand removal")?;
            }
            let result =
                (calls.create_environment_depth_swapchain)(self.handle, &info, &mut swapchain);
            checked(result, "no swapchain")?;
            let result = (calls.get_environment_depth_swapchain_state)(swapchain, &mut state);
            checked(result, "no image size")?;
            let (enumerate, mut count) = (calls.enumerate_environment_depth_swapchain_images, 0);
            checked(enumerate(swapchain, 0, &mut count, null_mut()), "no images")?;
            let mut images = vec![blank; count as usize];
            let result = enumerate(swapchain, count, &mut count, images.as_mut_ptr().cast());
            checked(result, "no images")?;
            images
        };
        let size = uvec2(state.width, state.height);
        if size.min_element() == 0
            || size.max_element() > WIDEST_PX
            || images.iter().any(|image| image.image == 0)
        {
            return Err(format!("its {} images of {size} pixels make no sense", images.len()));
        }
        let format = wgpu::TextureFormat::Depth16Unorm;
        // SAFETY: the specification gives the format and the layers, and the swapchain is kept.
        let borrow =
            |image| unsafe { swapchains::borrow(image, device, size.extend(2), format, SAMPLED) };
        self.images = images.iter().map(|image| borrow(vk::Image::from_raw(image.image))).collect();
        Ok(())
    }

    pub fn is_running(&self) -> bool {
        self.is_running
    }

    pub fn set_running(&mut self, runs: bool) -> Result<(), String> {
        let (call, failure) = if runs {
            (self.calls.start_environment_depth_provider, "it does not start")
        } else {
            (self.calls.stop_environment_depth_provider, "it does not stop")
        };
        if self.is_running != runs {
            // SAFETY: the handle is live.
            let result = unsafe { call(self.handle) };
            // This answer means that it already is as wanted.
            if result != sys::Result::ERROR_UNEXPECTED_STATE_PASSTHROUGH_FB {
                self.is_running = false;
                checked(result, failure)?;
            }
            self.is_running = runs;
        }
        Ok(())
    }

    /// At most once in a frame. There may be no image yet.
    pub fn acquire(&self, locator: &Locator) -> Result<Option<AcquiredImage>, String> {
        let info = sys::EnvironmentDepthImageAcquireInfoMETA {
            ty: sys::EnvironmentDepthImageAcquireInfoMETA::TYPE,
            next: null(),
            space: sys::Space::from_raw(locator.base.as_raw()),
            display_time: locator.time(),
        };
        let view = sys::EnvironmentDepthImageViewMETA {
            ty: sys::EnvironmentDepthImageViewMETA::TYPE,
            next: null(),
            fov: default(),
            pose: default(),
        };
        let mut image = sys::EnvironmentDepthImageMETA {
            ty: sys::EnvironmentDepthImageMETA::TYPE,
            next: null(),
            swapchain_index: 0,
            near_z: 0.0,
            far_z: 0.0,
            views: [view; 2],
        };
        // SAFETY: the handles are live, and each structure has its type.
        let result =
            unsafe { (self.calls.acquire_environment_depth_image)(self.handle, &info, &mut image) };
        checked(result, "no image")?;
        if result != sys::Result::SUCCESS {
            return Ok(None);
        }
        let views = image.views.map(|sys::EnvironmentDepthImageViewMETA { fov, pose, .. }| {
            let [min, max] = [[fov.angle_left, fov.angle_down], [fov.angle_right, fov.angle_up]]
                .map(|angles| Vec2::from(angles.map(f32::tan)));
            DepthView { pose: pose.to_transform(), tangents: Rect { min, max } }
        });
        let is_sound = |DepthView { pose, tangents }: &DepthView| {
            pose.is_finite()
                && WIDTHS.contains(&tangents.width())
                && WIDTHS.contains(&tangents.height())
        };
        let (index, planes) =
            (image.swapchain_index as usize, Planes { near: image.near_z, far: image.far_z });
        // Converting a pose normalises it, even one that is all zeros.
        let is_turn = |view: &sys::EnvironmentDepthImageViewMETA| {
            let sys::Quaternionf { x, y, z, w } = view.pose.orientation;
            (vec4(x, y, z, w).length() - 1.0).abs() < 0.01
        };
        let makes_sense = index < self.images.len()
            && image.views.iter().all(is_turn)
            && planes.near > 0.0
            && planes.near.is_finite()
            && !planes.far.is_nan()
            && views.iter().all(is_sound);
        makes_sense
            .then_some(Some(AcquiredImage { index, planes, views }))
            .ok_or("its camera makes no sense".into())
    }
}

fn checked(result: sys::Result, failure: &str) -> Result<(), String> {
    check(result).map_err(|error| format!("{failure} ({error})"))
}
