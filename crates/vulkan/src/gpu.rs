//! An open Vulkan device. It lasts as long as the process.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use anywarp_device::{Fault, FaultKind};
use ash::prelude::VkResult;
use ash::{Instance, ext, khr, vk};
use parking_lot::Mutex;

use crate::Settings;
use crate::queue::Queries;
use crate::support::Support;

/// Streams share these.
pub type HardwareQueue = Mutex<vk::Queue>;

pub struct Gpu {
    pub device: ash::Device,
    pub support: Support,
    pub settings: Settings,
    /// That of every pipeline: push constants alone.
    pub layout: vk::PipelineLayout,
    pub queries: Queries,
    pub external_memory_host: ext::external_memory_host::Device,
    pub map_memory2: khr::map_memory2::Device,
    device_fault: ext::device_fault::Device,
    queues: Vec<HardwareQueue>,
    queues_given: AtomicUsize,
    /// Why it has stopped working.
    loss: OnceLock<Fault>,
}

impl Gpu {
    pub fn open(instance: &Instance, support: Support, settings: Settings) -> VkResult<Self> {
        let device = support.create_device(instance)?;
        let constants = [vk::PushConstantRange::default()
            .stage_flags(vk::ShaderStageFlags::COMPUTE)
            .size(support.limits.max_push_constants_size)];
        let info = vk::PipelineLayoutCreateInfo::default().push_constant_ranges(&constants);
        // SAFETY: the description is complete.
        let layout = unsafe { device.create_pipeline_layout(&info, None) }?;
        // SAFETY: the device was made with these queues.
        let queue = |index| Mutex::new(unsafe { device.get_device_queue(support.family, index) });
        Ok(Self {
            layout,
            queries: Queries::default(),
            external_memory_host: ext::external_memory_host::Device::new(instance, &device),
            map_memory2: khr::map_memory2::Device::new(instance, &device),
            device_fault: ext::device_fault::Device::new(instance, &device),
            queues: (0..support.queues).map(queue).collect(),
            queues_given: AtomicUsize::new(0),
            loss: OnceLock::new(),
            device,
            support,
            settings,
        })
    }

    /// For the back end's own work, which should not wait behind the program's.
    pub fn service_queue(&self) -> &HardwareQueue {
        &self.queues[self.queues.len() - 1]
    }

    pub fn next_queue(&self) -> &HardwareQueue {
        let turn = self.queues_given.fetch_add(1, Ordering::Relaxed);
        &self.queues[turn % (self.queues.len() - 1).max(1)]
    }

    /// Destroys objects, unless the driver may be gone.
    pub fn destroy(&self, destroy: impl FnOnce(&ash::Device)) {
        if !crate::exit::has_begun() {
            destroy(&self.device);
        }
    }

    /// Fails if the device can take no more work.
    #[inline]
    pub fn check(&self) -> Result<(), Fault> {
        match self.loss.get() {
            Some(fault) => Err(fault.clone()),
            None if crate::exit::has_begun() => {
                Err(Fault::new(FaultKind::Lost, "the Vulkan driver has shut down"))
            }
            None => Ok(()),
        }
    }

    /// The fault for a call that failed.
    #[cold]
    pub fn fault(&self, error: vk::Result) -> Fault {
        match error {
            vk::Result::ERROR_DEVICE_LOST => self.lose(error),
            _ => Fault::new(FaultKind::Lost, format!("the Vulkan driver failed: {error}")),
        }
    }

    /// The fault for a submission or a wait that failed. All later work fails too.
    #[cold]
    pub fn lose(&self, error: vk::Result) -> Fault {
        let explain = || match error {
            _ if crate::exit::has_begun() => {
                self.check().err().unwrap_or_else(|| self.fault(error))
            }
            vk::Result::ERROR_DEVICE_LOST => match self.faulting_address() {
                Some(_) => Fault::new(FaultKind::IllegalAddress, "it accessed an illegal address"),
                None => Fault::new(
                    FaultKind::Lost,
                    "the GPU was lost, after a wild access or a block that ran for too long; \
                     `anywarp check` finds the first, and --device cpu has no time limit",
                ),
            },
            _ => self.fault(error),
        };
        self.loss.get_or_init(explain).clone()
    }

    fn faulting_address(&self) -> Option<u64> {
        use vk::DeviceFaultAddressTypeEXT as Kind;
        self.support.explains_loss().then_some(())?;
        let mut addresses = [vk::DeviceFaultAddressInfoEXT::default(); 16];
        let mut counts = vk::DeviceFaultCountsEXT::default().address_info_count(16);
        let mut info = vk::DeviceFaultInfoEXT {
            p_address_infos: addresses.as_mut_ptr(),
            ..Default::default()
        };
        let query = self.device_fault.fp().get_device_fault_info_ext;
        // SAFETY: the device is lost, and there is room for what is asked. Entries that are not
        // written stay of no kind.
        let _ = unsafe { query(self.device.handle(), &mut counts, &mut info) };
        let is_access = |it: &&vk::DeviceFaultAddressInfoEXT| {
            [Kind::READ_INVALID, Kind::WRITE_INVALID].contains(&it.address_type)
        };
        addresses.iter().find(is_access).map(|it| it.reported_address)
    }
}
