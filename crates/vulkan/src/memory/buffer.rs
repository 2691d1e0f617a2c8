//! One allocation of Vulkan's, with a buffer over all of it.

use std::ops::Range;

use ash::prelude::VkResult;
use ash::vk;

use crate::gpu::Gpu;

type Flags = vk::MemoryPropertyFlags;

const HOST_POINTER: vk::ExternalMemoryHandleTypeFlags =
    vk::ExternalMemoryHandleTypeFlags::HOST_ALLOCATION_EXT;

/// Where a buffer's memory comes from.
#[derive(Clone, Copy)]
pub enum Source {
    /// The memory that is fastest for kernels.
    Device,
    /// Memory that the host can map.
    Host,
    /// The process's own pages at this address.
    Imported(u64),
}

pub struct Buffer {
    gpu: &'static Gpu,
    pub handle: vk::Buffer,
    memory: vk::DeviceMemory,
    /// What shaders know it by.
    pub device_address: u64,
}

impl Buffer {
    pub fn new(gpu: &'static Gpu, source: Source, bytes: u64) -> VkResult<Self> {
        let usage = vk::BufferUsageFlags::STORAGE_BUFFER
            | vk::BufferUsageFlags::SHADER_DEVICE_ADDRESS
            | vk::BufferUsageFlags::TRANSFER_SRC
            | vk::BufferUsageFlags::TRANSFER_DST;
        let mut external = vk::ExternalMemoryBufferCreateInfo::default().handle_types(HOST_POINTER);
        let mut info = vk::BufferCreateInfo::default().size(bytes).usage(usage);
        if let Source::Imported(_) = source {
            gpu.support.import_alignment.ok_or(vk::Result::ERROR_EXTENSION_NOT_PRESENT)?;
            info = info.push_next(&mut external);
        }
        // SAFETY: the description is complete, and `Drop` frees what a failure leaves.
        unsafe {
            let handle = gpu.device.create_buffer(&info, None)?;
            let mut buffer =
                Self { gpu, handle, memory: vk::DeviceMemory::null(), device_address: 0 };
            buffer.memory = buffer.allocate(source)?;
            gpu.device.bind_buffer_memory(handle, buffer.memory, 0)?;
            let info = vk::BufferDeviceAddressInfo::default().buffer(handle);
            buffer.device_address = gpu.device.get_buffer_device_address(&info);
            Ok(buffer)
        }
    }

    fn allocate(&self, source: Source) -> VkResult<vk::DeviceMemory> {
        let device = &self.gpu.device;
        // SAFETY: the buffer is alive.
        let needs = unsafe { device.get_buffer_memory_requirements(self.handle) };
        let mut allowed = needs.memory_type_bits;
        if let Source::Imported(address) = source {
            allowed &= self.importable_types(address)?;
        }
        let mut outcome = Err(vk::Result::ERROR_OUT_OF_DEVICE_MEMORY);
        for index in self.memory_types(source, allowed, needs.size) {
            let mut flags = vk::MemoryAllocateFlagsInfo::default()
                .flags(vk::MemoryAllocateFlags::DEVICE_ADDRESS);
            let mut import =
                vk::ImportMemoryHostPointerInfoEXT::default().handle_type(HOST_POINTER);
            let mut info = (vk::MemoryAllocateInfo::default().push_next(&mut flags))
                .allocation_size(needs.size)
                .memory_type_index(index);
            if let Source::Imported(address) = source {
                import.p_host_pointer = address as _;
                info = info.push_next(&mut import);
            }
            // SAFETY: the type suits the buffer, and imported pages outlive it.
            outcome = unsafe { device.allocate_memory(&info, None) };
            if outcome.is_ok() {
                break;
            }
        }
        outcome
    }

    fn importable_types(&self, address: u64) -> VkResult<u32> {
        let mut properties = vk::MemoryHostPointerPropertiesEXT::default();
        let query = self.gpu.external_memory_host.fp().get_memory_host_pointer_properties_ext;
        // SAFETY: the extension is enabled.
        unsafe { query(self.gpu.device.handle(), HOST_POINTER, address as _, &mut properties) }
            .result_with_success(properties.memory_type_bits)
    }

    /// The types to try, best first.
    fn memory_types(&self, source: Source, allowed: u32, bytes: u64) -> Vec<u32> {
        let coherent = Flags::HOST_VISIBLE | Flags::HOST_COHERENT;
        let wishes: &[Flags] = match source {
            Source::Device if self.gpu.support.is_discrete => &[Flags::DEVICE_LOCAL],
            Source::Device => &[Flags::DEVICE_LOCAL, coherent],
            Source::Host | Source::Imported(_) => &[coherent | Flags::HOST_CACHED, coherent],
        };
        let memory = &self.gpu.support.memory;
        let first_with = |&wish: &Flags| {
            (0..memory.memory_type_count).find(|&index| {
                let kind = memory.memory_types[index as usize];
                allowed >> index & 1 == 1
                    && kind.property_flags.contains(wish)
                    && memory.memory_heaps[kind.heap_index as usize].size >= bytes
            })
        };
        let mut types: Vec<u32> = wishes.iter().filter_map(first_with).collect();
        types.dedup();
        types
    }

    /// Maps host memory where the driver likes.
    pub fn map(&self) -> VkResult<u64> {
        let flags = vk::MemoryMapFlags::empty();
        // SAFETY: the memory is visible to the host, and is mapped once.
        unsafe { self.gpu.device.map_memory(self.memory, 0, vk::WHOLE_SIZE, flags) }
            .map(|pointer| pointer as u64)
    }

    /// Maps host memory at the start of `range`.
    ///
    /// # Safety
    /// The range is reserved, unused and as long as the buffer.
    pub unsafe fn map_at(&self, range: &Range<u64>) -> VkResult<()> {
        let alignment = self.gpu.support.placement_alignment;
        if !alignment.is_some_and(|alignment| range.start.is_multiple_of(alignment)) {
            return Err(vk::Result::ERROR_MEMORY_MAP_FAILED);
        }
        let mut placed = vk::MemoryMapPlacedInfoEXT::default().placed_address(range.start as _);
        let info = (vk::MemoryMapInfoKHR::default().push_next(&mut placed))
            .flags(vk::MemoryMapFlags::PLACED_EXT)
            .memory(self.memory)
            .size(vk::WHOLE_SIZE);
        let (map, mut pointer) = (self.gpu.map_memory2.fp().map_memory2_khr, std::ptr::null_mut());
        // SAFETY: the extension is enabled, and the pages are the caller's.
        unsafe { map(self.gpu.device.handle(), &info, &mut pointer) }.result()
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        // SAFETY: no queued work uses it.
        self.gpu.destroy(|device| unsafe {
            device.destroy_buffer(self.handle, None);
            device.free_memory(self.memory, None);
        });
    }
}
