//! Reservations in the device zone, and the memory that is mapped into them.

use std::any::Any;
use std::io::ErrorKind;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anywarp_os::Access;
use anywarp_os::pages::{self, Shareable};

use super::{HUGE_PAGE, HostMemory};
use crate::{Error, MemoryKind, PhysicalMemory, VirtualMemory};

struct Pages {
    memory: Shareable,
    bytes: u64,
    used: Arc<AtomicU64>,
}

impl PhysicalMemory for Pages {}

impl Drop for Pages {
    fn drop(&mut self) {
        self.used.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

impl HostMemory {
    fn assert_in_device_zone(&self, range: &Range<u64>) {
        let zone = self.zone_range(MemoryKind::Device);
        assert!(zone.start <= range.start && range.start < range.end && range.end <= zone.end);
    }
}

impl VirtualMemory for HostMemory {
    fn granularity(&self) -> u64 {
        HUGE_PAGE
    }

    fn reserve(&self, bytes: u64) -> Result<u64, Error> {
        let zone = self.zone(Self::zone_index(MemoryKind::Device));
        let start = zone.and_then(|mut zone| zone.reserve(bytes)).ok_or(Error::OutOfMemory)?;
        self.largest.fetch_max(bytes, Ordering::AcqRel);
        Ok(start)
    }

    fn unreserve(&self, range: Range<u64>) {
        if let Some(mut zone) = self.zone_of(range.start) {
            zone.unreserve(&range);
        }
    }

    fn create(&self, bytes: u64) -> Result<Box<dyn PhysicalMemory>, Error> {
        let memory = Shareable::new(bytes).map_err(|error| match error.kind() {
            ErrorKind::Unsupported => {
                Error::Unsupported(format!("physical memory on {}", anywarp_os::NAME))
            }
            _ => Error::OutOfMemory,
        })?;
        self.charge(bytes)?;
        Ok(Box::new(Pages { memory, bytes, used: self.used.clone() }))
    }

    fn map(&self, range: Range<u64>, memory: &dyn PhysicalMemory) -> Result<(), Error> {
        let foreign = || Error::Unsupported("mapping another kind of device's memory".into());
        let Pages { memory, .. } = (memory as &dyn Any).downcast_ref().ok_or_else(foreign)?;
        self.assert_in_device_zone(&range);
        // SAFETY: the device zone holds nothing but what kernels use.
        unsafe { memory.map_at(&range, Access::Nothing) }.or(Err(Error::OutOfMemory))
    }

    fn protect(&self, range: Range<u64>, read: bool, write: bool) {
        self.assert_in_device_zone(&range);
        self.mappings.remove(range.clone());
        let access = match (read, write) {
            (_, true) => Access::Write,
            (true, false) => Access::Read,
            (false, false) => Access::Nothing,
        };
        // SAFETY: the device zone holds nothing but what kernels use.
        if unsafe { pages::protect(&range, access) }.is_ok() && read {
            self.mappings.insert(range);
        }
    }

    fn unmap(&self, range: Range<u64>) {
        self.assert_in_device_zone(&range);
        self.mappings.remove(range.clone());
        // SAFETY: the device zone holds nothing but what kernels use.
        unsafe { pages::clear(&range) };
    }
}
