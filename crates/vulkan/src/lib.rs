//! The device for any GPU with a Vulkan driver. Kernels are compiled by [`anywarp_spirv`].
//!
//! The loader is opened at run time, so a machine without Vulkan can still use the other devices.

mod adapter;
mod exit;
mod gpu;
mod kernel;
mod matrices;
mod memory;
#[cfg(test)]
mod offline;
mod pipeline;
mod probe;
mod queue;
mod settings;
mod support;

use std::sync::Arc;

use anywarp_abi::{
    CU_DEVICE_ATTRIBUTE_CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM, CU_DEVICE_ATTRIBUTE_INTEGRATED,
};
use anywarp_device::{Device, Error, Info, LoadedKernel, Memory, Pace, Queue};
use anywarp_ir::{Kernel, MatrixOp};
use anywarp_spirv::Features;
use parking_lot::Mutex;

pub use adapter::{Adapter, list};
use gpu::Gpu;
use kernel::GpuKernel;
use memory::{GpuMemory, Store};
use queue::GpuQueue;
pub use settings::{Feature, Settings};
use support::Support;

/// A GPU. Those that are opened alike are one, and share their memory.
#[derive(Clone, Copy)]
pub struct Vulkan {
    memory: &'static GpuMemory,
    features: &'static Features,
    copier: &'static GpuKernel,
}

impl Vulkan {
    /// Opens an adapter of [`list`], by default the first, as the environment says.
    ///
    /// # Errors
    /// One line that says why it cannot be used.
    pub fn open(index: Option<usize>) -> Result<Self, String> {
        Self::with_settings(index.unwrap_or(0), Settings::from_environment()?)
    }

    /// Opens an adapter of [`list`].
    ///
    /// # Errors
    /// One line that says why it cannot be used.
    pub fn with_settings(index: usize, settings: Settings) -> Result<Self, String> {
        static OPENED: Mutex<Vec<(usize, Vulkan)>> = Mutex::new(Vec::new());
        let mut opened = OPENED.lock();
        let is_it = |it: &&(usize, Self)| it.0 == index && it.1.gpu().settings == settings;
        if let Some(&(_, vulkan)) = opened.iter().find(is_it) {
            return Ok(vulkan);
        }
        let loader = adapter::loader()?;
        let &device =
            loader.devices.get(index).ok_or_else(|| format!("Vulkan lists no adapter {index}"))?;
        let support = Support::of(&loader.instance, device, &settings);
        let vulkan = match support.problem() {
            Some(problem) => Err(problem),
            None => Self::start(&loader.instance, support, settings).map_err(|it| it.to_string()),
        }?;
        opened.push((index, vulkan));
        Ok(vulkan)
    }

    fn start(
        instance: &ash::Instance,
        support: Support,
        settings: Settings,
    ) -> Result<Self, Box<dyn std::error::Error>> {
        let gpu = leak(Gpu::open(instance, support, settings)?);
        let memory = leak(GpuMemory::new(leak(Store::new(gpu)?))?);
        let mut features = gpu.support.features();
        features.address_offset = memory.store.space.bias;
        probe::complete(&mut GpuQueue::new(memory, None, gpu.service_queue()), &mut features)?;
        exit::watch();
        let features = leak(features);
        let copier = leak(GpuKernel::new(gpu, features, Arc::new(queue::copy_kernel())));
        Ok(Self { memory, features, copier })
    }

    fn gpu(&self) -> &'static Gpu {
        self.memory.store.gpu()
    }

    /// What its shaders may use.
    pub fn features(&self) -> &Features {
        self.features
    }

    /// What a user should know before choosing it, a phrase each.
    pub fn notes(&self) -> Vec<String> {
        let features = self.features;
        let flushes = !features.single.keeps_subnormals
            || features.doubles && !features.double.keeps_subnormals;
        let notes = [
            (self.gpu().support.is_software, "a software driver; the cpu device is much faster"),
            (
                flushes && !self.gpu().settings.exact_subnormals,
                "flushes subnormal floats to zero; ANYWARP_EXACT_SUBNORMALS=1 keeps them, slowly",
            ),
            (!features.single.fuses, "fused multiply-add is emulated, slowly"),
            (!features.doubles, "doubles are emulated, slowly"),
            (!features.int64_atomics.global, "64-bit atomics are emulated, slowly"),
            (
                !matches!(features.subgroup_size, Some(32 | 64)),
                "warp operations are emulated, slowly",
            ),
            (features.matrix_ops.is_empty(), "wmma and mma are emulated, slowly"),
        ];
        notes.into_iter().filter(|note| note.0).map(|note| note.1.to_owned()).collect()
    }
}

impl Device for Vulkan {
    fn info(&self) -> Info {
        let support = &self.gpu().support;
        Info {
            name: format!("anywarp Vulkan ({})", support.name),
            multiprocessors: support.multiprocessors(),
            memory_bytes: support.capacity(),
        }
    }

    fn attribute(&self, attribute: u32) -> Option<i32> {
        let support = &self.gpu().support;
        Some(match attribute {
            CU_DEVICE_ATTRIBUTE_INTEGRATED => (!support.is_discrete).into(),
            // A host pointer that is an argument works, but not one that a kernel finds in memory.
            CU_DEVICE_ATTRIBUTE_CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM => 0,
            _ => return None,
        })
    }

    fn memory(&self) -> &dyn Memory {
        self.memory
    }

    fn load(&self, kernel: Arc<Kernel>) -> Result<Arc<dyn LoadedKernel>, Error> {
        anywarp_spirv::check(&kernel).map_err(|refusal| {
            Error::Unsupported(format!("{refusal} on this Vulkan device ({})", kernel::WAY_OUT))
        })?;
        Ok(Arc::new(GpuKernel::new(self.gpu(), self.features, kernel)))
    }

    fn is_emulated(&self) -> bool {
        self.gpu().support.is_software
    }

    fn matrix_ops(&self) -> &[MatrixOp] {
        &self.features.matrix_ops
    }

    fn queue(&self) -> Box<dyn Queue> {
        Box::new(GpuQueue::new(self.memory, Some(self.copier), self.gpu().next_queue()))
    }

    fn pace(&self) -> Pace {
        Pace::Batched
    }
}

fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}
