//! A device, and the life of its primary context.

use std::collections::VecDeque;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use anywarp_abi::{Error, Result};
use anywarp_device::{Cores, Info, Memory, Pace};
use parking_lot::Mutex;

use crate::memory::DevicePools;
use crate::{Context, Runtime};

/// One of the devices that the program sees.
pub struct Device {
    /// Its number.
    pub ordinal: i32,
    /// What the back end says of it.
    pub info: Info,
    pub(crate) backend: Box<dyn anywarp_device::Device>,
    pub(crate) pace: Pace,
    pub(crate) pools: DevicePools,
    /// Its destroyed contexts, oldest first.
    pub(crate) retired: Mutex<VecDeque<&'static Context>>,
    primary: OnceLock<&'static Context>,
    /// The driver API's references to the primary context.
    retains: Mutex<u32>,
    /// The runtime API's one reference. It changes only under the lock of `retains`.
    held_by_runtime_api: AtomicBool,
}

impl Device {
    pub(crate) fn new(ordinal: i32, backend: Box<dyn anywarp_device::Device>) -> Self {
        Self {
            ordinal,
            info: backend.info(),
            pace: backend.pace(),
            backend,
            pools: DevicePools::default(),
            retired: Mutex::default(),
            primary: OnceLock::new(),
            retains: Mutex::new(0),
            held_by_runtime_api: AtomicBool::new(false),
        }
    }

    /// Its memory.
    pub fn memory(&self) -> &dyn Memory {
        self.backend.memory()
    }

    /// Its threads, if it is the processor, which may then run native code on its memory.
    pub fn cores(&self) -> Option<&'static dyn Cores> {
        self.backend.cores()
    }

    /// Whether it is a GPU's driver on the processor, which takes minutes over large kernels.
    pub fn is_emulated(&self) -> bool {
        self.backend.is_emulated()
    }

    /// Whether it has hardware for `mma` from half to single precision.
    pub fn multiplies_halves(&self) -> bool {
        let op = anywarp_ir::MatrixOp::HalvesToFloats;
        let is_hardware = self.cores().is_none() && self.backend.matrix_ops().contains(&op);
        is_hardware || self.backend.ptx_loader().is_some()
    }

    /// Whether `peer` is another device whose memory this one's kernels can use.
    pub fn can_reach(&self, peer: &Device) -> bool {
        self.ordinal != peer.ordinal && std::ptr::addr_eq(self.memory(), peer.memory())
    }

    /// An identifier that is the same in every run.
    pub fn uuid(&self) -> [u8; 16] {
        let mut uuid = *b"anywarp\0\0\0\0\0\0\0\0\0";
        uuid[12..].copy_from_slice(&self.ordinal.to_be_bytes());
        uuid
    }

    /// Its place on an imagined bus, by which programs tell devices apart.
    pub fn pci_bus(&self) -> i32 {
        self.ordinal + 1
    }

    /// [`Device::pci_bus`] in the usual notation.
    pub fn pci_bus_id(&self) -> String {
        format!("0000:{:02X}:00.0", self.pci_bus())
    }

    /// The primary context, whether it is active or not.
    pub fn primary(&'static self, runtime: &'static Runtime) -> &'static Context {
        self.primary.get_or_init(|| Context::inactive(runtime, self, true))
    }
}

impl Runtime {
    /// The device at `[domain:]bus:device[.function]`.
    pub fn device_by_pci_bus_id(&self, id: &str) -> Result<&Device> {
        let bus = id.rsplit(':').nth(1).and_then(|bus| i32::from_str_radix(bus, 16).ok());
        let bus = bus.ok_or(Error::InvalidValue)?;
        self.devices().iter().find(|device| device.pci_bus() == bus).ok_or(Error::InvalidDevice)
    }
}

/// The references to a primary context, which is active while there is one.
impl Context {
    /// Adds a reference.
    pub fn retain(&self) {
        let mut retains = self.device.retains.lock();
        *retains += 1;
        self.activate();
    }

    /// Drops a reference; the last takes the context's contents with it.
    pub fn release(&self) -> Result {
        let mut retains = self.device.retains.lock();
        *retains = retains.checked_sub(1).ok_or(Error::DeviceUninitialized)?;
        if *retains == 0 && !self.device.held_by_runtime_api.load(Ordering::Acquire) {
            self.empty();
        }
        Ok(())
    }

    /// Takes the runtime API's reference, if this is a primary context and it has none yet.
    #[inline]
    pub fn hold(&self) {
        if self.is_primary && !self.device.held_by_runtime_api.load(Ordering::Acquire) {
            let _retains = self.device.retains.lock();
            self.activate();
            self.device.held_by_runtime_api.store(true, Ordering::Release);
        }
    }

    /// Empties the context and drops the runtime API's reference.
    pub fn reset(&self) {
        let retains = self.device.retains.lock();
        self.empty();
        self.device.held_by_runtime_api.store(false, Ordering::Release);
        if *retains > 0 {
            self.activate();
        }
    }
}
