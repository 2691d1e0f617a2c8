//! CUDA's objects and their rules, on any [`anywarp_device::Device`].
//!
//! The runtime and driver APIs are two faces of this one crate. It speaks in the runtime API's
//! types and error codes, and knows nothing of the calling thread's current context or last error.
//!
//! The [`Runtime`], its [`Device`]s and every [`Context`] last as long as the process, so a stale
//! context never dangles, and is recognised until it is reused. Other objects are counted
//! references: a handle holds one, and so does each piece of queued work that needs the object.

mod attributes;
mod context;
mod device;
mod exit;
pub mod graph;
mod handles;
pub mod memory;
pub mod module;
mod services;
pub mod stream;
pub mod watch;
pub mod work;

use std::fmt::Display;

use anywarp_abi::{Error, Result};
use anywarp_device::Pace;
use parking_lot::RwLock;

pub use anywarp_system::report;
pub use context::Context;
pub use device::Device;
pub use handles::Table;

/// The version of CUDA that is presented.
pub const CUDA_VERSION: i32 = 13000;

/// Everything that a process has of CUDA.
#[derive(Default)]
pub struct Runtime {
    devices: Vec<Device>,
    contexts: RwLock<Vec<&'static Context>>,
    scheduler: stream::Scheduler,
    captures: stream::Captures,
    output: services::Output,
    allocations: memory::Allocations,
    mappings: memory::AddressSpace,
    /// The objects that programs hold handles to.
    pub objects: handles::Objects,
}

impl Runtime {
    /// Starts a runtime that lasts for the rest of the process.
    ///
    /// # Safety
    /// Whatever it is later given is trusted like native code: kernels may touch any memory, and
    /// host addresses are valid for as long as CUDA's rules require.
    pub unsafe fn start(backends: Vec<Box<dyn anywarp_device::Device>>) -> &'static Self {
        let devices = (0..).zip(backends).map(|(ordinal, it)| Device::new(ordinal, it)).collect();
        Box::leak(Box::new(Self { devices, ..Self::default() }))
    }

    /// The devices, by ordinal.
    pub fn devices(&self) -> &[Device] {
        &self.devices
    }

    /// The device with this ordinal.
    pub fn device(&self, ordinal: i32) -> Result<&Device> {
        self.devices.get(ordinal as usize).ok_or(Error::InvalidDevice)
    }

    /// The context with this handle, which may have been destroyed.
    pub fn context(&self, handle: u64) -> Result<&'static Context> {
        let contexts = self.contexts.read();
        let found = contexts.iter().rfind(|context| context.handle == handle);
        found.copied().ok_or(Error::DeviceUninitialized)
    }

    /// Whether any device is behind a driver.
    pub fn has_gpu(&self) -> bool {
        self.devices.iter().any(|device| device.pace != Pace::Serial)
    }

    /// Whether all work is done. What is not is started.
    pub fn poll(&self) -> bool {
        self.contexts.read().iter().filter(|context| !context.poll()).count() == 0
    }
}

/// Names a missing feature to the user, and gives the error for it.
pub fn unsupported(feature: impl Display) -> Error {
    report(format_args!("{feature} is not supported"));
    Error::NotSupported
}

fn backend_error(error: anywarp_device::Error) -> Error {
    // Programs run out of memory on purpose, to find how much there is.
    let is_ordinary = error == anywarp_device::Error::OutOfMemory;
    let error = module::LoadError::from(error);
    if is_ordinary { error.code } else { error.report() }
}
