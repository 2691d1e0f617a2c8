//! The memory of all devices that run on the host's own processor.
//!
//! It is one reserved range of addresses, in which everything but allocations and their padding
//! faults. Each [`MemoryKind`] has a contiguous zone in it, so an address tells its kind, a GPU
//! can map the managed and pinned zones at one fixed offset, and the host's access to device
//! memory can be revoked by range.
//!
//! ```text
//! | guard | constant | pinned | managed | device | guard |
//! ```

mod mappings;
mod virtual_memory;
mod zone;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError, RwLock};

use anywarp_os::{limits, pages};

use crate::{Error, Memory, MemoryKind, VirtualMemory};
use mappings::Mappings;
use zone::Zone;

const HUGE_PAGE: u64 = 2 << 20;
/// The range is six equal parts: two guards and four zones. A guard of this size catches any
/// 32-bit index into elements of up to 16 bytes.
const PREFERRED_PART: u64 = 64 << 30;
const SMALLEST_PART: u64 = 16 << 20;
/// Where address space is limited, this much is left for the program, threads and compiled code.
const LEFT_OVER: u64 = 1 << 30;

/// The process's one instance.
pub fn get() -> &'static HostMemory {
    static INSTANCE: LazyLock<HostMemory> = LazyLock::new(HostMemory::new);
    &INSTANCE
}

/// The addresses of all `__constant__` variables.
pub fn constant_range() -> Range<u64> {
    get().zone_range(MemoryKind::Constant)
}

/// The size of the largest allocation, reservation or registered range that there has been.
pub fn largest_allocation() -> u64 {
    get().largest.load(Ordering::Acquire)
}

/// See the [module](self).
pub struct HostMemory {
    range: Range<u64>,
    part_bytes: u64,
    capacity: u64,
    used: Arc<AtomicU64>,
    largest: AtomicU64,
    zones: [Mutex<Zone>; 4],
    mappings: Mappings,
    /// The end of each registered range, by its start.
    registered: RwLock<BTreeMap<u64, u64>>,
}

impl HostMemory {
    fn new() -> Self {
        let physical = pages::physical_bytes().min(limits::memory());
        let (start, part_bytes) = Self::reserve(PREFERRED_PART.max(4 * physical));
        let range = start..start + 6 * part_bytes;
        let zone = |index: u64| start + (index + 1) * part_bytes..start + (index + 2) * part_bytes;
        Self {
            mappings: Mappings::new(&range),
            range,
            part_bytes,
            capacity: physical.min(part_bytes),
            used: Arc::default(),
            largest: AtomicU64::new(0),
            zones: [0, 1, 2, 3].map(|index| Mutex::new(Zone::new(zone(index), physical / 16))),
            registered: RwLock::default(),
        }
    }

    /// Gives the start of the range and the size of a part, which is less than `wanted` where
    /// address space is limited, and zero if there is none.
    fn reserve(wanted: u64) -> (u64, u64) {
        let limit = limits::addresses();
        let allowed = (limit - LEFT_OVER.min(limit / 2)) / 6;
        let first = wanted.next_power_of_two().min(1 << allowed.max(SMALLEST_PART).ilog2());
        std::iter::successors(Some(first), |part| Some(part / 2))
            .take_while(|&part| part >= SMALLEST_PART)
            .find_map(|part| {
                let start = pages::reserve(6 * part + HUGE_PAGE).ok()?;
                Some((start.next_multiple_of(HUGE_PAGE), part))
            })
            .unwrap_or_default()
    }

    /// The whole reserved range, guards included.
    pub fn range(&self) -> Range<u64> {
        self.range.clone()
    }

    /// The addresses that allocations of one kind get.
    pub fn zone_range(&self, kind: MemoryKind) -> Range<u64> {
        let start = self.range.start + (Self::zone_index(kind) as u64 + 1) * self.part_bytes;
        start..start + self.part_bytes
    }

    /// How many bytes can be allocated in all.
    pub fn capacity(&self) -> u64 {
        self.capacity
    }

