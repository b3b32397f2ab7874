//! A Vulkan device that counts the pipelines, passes and draws that are encoded for it.
//!
//! The driver records each command, and runs none: without a GPU, running them would take the cores
//! and caches that are being timed.
#![expect(unsafe_code, reason = "this is the Vulkan boundary")]

use std::{
    collections::BTreeMap,
    error::Error,
    ffi::{CStr, c_char},
    mem::transmute,
    sync::{LazyLock, Mutex, MutexGuard, OnceLock},
};

use ash::vk;
use bevy::tasks::block_on;
use wgpu::hal;

use crate::{platform::Failure, view::render::Gpu};

/// In each of the formats that the game draws to.
const SAMPLE_BYTES: u32 = 4;

#[derive(Clone, Copy, Default)]
pub struct Pass {
    /// The bytes that the pass's attachments load and store, for each pixel.
    pub bytes: u32,
    pub draws: u32,
    pub triangles: u32,
}

#[derive(Default)]
pub struct Work {
    pub passes: Vec<Pass>,
    pub submissions: u32,
    /// How many were compiled.
    pub pipelines: u32,
}

#[derive(Default)]
struct Seen {
    bytes_of: BTreeMap<vk::RenderPass, u32>,
    work: Work,
}

struct Driver {
    instance: ash::InstanceFnV1_0,
    device: ash::DeviceFnV1_0,
}

static LIBRARY: OnceLock<ash::Entry> = OnceLock::new();
/// The loader's functions, which serve every device.
static DRIVER: OnceLock<Driver> = OnceLock::new();

fn seen() -> MutexGuard<'static, Seen> {
    static SEEN: LazyLock<Mutex<Seen>> = LazyLock::new(Mutex::default);
    SEEN.lock().expect("nothing panics while it holds this")
}

/// What the driver has been given since the last call.
pub fn take_work() -> Work {
    std::mem::take(&mut seen().work)
}

pub fn device() -> Result<Gpu, Failure> {
    create_device().map_err(|error| Failure::Run(format!("this needs a Vulkan driver: {error}")))
}

/// With every feature and limit that the adapter has, as on a headset.
fn create_device() -> Result<Gpu, Box<dyn Error>> {
    let instance = create_instance()?;
    let adapter = block_on(instance.request_adapter(&Default::default()))?;
    let (device, queue) = block_on(adapter.request_device(&wgpu::DeviceDescriptor {
        required_features: adapter.features() - wgpu::Features::all_experimental_mask(),
        required_limits: adapter.limits(),
        ..Default::default()
    }))?;
    Ok(Gpu::new(device, queue))
}

fn create_instance() -> Result<wgpu::Instance, Box<dyn Error>> {
    let (version, flags) = (vk::API_VERSION_1_3, wgpu::InstanceFlags::empty());
    // SAFETY: the system's Vulkan library conforms to the specification, and stays loaded. wgpu is
    // told the version and the extensions that the instance was made with.
    unsafe {
        let library = ash::Entry::load()?;
        let library = LIBRARY.get_or_init(|| library);
        let entry = ash::Entry::from_static_fn(ash::StaticFn { get_instance_proc_addr });
        let extensions = hal::vulkan::Instance::desired_extensions(&entry, version, flags)?;
        let names: Vec<_> = extensions.iter().map(|name| name.as_ptr()).collect();
        let application = vk::ApplicationInfo::default().api_version(version);
        let info = vk::InstanceCreateInfo::default()
            .application_info(&application)
            .enabled_extension_names(&names);
        let raw = entry.create_instance(&info, None)?;
        DRIVER.get_or_init(|| {
            let find = |name: &CStr| {
                let function = library.get_instance_proc_addr(raw.handle(), name.as_ptr());
                function.map_or(std::ptr::null(), |function| function as _)
            };
            Driver {
                instance: ash::InstanceFnV1_0::load(find),
                device: ash::DeviceFnV1_0::load(find),
            }
        });
        let budget = Default::default();
        let instance = hal::vulkan::Instance::from_raw(
            entry, raw, version, 0, None, extensions, flags, budget, false, None,
        )?;
        Ok(wgpu::Instance::from_hal::<hal::api::Vulkan>(instance))
    }
}

// SAFETY, for all that follow: each is returned only for the name whose signature it has, and gets
// the valid arguments that wgpu would have given the driver.

fn driver() -> &'static Driver {
    DRIVER.get().expect("it is set with the first instance")
}

