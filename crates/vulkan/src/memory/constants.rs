//! `__constant__` variables lie in one range, so that a kernel can tell them by their address.

use anywarp_device::FreeList;
use anywarp_spirv::CONSTANT_BYTES;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::heap::ALIGNMENT;

pub struct Constants {
    pub start: u64,
    /// What is free, and the size of each allocation by its address.
    state: Mutex<(FreeList, FxHashMap<u64, u64>)>,
}

impl Constants {
    /// Manages the [`CONSTANT_BYTES`] at `start`.
    pub fn new(start: u64) -> Self {
        let mut free = FreeList::default();
        free.give(start..start + CONSTANT_BYTES);
        Self { start, state: Mutex::new((free, FxHashMap::default())) }
    }

    pub fn allocate(&self, bytes: u64) -> Option<u64> {
        let ((free, live), bytes) =
            (&mut *self.state.lock(), bytes.max(1).checked_next_multiple_of(ALIGNMENT)?);
        free.take(bytes).inspect(|&address| _ = live.insert(address, bytes))
    }

    /// Gives whether `address` was one of its allocations.
    pub fn free(&self, address: u64) -> bool {
        let (free, live) = &mut *self.state.lock();
        live.remove(&address).map(|bytes| free.give(address..address + bytes)).is_some()
    }
}
