//! The app's Vulkan device, which the layer uses as a runtime does.

use ash::{
    prelude::VkResult,
    vk::{self, Handle},
};
use openxr_sys as xr;

pub struct Gpu {
    _library: ash::Entry,
    pub device: ash::Device,
    queue: vk::Queue,
    queue_family: u32,
    memory: vk::PhysicalDeviceMemoryProperties,
}

impl Gpu {
    pub unsafe fn connect(binding: &xr::GraphicsBindingVulkanKHR) -> Self {
        let library = ash::Entry::load().unwrap();
        let instance = ash::Instance::load(
            library.static_fn(),
            vk::Instance::from_raw(binding.instance as u64),
        );
        let device =
            ash::Device::load(instance.fp_v1_0(), vk::Device::from_raw(binding.device as u64));
        Self {
            queue: device.get_device_queue(binding.queue_family_index, binding.queue_index),
            queue_family: binding.queue_family_index,
            memory: instance.get_physical_device_memory_properties(vk::PhysicalDevice::from_raw(
                binding.physical_device as u64,
            )),
            device,
            _library: library,
        }
    }

    pub unsafe fn allocate(
        &self,
        needs: vk::MemoryRequirements,
        properties: vk::MemoryPropertyFlags,
    ) -> VkResult<vk::DeviceMemory> {
        let suits = |&kind: &u32| {
            needs.memory_type_bits & (1 << kind) != 0
                && self.memory.memory_types[kind as usize].property_flags.contains(properties)
        };
        let kind = (0..self.memory.memory_type_count).find(suits).unwrap();
        self.device.allocate_memory(
            &vk::MemoryAllocateInfo::default().allocation_size(needs.size).memory_type_index(kind),
            None,
        )
    }

    /// Lends a buffer for copies, and the address at which it is mapped.
    pub unsafe fn with_buffer<T>(
        &self,
        bytes: usize,
        work: impl FnOnce(vk::Buffer, *mut u8) -> VkResult<T>,
    ) -> VkResult<T> {
        let usage = vk::BufferUsageFlags::TRANSFER_SRC | vk::BufferUsageFlags::TRANSFER_DST;
        let (device, size) = (&self.device, bytes as u64);
        let buffer =
            device.create_buffer(&vk::BufferCreateInfo::default().size(size).usage(usage), None)?;
        let memory = self.allocate(
            device.get_buffer_memory_requirements(buffer),
            vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT,
        )?;
        device.bind_buffer_memory(buffer, memory, 0)?;
        let result = work(buffer, device.map_memory(memory, 0, size, Default::default())?.cast());
        device.destroy_buffer(buffer, None);
        device.free_memory(memory, None);
        result
    }

    /// Runs commands after all of the app's, and waits for them. Only calls in which OpenXR lets a
    /// runtime use the queue may do this.
    pub unsafe fn run(&self, record: impl FnOnce(vk::CommandBuffer)) -> VkResult<()> {
        let device = &self.device;
        let pool = device.create_command_pool(
            &vk::CommandPoolCreateInfo::default().queue_family_index(self.queue_family),
            None,
        )?;
        let commands = device.allocate_command_buffers(
            &vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1),
        )?;
        device.begin_command_buffer(commands[0], &Default::default())?;
        record(commands[0]);
        device.end_command_buffer(commands[0])?;
        device.queue_wait_idle(self.queue)?;
        device.queue_submit(
            self.queue,
            &[vk::SubmitInfo::default().command_buffers(&commands)],
            vk::Fence::null(),
        )?;
        device.queue_wait_idle(self.queue)?;
        device.destroy_command_pool(pool, None);
        Ok(())
    }

    pub unsafe fn change_layout(
        &self,
        commands: vk::CommandBuffer,
        image: vk::Image,
        aspect: vk::ImageAspectFlags,
        [from, to]: [vk::ImageLayout; 2],
    ) {
        let whole = vk::ImageSubresourceRange::default()
            .aspect_mask(aspect)
            .level_count(1)
            .layer_count(vk::REMAINING_ARRAY_LAYERS);
        let barrier = vk::ImageMemoryBarrier::default()
            .image(image)
            .subresource_range(whole)
            .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
            .dst_access_mask(vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE)
            .old_layout(from)
            .new_layout(to);
        let (device, all) = (&self.device, vk::PipelineStageFlags::ALL_COMMANDS);
        device.cmd_pipeline_barrier(commands, all, all, Default::default(), &[], &[], &[barrier]);
    }
}