unsafe extern "system" fn get_instance_proc_addr(
    instance: vk::Instance,
    name: *const c_char,
) -> vk::PFN_vkVoidFunction {
    unsafe { placeholder(name).or_else(|| LIBRARY.get()?.get_instance_proc_addr(instance, name)) }
}

unsafe extern "system" fn get_device_proc_addr(
    device: vk::Device,
    name: *const c_char,
) -> vk::PFN_vkVoidFunction {
    unsafe { placeholder(name).or_else(|| (driver().instance.get_device_proc_addr)(device, name)) }
}

unsafe fn placeholder(name: *const c_char) -> vk::PFN_vkVoidFunction {
    let function = match unsafe { CStr::from_ptr(name) }.to_bytes() {
        b"vkGetDeviceProcAddr" => get_device_proc_addr as *const (),
        b"vkCreateRenderPass" => create_render_pass as _,
        b"vkCreateGraphicsPipelines" => create_pipelines as _,
        b"vkCmdBeginRenderPass" => begin_render_pass as _,
        b"vkCmdDraw" => draw as _,
        b"vkCmdDrawIndexed" => draw_indexed as _,
        b"vkQueueSubmit" => submit as _,
        _ => return None,
    };
    unsafe { transmute(function) }
}

unsafe extern "system" fn create_render_pass(
    device: vk::Device,
    info: &vk::RenderPassCreateInfo,
    allocator: *const vk::AllocationCallbacks,
    pass: &mut vk::RenderPass,
) -> vk::Result {
    let result = unsafe { (driver().device.create_render_pass)(device, info, allocator, pass) };
    let attachment = |index| unsafe { &*info.p_attachments.add(index as usize) };
    let bytes = (0..info.attachment_count).map(attachment).map(|attachment| {
        let trips = u32::from(attachment.load_op == vk::AttachmentLoadOp::LOAD)
            + u32::from(attachment.store_op == vk::AttachmentStoreOp::STORE);
        trips * attachment.samples.as_raw() * SAMPLE_BYTES
    });
    seen().bytes_of.insert(*pass, bytes.sum());
    result
}

unsafe extern "system" fn create_pipelines(
    device: vk::Device,
    cache: vk::PipelineCache,
    count: u32,
    infos: *const vk::GraphicsPipelineCreateInfo,
    allocator: *const vk::AllocationCallbacks,
    pipelines: *mut vk::Pipeline,
) -> vk::Result {
    seen().work.pipelines += count;
    let create = driver().device.create_graphics_pipelines;
    unsafe { create(device, cache, count, infos, allocator, pipelines) }
}

unsafe extern "system" fn begin_render_pass(
    commands: vk::CommandBuffer,
    info: &vk::RenderPassBeginInfo,
    contents: vk::SubpassContents,
) {
    let Seen { bytes_of, work } = &mut *seen();
    work.passes.push(Pass { bytes: bytes_of[&info.render_pass], ..Default::default() });
    unsafe { (driver().device.cmd_begin_render_pass)(commands, info, contents) }
}

fn count_draw(corners: u32, instances: u32) {
    if let Some(pass) = seen().work.passes.last_mut() {
        pass.draws += 1;
        pass.triangles += corners / 3 * instances;
    }
}

unsafe extern "system" fn draw(
    commands: vk::CommandBuffer,
    corners: u32,
    instances: u32,
    first: u32,
    first_instance: u32,
) {
    count_draw(corners, instances);
    unsafe { (driver().device.cmd_draw)(commands, corners, instances, first, first_instance) }
}

unsafe extern "system" fn draw_indexed(
    commands: vk::CommandBuffer,
    corners: u32,
    instances: u32,
    first: u32,
    offset: i32,
    first_instance: u32,
) {
    count_draw(corners, instances);
    let draw = driver().device.cmd_draw_indexed;
    unsafe { draw(commands, corners, instances, first, offset, first_instance) }
}

/// Keeps the semaphores and the fence, which wgpu waits for.
unsafe extern "system" fn submit(
    queue: vk::Queue,
    count: u32,
    batches: *const vk::SubmitInfo,
    fence: vk::Fence,
) -> vk::Result {
    seen().work.submissions += 1;
    let batch = |index| unsafe { *batches.add(index as usize) }.command_buffers(&[]);
    let emptied: Vec<_> = (0..count).map(batch).collect();
    unsafe { (driver().device.queue_submit)(queue, count, emptied.as_ptr(), fence) }
}
