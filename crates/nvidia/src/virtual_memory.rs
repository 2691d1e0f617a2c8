//! Memory that the program maps at addresses of its choice.

use std::any::Any;
use std::ops::Range;

use anywarp_abi::*;
use anywarp_device::{Error, PhysicalMemory, VirtualMemory};

use crate::card::Card;
use crate::driver::{Driver, Status, get};

/// What every card so far has had.
const USUAL_GRANULARITY: u64 = 2 << 20;

/// It belongs to no context, so a reset leaves it alone.
struct Physical(&'static Driver, u64);

impl PhysicalMemory for Physical {}

impl Drop for Physical {
    fn drop(&mut self) {
        // SAFETY: the handle is never used again, and mappings keep the memory.
        let _ = unsafe { (self.0.cuMemRelease)(self.1) };
    }
}

impl Card {
    fn location(&self) -> CUmemLocation {
        CUmemLocation { r#type: CU_MEM_LOCATION_TYPE_DEVICE, id: self.device }
    }

    fn properties(&self) -> CUmemAllocationProp {
        let (r#type, location) = (CU_MEM_ALLOCATION_TYPE_PINNED, self.location());
        CUmemAllocationProp { r#type, location, ..Default::default() }
    }

    /// For a call on a range that the runtime has checked. It fails only in a faulted context,
    /// which the program hears of at its next synchronisation.
    fn on_range(&self, range: Range<u64>, call: impl FnOnce(&Driver, u64, u64) -> Status) {
        let _ = self.enter().map(|driver| call(driver, range.start, range.end - range.start));
    }
}

impl VirtualMemory for Card {
    fn granularity(&self) -> u64 {
        let (properties, which) = (self.properties(), CU_MEM_ALLOC_GRANULARITY_MINIMUM);
        // SAFETY: it has no precondition.
        get(|it| unsafe { (self.driver.cuMemGetAllocationGranularity)(it, &properties, which) })
            .unwrap_or(USUAL_GRANULARITY)
    }

    fn reserve(&self, bytes: u64) -> std::result::Result<u64, Error> {
        let driver = self.enter()?;
        // SAFETY: the driver checks the size.
        Ok(get(|it| unsafe { (driver.cuMemAddressReserve)(it, bytes, 0, 0, 0) })?)
    }

    fn unreserve(&self, range: Range<u64>) {
        // SAFETY: the range is a whole reservation.
        self.on_range(range, |driver, at, bytes| unsafe { (driver.cuMemAddressFree)(at, bytes) });
    }

    fn create(&self, bytes: u64) -> std::result::Result<Box<dyn PhysicalMemory>, Error> {
        let driver = self.enter()?;
        // SAFETY: the driver checks the size.
        let handle = get(|it| unsafe { (driver.cuMemCreate)(it, bytes, &self.properties(), 0) })?;
        Ok(Box::new(Physical(driver, handle)))
    }

    fn map(
        &self,
        range: Range<u64>,
        memory: &dyn PhysicalMemory,
    ) -> std::result::Result<(), Error> {
        let foreign = || Error::Unsupported("mapping another kind of device's memory".into());
        let &Physical(_, handle) = (memory as &dyn Any).downcast_ref().ok_or_else(foreign)?;
        let bytes = range.end - range.start;
        // SAFETY: the handle is alive, and the driver checks the range.
        Ok(unsafe { (self.enter()?.cuMemMap)(range.start, bytes, 0, handle, 0) }.ok()?)
    }

    fn protect(&self, range: Range<u64>, read: bool, write: bool) {
        let flags = match (read, write) {
            (_, true) => CU_MEM_ACCESS_FLAGS_PROT_READWRITE,
            (true, _) => CU_MEM_ACCESS_FLAGS_PROT_READ,
            _ => CU_MEM_ACCESS_FLAGS_PROT_NONE,
        };
        let access = CUmemAccessDesc { location: self.location(), flags };
        // SAFETY: the range is a whole mapping.
        self.on_range(range, |it, at, bytes| unsafe { (it.cuMemSetAccess)(at, bytes, &access, 1) });
    }

    fn unmap(&self, range: Range<u64>) {
        // SAFETY: the range is a whole mapping that nothing uses.
        self.on_range(range, |driver, at, bytes| unsafe { (driver.cuMemUnmap)(at, bytes) });
    }
}
