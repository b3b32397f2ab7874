//! Connects to the OpenXR runtime, which creates the Vulkan device.
//!
//! This does the work of bevy_oxr's `OxrInitPlugin` from its public parts. That plugin only logs a
//! failure, and gives no way to choose the Vulkan version.
#![expect(unsafe_code, reason = "this is the OpenXR and Vulkan boundary")]

use std::sync::OnceLock;

use ash::vk;
use bevy::prelude::*;
use bevy_mod_openxr::{
    error::OxrError,
    exts::{OxrEnabledExtensions, OxrExtensions},
    graphics::GraphicsBackend,
    init::handle_events,
    resources::{
        OxrEntry, OxrFrameStream, OxrFrameWaiter, OxrInstance, OxrSessionStarted, OxrSystemId,
        SessionGraphicsCreateInfo,
    },
    session::OxrSession,
    types::{AppInfo, WgpuGraphics},
};
use bevy_mod_xr::session::{XrState, XrStateChanged};
use openxr::sys;

use super::events::AddEventHandler;
use crate::{platform::Failure, view::render::Gpu};

/// What the player is told to try when no OpenXR runtime answers.
const ADVICE: &str = if cfg!(target_os = "android") {
    "Restart the headset, and update its software"
} else {
    "--xr needs an OpenXR runtime with a headset connected. Install and start one, such as Monado, \
     WiVRn, SteamVR or Meta Quest Link. On Debian and Ubuntu, also install libopenxr-dev"
};

pub struct XrRuntime {
    instance: OxrInstance,
    system: OxrSystemId,
    extensions: OxrExtensions,
    binding: SessionGraphicsCreateInfo,
}

impl XrRuntime {
    /// Also returns the device that the game must draw with.
    pub fn connect() -> Result<(Self, Gpu), Failure> {
        let (instance, system, extensions) = find_headset().map_err(|error| {
            Failure::Run(format!("no OpenXR runtime answers ({error}). {ADVICE}"))
        })?;
        let (WgpuGraphics(device, queue, info, ..), binding) =
            instance.init_graphics(system, None).map_err(|error| {
                Failure::Run(format!("cannot start Vulkan for the headset: {error}"))
            })?;
        info!("drawing with {}, driver {} {}", info.name, info.driver, info.driver_info);
        let gpu = Gpu::new(device, queue);
        Ok((Self { instance, system: OxrSystemId(system), extensions, binding }, gpu))
    }

    /// Gives bevy_oxr's other plugins the resources that they expect.
    pub fn add_to(self, app: &mut App) {
        app.insert_resource(self.instance)
            .insert_resource(self.system)
            .insert_resource(XrState::Available)
            .insert_resource(OxrSessionStarted(false))
            .insert_resource(OxrEnabledExtensions(self.extensions))
            .insert_non_send(self.binding)
            .add_event_handler(handle_events);
        app.world_mut().write_message(XrStateChanged(XrState::Available));
    }
}

pub fn create_session(
    world: &World,
) -> Result<(OxrSession, OxrFrameWaiter, OxrFrameStream), OxrError> {
    let (instance, system) = (world.resource::<OxrInstance>(), world.resource::<OxrSystemId>());
    let binding = world.non_send::<SessionGraphicsCreateInfo>().clone();
    // SAFETY: this instance made the binding's device, which lasts as long as the app.
    unsafe { instance.create_session(**system, binding, &mut default()) }
}

fn find_headset() -> Result<(OxrInstance, openxr::SystemId, OxrExtensions), OxrError> {
    #[cfg(windows)]
    let entry = OxrEntry(openxr::Entry::linked());
    // SAFETY: a library of this name conforms to the OpenXR specification.
    #[cfg(not(windows))]
    let entry = OxrEntry(unsafe { openxr::Entry::load() }?);
    #[cfg(target_os = "android")]
    entry.initialize_android_loader()?;

    let offered = entry.enumerate_extensions()?;
    for missing in offered.unavailable_exts(&wanted_extensions()) {
        warn!("the runtime lacks {missing}, so the game does without it");
    }
    let extensions = wanted_extensions() & offered;
    let game = AppInfo { name: "Hearthling".into(), ..default() };
    let instance =
        entry.create_instance(game, extensions.clone(), &[], GraphicsBackend::Vulkan(()))?;
    let instance = with_newer_vulkan(instance)?;
    let system = instance.system(openxr::FormFactor::HEAD_MOUNTED_DISPLAY)?;
    let (runtime, headset) = (instance.properties()?, instance.system_properties(system)?);
    info!("{}, on {} {}", headset.system_name, runtime.runtime_name, runtime.runtime_version);
    Ok((instance, system, extensions))
}

