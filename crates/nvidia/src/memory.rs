//! A card's memory. The driver gives all cards and the host one address space.

use std::ops::Range;

use anywarp_abi::*;
use anywarp_device::{Error, Memory, MemoryKind, VirtualMemory};
use rustc_hash::FxHashMap;

use crate::card::Card;
use crate::driver::{Driver, Outcome, Status, get};

/// What the card's context holds.
#[derive(Default)]
pub struct Ledger {
    allocated: FxHashMap<u64, MemoryKind>,
    /// The end of each range, by its start.
    registered: FxHashMap<u64, u64>,
}

impl Ledger {
    pub fn forget_allocations(&mut self) {
        self.allocated.clear();
    }

    /// `__managed__` variables stay registered through a reset.
    pub fn register_again(&self, driver: &Driver) {
        // A failure shows when a module asks for the variable's address.
        self.registered.iter().for_each(|(&start, &end)| _ = register(driver, start..end));
    }
}

fn register(driver: &Driver, range: Range<u64>) -> Outcome {
    let flags = CU_MEMHOSTREGISTER_PORTABLE | CU_MEMHOSTREGISTER_DEVICEMAP;
    // SAFETY: the driver checks that the range is mapped.
    match unsafe { (driver.cuMemHostRegister_v2)(range.start, range.end - range.start, flags) } {
        // Another card has done it for all.
        Status(CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED) => Ok(()),
        status => status.ok(),
    }
}

impl Memory for Card {
    fn allocate(&self, bytes: u64, kind: MemoryKind) -> std::result::Result<u64, Error> {
        let (driver, bytes) = (self.enter()?, bytes.max(1));
        // SAFETY: the driver checks the size.
        let address = get(|it| unsafe {
            match kind {
                MemoryKind::Device | MemoryKind::Constant => (driver.cuMemAlloc_v2)(it, bytes),
                MemoryKind::Managed => (driver.cuMemAllocManaged)(it, bytes, CU_MEM_ATTACH_GLOBAL),
                MemoryKind::Pinned => {
                    let flags = CU_MEMHOSTALLOC_PORTABLE | CU_MEMHOSTALLOC_DEVICEMAP;
                    (driver.cuMemHostAlloc)(it, bytes, flags)
                }
            }
        })?;
        self.ledger.lock().allocated.insert(address, kind);
        Ok(address)
    }

    fn free(&self, address: u64) {
        let Some(kind) = self.ledger.lock().allocated.remove(&address) else { return };
        if let Ok(driver) = self.enter() {
            let is_pinned = kind == MemoryKind::Pinned;
            let free = if is_pinned { driver.cuMemFreeHost } else { driver.cuMemFree_v2 };
            // SAFETY: nothing uses it. After a fault this fails, and the context takes it along.
            let _ = unsafe { free(address) };
        }
    }

    fn available(&self) -> u64 {
        // SAFETY: it has no precondition.
        let ask = |driver: &Driver| get(|it| unsafe { (driver.cuMemGetInfo_v2)(it, &mut 0) });
        self.enter().and_then(ask).unwrap_or(0)
    }

    fn register(&self, range: Range<u64>) -> std::result::Result<(), Error> {
        register(self.enter()?, range.clone())?;
        self.ledger.lock().registered.insert(range.start, range.end);
        Ok(())
    }

    fn device_address(&self, address: u64) -> std::result::Result<u64, Error> {
        let driver = self.enter()?;
        // SAFETY: the driver checks the address.
        Ok(get(|it| unsafe { (driver.cuMemHostGetDevicePointer_v2)(it, address, 0) })?)
    }

    fn unregister(&self, address: u64) {
        self.ledger.lock().registered.remove(&address);
        // SAFETY: nothing uses the range. This fails if another card has done it for all.
        let _ = self.enter().map(|driver| unsafe { (driver.cuMemHostUnregister)(address) });
    }

    fn owns(&self, address: u64) -> bool {
        let wanted = [CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL];
        let (mut kind, mut device) = (0, 0);
        let answers = [&raw mut kind, &raw mut device];
        // SAFETY: both attributes have 32 bits. An unknown address gets defaults.
        let ask = || unsafe {
            (self.driver.cuPointerGetAttributes)(2, wanted.as_ptr(), answers.as_ptr(), address)
        };
        self.is_started()
            && ask().ok().is_ok()
            && (kind as u32, device) == (CU_MEMORYTYPE_DEVICE, self.device)
    }

    fn is_mapped(&self, address: u64) -> bool {
        self.owns(address)
    }

    fn faulting_address(&self) -> u64 {
        0
    }

    fn virtual_memory(&self) -> Option<&dyn VirtualMemory> {
        let is_supported = self.attribute(CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED);
        (is_supported == Ok(1)).then_some(self)
    }
}
