//! The memory of a device.

use std::any::Any;
use std::ops::Range;

use crate::{Error, Fault};

/// What an allocation is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemoryKind {
    /// For kernels and copies.
    Device,
    /// A `__constant__` variable.
    Constant,
    /// Host memory that kernels reach at the same address.
    Pinned,
    /// Device memory that the host reaches at the same address.
    Managed,
}

/// The addresses that a device's kernels can reach.
pub trait Memory: Send + Sync {
    /// Allocates `bytes`, aligned to 512 at least, and gives the address.
    fn allocate(&self, bytes: u64, kind: MemoryKind) -> Result<u64, Error>;

    /// Frees an allocation that no queued work uses.
    fn free(&self, address: u64);

    /// How many bytes can still be allocated.
    fn available(&self) -> u64;

    /// Lets kernels reach the program's own memory. Ranges do not overlap.
    fn register(&self, range: Range<u64>) -> Result<(), Error>;

    /// The address by which kernels reach a byte of pinned or registered memory.
    fn device_address(&self, address: u64) -> Result<u64, Error> {
        Ok(address)
    }

    /// The inverse of [`Memory::device_address`].
    fn host_address(&self, address: u64) -> u64 {
        address
    }

    /// Reads memory for a kernel's call to the host.
    ///
    /// # Safety
    /// The range is mapped on the device, or else valid in this process.
    unsafe fn read(&self, address: u64, bytes: &mut [u8]) -> Result<(), Fault> {
        // SAFETY: the caller's promise.
        unsafe { bytes.as_mut_ptr().copy_from(address as *const u8, bytes.len()) };
        Ok(())
    }

    /// Undoes the [`Memory::register`] of the range that starts at `address`.
    fn unregister(&self, address: u64);

    /// Whether `address` is registered, or lies in the device's own address space, mapped or not.
    /// It is asked for each pointer of each launch, so it is quick.
    fn owns(&self, address: u64) -> bool;

    /// Whether `address` is plainly the program's own memory, and not a device pointer that has
    /// been moved far from its allocation.
    #[inline]
    fn is_host_pointer(&self, address: u64) -> bool {
        !self.owns(address)
    }

    /// Whether a kernel may touch `address`.
    fn is_mapped(&self, address: u64) -> bool;

    /// A page-aligned address around which every access by a kernel faults.
    fn faulting_address(&self) -> u64;

    /// The means to map memory at chosen addresses, if the device has them.
    fn virtual_memory(&self) -> Option<&dyn VirtualMemory>;
}

/// Memory that has no address until it is mapped. It is freed when dropped and unmapped.
pub trait PhysicalMemory: Any + Send + Sync {}

/// Addresses and the memory behind them, managed apart. The caller keeps every address and size a
/// multiple of the granularity, and every range inside one of its reservations.
pub trait VirtualMemory {
    /// The size of a page.
    fn granularity(&self) -> u64;

    /// Sets addresses aside.
    fn reserve(&self, bytes: u64) -> Result<u64, Error>;

    /// Returns a whole reservation in which nothing is mapped.
    fn unreserve(&self, range: Range<u64>);

    /// Makes zeroed memory.
    fn create(&self, bytes: u64) -> Result<Box<dyn PhysicalMemory>, Error>;

    /// Puts the start of `memory` behind a range, which stays inaccessible.
    fn map(&self, range: Range<u64>, memory: &dyn PhysicalMemory) -> Result<(), Error>;

    /// Says what kernels may do in a mapped range.
    fn protect(&self, range: Range<u64>, read: bool, write: bool);

    /// Undoes a [`VirtualMemory::map`].
    fn unmap(&self, range: Range<u64>);
}