fn wanted_extensions() -> OxrExtensions {
    let mut wanted = OxrExtensions::default();
    wanted.ext_hand_tracking = true;
    wanted.ext_local_floor = true;
    wanted.ext_performance_settings = true;
    wanted.fb_color_space = true;
    wanted.fb_display_refresh_rate = true;
    wanted.fb_hand_tracking_aim = true;
    wanted.fb_passthrough = true;
    wanted.fb_scene = true;
    wanted.fb_scene_capture = true;
    wanted.fb_spatial_entity = true;
    wanted.fb_spatial_entity_container = true;
    wanted.fb_spatial_entity_query = true;
    wanted.fb_spatial_entity_storage = true;
    wanted.meta_environment_depth = true;
    wanted.meta_performance_metrics = true;
    wanted.meta_spatial_entity_mesh = true;
    #[cfg(target_os = "android")]
    {
        wanted.khr_android_create_instance = true;
        wanted.khr_android_thread_settings = true;
    }
    wanted
}

static CREATE_VULKAN_INSTANCE: OnceLock<sys::pfn::CreateVulkanInstanceKHR> = OnceLock::new();

/// bevy_oxr asks for Vulkan 1.1 on Android and 1.2 elsewhere, but wgpu uses all that the device
/// has, up to 1.3 and SPIR-V 1.6, which is invalid. This instance asks for 1.3 on bevy_oxr's
/// behalf. Vulkan then gives the lower of that and the device's version, so a Quest 2 stays at 1.1.
fn with_newer_vulkan(original: OxrInstance) -> openxr::Result<OxrInstance> {
    let mut functions = *original.exts();
    if let Some(vulkan) = &mut functions.khr_vulkan_enable2 {
        CREATE_VULKAN_INSTANCE.get_or_init(|| vulkan.create_vulkan_instance);
        vulkan.create_vulkan_instance = create_vulkan_instance;
    }
    let original = std::mem::ManuallyDrop::new(original);
    // SAFETY: the handle and its extensions are the original's, which is never reused or dropped.
    unsafe {
        let copy =
            openxr::Instance::from_raw(original.entry().clone(), original.as_raw(), functions)?;
        Ok(OxrInstance::from_inner(copy, original.backend(), original.app_info().clone()))
    }
}

unsafe extern "system" fn create_vulkan_instance(
    instance: sys::Instance,
    info: *const sys::VulkanInstanceCreateInfoKHR,
    created: *mut sys::platform::VkInstance,
    result: *mut sys::platform::VkResult,
) -> sys::Result {
    let create = CREATE_VULKAN_INSTANCE.get().expect("it is set before this is installed");
    // SAFETY: bevy_oxr passes all three structures. Their copies outlive the call.
    unsafe {
        let vulkan = *(*info).vulkan_create_info.cast::<vk::InstanceCreateInfo>();
        let application = (*vulkan.p_application_info).api_version(vk::API_VERSION_1_3);
        let vulkan = vulkan.application_info(&application);
        let vulkan_create_info = (&raw const vulkan).cast();
        let newer = sys::VulkanInstanceCreateInfoKHR { vulkan_create_info, ..*info };
        if create(instance, &newer, created, result) == sys::Result::SUCCESS && *result == 0 {
            return sys::Result::SUCCESS;
        }
        // Meta's runtime is reported to promise only 1.2, and so may refuse more.
        warn!("the runtime refuses Vulkan 1.3, so the game asks for an older version");
        create(instance, info, created, result)
    }
}