    /// The accessible addresses around `address`, padding and neighbours included, or `None` if
    /// a kernel may not touch it. Takes no lock unless `address` is outside [`Self::range`].
    #[inline]
    pub fn mapping(&self, address: u64) -> Option<Range<u64>> {
        if self.range.contains(&address) {
            self.mappings.find(address)
        } else {
            self.registered_range(address)
        }
    }

    /// Whether a kernel may touch `bytes` at `address`.
    #[inline]
    pub fn is_accessible(&self, address: u64, bytes: u64) -> bool {
        self.mapping(address).is_some_and(|mapping| bytes <= mapping.end - address)
    }

    /// The exact bounds of the allocation or registered range that `address` lies in.
    pub fn allocation(&self, address: u64) -> Option<Range<u64>> {
        match self.zone_of(address) {
            Some(zone) => zone.allocation(address),
            None => self.registered_range(address),
        }
    }

    /// Counts `bytes` as used, if there is room.
    fn charge(&self, bytes: u64) -> Result<(), Error> {
        let add = |used: u64| used.checked_add(bytes).filter(|&used| used <= self.capacity);
        let charged = self.used.fetch_update(Ordering::Relaxed, Ordering::Relaxed, add);
        charged.map(drop).map_err(|_| Error::OutOfMemory)
    }

    fn registered_range(&self, address: u64) -> Option<Range<u64>> {
        let registered = self.registered.read().unwrap_or_else(PoisonError::into_inner);
        let (&start, &end) = registered.range(..=address).next_back()?;
        (address < end).then_some(start..end)
    }

    fn zone_index(kind: MemoryKind) -> usize {
        match kind {
            MemoryKind::Constant => 0,
            MemoryKind::Pinned => 1,
            MemoryKind::Managed => 2,
            MemoryKind::Device => 3,
        }
    }

    fn zone(&self, index: usize) -> Option<MutexGuard<'_, Zone>> {
        Some(self.zones.get(index)?.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn zone_of(&self, address: u64) -> Option<MutexGuard<'_, Zone>> {
        let part = address.checked_sub(self.range.start)?.checked_div(self.part_bytes)?;
        self.zone(part.checked_sub(1)? as usize)
    }
}

impl Memory for HostMemory {
    fn allocate(&self, bytes: u64, kind: MemoryKind) -> Result<u64, Error> {
        self.charge(bytes)?;
        let zone = self.zone(Self::zone_index(kind));
        let Some(address) = zone.and_then(|mut zone| zone.allocate(bytes, &self.mappings)) else {
            self.used.fetch_sub(bytes, Ordering::Relaxed);
            return Err(Error::OutOfMemory);
        };
        self.largest.fetch_max(bytes, Ordering::AcqRel);
        Ok(address)
    }

    fn free(&self, address: u64) {
        let freed = self.zone_of(address).and_then(|mut zone| zone.free(address, &self.mappings));
        self.used.fetch_sub(freed.unwrap_or(0), Ordering::Relaxed);
    }

    fn available(&self) -> u64 {
        self.capacity - self.used.load(Ordering::Relaxed)
    }

    fn register(&self, range: Range<u64>) -> Result<(), Error> {
        self.largest.fetch_max(range.end - range.start, Ordering::AcqRel);
        let mut registered = self.registered.write().unwrap_or_else(PoisonError::into_inner);
        registered.insert(range.start, range.end);
        Ok(())
    }

    fn unregister(&self, address: u64) {
        self.registered.write().unwrap_or_else(PoisonError::into_inner).remove(&address);
    }

    #[inline]
    fn owns(&self, address: u64) -> bool {
        self.range.contains(&address) || self.registered_range(address).is_some()
    }

    fn is_mapped(&self, address: u64) -> bool {
        self.mapping(address).is_some()
    }

    fn faulting_address(&self) -> u64 {
        self.range.end - self.part_bytes / 2
    }

    fn virtual_memory(&self) -> Option<&dyn VirtualMemory> {
        Some(self)
    }
}

#[cfg(test)]
mod tests;
